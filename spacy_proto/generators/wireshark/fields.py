"""The declaration of each field, which makes it filterable."""

import textwrap
from collections.abc import Iterator, Sequence

from spacy_proto.protocols.plan import WIDEST_NUMBER, Form, Member

from ..comments import WIDTH, cited_summary, literal
from ..python_source import INDENT, quoted

_WIDEST_MASK = 32
_LONGEST_DESCRIPTION = 200
_PIECE_OF_DESCRIPTION = 78
_TYPES = {Form.IPV4: "ipv4", Form.IPV6: "ipv6", Form.MAC: "ether", Form.GROUP: "none"}

# An expression, or the entries of a table.
Argument = str | list[str]


def declarations(member: Member, protocol: str) -> Iterator[str]:
    """The lines that declare a member's field, and those of the flags that it holds."""
    path = f"{protocol}.{member.name.rstrip('_')}"
    kind, options = _type(member)
    title = "Entry" if member.item else member.label or member.name
    arguments = [quoted(path), quoted(title), *options]
    description = "" if member.item else cited_summary(member, _LONGEST_DESCRIPTION)
    while not description and arguments[-1] == "nil":
        arguments.pop()
    yield from assignment(f"fields.{member.name}", f"ProtoField.{kind}", arguments, description)
    for key, (name, value) in named_flags(member).items():
        head = [quoted(f"{path}.{name.lower()}"), quoted(name), str(_width(member))]
        arguments = [*head, _states({}), _mask(member, value)]
        yield from assignment(f"fields.{key}", "ProtoField.bool", arguments)


def named_flags(member: Member) -> dict[str, tuple[str, int]]:
    """Each named flag's name and mask, by its key in `fields`. Only these names have capitals."""
    flags = zip(member.flag_names, reversed(range(len(member.flag_names))), strict=True)
    named = {f"{member.name}_{name}": (name, 1 << bit) for name, bit in flags if name.isupper()}
    return named if _width(member) <= _WIDEST_MASK else {}


def assignment(
    target: str, function: str, arguments: Sequence[Argument], description: str = ""
) -> list[str]:
    """A call on one line, with its arguments on a line of their own, or with a line for each."""
    opening, inner = f"{INDENT}{target} = {function}(", 2 * INDENT
    flat = ", ".join(map(_flat, arguments))
    whole = f"{flat}, {quoted(description)}" if description else flat
    if len(line := f"{opening}{whole})") <= WIDTH:
        return [line]
    if len(f"{inner}{flat},") <= WIDTH:
        rows = [f"{inner}{flat},"]
    else:
        rows = [row for argument in arguments for row in _rows(argument, inner)]
    rows += _concatenation(description, inner)
    return [opening, *rows[:-1], rows[-1].removesuffix(","), f"{INDENT})"]


def _flat(argument: Argument) -> str:
    return argument if isinstance(argument, str) else f"{{ {', '.join(argument)} }}"


def _rows(argument: Argument, indent: str) -> list[str]:
    if len(line := f"{indent}{_flat(argument)},") <= WIDTH or isinstance(argument, str):
        return [line]
    return [f"{indent}{{", *(f"{indent}{INDENT}{entry}," for entry in argument), f"{indent}}},"]


def _concatenation(text: str, indent: str) -> Iterator[str]:
    """A long text as strings joined by `..`, each quoted by itself so that no escape is cut."""
    pieces = textwrap.wrap(
        text, _PIECE_OF_DESCRIPTION, break_long_words=False, break_on_hyphens=False
    )
    for number, piece in enumerate(map(quoted, pieces)):
        yield f'{indent}{INDENT}.. " {piece[1:]}' if number else indent + piece


def _table(member: Member) -> Argument:
    entries = [f"[{literal(value)}] = {quoted(name)}" for value, name in member.values.items()]
    return entries or "nil"


def _states(names: dict[int, str]) -> Argument:
    return [quoted(names.get(1, "Set")), quoted(names.get(0, "Not set"))]


def _width(member: Member) -> int:
    """The size in bits of the whole octets that a member touches."""
    bits = member.shift + (member.bits or 0)
    return bits + -bits % 8


def _mask(member: Member, value: int) -> str:
    width = _width(member)
    return f"0x{value << width - member.shift - (member.bits or 0):0{width // 4}X}"


def _type(member: Member) -> tuple[str, list[Argument]]:
    """The constructor, and its arguments between the label and the description."""
    bits, width = member.bits or 0, _width(member)
    if member.form in _TYPES:
        return _TYPES[member.form], []
    if member.form is Form.VARINT:
        return "uint64", ["base.DEC", _table(member), "nil"]
    if member.form is not Form.NUMBER or bits > WIDEST_NUMBER:
        return "bytes", ["base.NONE"]
    mask = _mask(member, member.highest) if bits < width <= _WIDEST_MASK else "nil"
    if bits == 1 and member.category == "boolean":
        return "bool", ["8", _states(member.values), mask]
    width = WIDEST_NUMBER if bits > _WIDEST_MASK else min(width, _WIDEST_MASK)
    base = "base.HEX" if member.is_hexadecimal or member.flag_names else "base.DEC"
    return f"uint{width}", [base, _table(member), mask]
