"""What the words in a cell say: a name, and notes on size, presence and continuation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .._blocks import join_lines
from ._sizes import OPEN_SIZE, SIZE, UNIT, VARIABLE, bits_in
from ._strokes import ELLIPSIS

_CONTINUED = re.compile(
    r"(?i)[(\[]\s*(?:cont(?:inued|'?d|inuation)?|con't|ctd)\b\.?\s*[)\]]?"
    r"|[-,]?\s*\b(?:continued|cont'?d\b\.?|cont\.|cont$|con't)"
)
_REMARK = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_FIXED_SIZE = re.compile(rf"(?i)(?:(?:length|len|size) ?[=:] ?)?{SIZE}(?: long| each)?")
_OPEN_SIZE = re.compile(
    rf"(?i).*\b{VARIABLE}.*|{OPEN_SIZE}|(?:\w+, )?(?:length|len|size) ?=.*|[\w ]*[*+/].* {UNIT}"
    rf"|\d+(?:/\d+)+|\d+ ?[*/].*\*.*|\d+\.\.+\d*"
)
_CONSTANT = re.compile(r"(?i)=.*|0x[\da-f]+|\d+|TB[AD]\d*")
_TRAILING_SIZE = re.compile(rf"(?i)(?<=\S)(?: ?[-,:] ?| )({OPEN_SIZE}|{SIZE}|{VARIABLE})$")
_VALUE = re.compile(r"(?<![<>!=])\s*==?(?![^()]*\)).*")
_SAYS_VARIABLE = re.compile(r"(?i)\bvariable\b|\b(?:zero|one|0|1) or more\b")
_SAYS_OPTIONAL = re.compile(r"(?i)\boptional\b|[(,]\s*(?:only |present )?(?:if|when)\b|\(opt\.?\)")
_ARROWS = re.compile(r"<-+|-+>")
_LONGEST_LABEL = 400


@dataclass(frozen=True, slots=True)
class Label:
    """`number` is a bare number in brackets, which may be bits, octets or a constant."""

    name: str
    bits: int | None = None
    number: int | None = None
    variable: bool = False
    optional: bool = False
    continued: bool = False
    has_value: bool = False
    leads_in: bool = False
    trails_off: bool = False


def read_label(lines: Sequence[str], *, narrow: bool = False) -> Label:
    """Read a cell's lines. A narrow cell spells its name downwards, a letter or two a line."""
    lines = [line for line in lines if line]
    downwards = all(len(line) == 1 for line in lines) or (
        narrow and all(len(line) <= 2 for line in lines)
    )
    if len(lines) > 1 and downwards and any(line.isalnum() for line in lines):
        text = "".join(lines)
    else:
        text = join_lines("..." if line in (".", ":", "~") else line for line in lines)
    text = _ARROWS.sub(" ", text[:_LONGEST_LABEL]).strip()

    dots = list(ELLIPSIS.finditer(text))
    leads_in = bool(dots) and dots[0].start() == 0
    trails_off = bool(dots) and dots[-1].end() == len(text)
    text = re.sub(rf"^(?:{ELLIPSIS.pattern}|\s)+|(?<![.\s])[.\s]*$", _keep_full_stop, text)
    text, continued = _CONTINUED.subn(" ", text)

    bits = number = None
    variable = bool(_SAYS_VARIABLE.search(text)) or bool(re.search(r"\s\.{3,}\s", text))
    optional = bool(_SAYS_OPTIONAL.search(text)) or bool(re.fullmatch(r"\[[^\[\]]+\]", text))
    name = text
    for remark in _REMARK.finditer(text):
        note = remark[1].strip()
        is_index = remark.group().startswith("[") and note.isdecimal()
        if _FIXED_SIZE.fullmatch(note):
            bits = bits_in(note)
        elif _OPEN_SIZE.fullmatch(note):
            variable = True
        elif is_index or not _CONSTANT.fullmatch(note):
            continue
        elif note.isdecimal() and len(note) < 6:
            number = int(note)
        name = name.replace(remark.group(), " ")
    name, values = _VALUE.subn("", " ".join(name.split()))
    if size := _TRAILING_SIZE.search(name):
        fixed = _FIXED_SIZE.fullmatch(size[1])
        bits, variable = (bits_in(size[1]), variable) if fixed else (bits, True)
        name = name[: size.start()]
    elif _FIXED_SIZE.fullmatch(name):
        bits = bits_in(name)
    return Label(
        name=name.strip(" ,") or ("" if continued else " ".join(text.split())),
        bits=bits,
        number=number,
        variable=variable,
        optional=optional,
        continued=bool(continued),
        has_value=bool(values),
        leads_in=leads_in,
        trails_off=trails_off,
    )


def _keep_full_stop(dots: re.Match[str]) -> str:
    """One dot ends an abbreviation; more are an ellipsis."""
    return "." if dots.group() == "." else ""
