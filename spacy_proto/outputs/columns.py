"""Sets cells in columns that fit the terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.cells import cell_len, set_cell_size

from .escaping import printable

_WIDTH_WHEN_PIPED = 100
_MIN_TEXT_WIDTH = 20

Cells = Sequence[object]


def write_each(documents: Iterable[Iterable[tuple[bool, str]]], stream: TextIO) -> None:
    for index, lines in enumerate(documents):
        if index:
            stream.write("\n\n")
        for is_heading, line in lines:
            stream.write(
                f"\x1b[1m{line}\x1b[0m\n" if is_heading and stream.isatty() else f"{line}\n"
            )


def terminal_width(stream: TextIO) -> int:
    return shutil.get_terminal_size().columns if stream.isatty() else _WIDTH_WHEN_PIPED


def table(
    header: Cells,
    rows: Sequence[Cells],
    width: int,
    right: Sequence[int],
    max_lines: int | None = 1,
) -> Iterator[str]:
    """Empty columns are left out, and the last column takes the room that remains."""
    if not rows:
        return
    cells = [["" if c is None else printable(str(c)) for c in row] for row in [header, *rows]]
    used = [index for index in range(len(header)) if any(row[index] for row in cells[1:])]
    sizes = {index: max(cell_len(row[index]) for row in cells) for index in used}
    has_text = sizes.pop(len(header) - 1, None) is not None
    indent = 2 + sum(size + 2 for size in sizes.values())
    room = max(width - indent, _MIN_TEXT_WIDTH)
    for row in cells:
        start = "".join(
            f"  {row[index].rjust(size) if index in right else set_cell_size(row[index], size)}"
            for index, size in sizes.items()
        )
        first, *rest = _fit(row[-1] if has_text else "", room, max_lines)
        yield f"{start}  {first}".rstrip()
        yield from (" " * indent + line for line in rest)


def _fit(text: str, room: int, max_lines: int | None) -> list[str]:
    if max_lines == 1:
        return [clip(text, room)]
    return textwrap.wrap(text, room, max_lines=max_lines, placeholder=" …") or [""]


def clip(text: str, room: int) -> str:
    return text if cell_len(text) <= room else set_cell_size(text, room - 1).rstrip() + "…"


def score_text(score: float | None) -> str | None:
    return None if score is None else f"{score:.2f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
