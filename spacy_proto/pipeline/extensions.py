"""Registers the `doc._` and `span._` extensions when imported.

The getters are module-level functions because `n_process` pickles them.
"""

import sys
import warnings
from dataclasses import asdict
from functools import partial
from itertools import takewhile
from typing import Any

from spacy.tokens import Doc, Span

from spacy_proto.model.document import LABELLED_KINDS, Block, join_lines
from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.outline import Heading, Table, headings_of, tables_of
from spacy_proto.model.results import DocWarning, Prediction, Summary
from spacy_proto.model.tables import TableCell

from . import store


def _document_value(key: str, doc: Doc) -> Any:
    return store.get(doc).get(key)


def _blocks(doc: Doc) -> tuple[Block, ...]:
    return tuple(store.blocks(doc)) if store.get(doc) else ()


def _headings(doc: Doc) -> tuple[Heading, ...]:
    return headings_of(_blocks(doc))


def _tables(doc: Doc) -> tuple[Table, ...]:
    return tables_of(_blocks(doc))


def _layouts(doc: Doc) -> tuple[Layout, ...]:
    return tuple(store.rebuild(Layout, each) for each in store.get(doc).get("layouts", ()))


def _warnings(doc: Doc) -> tuple[DocWarning, ...]:
    stages = store.get(doc).get("warnings", {})
    return tuple(DocWarning(**warning) for stage in stages.values() for warning in stage)


def _summary(doc: Doc) -> Summary | None:
    record = store.get(doc).get("summary")
    return store.rebuild(Summary, record) if record else None


def _set_summary(doc: Doc, value: Summary | str | None) -> None:
    """Set the gold summary; None leaves the Doc out of training."""
    data = store.get(doc)
    if "sentences" not in data:
        raise ValueError("`doc._.summary` can only be set once proto_structure has run.")
    if isinstance(value, str):
        value = Summary(value)
    data["summary"] = None if value is None else asdict(value)


def _field(span: Span) -> Field | None:
    record = store.field_with_id(span.doc, span.id_)
    return store.rebuild(Field, record) if record else None


def _sentence(span: Span) -> store.Record | None:
    # By the end of the first token, which may open with a bullet or a byte order mark.
    return store.sentence_at(span.doc, span.start_char + len(span[0]) - 1) if len(span) else None


def _line_value(attribute: str, span: Span) -> Any:
    line = next(store.lines_from(store.get(span.doc), span.start_char), None)
    return getattr(line, attribute) if line and line.start <= span.end_char else None


def _clean_text(span: Span) -> str:
    first, last = span.start_char, span.end_char
    sentence = store.sentence_at(span.doc, first)
    if sentence and (sentence["start"], sentence["end"]) == (first, last):
        return str(sentence["text"])
    text, data = span.text, store.get(span.doc)
    if not data:
        return join_lines(text.split("\n"))
    lines = takewhile(lambda line: line.start < last, store.lines_from(data, first))
    return join_lines(text[max(line.start - first, 0) : line.end - first] for line in lines)


def _sentence_value(key: str, span: Span) -> Any:
    sentence = _sentence(span)
    return sentence[key] if sentence else None


def _modalities(span: Span) -> tuple[str, ...]:
    return tuple(_sentence_value("modalities", span) or ())


def _cells(span: Span) -> tuple[TableCell, ...] | None:
    sentence = _sentence(span)
    row = store.row_at(store.get(span.doc), sentence["start"]) if sentence else None
    return row.cells if row else None


def _prediction(key: str, span: Span) -> Prediction | None:
    sentence = _sentence(span)
    found = sentence and sentence[key]
    return Prediction(found["label"], dict(found["scores"])) if found else None


def _set_prediction(key: str, span: Span, value: Prediction | str | None) -> None:
    """Set the gold label; None leaves the sentence out of training."""
    sentence = _sentence(span)
    if sentence is None:
        raise ValueError(f"`span._.{key}` can only be set on a member of doc.spans['sentences'].")
    if value and span.doc._.kind not in LABELLED_KINDS[key]:
        raise ValueError(
            f"`span._.{key}` is not learnt or predicted in a document of kind "
            f'"{span.doc._.kind}". Read the document with kind="text".'
        )
    if isinstance(value, str):
        value = Prediction(value, {value: 1.0})
    sentence[key] = {"label": value.label, "scores": dict(value.scores)} if value else None


def _register() -> None:
    getters: list[tuple[Any, str, Any]] = [
        (Doc, "kind", partial(_document_value, "kind")),
        (Doc, "title", partial(_document_value, "title")),
        (Doc, "blocks", _blocks),
        (Doc, "headings", _headings),
        (Doc, "tables", _tables),
        (Doc, "layouts", _layouts),
        (Doc, "warnings", _warnings),
        (Doc, "summary", _summary),
        (Span, "field", _field),
        (Span, "page", partial(_line_value, "page")),
        (Span, "line", partial(_line_value, "number")),
        (Span, "section", partial(_line_value, "section")),
        (Span, "modality", partial(_sentence_value, "modality")),
        (Span, "modalities", _modalities),
        (Span, "lead_in", partial(_sentence_value, "lead_in")),
        (Span, "cells", _cells),
        (Span, "clean_text", _clean_text),
    ]
    setters: dict[str, Any] = {"summary": _set_summary}
    for key in ("security", "claim"):
        getters.append((Span, key, partial(_prediction, key)))
        setters[key] = partial(_set_prediction, key)
    for owner, name, getter in getters:
        if owner.has_extension(name):
            warnings.warn(
                f"spacy-proto replaces the extension {owner.__name__}._.{name}", stacklevel=2
            )
        owner.set_extension(name, getter=getter, setter=setters.get(name), force=True)


def _show_docs_in_notebooks() -> None:
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.extension_manager.load_extension("spacy_proto.outputs.notebook")


_register()
_show_docs_in_notebooks()
