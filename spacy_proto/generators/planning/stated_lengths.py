"""What a length measures where the layout does not say, which is where it sizes no drawn field.

That is the case in a header whose payload is not drawn, and in an option of fixed size.
"""

import re
from collections.abc import Sequence

from spacy_proto.layouts.field_roles import Role, role_of

from ..plan import Member, Size, Span
from ..quotations import sentences

_SENTENCES = 3
_LONGEST_HEADER = 128  # bits before a length, beyond which another structure may have begun
_NUMBERS = {"one": 1, "two": 2, "four": 4, "eight": 8}
_NUMBER = rf"([0-9]{{1,3}}|{'|'.join(_NUMBERS)})"
_MESSAGE = r"packet|datagram|message|segment|pdu|frame"
_PART = (
    r"(?:sub-?){0,2}(?:option|tlv|object|attribute|parameter|element|block|chunk|extension|record"
    r"|item|avp|lsa)"
)
_WORDS = re.compile(
    rf"\b(?:in|number of) (?:(?:units|multiples) of {_NUMBER}[- ](bit|octet|byte)"
    rf"|{_NUMBER}[- ](bit|octet|byte)s? (?:words|units|multiples))"
)
_OCTETS = re.compile(r"\b(?:in|number of) (?:octets|bytes)\b|\((?:octets|bytes)\)")
_SUBJECT = re.compile(
    r"\b(?:(?:length|size)(?:,? \(?in [\w -]{1,25}?\)?,?)? of|number of (?:octets|bytes) (?:in|of))"
    rf" (?P<words>(?:(?!of |in |and )[\w/-]+ ){{0,5}}?)"
    rf"(?P<noun>{_MESSAGE}|{_PART}|header|payload|value)"
    rf"\b(?! (?:{_MESSAGE}|{_PART}|header|payload|value|data|body|name|list|contents?)\b)(?!')"
)
_EXCLUDED = re.compile(
    r"\b(?:exclu\w+|not (?:includ|count)\w*|without|except|minus the|less the)\b([^.;]*)"
)
_INCLUDED = re.compile(r"\b(?:includ(?:es|ing)|inclusive of)\b([^.;]*)")
_FIRST_OCTETS = re.compile(rf"\bfirst {_NUMBER} (?:octets|bytes)")
_FOLLOWING = re.compile(
    r"\b(?:octets|bytes) (?:that follow|following|after) (?:this|the length) field"
    r"|\bin (?:octets|bytes),? (?:excluding|not including) (?:the )?type,? (?:and )?length\b"
)
# "4 + 2*n", "n * 4" and "2 x the number of ...".
_FORMULA = re.compile(
    r"(?<![\w*+/.])(?:(?P<before>[0-9]{1,3}) ?\+ ?\(?)?"
    r"(?:(?P<factor>[0-9]{1,2}) ?(?:\*| x ) ?\(?(?:[a-z]\b|(?:the )?number of [a-z -]+)"
    r"|[a-z] ?\* ?(?P<times>[0-9]{1,2}))\)*(?: ?\+ ?(?P<after>[0-9]{1,3}))?(?=[,.;]| [a-z(]|$)"
)
_IN_DOUBT = re.compile(
    r"\b(?:if|when|plus|minus (?!one|1|the)|divided|original|each|next|previous|not included"
    r"|excluded|starting|beginning|maximum (?:length|size) of)\b|\+"
)


def is_length(member: Member) -> bool:
    return member.is_number and role_of(member.label) is Role.LENGTH


def stated_span(members: Sequence[Member], index: int) -> Span | None:
    if not _is_outermost(members, index):
        return None
    said = " ".join(sentences(members[index])[:_SENTENCES]).lower()
    if _FOLLOWING.search(said) and not _IN_DOUBT.search(said) and not _WORDS.search(said):
        return Span(range(index + 1, len(members)), 8)
    return _described(members, index) or _by_formula(members, index, said)


