"""What a generated file quotes of a field's description."""

import re

from spacy_proto.text.sentences import sentences_in

from .comments import plain
from .plan import Member

_LONGEST_DESCRIPTION = 2000  # what is read of one, which may go on for pages
_FEWEST_WORDS = 3  # after a heading, for the text to make sense without it
_SIZE = r"(?:[0-9]+[- ](?:bits?|octets?|bytes?)|variable(?: length| size)?)"
_PLACE = r"\((?:bit|octet)s? [^()]{1,40}\)"
# A description is on one line, so nothing else parts "Hop Count (HC): 8 bits" from its text.
_SIZED_HEADING = re.compile(
    rf"(?P<name>[^.:]{{1,60}}?)(?:(?::| -+) {_SIZE}(?: \([^()]{{1,40}}\))?[.:]?(?= [A-Z])"
    rf"| (?:\({_SIZE}\)|{_PLACE})(?::| -+)?(?= [A-Z])) "
)
_TITLE = re.compile(
    r"(?P<name>[A-Z][\w/-]*(?: [A-Z][\w/-]*){0,5}(?: \([^()]{1,30}\))?)"
    r" (?=(?:The|This|An?) [\w\"'])"
)
_VERB = re.compile(r"(?:is|are|field|bit|flag|must|shall|should|may|can|will|[a-z]+s)\b", re.I)
_TABLE = re.compile(r"(?:\bBits? )?\S+ \| .*")


def sentences(member: Member) -> list[str]:
    description = member.source.description
    text = plain(description.text[:_LONGEST_DESCRIPTION]) if description else ""
    return sentences_in(text)


def summary(member: Member, most: int) -> str:
    """The opening of the description, in whole sentences where they fit, without its heading."""
    text, *more = sentences(member) or [""]
    text = _without_heading(text, member.label)
    for sentence in more:
        if len(text) + len(sentence) >= most:
            break
        text += f" {sentence}"
    # A table that was flattened to one line cannot be read.
    return plain(_TABLE.sub("", text), most)


def _without_heading(text: str, label: str) -> str:
    if heading := _SIZED_HEADING.match(text) or _TITLE.match(text):
        text = f"{heading['name']}: {text[heading.end() :]}"
    name = rf"(?i){re.escape(label)}(?: field)?(?: ?\([^()]{{1,40}}\))?"
    if not label or not (heading := re.match(rf"{name}(?P<mark>:| -+)? ", text)):
        return text
    rest = text[heading.end() :]
    # In "Length is the size of ...", the name is the subject.
    is_subject = not heading["mark"] and _VERB.match(rest) and not re.match("[A-Z][a-z]", rest)
    return text if is_subject or len(rest.split()) < _FEWEST_WORDS else rest


def place_of(member: Member) -> str:
    """Where its description starts."""
    description = member.source.description
    if description and description.line:
        return f"line {description.line}"
    return f"page {description.page}" if description and description.page else ""


def cited(member: Member, most: int) -> str:
    """The summary, with the place of the description."""
    text, where = summary(member, most), place_of(member)
    return f"{text} ({where})" if text and where else text


def comment(member: Member, most: int) -> str:
    """A description that serves several fields in a row is quoted at the first."""
    return "" if member.item or member.shares_description else cited(member, most)
