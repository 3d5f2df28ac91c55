"""The plain data behind the extensions, kept in `doc.user_data` so that it is saved with a Doc.

Only strings, numbers, None, dicts and sequences go in. A sequence comes back from a DocBin as
a tuple, so sequences are replaced and never changed in place. Offsets count characters.

The data stands under `DATA`, a key like those of the first token's extensions, because
`Doc.from_docs` keeps no others. `KEY` holds only the format; up to format 2 it held the data.

    format      FORMAT
    length      of the text that the offsets point into
    kind, title
    members     the files of an archive that the text is from; absent for any other source
    given       true where sentences and fields were given as rows, and must not be searched for
    contexts    the cues of each given row; other Docs have none, and older ones may lack it
    blocks      [kind, section, [[start, end, page, line], ...], [cell, ...], level, row], in order;
                a row is null or [table, [cell, ...], is_header]
    sentences   {start, end, text, lead_in, modality, modalities, security, claim}, in order
    ranks       for `security` and `claim`, the head's labels, the most notable first; may be absent
    layouts     a Layout's attributes; each field also has `cell` and `scores`, and perhaps the
                `built_in_category` that stands in for a link to another knowledge base
    summary     a Summary's attributes; absent where proto_summary has not run
    encoder     "trf" or "sm": which the proto_encoder that ran is like; older Docs lack it
    warnings    by the stage that gave them, so that a stage can run twice
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, fields, is_dataclass
from functools import cache
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints
from weakref import WeakKeyDictionary

from spacy_proto.errors import check_format
from spacy_proto.model.document import Block, Cell, Document, Line
from spacy_proto.model.layout import Layout, Value
from spacy_proto.model.results import DocWarning
from spacy_proto.model.tables import Row, TableCell
from spacy_proto.text.keywords import strongest

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

KEY = "spacy_proto"
DATA: Any = ("._.", KEY, 0, None)
FORMAT = 3
_TOKENS_AT_ONCE = 100_000

Record = dict[str, Any]
T = TypeVar("T")

_cell_values = attrgetter(*(field.name for field in fields(Cell)))
_table_cell_values = attrgetter(*(field.name for field in fields(TableCell)))

# Most components need the blocks. They are kept with the stored list that they stand for.
_BLOCKS: WeakKeyDictionary[Doc, tuple[object, Sequence[Block]]] = WeakKeyDictionary()


class StoredLine(NamedTuple):
    """The four items that are stored for a line, and its block's section."""

    start: int
    end: int
    page: int | None = None
    number: int | None = None
    section: str | None = None


_line_end = itemgetter(StoredLine._fields.index("end"))


def get(doc: Doc) -> Record:
    """The Doc's data, or an empty dict if it has none."""
    marker: Record | None = doc.user_data.get(KEY)
    if marker is None:
        if any(key[:2] == DATA[:2] for key in doc.user_data if isinstance(key, tuple)):
            from .joining import join_parts

            return join_parts(doc)
        return {}
    check_format("This Doc", marker["format"], FORMAT, ValueError)
    data: Record = doc.user_data.get(DATA, marker)
    # `Span.as_doc` can copy the data to a part of the text, where its offsets mean nothing.
    if data.get("length") != text_length(doc):
        return {}
    if data["format"] < FORMAT:
        if data["format"] == 1:
            _upgrade(doc, data)
        put(doc, data)
    return data


def put(doc: Doc, data: Record) -> None:
    data["format"] = FORMAT
    doc.user_data.update({KEY: {"format": FORMAT}, DATA: data})


def require(doc: Doc, key: str, component: str) -> Record:
    """The Doc's data. Raises if `key`, "sentences" or "layouts", has not been set yet."""
    data = get(doc)
    if key not in data:
        raise missing(component, {"sentences": "proto_structure", "layouts": "proto_fields"}[key])
    return data


