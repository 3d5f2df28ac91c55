"""The default output: short tables for a person to read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TextIO

from spacy_proto.model.document import USUAL_LABELS
from spacy_proto.text.lead_ins import shortened, with_lead_ins

from . import patterns
from .columns import Heading, clip, counted, score_text, table, terminal_width, write_parts
from .escaping import printable
from .record import Record, top_score

_MAX_NAME_WIDTH = 38
_MAX_NOTES_WIDTH = 22
MAX_SENTENCE_LINES = 4
_MAX_LEAD_IN = 90
# The extension, the label and the heading of each list of sentences.
_SENTENCE_LISTS = (
    ("security", "security", "Security sentences"),
    ("claim", "cybersecurity", "Cybersecurity claims"),
    ("claim", "device", "Device claims"),
)
_MATCHES_SHOWN = 3


def write_documents(records: Iterable[Record], stream: TextIO, top: int) -> None:
    write_parts((_document_lines(each, terminal_width(stream), top) for each in records), stream)


def write_sentence_lists(records: Iterable[Record], stream: TextIO, top: int | None) -> None:
    write_parts((_list_lines(each, terminal_width(stream), top) for each in records), stream)


def write_summaries(records: Iterable[Record], stream: TextIO) -> None:
    write_parts((_summary_lines(record, terminal_width(stream)) for record in records), stream)


def write_rows(rows: Iterable[Record], stream: TextIO, column: str) -> None:
    cells = [(row["label"], score_text(top_score(row)), row[column]) for row in rows]
    lines = table(("label", "score", column), cells, terminal_width(stream), right_aligned=(1,))
    write_parts([lines], stream)


def write_matches(rows: Iterable[Record], stream: TextIO) -> None:
    header = [*(f"match {rank + 1}" for rank in range(_MATCHES_SHOWN)), "text"]
    cells = []
    for row in rows:
        matches = [f"{score_text(each['score'])} {each['id']}" for each in row["requirements"]]
        cells.append([*(matches + [""] * _MATCHES_SHOWN)[:_MATCHES_SHOWN], row["text"]])
    write_parts([table(header, cells, terminal_width(stream))], stream)


def _opening_lines(record: Record, *nouns: str) -> Iterator[str]:
    yield _title(record)
    counts = [counted(len(record[f"{noun}s"]), noun) for noun in nouns]
    if record["warnings"]:
        counts.append(counted(len(record["warnings"]), "warning"))
    yield printable(f"{record['kind']}, {', '.join(counts)}; {record['model']}")


def _list_lines(record: Record, width: int, top: int | None) -> Iterator[str]:
    """Whole sentences, in the document's order and under its headings."""
    yield from _opening_lines(record, "sentence")
    sentences = record["sentences"]
    for (section, heading), group in groupby(sentences[:top], itemgetter("section", "heading")):
        rows = []
        for each in group:
            rows.append((each["page"], each["line"], _keywords(each), after_lead_in(each, None)))
            rows += [(None, None, "", f"• {item}") for item in each["items"]]
        yield from ("", Heading(printable(heading or section or "No section")))
        yield from table(("page", "line", "keyword", "text"), rows, width, (0, 1), max_lines=None)
    if top and len(sentences) > top:
        yield from ("", f"and {len(sentences) - top:,} more")


def _document_lines(record: Record, width: int, top: int) -> Iterator[str]:
    yield from _opening_lines(record, "layout", "sentence")
    layouts, sentences = record["layouts"], record["sentences"]
    parts = [(_layout_heading(layout), _field_lines(layout, width)) for layout in layouts]
    for key, label, heading in _sentence_lists(sentences):
        if any(sentence[key] and label in sentence[key]["scores"] for sentence in sentences):
            ranked = _ranked(sentences, key, label)
            shown = f"top {top} of " if len(ranked) > top else ""
            lines = _sentence_lines(ranked[:top], key, width)
            parts.append((f"{heading} ({shown}{len(ranked) or 'none'})", lines))
    for heading, lines in parts:
        yield from ("", Heading(printable(heading)), *lines)


