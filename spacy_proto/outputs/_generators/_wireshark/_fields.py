"""The declaration of each field, which makes it filterable."""

from .._plan import Form, Member
from .._prose import WIDTH, cited, literal
from .._python import INDENT, quoted

WIDEST_NUMBER = 64
_WIDEST_MASK = 32
_LONGEST_DESCRIPTION = 200
_TYPES = {Form.IPV4: "ipv4", Form.IPV6: "ipv6", Form.MAC: "ether", Form.GROUP: "none"}


def declaration(member: Member, protocol: str, indent: str) -> list[str]:
    kind, options = _type(member)
    label = "Entry" if member.item else member.title
    arguments = [quoted(f"{protocol}.{member.name.rstrip('_')}"), quoted(label), *options]
    description = "" if member.item else cited(member, _LONGEST_DESCRIPTION)
    while not description and arguments[-1] == "nil":
        arguments.pop()
    opening = f"{indent}fields.{member.name} = ProtoField.{kind}("
    last = [quoted(description)] if description else []
    if len(line := f"{opening}{', '.join(arguments + last)})") <= WIDTH:
        return [line]
    inner = indent + INDENT
    if len(joined := f"{inner}{', '.join(arguments)},") <= WIDTH:
        rows = [joined]
    else:
        rows = [row for argument in arguments for row in _rows(argument, member, inner)]
    rows += [f"{inner}{each}," for each in last]
    return [opening, *rows[:-1], rows[-1].removesuffix(","), f"{indent})"]


def _rows(argument: str, member: Member, indent: str) -> list[str]:
    if len(line := f"{indent}{argument},") <= WIDTH or argument != _table(member):
        return [line]
    entries = (f"{indent}{INDENT}{entry}," for entry in _entries(member))
    return [f"{indent}{{", *entries, f"{indent}}},"]


def _entries(member: Member) -> list[str]:
    return [f"[{literal(value)}] = {quoted(name)}" for value, name in member.values.items()]


def _table(member: Member) -> str:
    return f"{{ {', '.join(_entries(member))} }}" if member.values else "nil"


def _type(member: Member) -> tuple[str, list[str]]:
    """The constructor, and its arguments between the label and the description."""
    bits = member.bits or 0
    if member.form in _TYPES:
        return _TYPES[member.form], []
    if member.form is Form.VARINT:
        return "uint64", ["base.DEC", _table(member), "nil"]
    if member.form is not Form.NUMBER or bits > WIDEST_NUMBER:
        return "bytes", ["base.NONE"]
    spare = -(member.shift + bits) % 8
    width = member.shift + bits + spare
    mask = f"0x{member.highest << spare:0{width // 4}X}" if bits < width <= _WIDEST_MASK else "nil"
    if bits == 1 and member.category == "boolean":
        names = (quoted(member.values.get(n, name)) for n, name in ((1, "Set"), (0, "Not set")))
        return "bool", ["8", f"{{ {', '.join(names)} }}", mask]
    width = WIDEST_NUMBER if bits > _WIDEST_MASK else min(width, _WIDEST_MASK)
    base = "base.HEX" if member.is_hexadecimal or member.flag_names else "base.DEC"
    return f"{'int' if member.is_signed else 'uint'}{width}", [base, _table(member), mask]
