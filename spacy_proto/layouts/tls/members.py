"""A struct's members as one flat list of fields."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.model.layout import Condition, Field, Length, Stated, Value

from ..common.placed import FieldSource, Passage
from ..common.sheet import SheetLine
from ..common.structures import StructMember
from . import patterns
from .syntax import Arm, Declaration, Gap, Select, Struct
from .tokens import Excerpt, Token
from .types import TypeTable, WireForm

# What these enclose is not itself on the wire.
_HIDING_ATTRIBUTES = ("digitally-signed", "public-key-encrypted")

_Choices = tuple[tuple[Select, Arm], ...]


class _Leaf(NamedTuple):
    """A member, and the arms that lead to it."""

    declaration: Declaration
    name: Token
    choices: _Choices
    after_gap: bool


class MemberReader:
    """Reads one struct's members, whose lengths and conditions may refer to each other."""

    def __init__(
        self,
        sheet: Sequence[SheetLine],
        excerpt: Excerpt,
        definition: Declaration,
        types: TypeTable,
    ) -> None:
        self._sheet = sheet
        self._own_name = definition.name.text if definition.name else ""
        self._leaves = list(_leaves(definition))
        self._shapes = [types.shape(leaf.declaration) for leaf in self._leaves]
        self._comments = {comment.row: comment for comment in excerpt.comments}
        self._code_rows = {token.row for token in excerpt.tokens}
        self._indexes: dict[str, list[int]] = {}
        for index, (declaration, name, _, _) in enumerate(self._leaves):
            # Older documents select by the type of a member, not by its name.
            kind = declaration.type.text if isinstance(declaration.type, Token) else name.text
            for key in {name.text, kind}:
                self._indexes.setdefault(key, []).append(index)

    def read(self) -> tuple[StructMember, ...]:
        return tuple(map(self._member, range(len(self._leaves)), self._leaves, self._shapes))

    def _member(self, index: int, leaf: _Leaf, shape: WireForm) -> StructMember:
        declaration, word = leaf.declaration, leaf.name
        cell = self._sheet[word.row].part(word.column, word.column + len(word.text))
        text, constant = declaration.value, None
        if text and shape.bits and (value := shape.value_of(text)) is not None:
            name = text.rpartition(".")[2]
            constant = Value(value, name if name in shape.named else None, cell.page, cell.number)
        field = Field(
            word.text,
            bits=shape.bits,
            constant=constant,
            values=shape.values,
            length_from=self._length(index, leaf),
            encoding=shape.encoding,
            optional=bool(leaf.choices) or declaration.is_optional,
            present_if=self._condition(leaf.choices) if leaf.choices else None,
            repeats=shape.repeats,
            item_bits=Stated(shape.item_bits, cell.page, cell.number) if shape.item_bits else None,
        )
        label = f"{field.name} = {text}" if text else field.name
        source = FieldSource(cell, label, self._comment(declaration), leaf.after_gap)
        return StructMember(field, source, is_identifier=True)

    def _index_of(self, reference: str) -> int | None:
        """The one member of fixed size that `name` or `ThisStruct.name` refers to."""
        indexes = self._indexes.get(reference.removeprefix(f"{self._own_name}."), [])
        return indexes[0] if len(indexes) == 1 and self._shapes[indexes[0]].bits else None

    def _length(self, index: int, leaf: _Leaf) -> Length | None:
        length = self._index_of(leaf.declaration.size or "")
        if length is None:
            return None
        line = self._sheet[leaf.name.row].source
        return Length(
            field=self._leaves[length].name.text,
            index=length,
            unit_bits=8,
            includes=(index,),
            page=line.page,
            line=line.number,
        )

    def _condition(self, choices: _Choices) -> Condition:
        text = "; ".join(
            f"select ({select.selector}) case {', '.join(case.text for case in arm.cases[:20])}"
            for select, arm in choices
        ).replace("case default", "default")
        select, arm = choices[-1]
        line = self._sheet[arm.cases[0].row].source
        condition = Condition(text=text, page=line.page, line=line.number)
        index = self._index_of(select.selector)
        # A Condition holds one value of one selector, and must be the whole truth.
        if index is not None and len(choices) == len(arm.cases) == 1:
            name = self._leaves[index].name.text
            if (value := self._shapes[index].value_of(arm.cases[0].text)) is not None:
                return replace(condition, fields=(name,), indexes=(index,), value=value)
        return condition

    def _comment(self, declaration: Declaration) -> Passage | None:
        """The comment after a member with those lined up under it, or the one right above it."""
        row, first = declaration.last_row, declaration.first
        parts = [self._comments[row]] if row in self._comments else []
        while parts and (more := self._lone_comment(parts[-1].row + 1, parts[0].column)):
            parts.append(more)
        if not parts:
            row = first.row
            while above := self._lone_comment(row - 1, first.column):
                parts, row = [above, *parts], row - 1
        text = " ".join(part.text for part in parts)
        if not patterns.WORD_IN_COMMENT.search(text):
            return None
        return Passage(text, self._sheet[parts[0].row].source)

    def _lone_comment(self, row: int, column: int) -> Token | None:
        comment = self._comments.get(row)
        is_lone = comment and comment.column == column and row not in self._code_rows
        return comment if is_lone else None


def _leaves(definition: Declaration) -> Iterator[_Leaf]:
    after_gap = False
    for item, choices in _inside(definition, ()):
        if isinstance(item, Declaration):
            name = item.name or (item.type if isinstance(item.type, Token) else item.first)
            yield _Leaf(item, name, choices, after_gap)
        after_gap = isinstance(item, Gap)


def _inside(outer: Declaration, choices: _Choices) -> Iterator[tuple[Declaration | Gap, _Choices]]:
    """A declaration's members, with selects and unnamed structs opened up, and their arms."""
    kind = outer.type
    groups: list[tuple[Sequence[Declaration | Gap], _Choices]] = []
    if isinstance(kind, Select):
        groups = [(arm.items, (*choices, (kind, arm))) for arm in kind.arms]
    elif isinstance(kind, Struct):
        groups = [(kind.items, choices)]
    for items, path in groups:
        for item in items:
            if isinstance(item, Declaration) and _is_transparent(item):
                yield from _inside(item, path)
            else:
                yield item, path


def _is_transparent(item: Declaration) -> bool:
    if isinstance(item.type, Struct):
        return not item.name and item.attribute not in _HIDING_ATTRIBUTES
    return isinstance(item.type, Select)
