"""What sentences say that a length measures, in their words and without a look at the figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy_proto.model.document import Line
from spacy_proto.text.numerals import to_number
from spacy_proto.text.sizes import bits_in

from ..context import PlacedSentence
from ..field_names import bare_name, names_listed
from . import patterns

_LONGEST_SENTENCE = 500
_SENTENCES_TO_STATEMENT = 4
_SENTENCES_AFTER_STATEMENT = 5
_LONGEST_LEAD = 160  # characters before "length of"


@dataclass(frozen=True, slots=True)
class Measure:
    """What a text says of a length: its value is the size of `subject`, plus `surplus` units.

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


def read_measure(sentences: Sequence[PlacedSentence], *, of_a_length: bool) -> Measure | None:
    """Read what sentences say a field measures. If it is named a length, "In octets" will do."""
    sentences = sentences[: _SENTENCES_TO_STATEMENT + _SENTENCES_AFTER_STATEMENT]
    texts = [each.text[:_LONGEST_SENTENCE] for each in sentences]
    texts = [patterns.SPELLED_TWICE.sub(r"\1", text) for text in texts]
    texts = [patterns.ONE_LESS.sub(r"\1 minus one", text) for text in texts]
    opening = texts[: _SENTENCES_TO_STATEMENT if of_a_length else 1]
    for number, text in enumerate(opening):
        if stated := _statement(text):
            source = sentences[number].line
            measure = _measure(source, *stated, texts, number)
            return measure and replace(measure, restated=_restated(source, texts[number:][:2]))
    for number, text in enumerate(opening if of_a_length else ()):
        has_clause = any(_clauses(text))
        is_telling = patterns.IN_UNIT.search(text) or (has_clause and patterns.GOES_ON.match(text))
        has_subject = " of " in patterns.IN_UNIT.split(text)[-1] and not has_clause
        is_no_size = patterns.NOT_A_SIZE.search(text.partition(", depend")[0])
        if is_telling and not has_subject and not is_no_size:
            return _measure(sentences[number].line, "", "", texts, number)
    return None


def _restated(source: Line, texts: Sequence[str]) -> Measure | None:
    """The measure that follows "that is" or "i.e."."""
    for text in texts:
        again = "".join(patterns.RESTATEMENT.split(text)[1:2])
        if stated := _statement(again):
            return _measure(source, *stated, [again], 0)
    return None


def _statement(text: str) -> tuple[str, str] | None:
    """What stands before and after "length of", or "number of octets in"."""
    text = " ".join(patterns.IN_UNIT.sub(lambda unit: "" if unit["before"] else " ", text).split())
    counted = patterns.NUMBER_OF_UNITS.search(text)
    found = patterns.LENGTH_OF.search(text)
    if counted and not (found and found.start() < counted.start()):
        found = counted
    if not found or found.start() > _LONGEST_LEAD:
        return None
    before, after = text[: found.start()], text[found.end() :].strip()
    lead = patterns.REMARK.sub("", before)[-60:]
    if patterns.NOT_A_SIZE.search(lead) or patterns.CLAUSE_START.search(before):
        return None
    return before, "padding" if counted and counted["pad"] else after


