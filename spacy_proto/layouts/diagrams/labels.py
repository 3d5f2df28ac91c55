"""What the words in a cell say: a name, and notes on size, presence and continuation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from spacy_proto.model.document import join_lines
from spacy_proto.text.sizes import OPEN_SIZE, SIZE, UNIT, VARIABLE, bits_in

from ..common.patterns import ELLIPSIS
from ..common.strokes import VERTICAL_DOTS

_CONTINUED = re.compile(
    r"(?i)[(\[]\s*(?:cont(?:inued|'?d|inuation)?|con't|ctd)\b\.?\s*[)\]]?"
    r"|[-,]?\s*\b(?:continued|concluded|cont'?d\b\.?|cont\.|cont$|con't)|(?<=\w)\(c\)$"
)
_REMARK = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_FIXED_SIZE = re.compile(
    rf"(?i)(?:(?:length|len|size) ?[=:] ?)?{SIZE}(?: long| each| if present| of zeros"
    r"| (?:unsigned )?integer)?"
)
_OPEN_SIZE = re.compile(
    rf"(?i).*\b{VARIABLE}.*|{OPEN_SIZE}|(?:\w+, )?(?:length|len|size) ?=.*|[\w ]*[*+/].* {UNIT}"
    rf"|\d+(?:/\d+)+|\d+ ?[*/].*\*.*|\d*\.\.+|\*|\w*len(?:gth)? {UNIT}|up to .* {UNIT}"
    r"|(?:length|size) (?:depends|varies|is determined).*"
)
_WORDS = re.compile(r"(\d{1,3}) (?:32-bit )?words?")
_CONSTANT = re.compile(r"(?i)=.*|0x[\da-f]+|\d+|TB[AD]\d*")
_TRAILING_SIZE = re.compile(
    rf"(?i)(?<=\S)(?: ?[-,:] ?| (?!(?-i:Variable)$))({OPEN_SIZE}|{SIZE}|{VARIABLE})$"
)
# "Kind = 7", "Kind: 7", "Kind 0x07", "Length > 4", and anything after "Type:"
_VALUE = re.compile(
    r"(?:(?<![<>!=])\s*==?|(?<=\w)(?::? [<>]=? ?|: )(?=\d)|(?<=^Type): |(?<=^Length): "
    r"|(?:(?<=^Type)|(?<=^Code)) (?=\d{2,5}$)|(?:(?<=^C-Type)|(?<=^Class.Num)) (?=\d+$)"
    r"|(?<=[A-Za-z]) (?=0x[\dA-Fa-f]+$|[01]{8}$)(?<!\bor ))"
    r"(?![^()]*\)).*"
)
_VARYING_VALUE = re.compile(r"(?i)^len(?:gth)? ?[=:(] ?variable")
_LEADING_SIZE = re.compile(rf"(?i)(?:{SIZE}|(?P<open>{OPEN_SIZE})) of ")
_ENDS = r"(?:[ML]S[BW]s?|(?:high|low)(?:e[rs]t?)?|upper|(?:most|least)[- ]significant)"
_SLICE = re.compile(
    rf"(?i) ?\((?:(?:\d+ )?(?P<end>{_ENDS})\b|(?:first|last|\d+(?:st|nd|rd|th)) (?:\w+ )?{UNIT}\b"
    rf"|{UNIT} \d)[^()]*\)|,? (?P<half>{_ENDS} (?:word|half|byte|octet)|[ML]SBs?)\b"
)
_ASIDE = re.compile(r"(?i)\(note\b.*|(?<=\w),? variable[- ]length(?:,| \().*")
_SAYS_VARIABLE = re.compile(
    r"(?i)\bvariable\b(?<!(?-i:[a-z] Variable)$)|\b(?:zero|one|two|0|1) or more\b"
    r"|^as much (?:of|as)\b|\b(?:arbitrary|repeated)\b"
)
_SAYS_OPTIONAL = re.compile(
    r"(?i)\boptional\b(?![\w -]* len(?:gth)?\b)"
    r"|[(,]\s*(?:only |present )?(?:if|when)\b|if present|\(opt\.?\)"
)
_ORNAMENT = re.compile(r"<-+|-+>|/{3,}|-{3,}|(?:- ){3,}|^// | //$")
_SIZED_NAME_WORDS = 7
_LONGEST_LABEL = 400


@dataclass(frozen=True, slots=True)
class Label:
    """`number` is a bare number in brackets, which may be bits, octets or a constant.

    `text` is everything that was written, on one line.
    """

    name: str
    text: str = ""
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
    return _read_label(tuple(filter(None, lines)), narrow)


@lru_cache(maxsize=1024)
def _read_label(lines: tuple[str, ...], narrow: bool) -> Label:
    if any(len(line) > 2 for line in lines):
        lines = tuple(dict.fromkeys(lines))
    downwards = all(len(line) == 1 for line in lines) or (
        narrow and all(len(line) <= 2 for line in lines)
    )
    if len(lines) > 1 and downwards and any(line.isalnum() for line in lines):
        text = "".join(lines)
    else:
        # An "o" that stands alone is a name.
        dotted = () if narrow or lines == ("o",) else VERTICAL_DOTS
        text = join_lines("..." if line in dotted else line for line in lines)
    text = " ".join(_ORNAMENT.sub(" ", text[:_LONGEST_LABEL]).split())

    written = text
    dots = list(ELLIPSIS.finditer(text))
    leads_in = bool(dots) and dots[0].start() == 0
    trails_off = bool(dots) and dots[-1].end() == len(text)
    text = text.lstrip(". …~") if leads_in else text
    text = text.rstrip(". …~") if trails_off else text
    text, continued = _CONTINUED.subn(" ", text)
    text = text.strip(". ") if continued else text

    bits = number = None
    # In "Length = variable" it is the value that varies.
    variable = bool(_SAYS_VARIABLE.search(_VARYING_VALUE.sub("", text))) or "..." in _REMARK.sub(
        "", text
    )
    optional = bool(_SAYS_OPTIONAL.search(text)) or bool(re.fullmatch(r"\[[^\[\]]+\]", text))
    name = _ASIDE.sub("", text)
    for remark in _REMARK.finditer(text):
        note = remark[1].strip()
        if remark.group().startswith("[") and not re.search("[a-z]", note):
            continue
        if _FIXED_SIZE.fullmatch(note):
            bits = bits_in(note)
        elif words := _WORDS.fullmatch(note):
            bits = 32 * int(words[1]) or None
        elif _OPEN_SIZE.fullmatch(note):
            if note == "*" and not text[: remark.start()].endswith(" "):
                continue
            variable = not _VARYING_VALUE.match(text)
        elif not _CONSTANT.fullmatch(note):
            continue
        elif note.isdecimal() and len(note) < 6:
            number = int(note)
        name = name.replace(remark.group(), " ")
    name = " ".join(ELLIPSIS.sub(_keep_range, name).split())
    has_alternatives = len(lines) > 1 and all(_VALUE.search(line) for line in lines)
    name, values = (name, 0) if has_alternatives else _VALUE.subn("", name)
    is_short = len(name.partition(" - ")[0].split()) <= _SIZED_NAME_WORDS
    if is_short and (size := _TRAILING_SIZE.search(name)):
        is_formula = name[: size.start()].endswith(("/", "*"))
        if _FIXED_SIZE.fullmatch(size[1]) and not is_formula:
            bits = bits_in(size[1])
        else:
            variable = True
        name = name[: size.start()].partition(",")[0] if is_formula else name[: size.start()]
    elif _FIXED_SIZE.fullmatch(name):
        bits = bits_in(name)
    elif (size := _LEADING_SIZE.match(name)) and not bits:
        bits, variable = (None, True) if size["open"] else (bits_in(name), variable)
    return Label(
        name=name.strip(" ,") or ("" if continued else " ".join(text.split())),
        text=written,
        bits=bits,
        number=number,
        variable=variable,
        optional=optional,
        continued=bool(continued),
        has_value=bool(values),
        leads_in=leads_in,
        trails_off=trails_off,
    )


def whole_name(name: str) -> str:
    """A name without the note that says which slice this is: "(MSB)", "(octets 0-3)"."""
    return _SLICE.sub("", name).strip()


def names_a_half(name: str) -> bool:
    """Whether a slice is named as the high or the low end of a number."""
    found = _SLICE.search(name)
    return found is not None and found.lastgroup is not None


def with_margin_notes(label: Label, notes: Sequence[str]) -> Label:
    """Add what a note beside the box says: "(2 bytes)", "variable", "if X = 1"."""
    note = notes[0].strip("() ")
    label = replace(label, text=f"{label.text} ({note})")
    says_variable = any("variable length" in each for each in notes)
    if says_variable or re.match(rf"(?i){VARIABLE}|{OPEN_SIZE}", note):
        return replace(label, variable=not label.bits)
    size = re.fullmatch(rf"(?i)({SIZE}),?(?: if .*)?", note)
    return replace(label, bits=label.bits or (bits_in(size[1]) if size else None))


def _keep_range(dots: re.Match[str]) -> str:
    """Dots join the ends of a range, "0..5", or say that something is left out."""
    before = dots.string[dots.start() - 1 : dots.start()]
    return dots.group() if dots.group() == ".." or before.isdecimal() or before == "/" else " "
