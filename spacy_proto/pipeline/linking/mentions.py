"""Finds what there is to link in a Doc, and writes the links back."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc, Span
from spacy.training import Example

from .. import store
from ..components.head import HeadItem, Place, Scores, target_scores
from ..cues import field_contexts
from ..offsets import token_ranges
from .ranked import NIL, ranked

# Among the keys of span groups, this one stands for `doc.ents`.
ENTS = "ents"
# A description says what the field is at its start, and may go on for pages.
_LEAD_WORDS = 48
_NEARBY_TOKENS = 20


class Mention(NamedTuple):
    """A parsed field, with the start of its `description`; or any span, whose is None."""

    item: HeadItem
    span: Span
    description: str | None = None


class Link(NamedTuple):
    """`category` is the likeliest built-in one, where the entity is something else."""

    entity: str
    scores: Scores
    category: str | None = None


def spans_in(doc: Doc, keys: Iterable[str]) -> Iterator[Span]:
    for key in keys:
        yield from doc.ents if key == ENTS else doc.spans.get(key, ())


def offsets(span: Span) -> Place:
    return span.start_char, span.end_char


def place_of(span: Span) -> Place:
    """A field's cell, as an empty one shares its token with another; or else the span's own."""
    field = store.field_of(span)
    return tuple(field["cell"]) if field else offsets(span)


def field_mentions(doc: Doc, encode_name: bool) -> list[Mention]:
    data, fields = store.get(doc), store.fields_by_id(doc).values()
    if not fields:
        return []
    if data["given"]:
        contexts = data.get("contexts") or [""] * len(fields)
    else:
        contexts = [context for layout in doc._.layouts for context in field_contexts(layout)]
    ranges = token_ranges(doc, [field["cell"] for field in fields])
    mentions = []
    for field, context, (first, last) in zip(fields, contexts, ranges, strict=True):
        words = field["description"]["text"] if field["description"] else ""
        lead = " ".join(words.split(maxsplit=_LEAD_WORDS)[:_LEAD_WORDS])
        text = _named_text(field, lead) if encode_name else lead
        item = HeadItem(tuple(field["cell"]), text, field["name"], context)
        mentions.append(Mention(item, Span(doc, first, last, label="field"), lead))
    return mentions


def _named_text(field: store.Record, lead: str) -> str:
    """Write a field as "MAC (1 bit): ...", which shows a flag where "MAC" alone does not."""
    text: str = field["name"]
    if bits := field["bits"]:
        text += " (1 bit)" if bits == 1 else f" ({bits} bits)"
    return f"{text}: {lead}" if field["description"] else text


def span_mention(span: Span, encode_name: bool) -> Mention:
    """Read a span with the nearby words of its sentence, in place of a description."""
    doc, first, last = span.doc, span.start, span.end
    while first > max(0, span.start - _NEARBY_TOKENS) and not doc[first].is_sent_start:
        first -= 1
    while last < min(len(doc), span.end + _NEARBY_TOKENS) and not doc[last].is_sent_start:
        last += 1
    name, nearby = (" ".join(each.text.split()) for each in (span, doc[first:last]))
    text = f"{name}: {nearby}" if encode_name and nearby != name else nearby
    return Mention(HeadItem(offsets(span), text, name), span)


def find_mentions(doc: Doc, keys: Sequence[str], encode_name: bool) -> list[Mention]:
    """One for each place. A parsed field is one even if its span was taken out of the group."""
    fields = field_mentions(doc, encode_name)
    found = {each.item.place: each for each in fields if "fields" in keys}
    spans = [span for span in spans_in(doc, keys) if place_of(span) not in found]
    return [*(fields if found else ()), *_read_spans(spans, fields, encode_name)]


def _read_spans(
    spans: Iterable[Span], fields: Sequence[Mention], encode_name: bool
) -> list[Mention]:
    """The first span at each place. One on a field's tokens is read as that field."""
    known = {offsets(each.span): each for each in fields} | {
        each.item.place: each for each in fields
    }
    found: dict[Place, Mention] = {}
    for span in spans:
        if len(span) and (place := place_of(span)) not in found:
            item, _, description = known.get(place) or span_mention(span, encode_name)
            found[place] = Mention(item._replace(place=place), span, description)
    return list(found.values())


def linked_tokens(doc: Doc) -> Iterator[Span]:
    """Each run of tokens with a link and no entity, as `links` without `entities` gives."""
    start = 0
    for (link, label), run in groupby(doc.to_array(["ENT_KB_ID", "ENT_TYPE"]).tolist()):
        end = start + len(list(run))
        if link and not label:
            yield Span(doc, start, end, kb_id=link)
        start = end


def gold_mentions(
    example: Example, keys: Sequence[str], own: Container[str], encode_name: bool
) -> list[tuple[Mention, Scores]]:
    """The gold Doc's linked spans. Entities count where they are among `keys` or have an `own` id.

    Each label is the span's `kb_id_`, because that is what a user corrects.
    """
    doc = example.reference
    ents = [*doc.ents, *linked_tokens(doc)]
    ents = [each for each in ents if ENTS in keys or each.kb_id_ in own or each.kb_id_ == NIL]
    spans = [each for each in [*spans_in(doc, keys), *ents] if each.kb_id]
    if not spans:
        return []
    # Stock annotations have only the text, and leave the descriptions to the predicted Doc.
    fields = field_mentions(doc, encode_name) or field_mentions(example.predicted, encode_name)
    found = []
    for mention in _read_spans(spans, fields, encode_name):
        field = store.field_of(mention.span)
        found.append((mention, target_scores(mention.span.kb_id_, field and field["scores"])))
    return found


def write_links(
    doc: Doc, keys: Sequence[str], links: Mapping[Place, Link], overwrite: bool
) -> None:
    """Set the category of each parsed field, and `kb_id_` and `kb_ents` on the spans."""
    for field in store.fields_by_id(doc).values() if "fields" in keys else ():
        if (link := links.get(tuple(field["cell"]))) and (overwrite or not field["category"]):
            field.update(category=link.entity, score=link.scores[link.entity], scores=link.scores)
            field["built_in_category"] = link.category
    for key in dict.fromkeys([*keys, ENTS]):
        for index, span in enumerate(list(spans_in(doc, [key]))):
            is_field = store.field_of(span) is not None
            link = links.get(place_of(span)) if key in keys or is_field else None
            if link is None or (span.kb_id and not overwrite):
                continue
            if not (is_field and "fields" in keys):
                span._.kb_ents = ranked(link.scores)
            span.kb_id_ = link.entity
            if key == ENTS:
                for token in span:
                    token.ent_kb_id = span.kb_id
            else:
                doc.spans[key][index] = span  # members of a group are copies