def _measure(
    source: Line, before: str, after: str, texts: Sequence[str], number: int
) -> Measure | None:
    """Read sentence `number`, which has `before` and `after` around "length of", and the rest."""
    text = texts[number]
    if patterns.NOT_THE_SIZE_HERE.search(text):
        return None
    later = texts[number + 1 : number + 1 + _SENTENCES_AFTER_STATEMENT]
    later = [s for s in later if patterns.GOES_ON.match(s) or patterns.PASSIVE.search(s)]
    surplus, rest = _surplus(before, after)
    if not before and not after and " minus " in text:
        surplus = _surplus("", text[text.index(" minus ") :])[0]
    rest = " " + patterns.PLACE_OF_SUBJECT.sub("the ", patterns.REMARK.sub("", rest))
    phrase = patterns.SUBJECT_END.split(rest, maxsplit=1)[0]
    subject = phrase.strip(" ,")
    if patterns.TELLS_A_SIZE.match(rest, len(phrase)) or patterns.NOT_A_SIZE.search(subject):
        return None
    if patterns.ARITHMETIC.search(before[-40:]) and not surplus:
        return None
    clauses = [clause for each in (text, *later) for clause in _clauses(each)]
    excluded = tuple(name for name, is_out in clauses if is_out)
    stated_units = filter(None, map(unit_in, [text, *later, *texts[:number]]))
    span = patterns.STARTING_AT.search(text)
    qualified = f"{before[-12:]} {subject}"
    all_following = patterns.ALL_FOLLOWING.match(after)
    # "The X field that follows" is one field, and need not be the next.
    follows = patterns.REST.search(subject or rest.strip()) or (
        not subject.endswith(" field") and patterns.THAT_FOLLOWS.match(rest, len(subject) + 1)
    )
    return Measure(
        source,
        "" if all_following else subject,
        unit_bits=next(stated_units, None) or _implied_unit(texts, excluded),
        included=tuple(name for name, is_out in clauses if not is_out),
        excluded=excluded,
        surplus=surplus,
        starts_at=bare_name(span[1]) if span else None,
        is_entire=bool(
            patterns.ENTIRE.search(qualified) or patterns.TOTAL_MESSAGE.search(qualified)
        ),
        is_total="total" in qualified.lower(),
        is_the_rest=bool(all_following or follows),
    )


def _surplus(before: str, after: str) -> tuple[int, str]:
    """What is added to the size, "4 + " or "minus one", and what follows without it."""
    if found := patterns.ADDEND_BEFORE.search(before[-80:]):
        return (to_number(found[1]) or 0), after
    for sign, pattern in ((-1, patterns.MINUS), (1, patterns.ADDEND_AFTER)):
        if found := pattern.search(after):
            return sign * (to_number(found[1]) or 0), after[: found.start()] + after[found.end() :]
    return 0, after


def _clauses(text: str) -> Iterator[tuple[str, bool]]:
    """Each thing that a sentence counts in or leaves out, and whether it is left out."""
    if passive := patterns.PASSIVE.search(text):
        is_out = bool(passive["out"] or passive["left"])
        yield from ((name, is_out) for name in names_listed(passive["names"]))
        return
    text = patterns.MINUS.sub("", patterns.IN_UNIT.sub(" ", text))
    _, *parts = patterns.CLAUSE_START.split(text)
    for leaves_out, clause in zip(parts[::2], parts[1::2], strict=True):
        clause = patterns.REMARK.sub("", clause)
        clause = " ".join(clause.replace(")", "(").partition("(")[0].split())
        clause = patterns.AROUND_NAMES.sub("", patterns.CLAUSE_END.split(clause, maxsplit=1)[0])
        # A size is kept whole, because its last word would be taken for "the Type octet".
        is_size = bits_in(clause) and not patterns.TYPE_OR_LENGTH.search(clause)
        for name in [clause] if is_size else names_listed(clause):
            yield name, bool(leaves_out)


def unit_in(text: str) -> int | None:
    """The unit, in bits, of "in octets" or "the number of 32-bit words". A bare "word" is none."""
    if found := patterns.IN_UNIT.search(text):
        unit = (found["unit"] or found["noted"] or found["before"]).lower()
    elif found := patterns.NUMBER_OF_UNITS.search(text):
        unit = found["unit"].lower()
    else:
        return None
    return bits_in(unit) or bits_in(f"1 {unit.rpartition(' ')[2]}")


def _implied_unit(texts: Sequence[str], excluded: Sequence[str]) -> int | None:
    """8 if the text speaks of octets that the length leaves out, and of no other unit."""
    leaves_out_octets = any(map(patterns.SIZE_IN_OCTETS.search, excluded))
    has_octets = leaves_out_octets or any(map(patterns.OCTETS_BEYOND.match, texts))
    return 8 if has_octets and not any(map(patterns.UNIT_WORD.search, texts)) else None
