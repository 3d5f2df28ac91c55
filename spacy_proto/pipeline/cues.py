"""Describes where a sentence or a field stands, as cues for a head: "kind:rfc heading:timers".

A sentence's surroundings may follow its cues, after a bar: "kind:rfc | The relay shall:".
Trained weights depend on the spelling of each cue: change none.
"""

from collections.abc import Iterable, Iterator

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.model.layout import Layout
from spacy_proto.text.lead_ins import shortened

from . import patterns

# The key of a training row that holds its cues. No column of a user's would have this name.
CONTEXT = "_proto_context"

BEFORE_SURROUNDINGS = " | "

_LONGEST_SURROUNDINGS = 200
_HEADING_WORDS = 8
_NAME_WORDS = 2
_STEM = 7
# No header has this many flags, but a picture of a codec's bits does.
_MANY_SINGLE_BITS = 20


def kind_context(kind: str) -> str:
    return f"kind:{kind}"


def block_contexts(
    blocks: Iterable[Block], lead_ins: Iterable[str | None], kind: str
) -> Iterator[tuple[Block, str]]:
    """Each block of prose, with its kind, its heading and chapter, and its surroundings."""
    heading: list[str] = []
    chapter: list[str] = []
    title = ""
    for block, lead_in in zip(blocks, lead_ins, strict=True):
        if block.kind == "heading":
            title = block.text
            heading = _cues("heading", block.text)[:_HEADING_WORDS]
            if block.section and "." not in block.section:
                chapter = _cues("chapter", block.text)[:_HEADING_WORDS]
        elif block.kind in PROSE_KINDS:
            cues = " ".join([kind_context(kind), f"block:{block.kind}", *heading, *chapter])
            around = _above(block, title, lead_in or "") if kind == "vendor" else lead_in
            around = shortened(around or "", _LONGEST_SURROUNDINGS)
            yield block, cues + BEFORE_SURROUNDINGS + around if around else cues


def _above(block: Block, heading: str, lead_in: str) -> str:
    """Write "Radio > Band, Power" for a row under its heading and its columns' headers."""
    cells = block.row.cells if block.row and not block.row.is_header else ()
    headers = ", ".join(dict.fromkeys(cell.header for cell in cells if cell.header))
    parts = "" if lead_in.startswith(heading) else heading, headers, lead_in
    return " > ".join(part[:_LONGEST_SURROUNDINGS] for part in parts if part)


def field_contexts(layout: Layout) -> list[str]:
    """For each field: its width, its neighbours, and what the parsers found out about it."""
    fields = layout.fields
    stated = {
        index: field.length_from.index
        for index, field in enumerate(fields)
        if field.length_from and not field.length_from.assumed
    }
    lengths = set(stated.values())
    counts = {field.count_from.index for field in fields if field.count_from}
    is_bit_map = sum(field.bits == 1 for field in fields) >= _MANY_SINGLE_BITS
    names = ["first", *(field.name for field in fields), "last"]
    contexts = []
    for index, field in enumerate(fields):
        facts = {
            "sizes": index in lengths,
            "counts": index in counts,
            "sized": index in stated or field.encoding,
            "values": field.values,
            "zero": field.constant and field.constant.value == 0,
            "constant": field.constant and field.constant.value != 0,
            "repeats": field.repeats,
            "bit-map": is_bit_map and field.bits == 1,
        }
        cues = [
            f"bits:{field.bits}",
            *(name for name, holds in facts.items() if holds),
            *_cues("before", names[index])[-_NAME_WORDS:],
            *_cues("after", names[index + 2])[-_NAME_WORDS:],
            *_cues("layout", layout.name or "")[:_HEADING_WORDS],
        ]
        contexts.append(" ".join(cues))
    return contexts


def _cues(prefix: str, text: str) -> list[str]:
    return [f"{prefix}:{word[:_STEM]}" for word in patterns.LETTERS.findall(text.lower())]
