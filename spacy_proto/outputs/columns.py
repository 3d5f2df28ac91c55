"""Sets cells in columns that fit the terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.cells import cell_len, set_cell_size

from .escaping import printable

_WIDTH_WHEN_PIPED = 100
_MIN_TEXT_WIDTH = 20


class Heading(str):
    """A line that a terminal shows in bold."""


def write_parts(parts: Iterable[Iterable[str]], stream: TextIO) -> None:
    """Write each part's lines, with two blank lines between parts."""
    for index, lines in enumerate(parts):
        if index:
            stream.write("\n\n")
        for line in lines:
            is_bold = isinstance(line, Heading) and stream.isatty()
            stream.write(f"\x1b[1m{line}\x1b[0m\n" if is_bold else f"{line}\n")


def terminal_width(stream: TextIO) -> int:
    return shutil.get_terminal_size().columns if stream.isatty() else _WIDTH_WHEN_PIPED


def table(
    header: Sequence[str],
    rows: Sequence[Sequence[object]],
    width: int,
    right_aligned: Sequence[int] = (),
    max_lines: int | None = 1,
) -> Iterator[str]:
    """Yield a table's lines. Empty columns are left out; the last takes the width that remains."""
    if not rows:
        return
    cells = [["" if c is None else printable(str(c)) for c in row] for row in [header, *rows]]
    used = [index for index in range(len(header)) if any(row[index] for row in cells[1:])]
    sizes = {index: max(cell_len(row[index]) for row in cells) for index in used}
    has_text = sizes.pop(len(header) - 1, None) is not None
    indent = 2 + sum(size + 2 for size in sizes.values())
    text_width = max(width - indent, _MIN_TEXT_WIDTH)
    for row in cells:
        start = "".join(
            f"  {row[i].rjust(size) if i in right_aligned else set_cell_size(row[i], size)}"
            for i, size in sizes.items()
        )
        first, *rest = _wrap(row[-1] if has_text else "", text_width, max_lines)
        yield f"{start}  {first}".rstrip()
        yield from (" " * indent + line for line in rest)


def _wrap(text: str, text_width: int, max_lines: int | None) -> list[str]:
    if max_lines == 1:
        return [clip(text, text_width)]
    return textwrap.wrap(text, text_width, max_lines=max_lines, placeholder=" …") or [""]


def clip(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


def score_text(score: float | None) -> str | None:
    return None if score is None else f"{score:.2f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