def missing(component: str, upstream: str) -> ValueError:
    """The error for a component that lacks the results of an earlier one."""
    return ValueError(
        f"{component} needs {upstream} to run before it. Add {upstream} earlier in the pipeline. "
        "If it is there and this is training, list it under annotating_components "
        "(`annotates` in nlp.update)."
    )


def _upgrade(doc: Doc, data: Record) -> None:
    from .migrations import upgrade

    whole = text(doc)
    found = _to_blocks([(*block, None, None) for block in data["blocks"]], whole)
    data["blocks"] = list(map(_block_values, upgrade(data, found, whole)))


def text_length(doc: Doc) -> int:
    return (last := doc[-1]).idx + len(last.text_with_ws) if len(doc) else 0


def text(doc: Doc) -> str:
    """Give `doc.text` fast: spaCy makes an object of every token and takes five times as long."""
    tokens = doc.to_array(["ORTH", "SPACY"])
    starts = range(0, len(doc), _TOKENS_AT_ONCE)
    return "".join(_text_of(doc, *tokens[n : n + _TOKENS_AT_ONCE].T.tolist()) for n in starts)


def _text_of(doc: Doc, words: list[int], spaces: list[int]) -> str:
    strings = {word: doc.vocab.strings[word] for word in set(words)}
    pieces = [""] * (2 * len(words))
    pieces[::2] = map(strings.__getitem__, words)
    pieces[1::2] = map(("", " ").__getitem__, spaces)
    return "".join(pieces)


def document_record(document: Document, *, given: bool = False) -> Record:
    return {
        "length": len(document.text),
        "kind": document.kind,
        "title": document.title,
        "given": given,
        "blocks": list(map(_block_values, document.blocks)),
        "warnings": {"reader": list(map(asdict, document.warnings))},
        **({"members": list(document.members)} if document.members else {}),
    }


def put_document(doc: Doc, document: Document, *, given: bool = False) -> None:
    put(doc, data := document_record(document, given=given) | {"length": text_length(doc)})
    _BLOCKS[doc] = data["blocks"], document.blocks


def _block_values(block: Block) -> tuple[Any, ...]:
    return (
        block.kind,
        block.section,
        [(line.start, line.end, line.page, line.number) for line in block.lines],
        list(map(_cell_values, block.cells)),
        block.level,
        block.row and _row_values(block.row),
    )


def _row_values(row: Row) -> tuple[Any, ...]:
    return row.table, list(map(_table_cell_values, row.cells)), row.is_header


def _to_row(table: int, cells: Iterable[Sequence[Any]], is_header: bool) -> Row:
    return Row(table, tuple(TableCell(*cell) for cell in cells), is_header)


def put_warnings(doc: Doc, stage: str, warnings: Iterable[DocWarning]) -> None:
    get(doc)["warnings"][stage] = [asdict(warning) for warning in warnings]


def blocks(doc: Doc) -> list[Block]:
    stored = get(doc)["blocks"]
    if doc not in _BLOCKS or _BLOCKS[doc][0] is not stored:
        _BLOCKS[doc] = stored, _to_blocks(stored, text(doc))
    return list(_BLOCKS[doc][1])


def _to_blocks(stored: Iterable[Sequence[Any]], text: str) -> list[Block]:
    return [
        Block(
            kind,
            tuple(Line(text[start:end], start, page, number) for start, end, page, number in lines),
            section,
            tuple(Cell(*cell) for cell in cells),
            level,
            row and _to_row(*row),
        )
        for kind, section, lines, cells, level, row in stored
    ]


def lines_from(data: Record, position: int) -> Iterator[StoredLine]:
    """Each line in a Doc's data that ends after `position`, in order."""
    stored = data.get("blocks", ())
    for block in range(bisect_right(stored, position, key=_block_end), len(stored)):
        _kind, section, lines, *_rest = stored[block]
        for line in range(bisect_right(lines, position, key=_line_end), len(lines)):
            yield StoredLine._make((*lines[line], section))


def _block_end(block: Sequence[Any]) -> Any:
    _kind, _section, lines, *_rest = block
    return _line_end(lines[-1])


