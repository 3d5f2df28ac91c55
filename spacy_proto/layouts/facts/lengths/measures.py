"""What sentences say that a length measures, in their words and without a look at the figure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy_proto.model.document import Line
from spacy_proto.text.numerals import to_number
from spacy_proto.text.sizes import NUMBER, SIZE

from ..context import Sentence
from .mentions import bare, listed
from .units import IN_UNIT, NUMBER_OF_UNITS, OCTET, implied_unit, unit_in

_LONGEST_SENTENCE = 500
_SENTENCES_TO_STATEMENT = 4
_SENTENCES_AFTER_STATEMENT = 5
_LONGEST_LEAD = 160  # characters before "length of"

_LENGTH_OF = re.compile(
    r"(?i)\b(?:lengths?|size)[ ,]+(?:of|for(?= the value))\b(?! (?:[0-9]|zero|at least))"
)
_SUBJECT_END = re.compile(
    r"(?i)[.;:](?: |$)|,? ?\(|,? (?:in|within|that|which|is|are|to|from|as|if|when|where|with|for"
    r"|of (?:this|the)|(?:in|ex)clu\w+(?![\w-])|inclusive|not|but|without|minus|less"
    r"|contained|carried|(?<=, )encoded"
    r"|present|associated|prior|before|after|following|follows|starting|beginning|specified|used"
    r"|combined|it|i\.e|and (?:is|thus|must|may|has|can|therefore|does|shall|it))\b|$"
)
_PLACE_OF_SUBJECT = re.compile(r"(?i)^(?:the|all)(?: the)? (?:following|contained|included) ")
# "The length of this TLV is variable" tells a size, and not what a field holds.
_TELLS_A_SIZE = re.compile(r"(?i) (?:is|are) (?:variable|from|between|at|always|a multiple|[0-9])")
_RESTATEMENT = re.compile(r"(?i)\b(?:i\.e\.,? |that is, |^it is equal to )")
_NOT_A_SIZE = re.compile(
    r"(?i)\b(?:max(?:imum|imal)?|min(?:imum)?|largest|smallest|original|reassembled|uncompressed"
    r"|if|when|example|depend\w*|than|exceeds?|previous|preceding|next|each|between)\b"
)
NOT_THE_SIZE_HERE = re.compile(
    r"(?i)\bfragmented\b|\bthat are valid|\bbefore (?:fragm|compr)|\bdivided by|\btimes\b|\blog2?\b"
    r"|\bof significant (?:bits|bytes|octets)"
)
_CLAUSE = re.compile(
    r"(?i)\b(?:(?P<out>exclu(?:ding|des?|sive of)"
    r"|(?:not|don't|doesn't|never) (?:includ|count)(?:e|es|ing|s)?"
    r"|without(?: counting| including)?|minus|less(?! than)|except(?: for)?|prior to"
    r"|(?:following|after)(?= th(?:e|is) ))"
    r"|includ(?:ing|es?)|inclusive of|counting|covers)\b(?!-):?"
)
_CLAUSE_END = re.compile(
    r"(?i)[.;](?: |$)|,? (?:in|but|which|that|if|when|so|is|are|at|used|needed|required|of this"
    r"|between|and (?:is|thus|must|may|has|can|therefore|does|shall|it))\b|$"
)
_PASSIVE = re.compile(
    r"(?i)(?:^|, |; )(?P<names>[^,;]{1,80}(?:, [^,;]{1,40}){0,6}?) (?:is|are|(?:must|shall) ?)"
    r"(?P<out> ?not| never)?(?: ?be)? (?:included|counted|(?P<left>excluded))"
    r"(?: (?:in|from) (?:the|this) (?:\w+ )?(?:length|count)|(?(left)\.$|(?!)))"
)
_GOES_ON = re.compile(
    r"(?i)(?:note(?: that|:)? )?(?:it|this|(?:(?:the|this) )?(?:[\w-]+ ){0,4}(?:lengths?|len|value"
    r"|size|count)|the field)(?: field| value)?(?: also| does| must| shall| should)* "
    r"(?:not |never )?(?:includes?|excludes?|counts?|covers"
    r"|(?:is|are) (?:expressed |measured |given )?in)\b"
    r"|(?:in|expressed|measured|includes|excludes|including|excluding|does not|not including) "
)
_MINUS = re.compile(rf"(?i)[ ,(]*(?:\bminus|\bless| -) ({NUMBER})\b(?![- ]?(?:bit|{OCTET}))\)?")
_ONE_LESS = re.compile(r"(?i)\bone less than (the (?:length|size|number) of [^.,;(]*[^.,;( ])")
_ADDEND_BEFORE = re.compile(
    rf"(?i)\b({NUMBER})(?: {OCTET}s?)?(?: \([^()]*\))? ?(?:\+|plus) ?"
    r"(?:the )?(?:total |cumulative )?$"
)
_ADDEND_AFTER = re.compile(rf"(?i),? ?(?:\+|\bplus) ?({NUMBER})\b(?![- ]?bit)")
_ARITHMETIC = re.compile(r"(?i)[+*]|\bplus\b| / ?[0-9]|\bsum of\b|\brounded\b")
_SPAN = re.compile(
    r"(?i)\b(?:(?:starting|beginning) (?:with|at|from)|from the (?:beginning|start) of)"
    r" (?:the first \w+ of )?(.{1,50}?)(?: field|[,.]| to | and |$)"
)
_REST = re.compile(
    r"(?i)\b(?:rest|remainder|remaining)\b|^(?:that )?follow(?:s|ing)?(?: this| the length|\.|$)"
)
_ALL_FOLLOWING = re.compile(r"(?i)all (?:the )?(?:following|subsequent) (?:\w+ )?(?:data|fields)")
_THAT_FOLLOWS = re.compile(r" (?:that follows?|following)(?: this field)?(?:[.,]|$)")
_ENTIRE = re.compile(r"(?i)\b(?:entire|whole|complete|full|overall)\b")
_TOTAL_MESSAGE = re.compile(
    r"(?i)\btotal +(?:th(?:e|is) )?(?:\S+ )?(?:message|packet|datagram|PDU)$"
)
_SPELLED_TWICE = re.compile(rf"(?i)\b{NUMBER} \(([0-9]{{1,3}})\)(?= ?{OCTET})")
_REMARK = re.compile(r" ?\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Measure:
    """The value is the size of `subject`, plus `surplus` units.

    `included` and `excluded` name fields, headers or sizes: "Type", "first 8 octets".
    `restated` is what follows "that is", which is often more exact.
    """

    source: Line
    subject: str = ""
    unit_bits: int | None = None
    included: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    surplus: int = 0
    starts_at: str | None = None
    is_entire: bool = False
    is_total: bool = False
    is_the_rest: bool = False
    restated: "Measure | None" = None


def read_measure(sentences: Sequence[Sentence], *, of_a_length: bool) -> Measure | None:
    """A field that is named a length needs no "length of": "In octets, without the Type"."""
    sentences = sentences[: _SENTENCES_TO_STATEMENT + _SENTENCES_AFTER_STATEMENT]
    texts = [each.text[:_LONGEST_SENTENCE] for each in sentences]
    texts = [_SPELLED_TWICE.sub(r"\1", text) if "(" in text else text for text in texts]
    texts = [_ONE_LESS.sub(r"\1 minus one", text) for text in texts]
    opening = range(min(len(texts), _SENTENCES_TO_STATEMENT if of_a_length else 1))
    for number in opening:
        if stated := _statement(texts[number]):
            source = sentences[number].first
            measure = _measure(source, *stated, texts, number)
            return measure and replace(measure, restated=_restated(source, texts[number:][:2]))
    for number in opening if of_a_length else ():
        text = texts[number]
        is_telling = IN_UNIT.search(text) or (any(_clauses(text)) and _GOES_ON.match(text))
        has_subject = " of " in IN_UNIT.split(text)[-1] and not any(_clauses(text))
        if is_telling and not has_subject and not _NOT_A_SIZE.search(text.partition(", depend")[0]):
            return _measure(sentences[number].first, "", "", texts, number)
    return None


def _restated(source: Line, texts: Sequence[str]) -> Measure | None:
    for text in texts:
        found = _RESTATEMENT.search(text)
        again = _RESTATEMENT.split(text[found.end() :])[0] if found else ""
        if stated := _statement(again):
            return _measure(source, *stated, [again], 0)
    return None


def _statement(text: str) -> tuple[str, str] | None:
    """What stands before and after "length of", or "number of octets in"."""
    text = IN_UNIT.sub(lambda unit: "" if unit["before"] else " ", text)
    text = " ".join(text.split())
    counted = NUMBER_OF_UNITS.search(text)
    found = _LENGTH_OF.search(text)
    if counted and not (found and found.start() < counted.start()):
        found = counted
    if not found or found.start() > _LONGEST_LEAD:
        return None
    before, after = text[: found.start()], text[found.end() :].strip()
    if _NOT_A_SIZE.search(_REMARK.sub("", before)[-60:]) or _CLAUSE.search(before):
        return None
    return before, "padding" if counted and counted["pad"] else after


def _measure(
    source: Line, before: str, after: str, texts: Sequence[str], number: int
) -> Measure | None:
    text = texts[number]
    if NOT_THE_SIZE_HERE.search(text):
        return None
    later = texts[number + 1 : number + 1 + _SENTENCES_AFTER_STATEMENT]
    said = [text, *(each for each in later if _GOES_ON.match(each) or _PASSIVE.search(each))]
    surplus, rest = _surplus(before, after)
    if not before and not after and " minus " in text:
        surplus = _surplus("", text[text.index(" minus ") :])[0]
    rest = " " + _PLACE_OF_SUBJECT.sub("the ", _REMARK.sub("", rest))
    end = _SUBJECT_END.search(rest)
    subject = rest[: end.start() if end else 0].strip(" ,")
    if _TELLS_A_SIZE.match(rest, end.start() if end else 0):
        return None
    if _NOT_A_SIZE.search(subject) or (_ARITHMETIC.search(before[-40:]) and not surplus):
        return None
    clauses = [clause for each in said for clause in _clauses(each)]
    excluded = tuple(name for name, is_out in clauses if is_out)
    stated_units = filter(None, map(unit_in, [*said, *texts[:number]]))
    span = _SPAN.search(text)
    qualified = f"{before[-12:]} {subject}"
    all_following = _ALL_FOLLOWING.match(after)
    # "The X field that follows" is one field, and need not be the next.
    follows = _REST.search(subject or rest.strip()) or (
        not subject.endswith(" field") and _THAT_FOLLOWS.match(rest, len(subject) + 1)
    )
    return Measure(
        source,
        "" if all_following else subject,
        unit_bits=next(stated_units, None) or implied_unit(texts, excluded),
        included=tuple(name for name, is_out in clauses if not is_out),
        excluded=excluded,
        surplus=surplus,
        starts_at=bare(span[1]) if span else None,
        is_entire=bool(_ENTIRE.search(qualified) or _TOTAL_MESSAGE.search(qualified)),
        is_total="total" in qualified.lower(),
        is_the_rest=bool(all_following or follows),
    )


def _surplus(before: str, after: str) -> tuple[int, str]:
    """What is added to the size, "4 + " or "minus one", and what follows without it."""
    if found := _ADDEND_BEFORE.search(before[-80:]):
        return (to_number(found[1]) or 0), after
    for sign, pattern in ((-1, _MINUS), (1, _ADDEND_AFTER)):
        if found := pattern.search(after):
            return sign * (to_number(found[1]) or 0), after[: found.start()] + after[found.end() :]
    return 0, after


def _clauses(text: str) -> Iterator[tuple[str, bool]]:
    """Each thing that a sentence counts in or leaves out, and whether it is left out."""
    if passive := _PASSIVE.search(text):
        is_out = bool(passive["out"] or passive["left"])
        yield from ((name, is_out) for name in listed(passive["names"]))
        return
    text = _MINUS.sub("", IN_UNIT.sub(" ", text))
    openings = list(_CLAUSE.finditer(text))
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        clause = _REMARK.sub("", text[opening.end() : following.start() if following else None])
        clause = " ".join(re.split(r"[()]", clause)[0].split())
        end = _CLAUSE_END.search(clause)
        clause = re.sub(
            r"(?i)\bthe (?:lengths?|sizes?) of |,?(?: and)?$",
            "",
            clause[: end.start() if end else 0],
        )
        # A size is kept whole, because its last word would be taken for "the Type octet".
        if re.search(rf"(?i)\b{SIZE}", clause) and not re.search(
            r"(?i)(?<!-)\b(?:type|length)\b", clause
        ):
            yield clause, bool(opening["out"])
        else:
            yield from ((name, bool(opening["out"])) for name in listed(clause))
