"""What a declaration puts on the wire, by the types that its document defines."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from spacy_proto.model.layout import Value

from ..common.notation_numbers import evaluate, storable
from ..common.sheet import SheetLine
from . import patterns
from .syntax import Declaration, EnumType, Struct
from .tokens import Token

_OCTETS = frozenset({"opaque", "uint8", "uint8_t", "byte"})
_COMMON_BITS = {
    "AlertDescription": 8, "AlertLevel": 8, "CertificateStatusType": 8, "CertificateType": 8,
    "CipherSuite": 16, "ClientCertificateType": 8, "CompressionMethod": 8, "ContentType": 8,
    "ECPointFormat": 8, "ExtensionType": 16, "HandshakeType": 8, "HashAlgorithm": 8,
    "NamedCurve": 16, "NamedGroup": 16, "ProtocolVersion": 16, "PskKeyExchangeMode": 8,
    "Random": 256, "SignatureAlgorithm": 8, "SignatureAndHashAlgorithm": 16, "SignatureScheme": 16,
}  # fmt: skip
_DEEPEST = 40
_MOST_VALUES = 1000


@dataclass(frozen=True, slots=True)
class WireForm:
    """How a type is sent. `named` has an enum's values under their names."""

    bits: int | None = None
    encoding: str | None = None
    repeats: bool = False
    item_bits: int | None = None
    values: tuple[Value, ...] = ()
    named: Mapping[str, int] = field(default_factory=dict)

    def value_of(self, text: str) -> int | None:
        """The value of a number, or of an element of the enum such as "Kind.probe" or "probe"."""
        return self.named.get(text.rpartition(".")[2], evaluate(text))


class TypeTable:
    """The types of one document. Where it defines a name twice, the nearer definition counts."""

    def __init__(self, sheet: Sequence[SheetLine], definitions: Sequence[Declaration]) -> None:
        self._sheet = sheet
        self._defined: dict[str, list[Declaration]] = defaultdict(list)
        for definition in definitions:
            if definition.name:
                self._defined[definition.name.text].append(definition)
        self._shapes: dict[Token, WireForm] = {}

    def shape(self, declaration: Declaration, depth: int = 0) -> WireForm:
        # Signing, encryption and a presence octet all change the size.
        if declaration.attribute or declaration.is_optional or depth > _DEEPEST:
            return WireForm()
        element = self._element(declaration, depth + 1)
        kind = declaration.type
        is_list = not (isinstance(kind, Token) and kind.text in _OCTETS)
        if declaration.bounds is not None:
            prefix = _length_prefix(declaration.bounds)
            item_bits = element.bits if is_list else None
            return replace(
                element, bits=None, encoding=prefix, repeats=is_list, item_bits=item_bits
            )
        if declaration.size is not None:
            octets = evaluate(declaration.size)
            if octets is None:
                return replace(element, bits=None, encoding=None, repeats=is_list)
            return WireForm(storable(8 * octets))
        return element

    def _element(self, declaration: Declaration, depth: int) -> WireForm:
        kind = declaration.type
        if isinstance(kind, Token):
            return self._named(kind, depth)
        if isinstance(kind, EnumType):
            return self._enum(kind, declaration.name)
        if isinstance(kind, Struct):
            sizes = [
                self.shape(item, depth).bits if isinstance(item, Declaration) else None
                for item in kind.items
            ]
            return WireForm(None if None in sizes else storable(sum(filter(None, sizes))))
        return WireForm()

    def _named(self, name: Token, depth: int) -> WireForm:
        if name.text in _OCTETS:
            return WireForm(8)
        if integer := patterns.INTEGER_TYPE.fullmatch(name.text):
            return WireForm(int(integer[1]))
        definitions = self._defined.get(name.text)
        if not definitions:
            return WireForm(_COMMON_BITS.get(name.text))
        after = bisect_left(definitions, name.row, key=lambda each: each.first.row)
        nearest = min(
            definitions[max(after - 1, 0) : after + 1],
            key=lambda each: max(each.first.row - name.row, name.row - each.last_row),
        )
        if nearest.first not in self._shapes:
            # A type that contains itself meets this, and has no fixed size.
            self._shapes[nearest.first] = WireForm()
            self._shapes[nearest.first] = self.shape(nearest, depth)
        return self._shapes[nearest.first]

    def _enum(self, enum: EnumType, type_name: Token | None) -> WireForm:
        tops = [evaluate(patterns.DOTS.split(text)[-1]) for _, text in enum.elements]
        names = [name for name, _ in enum.elements]
        states_width = any(top and not name for name, top in zip(names, tops, strict=True))
        if states_width or (tops and None not in tops and not enum.has_gap):
            bits: int | None = _bits_for(max(top or 0 for top in tops))
        else:
            # A partial enum adds to one of another document. One without values is never sent.
            is_partial = enum.has_gap or any(text for _, text in enum.elements)
            bits = _COMMON_BITS.get(type_name.text) if type_name and is_partial else None
        values = [
            Value(value, name.text, line.page, line.number)
            for name, text in enum.elements[:_MOST_VALUES]
            if name and (value := evaluate(text)) is not None
            for line in [self._sheet[name.row].source]
        ]
        assigned = tuple(v for v in values if not patterns.UNNAMED_VALUE.fullmatch(v.name or ""))
        return WireForm(bits, values=assigned, named={v.name: v.value for v in values if v.name})


def _length_prefix(bounds: str) -> str | None:
    _, *ceiling = patterns.DOTS.split(bounds)
    longest = evaluate(ceiling[0]) if len(ceiling) == 1 else None
    return f"length{_bits_for(longest)}" if longest and longest < 2**32 else None


def _bits_for(largest: int) -> int:
    """The bits in as many whole octets as a number needs."""
    return 8 * max((largest.bit_length() + 7) // 8, 1)