def _by_formula(members: Sequence[Member], index: int, said: str) -> Span | None:
    """The constant of a formula shows whether the fields up to the length count."""
    formula, size = _FORMULA.search(said), Size.of(members)
    if not formula or len(size.varying) != 1 or _WORDS.search(said):
        return None
    item_bits = 8 * int(formula["factor"] or formula["times"])
    if size.varying[0].item_bits not in (None, item_bits):
        return None
    constant = int(formula["before"] or 0) + int(formula["after"] or 0)
    starts = (n for n in (index + 1, 0) if Size.of(members[n:]).bits == 8 * constant)
    return next((Span(range(start, len(members)), 8) for start in starts), None)


def _described(members: Sequence[Member], index: int) -> Span | None:
    text = _opening(members[index])
    subject, unit_bits = _SUBJECT.search(text), _unit_bits(text)
    if not subject or not unit_bits or _IN_DOUBT.search(text):
        return None
    start = _start(members, index, text, subject)
    if start is None:
        return None
    added_bits = unit_bits if re.search(r"\bminus (?:one|1)\b", text) else 0
    if start < 0:
        start, added_bits = 0, added_bits - start
    has_payload = subject["noun"] == "payload" or counts_payload(members[index])
    return Span(range(start, len(members)), unit_bits, added_bits, has_payload)


def counts_payload(length: Member) -> bool:
    """A message's length counts what is stacked on it. An option's does not count the next one."""
    subject = _SUBJECT.search(_opening(length))
    return bool(subject and re.fullmatch(_MESSAGE, subject["noun"]))


def _opening(member: Member) -> str:
    """The sentence that defines the length, and those that go on to say what it counts."""
    said = [sentence.lower() for sentence in sentences(member)[:_SENTENCES]]
    first = next((n for n, sentence in enumerate(said) if _SUBJECT.search(sentence)), len(said))
    more = (each for each in said[first + 1 :] if re.search(r"\b(?:in|ex)clu|not count", each))
    return " ".join([*said[first : first + 1], *more])


def _unit_bits(text: str) -> int | None:
    if words := _WORDS.search(text):
        return _number(words[1] or words[3]) * (1 if (words[2] or words[4]) == "bit" else 8)
    return 8 if _OCTETS.search(text) else None


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def _is_outermost(members: Sequence[Member], index: int) -> bool:
    widths = [member.fixed_bits for member in members[:index]]
    if None in widths or sum(filter(None, widths)) > _LONGEST_HEADER:
        return False
    label = members[index].label
    return sum(member.label == label for member in members) == 1


def _start(members: Sequence[Member], index: int, text: str, subject: re.Match[str]) -> int | None:
    """The first member that is counted; or, negative, the bits that are left out of the count."""
    noun = subject["noun"]
    is_header_alone = all(member.bits is not None for member in members)
    if excluded := _EXCLUDED.search(text):
        if first := _FIRST_OCTETS.search(excluded[1]):
            return -8 * _number(first[1])
        if re.search(r"\blength\b(?! of)|this field|itself", excluded[1]):
            return None if "header" in excluded[1] or noun == "header" else index + 1
        if not re.fullmatch(r"[\w ]{0,20}\bpadding[\w ]{0,20}\)?", excluded[1]):
            return None
        text = text.replace(excluded[0], "")
    if noun == "value":
        return None if _INCLUDED.search(text) or index > 2 else index + 1
    if noun == "payload":
        if not is_header_alone or not re.search(
            r"\b(?:following|after) th[\w -]{1,40} header", text
        ):
            return None
        optional = (n for n, member in enumerate(members) if member.source.optional)
        return next(optional, len(members)) if "mandatory" in text else len(members)
    if re.search(r"\b(?:rest|remain\w+|follow\w*|after)\b", text):
        return None
    if noun == "header":
        return 0 if is_header_alone and not _INCLUDED.search(text) else None
    included = _INCLUDED.search(text)
    counts_itself = included and re.search(r"header|\btype\b|\blength\b|this field", included[1])
    # Of a TLV, "the total length" is as often that of its value.
    is_total = text[: subject.start()].endswith("total ") and not noun.endswith("tlv")
    is_entire = is_total or re.search(r"entire|whole|complete", subject["words"])
    return 0 if counts_itself or is_entire or noun in ("packet", "datagram") else None
