"""Registers the `doc._` and `span._` extensions when imported.

The getters are module-level functions because `n_process` pickles them.
"""

import json
import sys
import warnings
from bisect import bisect_right
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from itertools import takewhile
from operator import itemgetter, methodcaller
from typing import Any

from spacy.tokens import Doc, Span

from spacy_proto.model.document import LABELLED_KINDS, Block, join_lines
from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.outline import Heading, Table, headings_of, tables_of
from spacy_proto.model.results import DocWarning, Prediction, Summary
from spacy_proto.model.tables import TableCell
from spacy_proto.text.keywords import strongest

from . import store
from .linking.ranked import as_linked, get_kb_ents, linked_layouts, set_kb_ents
from .offsets import member_at, number_fields

_to_dict = methodcaller("toDict")


def _document_value(key: str, doc: Doc) -> Any:
    return store.get(doc).get(key)


def _plain_data(doc: Doc) -> store.Record | None:
    """A copy, with lists throughout: `n_process` and a DocBin turn some into tuples."""
    return json.loads(json.dumps(store.get(doc))) or None


def _from_json(key: str, doc: Doc) -> Any:
    """What `Doc.from_json` set on a Doc with no data, kept where spaCy keeps a plain extension."""
    user_data: dict[Any, Any] = doc.user_data
    return user_data.get(("._.", key, None, None))


def _keep_from_json(key: str, doc: Doc, value: Any) -> None:
    user_data: dict[Any, Any] = doc.user_data
    if not store.get(doc):
        user_data["._.", key, None, None] = json.loads(json.dumps(value, default=_to_dict))


def _set_plain_data(doc: Doc, data: store.Record | None) -> None:
    """Take back what `doc.to_json(underscore=["proto"])` wrote."""
    if data:
        doc.user_data.pop(store.DATA, None)
        # Where an old format stood, so that it is checked and upgraded.
        doc.user_data[store.KEY] = data = deepcopy(data)
        if not store.get(doc):
            raise ValueError("`doc._.proto` can only be set to that of a Doc with the same text.")
        store.put(doc, data)
        number_fields(doc)


def _blocks(doc: Doc) -> tuple[Block, ...]:
    return tuple(store.blocks(doc)) if store.get(doc) else ()


def _headings(doc: Doc) -> tuple[Heading, ...]:
    return headings_of(_blocks(doc))


def _tables(doc: Doc) -> tuple[Table, ...]:
    return tables_of(_blocks(doc))


def _layouts(doc: Doc) -> tuple[Layout, ...]:
    records = linked_layouts(doc) if store.get(doc) else _from_json("layouts", doc) or ()
    return tuple(store.rebuild(Layout, each) for each in records)


def _warnings(doc: Doc) -> tuple[DocWarning, ...]:
    stages = store.get(doc).get("warnings", {})
    return tuple(DocWarning(**warning) for stage in stages.values() for warning in stage)


def _summary(doc: Doc) -> Summary | None:
    record = store.get(doc).get("summary", _from_json("summary", doc))
    return store.rebuild(Summary, record) if record else None


def _set_summary(doc: Doc, value: Summary | store.Record | str | None) -> None:
    """Set the gold summary; None leaves the Doc out of training."""
    data = store.get(doc)
    if not (data or isinstance(value, str)):
        _keep_from_json("summary", doc, value)
        return
    if "sentences" not in data:
        raise ValueError("`doc._.summary` can only be set once proto_structure has run.")
    if isinstance(value, str):
        value = Summary(value)
    data["summary"] = value.toDict() if isinstance(value, Summary) else deepcopy(value)


def _check_tokens(span: Span) -> None:
    """Refuse a span whose tokens were merged or split under it."""
    doc, start, end = span.doc, span.start_char, span.end_char
    if span.start == span.end or (
        span.end <= len(doc)
        and doc[span.start].idx == start
        and (last := doc[span.end - 1]).idx + len(last) == end
    ):
        return
    # Late, as that module may be the one whose import of spaCy is loading this one.
    from .components.spans import move_spans

    move_spans(doc)
    raise ValueError(
        f"The Doc's tokens were merged or split after the span {doc.text[start:end]!r} was made, "
        f"and it now points at {doc[span.start : span.end].text!r}. Take it from the Doc again."
    )


def _field(span: Span) -> Field | None:
    _check_tokens(span)
    record = store.field_of(span)
    return store.rebuild(Field, as_linked(record, span.kb_id_)) if record else None


def _sentences(span: Span) -> Sequence[store.Record]:
    """A parser's sentence, say, may start in a heading and hold several of ours."""
    _check_tokens(span)
    return store.sentences_in(span.doc, span.start_char, span.end_char) if len(span) else ()


def _line_value(attribute: str, span: Span) -> Any:
    line = next(store.lines_from(store.get(span.doc), span.start_char), None)
    return getattr(line, attribute) if line and line.start <= span.end_char else None


