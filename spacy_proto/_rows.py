"""Docs for rows that come without a document: the input of `classify`, and labelled data."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from . import _store
from ._blocks import DocumentKind
from ._results import Description, Field, Layout
from .components._spans import set_field_spans, set_sentence_spans
from .readers._builder import DocumentBuilder, Piece

Row = Mapping[str, Any]


class Task(NamedTuple):
    component: str
    kind: DocumentKind
    column: str  # the one that a row cannot do without
    extension: str


TASKS: dict[str, Task] = {
    "fields": Task("proto_linker", "rfc", "name", "field"),
    "claims": Task("proto_claims", "vendor", "text", "claim"),
    "security": Task("proto_security", "rfc", "text", "security"),
}


def rows_to_doc(nlp: Language, task: str, rows: Sequence[Row]) -> Doc:
    """One Doc with a sentence or a field for each row, which the rule components leave alone."""
    builder = DocumentBuilder()
    texts = [_one_line(row[TASKS[task].column]) for row in rows]
    places = []
    for text in texts:
        places.append((builder.position, builder.position + len(text)))
        # An empty cell is a field too, and needs a place of its own.
        builder.add("paragraph", [Piece(text or "-")])
    document = builder.build(TASKS[task].kind, None)
    doc = nlp.tokenizer(document.text)
    _store.put_document(doc, document, given=True)
    data = _store.get(doc)
    data.update(sentences=[], layouts=[])
    if task == "fields":
        fields = tuple(map(_field, rows))
        data["layouts"] = [_store.layout_record(Layout(fields=fields), places)]
    else:
        data["sentences"] = [
            _store.sentence_record(start, end, text)
            for (start, end), text in zip(places, texts, strict=True)
        ]
    set_sentence_spans(doc, ["paragraph"] * len(data["sentences"]))
    set_field_spans(doc)
    return doc


def get_labels(doc: Doc, task: str) -> list[dict[str, Any]]:
    """The `label` and `scores` of each row of a Doc from `rows_to_doc`."""
    if task == "fields":
        fields = _store.fields_by_id(doc).values()
        return [{"label": field["category"], "scores": field["scores"]} for field in fields]
    return [sentence[TASKS[task].extension] for sentence in _store.get(doc)["sentences"]]


def set_labels(doc: Doc, task: str, rows: Sequence[Row]) -> None:
    """Makes the Doc gold data, from each row's `label` and, if it has them, `scores`."""
    labels = [(row["label"], row.get("scores") or {row["label"]: 1.0}) for row in rows]
    if task == "fields":
        for field, (label, scores) in zip(_store.fields_by_id(doc).values(), labels, strict=True):
            field.update(category=label, score=scores.get(label), scores=scores)
        set_field_spans(doc)
    else:
        for sentence, (label, scores) in zip(_store.get(doc)["sentences"], labels, strict=True):
            sentence[TASKS[task].extension] = {"label": label, "scores": scores}


def _field(row: Row) -> Field:
    description, bits = _one_line(row.get("description")), _one_line(row.get("bits"))
    return Field(
        _one_line(row["name"]),
        bits=int(bits) if bits.isdecimal() else None,
        description=Description(description) if description else None,
    )


def _one_line(value: object) -> str:
    return "" if value is None else " ".join(str(value).split())
