"""What the words in a cell say: a name, and notes on size, presence and continuation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from spacy_proto.model.document import join_lines
from spacy_proto.text.sizes import bits_in

from ..common.patterns import ELLIPSIS
from ..common.strokes import VERTICAL_DOTS
from . import patterns

_SIZED_NAME_WORDS = 7
_LONGEST_LABEL = 400


@dataclass(frozen=True, slots=True)
class Label:
    """What a cell says. `text` is all of it, on one line.

    `number` is a bare number in brackets, which may be bits, octets or a constant.
    """

    name: str
    text: str = ""
    bits: int | None = None
    number: int | None = None
    variable: bool = False
    optional: bool = False
    continued: bool = False
    has_value: bool = False
    dots_before: bool = False
    dots_after: bool = False


def read_label(lines: Sequence[str], *, narrow: bool = False) -> Label:
    """Read a cell's lines. A narrow cell spells its name downwards, a letter or two a line."""
    return _read_label(tuple(filter(None, lines)), narrow)


@lru_cache(maxsize=1024)
def _read_label(lines: tuple[str, ...], narrow: bool) -> Label:
    if any(len(line) > 2 for line in lines):
        lines = tuple(dict.fromkeys(lines))
    downwards = all(len(line) <= (2 if narrow else 1) for line in lines)
    if len(lines) > 1 and downwards and any(line.isalnum() for line in lines):
        text = "".join(lines)
    else:
        # An "o" that stands alone is a name.
        dotted = () if narrow or lines == ("o",) else VERTICAL_DOTS
        text = join_lines("..." if line in dotted else line for line in lines)
    text = " ".join(patterns.ORNAMENT.sub(" ", text[:_LONGEST_LABEL]).split())

    written = text = patterns.DOTS_AT_BREAK.sub(" ", text)
    dots_before, dots_after = dots_at_ends(text)
    text = text.lstrip(". …~") if dots_before else text
    text = text.rstrip(". …~") if dots_after else text
    text, continued = patterns.CONTINUED.subn(" ", text)
    text = text.strip(". ") if continued else text

    bits = number = None
    # In "Length = variable" it is the value that varies.
    variable = bool(patterns.SAYS_VARIABLE.search(patterns.VARYING_VALUE.sub("", text)))
    name = patterns.ASIDE.sub("", text)
    for remark in patterns.REMARK.finditer(text):
        note = remark[1].strip()
        if remark.group().startswith("[") and not patterns.LOWER_CASE.search(note):
            continue
        if patterns.FIXED_SIZE.fullmatch(note):
            bits = bits_in(note)
        elif words := patterns.SIZE_IN_WORDS.fullmatch(note):
            bits = 32 * int(words[1]) or None
        elif patterns.VARYING_SIZE.fullmatch(note):
            if note == "*" and not text[: remark.start()].endswith(" "):
                continue
            variable = not patterns.VARYING_VALUE.match(text)
        elif not patterns.CONSTANT.fullmatch(note):
            continue
        elif note.isdecimal() and len(note) < 6:
            number = int(note)
        name = name.replace(remark.group(), " ")
    variable = variable or (not bits and "..." in patterns.REMARK.sub("", text))
    name = " ".join(ELLIPSIS.sub(_keep_range, name).split())
    has_alternatives = len(lines) > 1 and all(patterns.VALUE.search(line) for line in lines)
    name, values = (name, 0) if has_alternatives else patterns.VALUE.subn("", name)
    is_short = len(name.partition(" - ")[0].split()) <= _SIZED_NAME_WORDS
    if is_short and (size := patterns.TRAILING_SIZE.search(name)):
        is_formula = name[: size.start()].endswith(("/", "*"))
        if patterns.FIXED_SIZE.fullmatch(size[1]) and not is_formula:
            bits = bits_in(size[1])
        else:
            variable = True
        name = name[: size.start()].partition(",")[0] if is_formula else name[: size.start()]
    elif patterns.FIXED_SIZE.fullmatch(name):
        bits = bits_in(name)
    elif (size := patterns.LEADING_SIZE.match(name)) and not bits:
        bits, variable = (None, True) if size["open"] else (bits_in(name), variable)
    return Label(
        name=name.strip(" ,") or ("" if continued else " ".join(text.split())),
        text=written,
        bits=bits,
        number=number,
        variable=variable,
        optional=bool(patterns.SAYS_OPTIONAL.search(text)),
        continued=bool(continued),
        has_value=bool(values),
        dots_before=dots_before,
        dots_after=dots_after,
    )


def dots_at_ends(text: str) -> tuple[bool, bool]:
    """Whether a text starts with an ellipsis, and whether it ends with one."""
    dots = list(ELLIPSIS.finditer(text))
    return (dots[0].start() == 0, dots[-1].end() == len(text)) if dots else (False, False)


def whole_name(name: str) -> str:
    """A name without the note that says which slice this is: "(MSB)", "(octets 0-3)"."""
    return patterns.SLICE.sub("", name).strip()


def names_a_half(name: str) -> bool:
    """Whether a slice is named as the high or the low end of a number."""
    found = patterns.SLICE.search(name)
    return found is not None and found.lastgroup is not None


def with_margin_notes(label: Label, notes: Sequence[str]) -> Label:
    """Add what a note beside the box says: "(2 bytes)", "variable", "if X = 1"."""
    note = notes[0].strip("() ")
    label = replace(label, text=f"{label.text} ({note})")
    says_variable = any("variable length" in each for each in notes)
    if says_variable or patterns.VARYING_MARGIN_SIZE.match(note):
        return replace(label, variable=not label.bits)
    size = patterns.FIXED_MARGIN_SIZE.fullmatch(note)
    return replace(label, bits=label.bits or (bits_in(size[1]) if size else None))


def _keep_range(dots: re.Match[str]) -> str:
    """What replaces dots in a name: themselves in a range such as "0..5", and else a space."""
    before = dots.string[dots.start() - 1 : dots.start()]
    return dots.group() if dots.group() == ".." or before.isdecimal() or before == "/" else " "
