"""`span._.kb_ents`, and the categories that follow a corrected `kb_id_`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .. import store

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

NIL = "NIL"
MOST_RANKED = 5


def ranked(scores: Mapping[str, float]) -> list[tuple[str, float]]:
    """The best entities with their scores, best first."""
    found = [(entity, score) for entity, score in scores.items() if entity != NIL and score]
    return sorted(found, key=lambda each: -each[1])[:MOST_RANKED]


def _key(span: Span) -> Any:
    """Where spaCy keeps a plain extension, such as scispacy's of this name."""
    return "._.", "kb_ents", span.start_char, span.end_char


def get_kb_ents(span: Span) -> list[tuple[str, float]]:
    field = store.field_of(span)
    if field and field["scores"] and _key(span) not in span.doc.user_data:
        return ranked(field["scores"])
    return [(entity, score) for entity, score in span.doc.user_data.get(_key(span), ())]


def set_kb_ents(span: Span, value: Iterable[tuple[str, float]]) -> None:
    span.doc.user_data[_key(span)] = list(value)


def as_linked(field: store.Record, kb_id: str | None) -> store.Record:
    """A field's record with its span's link. A corrected one has no score."""
    if kb_id in (None, field["category"] or ""):
        return field
    return {**field, "category": kb_id or None, "score": None}


def linked_layouts(doc: Doc) -> list[store.Record]:
    """The stored layouts, with the links of `doc.spans["fields"]`."""
    links = {id(store.field_of(span)): span.kb_id_ for span in doc.spans.get("fields", ())}
    return [
        {**layout, "fields": [as_linked(each, links.get(id(each))) for each in layout["fields"]]}
        for layout in store.get(doc).get("layouts", ())
    ]