def _clean_text(span: Span) -> str:
    first, last = span.start_char, span.end_char
    for sentence in _sentences(span):
        if (sentence["start"], sentence["end"]) == (first, last):
            return str(sentence["text"])
    text, data = span.text, store.get(span.doc)
    if not data:
        return join_lines(text.split("\n"))
    lines = takewhile(lambda line: line.start < last, store.lines_from(data, first))
    return join_lines(text[max(line.start - first, 0) : line.end - first] for line in lines)


def _lead_in(span: Span) -> str | None:
    return next((sentence["lead_in"] for sentence in _sentences(span)), None)


def _modalities(span: Span) -> tuple[str, ...]:
    return tuple(each for sentence in _sentences(span) for each in sentence["modalities"])


def _modality(span: Span) -> str | None:
    return strongest(_modalities(span))


def _cells(span: Span) -> tuple[TableCell, ...] | None:
    sentences = _sentences(span)
    row = store.row_at(store.get(span.doc), sentences[0]["start"]) if sentences else None
    return row.cells if row else None


def _predictions(key: str, doc: Doc) -> list[store.Record]:
    """Each labelled sentence as plain data, for `doc.to_json`, which calls no getter of a Span."""
    if not (data := store.get(doc)):
        return list(_from_json(key, doc) or ())
    labelled = (each for each in data.get("sentences", ()) if each[key])
    return [
        {"start": each["start"], "end": each["end"], **deepcopy(each[key])} for each in labelled
    ]


def _prediction(key: str, span: Span) -> Prediction | None:
    """Of several sentences, that with the most notable label, and then the surest."""
    found = [sentence[key] for sentence in _sentences(span) if sentence[key]]
    if not (data := store.get(span.doc)):
        return _bare_prediction(key, span)

    def rank(each: store.Record) -> tuple[int, float]:
        labels, label = list(data.get("ranks", {}).get(key, each["scores"])), each["label"]
        return labels.index(label) if label in labels else -1, -each["scores"].get(label, 0.0)

    best = min(found, key=rank, default=None)
    return Prediction(best["label"], dict(best["scores"])) if best else None


def _bare_prediction(key: str, span: Span) -> Prediction | None:
    """JSON and a DocBin without user data keep the labels; the scores only if asked to."""
    group, middle = span.doc.spans.get(key, ()), (span.start_char + span.end_char) // 2
    if (index := member_at(group, middle)) is None or not (label := group[index].label_):
        return None
    kept = _from_json(key, span.doc) or ()
    after = bisect_right(kept, middle, key=itemgetter("start"))
    return Prediction(label, dict(kept[after - 1]["scores"]) if after else {})


def _set_prediction(key: str, span: Span, value: Prediction | str | None) -> None:
    """Set the gold label of the span's sentences; None leaves them out of training."""
    if not (sentences := _sentences(span)):
        raise ValueError(f"`span._.{key}` can only be set on a member of doc.spans['sentences'].")
    if value and span.doc._.kind not in LABELLED_KINDS[key]:
        raise ValueError(
            f"`span._.{key}` is not learnt or predicted in a document of kind "
            f'"{span.doc._.kind}". Read the document with kind="text".'
        )
    if isinstance(value, str):
        value = Prediction(value, {value: 1.0})
    group: Any = span.doc.spans.get(key, ())
    for sentence in sentences:
        sentence[key] = {"label": value.label, "scores": dict(value.scores)} if value else None
        if (index := member_at(group, sentence["start"])) is not None:
            member = group[index]
            member.label_ = value.label if value else ""
            group[index] = member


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
        (Doc, "proto", _plain_data),
        (Span, "field", _field),
        (Span, "kb_ents", get_kb_ents),
        (Span, "page", partial(_line_value, "page")),
        (Span, "line", partial(_line_value, "number")),
        (Span, "section", partial(_line_value, "section")),
        (Span, "modality", _modality),
        (Span, "modalities", _modalities),
        (Span, "lead_in", _lead_in),
        (Span, "cells", _cells),
        (Span, "clean_text", _clean_text),
    ]
    setters: dict[tuple[Any, str], Any] = {
        (Doc, "layouts"): partial(_keep_from_json, "layouts"),
        (Doc, "summary"): _set_summary,
        (Doc, "proto"): _set_plain_data,
        (Span, "kb_ents"): set_kb_ents,
    }
    for key in ("security", "claim"):
        getters += [(Doc, key, partial(_predictions, key)), (Span, key, partial(_prediction, key))]
        setters[Doc, key] = partial(_keep_from_json, key)
        setters[Span, key] = partial(_set_prediction, key)
    for owner, name, getter in getters:
        if owner.has_extension(name):
            warnings.warn(
                f"spacy-proto replaces the extension {owner.__name__}._.{name}", stacklevel=2
            )
        owner.set_extension(name, getter=getter, setter=setters.get((owner, name)), force=True)


def _show_docs_in_notebooks() -> None:
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.extension_manager.load_extension("spacy_proto.outputs.notebook")


_register()
_show_docs_in_notebooks()
