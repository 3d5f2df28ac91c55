"""Makes one Doc's data of the parts that `Doc.from_docs` leaves at their offsets."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any

from spacy_proto.errors import check_format
from spacy_proto.readers import parse_text

from . import store
from .offsets import number_fields
from .store import Record

if TYPE_CHECKING:
    from spacy.tokens import Doc


def join_parts(doc: Doc) -> Record:
    """Store and give the data. Its kind is "text" where the parts' kinds differ."""
    user_data: dict[Any, Any] = doc.user_data
    keys = [key for key in user_data if isinstance(key, tuple) and key[:2] == store.DATA[:2]]
    text, position = store.text(doc), 0
    parts: list[tuple[int, Record]] = []
    found: list[tuple[int, Record]] = [(key[2], user_data.pop(key)) for key in sorted(keys)]
    for start, part in [*found, (len(text), {})]:
        # `Span.as_doc` can have copied a whole text's data to a piece of it.
        if start < position or start + part.get("length", 0) > len(text):
            continue
        if (unread := text[position:start]).strip():
            parts.append((position, store.document_record(parse_text(unread, None))))
        if part:
            check_format("A part of this Doc", part["format"], store.FORMAT, ValueError)
            # The other Doc still has it.
            parts.append((start, deepcopy(part)))
            position = start + part["length"]
    if not parts:
        return {}
    kinds = {part["kind"] for _, part in parts}
    data = {
        "length": len(text),
        "kind": kinds.pop() if len(kinds) == 1 else "text",
        "title": parts[0][1]["title"],
        "given": all(part["given"] for _, part in parts),
        "blocks": [],
        "warnings": {},
    }
    tables = 0
    for start, part in parts:
        _shift(part, start, tables, len(data.get("layouts", ())))
        tables = max((row[0] + 1 for *_, row in part["blocks"] if row), default=tables)
        _append(data, part)
    store.put(doc, data)
    number_fields(doc)
    return data


def _shift(part: Record, characters: int, tables: int, layouts: int) -> None:
    """Count a part's offsets and indexes from the start of the whole."""
    part["blocks"] = [
        (
            kind,
            section,
            [(start + characters, end + characters, *place) for start, end, *place in lines],
            [(text, start + characters, *rest) for text, start, *rest in cells],
            level,
            row and (row[0] + tables, *row[1:]),
        )
        for kind, section, lines, cells, level, row in part["blocks"]
    ]
    for sentence in part.get("sentences", ()):
        sentence.update(start=sentence["start"] + characters, end=sentence["end"] + characters)
    for layout in part.get("layouts", ()):
        if general := layout.get("case_of"):
            general["index"] += layouts
        for field in layout["fields"]:
            field["cell"] = tuple(offset + characters for offset in field["cell"])


def _append(data: Record, part: Record) -> None:
    for key in part.keys() & {"blocks", "sentences", "layouts", "members", "contexts"}:
        data.setdefault(key, []).extend(part[key])
    for stage, warnings in part["warnings"].items():
        data["warnings"].setdefault(stage, []).extend(warnings)
    data.setdefault("ranks", {}).update(part.get("ranks", {}))
    if "encoder" in part:
        data["encoder"] = part["encoder"]
    if summary := part.get("summary"):
        whole = data.setdefault("summary", {"text": "", "sentences": []})
        whole["text"] = f"{whole['text']} {summary['text']}".strip()
        whole["sentences"] += summary["sentences"]