def _sentence_lists(sentences: Sequence[Record]) -> Iterator[tuple[str, str, str]]:
    """Yield the usual lists, and one for each label of a user's own, the rarest first."""
    yield from _SENTENCE_LISTS
    for key, usual in USUAL_LABELS.items():
        found = [sentence[key] for sentence in sentences if sentence[key]]
        counts = Counter(each["label"] for each in found)
        own = [label for each in found[:1] for label in each["scores"] if label not in usual]
        for label in sorted(own, key=counts.__getitem__):
            yield key, label, f"{key.capitalize()}: {label}"


def _title(record: Record) -> str:
    return Heading(printable(": ".join(filter(None, [record["source"], record["title"]]))))


def _summary_lines(record: Record, width: int) -> Iterator[str]:
    yield _title(record)
    by_section = "sections" in record
    columns = ["page", "line", "text"] if by_section else ["section", "page", "line", "text"]
    numeric = [columns.index("page"), columns.index("line")]
    for part in record.get("sections", [record]):
        if by_section:
            yield ""
            yield Heading(printable(" ".join(filter(None, [part["section"], part["title"]]))))
        texts = with_lead_ins((each["lead_in"], each["text"]) for each in part["sentences"])
        rows = [
            [*(sentence[column] for column in columns[:-1]), text]
            for sentence, text in zip(part["sentences"], texts, strict=True)
        ]
        basis = " from a choice of the sentences" if part["shortened"] else ""
        last = f"generated{basis}, not a quotation" if part["generated"] else "text"
        yield from table([*columns[:-1], last], rows, width, numeric, max_lines=None)


def _layout_heading(layout: Record) -> str:
    facts = {key: layout[key] for key in ("figure", "section", "page")}
    facts["line"] = layout["first_line"]
    place = ", ".join(f"{key} {value}" for key, value in facts.items() if value is not None)
    name = layout["name"] or "Layout"
    name += "" if layout["kind"] == "format" else f" [{layout['kind']}]"
    return f"{name} ({place})" if place else name


def _field_lines(layout: Record, width: int) -> Iterator[str]:
    rows = [
        (
            field["offset"],
            "var" if field["bits"] is None else field["bits"],
            clip(printable(field["name"]), _MAX_NAME_WIDTH),
            field["category"],
            clip(printable(", ".join(_field_notes(field))), _MAX_NOTES_WIDTH),
            _explanation(field),
        )
        for field in layout["fields"]
    ]
    header = ("offset", "bits", "field", "category", "notes", "description")
    return table(header, rows, width, right_aligned=(0, 1))


def _field_notes(field: Record) -> Iterator[str]:
    """Yield short forms of a field's facts, such as "if C = 1", "= 4" or "by IHL"."""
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
    name, text = field["name"], str(field["description"]["text"])
    opens_with_name = text[: len(name)].lower() == name.lower()
    opening = opens_with_name and patterns.SIZE_AND_COLON.match(text, len(name))
    return (text[opening.end() :] if opening else text) or text


def _ranked(sentences: Sequence[Record], key: str, label: str) -> list[Record]:
    """The sentences with the label, surest first, each wording once."""
    distinct: dict[tuple[str | None, str], Record] = {}
    for sentence in sentences:
        if sentence[key] and sentence[key]["label"] == label:
            distinct.setdefault((sentence["lead_in"], sentence["text"]), sentence)
    return sorted(distinct.values(), key=lambda sentence: -sentence[key]["scores"][label])


def _sentence_lines(sentences: Sequence[Record], key: str, width: int) -> Iterator[str]:
    rows = [
        (
            score_text(top_score(sentence[key])),
            *(sentence[column] for column in ("section", "page", "line")),
            clip(_keywords(sentence), _MAX_NOTES_WIDTH),
            after_lead_in(sentence),
        )
        for sentence in sentences
    ]
    header = ("score", "section", "page", "line", "keyword", "text")
    return table(header, rows, width, right_aligned=(0, 2, 3), max_lines=MAX_SENTENCE_LINES)


def _keywords(sentence: Record) -> str:
    return ", ".join(dict.fromkeys(sentence["modalities"]))


def after_lead_in(sentence: Record, longest: int | None = _MAX_LEAD_IN) -> str:
    """Write an item after its lead-in, which is cut short to leave the item room."""
    if not (lead_in := sentence["lead_in"]):
        return str(sentence["text"])
    return f"[{shortened(lead_in, longest) if longest else lead_in}] {sentence['text']}"
