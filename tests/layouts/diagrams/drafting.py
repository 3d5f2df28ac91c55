"""Draws any message in any of the styles that specifications use."""

from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise


@dataclass(frozen=True)
class Style:
    """`ruler` is a key of RULERS. `page_break` is the number of the line that one comes before."""

    ruler: str = "usual"
    row_bits: int = 32
    pitch: int = 2
    bar: str = "|"
    dash: str = "-"
    ticks: bool = True
    variable_mark: str = "~"
    downwards: bool = False
    constants: bool = False
    margins: bool = False
    page_break: int | None = None
    indent: int = 0


def _digits(numbers, pitch):
    return "".join(str(number).rjust(pitch // 2 + 1).ljust(pitch) for number in numbers)


def _usual(bits, pitch):
    tens = (bit // 10 if bit % 10 == 0 else "" for bit in range(bits))
    return [_digits(tens, pitch), _digits((bit % 10 for bit in range(bits)), pitch)]


def _boundaries(bits, pitch):
    return [" " + " ".join(f"{n}".ljust(8 * pitch - 3) + f"{n + 7:2}" for n in range(0, bits, 8))]


RULERS = {
    "usual": _usual,
    "none": lambda bits, pitch: [],
    "descending": lambda bits, pitch: [_digits((n % 10 for n in range(bits)[::-1]), pitch)],
    "per octet": lambda bits, pitch: [_digits((n % 8 for n in range(bits)), pitch)],
    "from one": lambda bits, pitch: [_digits(((n + 1) % 10 for n in range(bits)), pitch)],
    "hexadecimal": lambda bits, pitch: [_digits((f"{n % 16:X}" for n in range(bits)), pitch)],
    "boundaries": _boundaries,
}
VARIABLE_MARKS = ["~", ".", ":", "/", "//", "\\", "..."]


def draft(sizes, style):
    """The drawing, and each field's name. A size of None is a variable field, from a row's start.

    Borders are open where a field runs on; where that leaves no opening, it is named twice.
    """
    owners = [n for n, size in enumerate(sizes) for _ in range(size or style.row_bits)]
    rows = [owners[n : n + style.row_bits] for n in range(0, len(owners), style.row_bits)]
    names = {}
    lines = []
    for above, row in pairwise([None, *rows, None]):
        is_open = [bool(above and row and above[n] == row[n]) for n in range(style.row_bits)]
        lines.append(_border(is_open, style))
        if row:
            wraps = bool(above) and above[-1] == row[0] and not any(is_open)
            lines += _row(row, sizes, names, style, wraps=wraps)
    lead = " " * style.indent
    if style.margins:
        lines = [
            f"{'row' * (n == 1):4}{line}{'  see text' * (n == 1)}" for n, line in enumerate(lines)
        ]
    if style.page_break is not None:
        lines.insert(style.page_break % (len(lines) - 1) + 1, "\n\f\n")
    ruler = [
        " " * 4 * style.margins + line for line in RULERS[style.ruler](style.row_bits, style.pitch)
    ]
    text = "\n".join(line if "\f" in line else lead + line for line in [*ruler, *lines])
    return text, list(names.values())


def _border(is_open, style):
    border = ""
    for bit, gap in enumerate(is_open):
        is_corner = bit == 0 or gap != is_open[bit - 1]
        stroke = " " if gap else style.dash
        border += "+" if is_corner or (style.ticks and not gap) else stroke
        border += stroke * (style.pitch - 1)
    return border + "+"


def _row(row, sizes, names, style, *, wraps):
    height = 3 if style.downwards and row[0] != row[-1] else 1
    cells = []
    for owner, bits in groupby(row):
        count = len([*bits])
        room = style.pitch * count - 1
        letter = chr(ord("A") + owner)
        if owner in names:
            words = [names[owner] if wraps and not cells else ""]
        elif style.downwards and height > 1 and sizes[owner] == 1:
            names[owner] = letter + "XY"
            words = [*names[owner]]
        else:
            names[owner] = letter + "field" * (room > 6 and count == (sizes[owner] or count))
            words = [names[owner] + f" = {owner}" * (style.constants and room > 12)]
        cells.append([word.center(room) for word in [*words, "", ""]])
    lines = [style.bar.join(["", *(cell[n] for cell in cells), ""]) for n in range(height)]
    if wraps:
        lines[0] = ":" + lines[0][1:]
    if sizes[row[0]] is None:
        mark = style.variable_mark
        left = style.bar if mark == "..." else mark
        lines = [left + lines[0][len(left) : -len(mark)] + mark]
    return lines


def draft_octet_boxes(octets, per_row):
    """One box of eight dashes for each octet. No field may cross the end of a row."""
    border = "+--------" * per_row + "+"
    lines, row = [border], "|"
    for number, (size, end) in enumerate(zip(octets, accumulate(octets), strict=True)):
        row += f"{chr(ord('A') + number)}field".center(9 * size - 1) + "|"
        if end % per_row == 0:
            lines, row = [*lines, row, border], "|"
    return "\n".join(lines)
