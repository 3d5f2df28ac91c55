"""The default output: short tables for a person to read."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.cells import cell_len, set_cell_size

from ._record import Record, top_score
from ._text import printable

_WIDTH_WHEN_PIPED = 100
_MIN_TEXT_WIDTH = 20
_MAX_NAME_WIDTH = 38
_MAX_NOTES_WIDTH = 22
_MAX_SENTENCE_LINES = 3
_SIZE = r"(?:\d+ (?:bits?|bytes?|octets?)|variable(?: length)?)"
_SIZE_AND_COLON = (
    rf"(?: \({_SIZE}\):?|(?::| -)(?: {_SIZE}\.?(?= (?-i:[A-Z])))?| (?=(?-i:[A-Z0-9])))\s*"
)
# The extension, the label and the heading of each list of sentences.
_LISTS = (
    ("security", "security", "Security sentences"),
    ("claim", "cybersecurity", "Cybersecurity claims"),
    ("claim", "device", "Device claims"),
)

Cells = Sequence[object]


def write_documents(records: Iterable[Record], stream: TextIO, top: int) -> None:
    _write_each((_document_lines(record, _width(stream), top) for record in records), stream)


def write_summaries(records: Iterable[Record], stream: TextIO) -> None:
    _write_each((_summary_lines(record, _width(stream)) for record in records), stream)


def _write_each(documents: Iterable[Iterable[tuple[bool, str]]], stream: TextIO) -> None:
    for index, lines in enumerate(documents):
        if index:
            stream.write("\n\n")
        for is_heading, line in lines:
            stream.write(
                f"\x1b[1m{line}\x1b[0m\n" if is_heading and stream.isatty() else f"{line}\n"
            )


def write_rows(rows: Iterable[Record], stream: TextIO, column: str) -> None:
    cells = [(row["label"], _score(top_score(row)), row[column]) for row in rows]
    for line in _table(("label", "score", column), cells, _width(stream), right=(1,)):
        stream.write(f"{line}\n")


def _width(stream: TextIO) -> int:
    return shutil.get_terminal_size().columns if stream.isatty() else _WIDTH_WHEN_PIPED


def _document_lines(record: Record, width: int, top: int) -> Iterator[tuple[bool, str]]:
    yield True, _title(record)
    layouts, sentences = record["layouts"], record["sentences"]
    counts = [_count(len(layouts), "layout"), _count(len(sentences), "sentence")]
    if record["warnings"]:
        counts.append(_count(len(record["warnings"]), "warning"))
    yield False, printable(f"{record['kind']}, {', '.join(counts)}; {record['model']}")

    parts = [(_layout_heading(layout), _field_lines(layout, width)) for layout in layouts]
    for key, label, heading in _LISTS:
        if any(sentence[key] and label in sentence[key]["scores"] for sentence in sentences):
            ranked = _ranked(sentences, key, label)
            shown = f"top {top} of " if len(ranked) > top else ""
            lines = _sentence_lines(ranked[:top], key, width)
            parts.append((f"{heading} ({shown}{len(ranked) or 'none'})", lines))
    for heading, lines in parts:
        yield False, ""
        yield True, printable(heading)
        yield from ((False, line) for line in lines)


def _title(record: Record) -> str:
    return printable(": ".join(filter(None, [record["source"], record["title"]])))


def _summary_lines(record: Record, width: int) -> Iterator[tuple[bool, str]]:
    yield True, _title(record)
    columns = (
        ["page", "line", "text"] if "sections" in record else ["section", "page", "line", "text"]
    )
    for part in record.get("sections", [record]):
        if part is not record:
            yield False, ""
            yield True, printable(" ".join(filter(None, [part["section"], part["title"]])))
        rows = [[sentence[column] for column in columns] for sentence in part["sentences"]]
        right = [columns.index("page"), columns.index("line")]
        yield from ((False, line) for line in _table(columns, rows, width, right, max_lines=None))


def _layout_heading(layout: Record) -> str:
    facts = {key: layout[key] for key in ("figure", "section", "page")}
    facts["line"] = layout["first_line"]
    place = ", ".join(f"{key} {value}" for key, value in facts.items() if value is not None)
    name = layout["name"] or "Layout"
    return f"{name} ({place})" if place else name


def _field_lines(layout: Record, width: int) -> Iterator[str]:
    rows = [
        (
            field["offset"],
            "var" if field["bits"] is None else field["bits"],
            _clip(printable(field["name"]), _MAX_NAME_WIDTH),
            field["category"],
            _clip(printable(", ".join(_notes(field))), _MAX_NOTES_WIDTH),
            _explanation(field),
        )
        for field in layout["fields"]
    ]
    header = ("offset", "bits", "field", "category", "notes", "description")
    return _table(header, rows, width, right=(0, 1))


def _notes(field: Record) -> Iterator[str]:
    condition = field["present_if"]
    if condition and condition["fields"]:
        yield f"if {'/'.join(condition['fields'])} = {condition['value']}"
    elif field["optional"]:
        yield "optional"
    if field["constant"]:
        yield f"= {field['constant']['value']}"
    elif field["values"]:
        yield _count(len(field["values"]), "value")
    if field["count_from"]:
        yield f"× {field['count_from']['field']}"
    elif field["repeats"]:
        yield "repeats"
    if field["length_from"]:
        yield f"by {field['length_from']['field']}"
    if field["encoding"]:
        yield field["encoding"]


def _explanation(field: Record) -> str | None:
    """The description, without an opening that only repeats the row's name and width."""
    if not field["description"]:
        return None
    text: str = field["description"]["text"]
    opening = re.match(rf"{re.escape(field['name'])}{_SIZE_AND_COLON}", text, re.IGNORECASE)
    return (text[opening.end() :] if opening else text) or text


