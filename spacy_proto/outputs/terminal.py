"""The default output: short tables for a person to read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from .columns import clip, counted, score_text, table, terminal_width, write_each
from .escaping import printable
from .record import Record, top_score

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


def write_documents(records: Iterable[Record], stream: TextIO, top: int) -> None:
    write_each((_document_lines(record, terminal_width(stream), top) for record in records), stream)


def write_summaries(records: Iterable[Record], stream: TextIO) -> None:
    write_each((_summary_lines(record, terminal_width(stream)) for record in records), stream)


def write_rows(rows: Iterable[Record], stream: TextIO, column: str) -> None:
    cells = [(row["label"], score_text(top_score(row)), row[column]) for row in rows]
    for line in table(("label", "score", column), cells, terminal_width(stream), right=(1,)):
        stream.write(f"{line}\n")


def _document_lines(record: Record, width: int, top: int) -> Iterator[tuple[bool, str]]:
    yield True, _title(record)
    layouts, sentences = record["layouts"], record["sentences"]
    counts = [counted(len(layouts), "layout"), counted(len(sentences), "sentence")]
    if record["warnings"]:
        counts.append(counted(len(record["warnings"]), "warning"))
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
        yield from ((False, line) for line in table(columns, rows, width, right, max_lines=None))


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
            clip(printable(field["name"]), _MAX_NAME_WIDTH),
            field["category"],
            clip(printable(", ".join(_notes(field))), _MAX_NOTES_WIDTH),
            _explanation(field),
        )
        for field in layout["fields"]
    ]
    header = ("offset", "bits", "field", "category", "notes", "description")
    return table(header, rows, width, right=(0, 1))


def _notes(field: Record) -> Iterator[str]:
    condition = field["present_if"]
    if condition and condition["fields"]:
        yield f"if {'/'.join(condition['fields'])} = {condition['value']}"
    elif field["optional"]:
        yield "optional"
    if field["constant"]:
        yield f"= {field['constant']['value']}"
    elif field["values"]:
        yield counted(len(field["values"]), "value")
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
        (score_text(top_score(sentence[key])), *(sentence[column] for column in columns))
        for sentence in sentences
    ]
    header = ("score", "section", "page", "line", "keyword", "text")
    return table(header, rows, width, right=(0, 2, 3), max_lines=_MAX_SENTENCE_LINES)
