"""Docs for rows that come without a document: the input of `classify`, and labelled data."""

from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_proto.model.layout import Description, Field, Layout
from spacy_proto.pipeline import store
from spacy_proto.pipeline.components.spans import (
    set_field_spans,
    set_label_spans,
    set_sentence_spans,
)
from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.readers.common.builder import DocumentBuilder, Piece
from spacy_proto.text.sizes import only_size

from .files import Row, one_line
from .tasks import TASKS

_ROWS_PER_DOC = 512


def rows_to_doc(nlp: Language, task: str, rows: Sequence[Row]) -> Doc:
    """One Doc with a sentence or a field for each row, which the rule components leave alone."""
    builder = DocumentBuilder()
    texts = [one_line(row[TASKS[task].column]) for row in rows]
    for text in texts:
        # An empty cell is a field too, and needs a place of its own.
        builder.add("paragraph", [Piece(text or "-")])
    document = builder.build(TASKS[task].kind, None)
    starts = (block.lines[0].start for block in document.blocks)
    places = [(start, start + len(text)) for start, text in zip(starts, texts, strict=True)]
    doc = nlp.tokenizer(document.text)
    store.put_document(doc, document, given=True)
    data = store.get(doc)
    data.update(sentences=[], layouts=[], contexts=[row.get(CONTEXT) or "" for row in rows])
    if task == "fields":
        fields = tuple(map(_field, rows))
        data["layouts"] = [store.layout_record(Layout(fields=fields), places)]
    else:
        data["sentences"] = [
            store.sentence_record(start, end, text)
            for (start, end), text in zip(places, texts, strict=True)
        ]
    set_sentence_spans(doc, ["paragraph"] * len(data["sentences"]))
    set_field_spans(doc)
    return doc


def classify_rows(nlp: Language, task: str, rows: Sequence[Row]) -> Iterator[Row]:
    """The `label` and `scores` of each row, in order."""
    for batch in minibatch(rows, _ROWS_PER_DOC):
        doc = nlp(rows_to_doc(nlp, task, batch))
        for field in store.fields_by_id(doc).values():
            yield {"label": field["category"], "scores": field["scores"]}
        for sentence in store.get(doc)["sentences"]:
            yield sentence[TASKS[task].extension]


def set_labels(doc: Doc, task: str, rows: Sequence[Row]) -> None:
    """Make the Doc gold data, from each row's `label` and, if it has them, `scores`."""
    labels = [(row["label"], row.get("scores") or {row["label"]: 1.0}) for row in rows]
    if task == "fields":
        for field, (label, scores) in zip(store.fields_by_id(doc).values(), labels, strict=True):
            field.update(category=label, score=scores.get(label), scores=scores)
        set_field_spans(doc)
    else:
        for sentence, (label, scores) in zip(store.get(doc)["sentences"], labels, strict=True):
            sentence[TASKS[task].extension] = {"label": label, "scores": scores}
        set_label_spans(doc, TASKS[task].extension)


def _field(row: Row) -> Field:
    description = one_line(row.get("description"))
    # A column with an empty cell comes out of pandas as floats.
    bits = one_line(row.get("bits")).removesuffix(".0")
    return Field(
        one_line(row["name"]),
        bits=int(bits) if bits.isdecimal() else only_size(bits),
        description=Description(description) if description else None,
    )