def _ranked(sentences: Sequence[Record], key: str, label: str) -> list[Record]:
    """The sentences with the label, surest first, each wording once."""
    distinct: dict[str, Record] = {}
    for sentence in sentences:
        if sentence[key] and sentence[key]["label"] == label:
            distinct.setdefault(sentence["text"], sentence)
    return sorted(distinct.values(), key=lambda sentence: -sentence[key]["scores"][label])


def _sentence_lines(sentences: Sequence[Record], key: str, width: int) -> Iterator[str]:
    columns = ("section", "page", "line", "modality", "text")
    rows = [
        (_score(top_score(sentence[key])), *(sentence[column] for column in columns))
        for sentence in sentences
    ]
    header = ("score", "section", "page", "line", "keyword", "text")
    return _table(header, rows, width, right=(0, 2, 3), max_lines=_MAX_SENTENCE_LINES)


def _table(
    header: Cells,
    rows: Sequence[Cells],
    width: int,
    right: Sequence[int],
    max_lines: int | None = 1,
) -> Iterator[str]:
    """Empty columns are left out, and the last column takes the room that remains."""
    if not rows:
        return
    table = [["" if c is None else printable(str(c)) for c in row] for row in [header, *rows]]
    used = [index for index in range(len(header)) if any(row[index] for row in table[1:])]
    sizes = {index: max(cell_len(row[index]) for row in table) for index in used}
    has_text = sizes.pop(len(header) - 1, None) is not None
    indent = 2 + sum(size + 2 for size in sizes.values())
    room = max(width - indent, _MIN_TEXT_WIDTH)
    for row in table:
        start = "".join(
            f"  {row[index].rjust(size) if index in right else set_cell_size(row[index], size)}"
            for index, size in sizes.items()
        )
        first, *rest = _fit(row[-1] if has_text else "", room, max_lines)
        yield f"{start}  {first}".rstrip()
        yield from (" " * indent + line for line in rest)


def _fit(text: str, room: int, max_lines: int | None) -> list[str]:
    if max_lines == 1:
        return [_clip(text, room)]
    return textwrap.wrap(text, room, max_lines=max_lines, placeholder=" …") or [""]


def _clip(text: str, room: int) -> str:
    return text if cell_len(text) <= room else set_cell_size(text, room - 1).rstrip() + "…"


def _score(score: float | None) -> str | None:
    return None if score is None else f"{score:.2f}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