def place_at(data: Record, position: int) -> Record:
    """The section, page and line of a character."""
    line = next(lines_from(data, position))
    return {"section": line.section, "page": line.page, "line": line.number}


def block_index(data: Record, position: int) -> int:
    """The index of the block that a character is in, or else of the next one."""
    return bisect_right(data["blocks"], position, key=_block_end)


def row_at(data: Record, position: int) -> Row | None:
    *_rest, row = data["blocks"][block_index(data, position)]
    return _to_row(*row) if row else None


def sentence_record(
    start: int, end: int, text: str, modalities: Sequence[str] = (), lead_in: str | None = None
) -> Record:
    return {
        **{"start": start, "end": end, "text": text, "lead_in": lead_in},
        **{"modality": strongest(modalities), "modalities": list(modalities)},
        **{"security": None, "claim": None},
    }


def sentences_in(doc: Doc, start: int, end: int) -> Sequence[Record]:
    """The sentences that lie mostly between two characters, or else the one that does most."""
    sentences = get(doc).get("sentences", ())
    first = bisect_right(sentences, start, key=itemgetter("end"))
    touched = sentences[first : bisect_left(sentences, end, key=itemgetter("start"))]
    if len(touched) < 2:
        return touched

    def share(each: Record) -> float:
        inside = min(end, each["end"]) - max(start, each["start"])
        return inside / max(each["end"] - each["start"], 1)

    return [each for each in touched if share(each) >= 0.5] or [max(touched, key=share)]


def layout_record(layout: Layout, cells: Iterable[tuple[int, int]]) -> Record:
    record = layout.toDict()
    for field, cell in zip(record["fields"], cells, strict=True):
        field.update(cell=cell, scores=None)
    return record


def fields_by_id(doc: Doc) -> dict[str, Record]:
    """Every field, in order, under the `id_` of its span."""
    return {
        f"field:{layout_index}:{field_index}": field
        for layout_index, layout in enumerate(get(doc).get("layouts", ()))
        for field_index, field in enumerate(layout["fields"])
    }


def field_with_id(doc: Doc, span_id: str) -> Record | None:
    return next(_fields_with_id(doc, span_id), None)


def field_of(span: Span) -> Record | None:
    """A span's field. Its id may be from before `Doc.from_docs` put other layouts ahead."""
    for field in _fields_with_id(span.doc, span.id_):
        # An empty cell may stand a space before its token.
        if field["cell"][0] <= span.end_char and span.start_char <= field["cell"][1] + 1:
            return field
    return field_with_id(span.doc, span.id_)


def _fields_with_id(doc: Doc, span_id: str) -> Iterator[Record]:
    """The field that an id names, and then those at its index in later layouts."""
    layouts = get(doc).get("layouts")
    if layouts and span_id.startswith("field:"):
        first, index = map(int, span_id.split(":")[1:])
        for number in range(first, len(layouts)):
            yield from layouts[number]["fields"][index : index + 1]


def rebuild(kind: Callable[..., T], record: Record) -> T:
    """Undo `asdict`, for the dataclasses inside this one too. Other keys are left out."""
    attributes = {}
    for name, inner in _inner_classes(kind).items():
        value = record.get(name)
        if inner and isinstance(value, dict):
            attributes[name] = rebuild(inner, value)
        elif inner and value is not None:
            attributes[name] = tuple(rebuild(inner, each) for each in value)
        elif kind is Value and name == "value":
            attributes[name] = int(record[name])
        elif name in record:
            attributes[name] = tuple(value) if isinstance(value, list) else value
    return kind(**attributes)


@cache
def _inner_classes(kind: Any) -> dict[str, Any]:
    """Each attribute's dataclass, if any: Value for `Value | None` and `tuple[Value, ...]`."""
    inner = {}
    for name, hint in get_type_hints(kind).items():
        options = (get_origin(each) or each for each in get_args(hint))
        inner[name] = next(filter(is_dataclass, options), None)
    return inner
