"""The report of `analyze`."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spacy_proto.paths import DATA
from spacy_proto.pipeline import store

from ..record import PREDICTIONS, SCHEMA, Record, analysis
from .page import html_page

if TYPE_CHECKING:
    from spacy.tokens import Doc

_STYLES = ("base.css", "report.css", "layouts.css", "analysis.css")
_SCRIPTS = ("dom.js", "report.js", "diagram.js", "layouts.js", "sentences.js", "analysis.js")


def report_record(doc: Doc) -> Record:
    """Give the results of `analysis`, and the heading of each section."""
    headings: dict[str, str] = {}
    for block in store.blocks(doc):
        if block.kind == "heading" and block.section:
            headings.setdefault(block.section, block.text)
    return {**analysis(doc), "headings": list(headings.items())}


def analysis_page(records: Iterable[Record], unread: Sequence[Record]) -> str:
    """Make the report's HTML. `unread` may grow while `records` is consumed."""
    documents = [_compact(record) for record in records]
    entities = json.loads((DATA / "knowledge_base.json").read_bytes())["entities"]
    title = _title(documents)
    data = {
        "schema": SCHEMA,
        "title": title,
        "documents": documents,
        "unread": unread,
        "categories": [(entity["id"], entity["description"]) for entity in entities],
    }
    return html_page(title, data, _STYLES, _SCRIPTS)


def _title(documents: Sequence[Record]) -> str:
    if len(documents) == 1:
        return str(documents[0]["title"] or documents[0]["source"] or "Document")
    return f"{len(documents):,} documents" if documents else "No document was read"


def _compact(record: Record) -> Record:
    """Turn sentences into lists, because their keys would take as much room as their text."""
    sentences = record["sentences"]
    labels = {key: _labels(sentences, key) for key in PREDICTIONS}
    rows = [
        [
            *(sentence[key] for key in ("text", "section", "page", "line", "modality")),
            *(_prediction_row(sentence[key], labels[key]) for key in PREDICTIONS),
        ]
        for sentence in sentences
    ]
    layouts = _values_as_text(record["layouts"])
    return {**record, "layouts": layouts, "labels": labels, "sentences": rows}


def _labels(sentences: Sequence[Record], key: str) -> list[str]:
    predictions = (sentence[key] for sentence in sentences if sentence[key])
    return list({label: None for each in predictions for label in (*each["scores"], each["label"])})


def _prediction_row(prediction: Record | None, labels: list[str]) -> list[float] | None:
    """Give the index of the predicted label, then the score of each label."""
    if prediction is None:
        return None
    scores = (prediction["scores"].get(label, 0) for label in labels)
    return [labels.index(prediction["label"]), *scores]


def _values_as_text(data: Any) -> Any:
    """Turn each `value` into text, as a JavaScript number would round a 64-bit constant."""
    if isinstance(data, dict):
        return {
            key: str(item) if key == "value" and item is not None else _values_as_text(item)
            for key, item in data.items()
        }
    return list(map(_values_as_text, data)) if isinstance(data, list | tuple) else data
