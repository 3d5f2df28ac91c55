"""Rows with a model's scores, from a user's rows and from documents."""

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_proto.errors import UsageError
from spacy_proto.pipeline import store
from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.rows.docs import classify_rows
from spacy_proto.rows.files import Row
from spacy_proto.rows.tasks import TASKS

from .pick import Candidate
from .row_identity import ANSWER_KEYS, MERGED_KEYS, cell, given_label, is_scores_key, known_label

_LARGEST_IN_JAVASCRIPT = 2**53
_REVIEW_KEYS = {*ANSWER_KEYS, *MERGED_KEYS}


def head_of(nlp: Language, task: str) -> Any:
    factory = TASKS[task].component
    head = nlp.get_pipe(next(name for name, each in nlp.pipe_factories.items() if each == factory))
    if not getattr(head, "classifies", True):
        raise UsageError("review needs a linker with categories, not another knowledge base")
    return head


def from_rows(nlp: Language, task: str, rows: Sequence[Row]) -> Iterator[Candidate]:
    labels = head_of(nlp, task).labels
    rows = list(map(_for_javascript, rows))
    for row, found in zip(rows, classify_rows(nlp, task, rows), strict=True):
        kept = _own_columns(task, row)
        if given := given_label(row):
            kept["given_label"] = known_label(given, labels) or given
        yield Candidate(kept, found["scores"])


def from_document(nlp: Language, task: str, doc: Doc, origin: Row) -> Iterator[Candidate]:
    """Yield a Doc's rows with its `origin`, and the cues that training needs to learn from them."""
    items = head_of(nlp, task).items_in_context(doc)
    found = _fields(doc) if task == "fields" else _sentences(doc, TASKS[task].extension)
    for (row, scores), item in zip(found, items, strict=True):
        yield Candidate({**row, **origin, CONTEXT: item.context}, scores)


def _sentences(doc: Doc, extension: str) -> Iterator[tuple[Row, dict[str, float]]]:
    headings = [block for block in store.blocks(doc) if block.kind == "heading"]
    for span in doc.spans["sentences"]:
        if prediction := span._.get(extension):
            place = {"section": span._.section, "page": span._.page, "line": span._.line}
            # A cell such as "Linux" says little without its heading.
            above = bisect_right(headings, span.start_char, key=lambda each: each.lines[0].start)
            heading = " ".join(headings[above - 1].text.split()) if above else None
            headers = " | ".join(cell.header for cell in span._.cells or () if cell.header)
            around = {"heading": heading, "lead_in": span._.lead_in, "columns": headers or None}
            yield {"text": span._.clean_text, **around, **place}, prediction.scores


def _fields(doc: Doc) -> Iterator[tuple[Row, dict[str, float]]]:
    for layout in store.get(doc)["layouts"]:
        names = [None, *(field["name"] for field in layout["fields"]), None]
        for index, field in enumerate(layout["fields"]):
            description = field["description"] or {}
            row = {
                "name": field["name"],
                "description": description.get("text"),
                "bits": field["bits"],
                "layout": layout["name"],
                "follows": names[index],
                "precedes": names[index + 2],
                "section": layout["section"],
                "page": description.get("page") or layout["page"],
                "line": description.get("line") or layout["first_line"],
            }
            yield row, field["scores"]


def _own_columns(task: str, row: Row) -> Row:
    """Drop a model's guess and an earlier answer, and rename a user's column that would clash."""
    was_reviewed = cell(row, "task") == task and "schema" in row
    dropped = {"label", "given_label", *(_REVIEW_KEYS if was_reviewed else ())}
    return {
        f"given_{key}" if key in _REVIEW_KEYS else key: value
        for key, value in row.items()
        if key not in dropped and not is_scores_key(key)
    }


def _for_javascript(row: Row) -> Row:
    """Make NaN null and long integers text: JavaScript reads no NaN, and would round those."""
    return json.loads(
        json.dumps(row),
        parse_constant=lambda _: None,
        parse_int=lambda text: int(text) if abs(int(text)) < _LARGEST_IN_JAVASCRIPT else text,
    )
