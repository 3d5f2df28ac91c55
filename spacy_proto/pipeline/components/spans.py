"""Brings a Doc's tokens and its span groups into line with the stored sentences and fields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from weakref import ref

from spacy.tokens import Doc, Span, SpanGroup

from .. import store
from ..offsets import token_ranges
from ..spacy_internals import split_in_one_pass

_ANNOTATIONS = (
    *("SENT_START", "TAG", "POS", "MORPH", "LEMMA", "DEP"),
    *("ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"),
)


def set_sentence_spans(doc: Doc, block_kinds: Iterable[str]) -> None:
    places = [(sentence["start"], sentence["end"]) for sentence in store.get(doc)["sentences"]]
    doc.spans["sentences"] = [
        Span(doc, first, last, label=kind)
        for (first, last), kind in zip(token_ranges(doc, places), block_kinds, strict=True)
    ]
    follow_tokens(doc)


def set_label_spans(doc: Doc, key: str) -> None:
    """Make `doc.spans[key]`: the sentences again, labelled by the head that sets `span._.key`."""
    labelled = [each for each in store.get(doc)["sentences"] if each[key]]
    ranges = token_ranges(doc, [(each["start"], each["end"]) for each in labelled])
    doc.spans[key] = [
        Span(doc, first, last, label=each[key]["label"])
        for (first, last), each in zip(ranges, labelled, strict=True)
    ]


class _FollowingGroups(dict[str, SpanGroup]):
    """A Doc's span groups, which are moved when next read if tokens were merged or split.

    The retokenizer tells nobody, and leaves each span's indexes as they were.
    """

    def __init__(self, doc: Doc) -> None:
        super().__init__(doc.spans.data)
        self._doc, self._tokens = ref(doc), len(doc)

    def __getitem__(self, key: str) -> SpanGroup:
        if (doc := self._doc()) is not None and len(doc) != self._tokens:
            self._tokens = len(doc)
            move_spans(doc)
        return super().__getitem__(key)


def follow_tokens(doc: Doc) -> None:
    if not isinstance(doc.spans.data, _FollowingGroups):
        doc.spans.data = _FollowingGroups(doc)


def move_spans(doc: Doc) -> None:
    """Put each member of each span group on the tokens that its characters have now."""
    for group in doc.spans.data.values():
        ranges = token_ranges(doc, [(span.start_char, span.end_char) for span in group])
        for index, (span, (first, last)) in enumerate(zip(group, ranges, strict=True)):
            last = last if span.end > span.start else first
            group[index] = Span(doc, first, last, span.label, kb_id=span.kb_id, span_id=span.id)


def set_field_spans(doc: Doc) -> None:
    """Make `doc.spans["fields"]` anew, and keep after its fields the spans that others added."""
    fields = store.fields_by_id(doc)
    others = [span for span in doc.spans.get("fields", ()) if not span.id_.startswith("field:")]
    places = token_ranges(doc, [field["cell"] for field in fields.values()])
    doc.spans["fields"] = [
        Span(doc, first, last, label="field", kb_id=field["category"] or "", span_id=span_id)
        for (span_id, field), (first, last) in zip(fields.items(), places, strict=True)
    ] + others


def split_tokens(doc: Doc, pieces: Mapping[int, Sequence[str]]) -> None:
    """Replace the token at each index by its parts, and keep span groups where they were."""
    if not pieces:
        return
    if _is_bare(doc):
        split_in_one_pass(doc, pieces)
        return
    follow_tokens(doc)
    with doc.retokenize() as retokenizer:
        for index, parts in pieces.items():
            heads: Any = [(doc[index], part) for part in range(len(parts))]
            retokenizer.split(doc[index], list(parts), heads)


def _is_bare(doc: Doc) -> bool:
    """Whether nothing but a tokenizer has marked its tokens."""
    hooks = doc.user_hooks or doc.user_span_hooks or doc.user_token_hooks
    return not (hooks or doc.spans or doc.tensor.size or any(map(doc.has_annotation, _ANNOTATIONS)))
