"""The classes of the module, with their methods and their bindings."""

from collections.abc import Iterator, Mapping
from keyword import iskeyword

from spacy_proto.protocols.plan import (
    IfItFits,
    IfValues,
    MeasuredRange,
    Member,
    Message,
    PlannedChecksum,
    reachable,
)

from ..comments import headline, preamble
from ..formulas import Sum, length_value
from ..identifiers import NamingRules, class_name, name_messages
from ..output_file import OutputFile
from ..python_source import INDENT, Code, call, docstring, folded, quoted
from .cases import attributes, inherit
from .fields import PacketFormulas, at_least_zero, fields_desc, is_filled_by_field
from .library import LIBRARY
from .links import Links, with_generals

# A field of one of these names would be hidden by the attribute of `Packet`, or would replace it.
_ATTRIBUTES = """
    add_parent add_payload add_underlayer aliastypes answers build build_done build_padding build_ps
    canvas_dump class_default_fields class_default_fields_ref class_dont_cache class_fieldtype
    class_packetfields clear_cache clone_with command comment comments copy copy_field_value
    copy_fields_dict decode_payload_as default_fields default_payload_class delfieldval
    deprecated_fields direction display dissect dissection_done do_build do_build_payload
    do_build_ps do_dissect do_dissect_payload do_init_cached_fields do_init_fields explicit
    extract_padding fields fields_desc fieldtype firstlayer fragment from_hexcap get_field
    getfield_and_val getfieldval getlayer guess_payload_class hashret haslayer hide_defaults
    init_fields iterpayloads json lastlayer layers lower_bonds match_subclass mro mysummary name
    original overload_fields overloaded_fields packetfields parent payload payload_guess pdfdump
    post_build post_dissect post_dissection post_transform post_transforms pre_dissect
    prepare_cached_fields process_information psdump raw_packet_cache raw_packet_cache_fields
    remove_parent remove_payload remove_underlayer route self self_build sent_time setfieldval show
    show2 show_indent show_summary sniffed_on sprintf stop_dissection_after summary svgdump time
    underlayer upper_bonds wirelen
"""
_TAKEN_BY_PACKET = frozenset(_ATTRIBUTES.split())
_TAKEN_BY_MODULE = {
    name.lower() for name in [*LIBRARY.names, "None", "True", "False", "ValueError"]
}
_NAMING = NamingRules(
    forbids_field=lambda name: iskeyword(name) or name in _TAKEN_BY_PACKET,
    forbids_message=lambda name: name.replace("_", "") in _TAKEN_BY_MODULE,
)
_PROTOCOL_NAMING = _NAMING._replace(
    forbids_message=lambda name: name == "exception" or _NAMING.forbids_message(name),
    entries_stand_apart=True,
)
_USE = (
    "{root}(octets) dissects a whole message. To build one, take the class of its type, and give"
    " its lists instances of theirs. Fields that are None are filled in."
)
_BODY = 2 * INDENT


def write(output: OutputFile) -> str:
    messages = with_generals(output.messages)
    name_messages(messages, _PROTOCOL_NAMING if output.is_protocol else _NAMING)
    links = Links(messages, output.is_protocol)
    entries: dict[Message, dict[Member, list[Code]]] = {}
    blocks = []
    for message in links.ordered:
        entries[message] = fields_desc(message, links)
        blocks.append("\n".join(_class(message, entries, links)))
    if bindings := "\n".join(_bindings(output)):
        blocks.append(bindings)
    head = preamble("Scapy layers", output)
    if not output.is_protocol:
        return LIBRARY.module(head, map(class_name, output.messages), blocks)
    head.append(_USE.format(root=class_name(output.messages[0])))
    return LIBRARY.module(head, map(class_name, reachable(messages)), blocks)


def _class(
    message: Message, entries: Mapping[Message, Mapping[Member, list[Code]]], links: Links
) -> Iterator[str]:
    general, formulas = message.general, PacketFormulas(message, "self", links)
    base = class_name(general) if general else "_Structure" if links.is_protocol else "Packet"
    yield f"class {class_name(message)}({base}):"
    yield from docstring([headline(message)], INDENT)
    yield ""
    yield f"{INDENT}name = {quoted(message.title)}"
    if links.is_protocol:
        yield from (line for each in attributes(message) for line in each.lines(INDENT))
    fields, defaults = inherit(message, entries)
    if fields is not None:
        yield from Code("fields_desc = [", fields, "]", is_exploded=True).lines(INDENT)
    yield from (INDENT + each for each in defaults)
    post_build = _post_build(formulas)
    above = _post_build(PacketFormulas(general, "self", links)) if general else []
    if post_build != above:
        yield from ["", *(post_build or [f"{INDENT}post_build = Packet.post_build"])]
    if not links.is_protocol and (method := _extract_padding(formulas)):
        yield from ["", *method]


def _bindings(output: OutputFile) -> Iterator[str]:
    layer = class_name(output.messages[0])
    for below, port in (("UDP", output.udp_port), ("TCP", output.tcp_port)):
        if port is not None:
            yield f"bind_bottom_up({below}, {layer}, sport={port})"
            yield f"bind_layers({below}, {layer}, dport={port})"
    if output.ip_protocol is not None:
        yield f"bind_layers(IP, {layer}, frag=0, proto={output.ip_protocol})"
        yield f"bind_layers(IPv6, {layer}, nh={output.ip_protocol})"


def _post_build(formulas: PacketFormulas) -> list[str]:
    """The method that fills in lengths and checksums, if there are any."""
    message, body = formulas.message, []
    for member in () if formulas.links.is_protocol else message.members:
        if member.measured and not is_filled_by_field(message, member):
            body += _fill(member, _length(member.measured, formulas), formulas)
    for member in message.members:  # last, because they cover the lengths
        if member.checksum:
            body += _fill(member, _checksum(member, member.checksum, formulas), formulas)
    if not body:
        return []
    return [f"{INDENT}def post_build(self, pkt, pay):", *body, f"{_BODY}return pkt + pay"]


def _fill(member: Member, value: str, formulas: PacketFormulas) -> list[str]:
    tests = [f"self.{member.name} is None"]
    if isinstance(member.presence, IfValues):
        condition = formulas.condition(member.presence)
        tests.insert(0, f"({condition})" if len(member.flags) > 1 else condition)
    if member.is_unread or isinstance(member.presence, IfItFits):
        tests.insert(0, f'self.get_field("{member.name}").cond(self)')
    before = formulas.message.before(member)
    offset = formulas.octets(before) * 8 + before.bits % 8
    put = call("pkt = _put", "pkt", value, offset=str(offset), bits=member.bits)
    return [*folded(_BODY, f"if {' and '.join(tests)}:"), *put.lines(_BODY + INDENT)]


def _length(measured: MeasuredRange, formulas: PacketFormulas) -> str:
    message = formulas.message
    if len(measured.indexes) == len(message.members):
        octets = Sum.of("len(pkt)")
    else:
        octets = formulas.octets(message.size_of(measured.indexes))
    return length_value(measured, octets + Sum.of("len(pay)") if measured.has_payload else octets)


def _checksum(member: Member, checksum: PlannedChecksum, formulas: PacketFormulas) -> str:
    message, stated, stop = formulas.message, checksum.stated, ""
    if checksum.stop < len(message.members):
        stop = str(formulas.octets(message.size_of(range(checksum.stop))))
    if skipped := checksum.skipped:
        octets = f"pkt[:{skipped.start}] + pkt[{skipped.stop}:{stop}]"
    else:
        octets = f"pkt[:{stop}]" if stop else "pkt"
    octets += " + pay" * stated.payload
    if stated.algorithm == "crc32c":
        return f"_crc32c({octets})"
    if stated.algorithm == "fletcher":
        before = message.before(member)
        left_out = len(skipped) if skipped and skipped.stop <= before.octets else 0
        return f"_fletcher({octets}, at={formulas.octets(before) - left_out})"
    if stated.pseudo_header:
        zero = "0xFFFF" if stated.zero_as_ones else None
        ipv6_only = stated.pseudo_header == "ipv6" or None
        return str(call("_checksum_over_ip", "self", octets, zero=zero, ipv6_only=ipv6_only))
    return f"checksum({octets}){' or 0xFFFF' * stated.zero_as_ones}"


def _extract_padding(formulas: PacketFormulas) -> list[str]:
    """The method that ends the payload where the length that counts it says, if one does."""
    message = formulas.message
    lengths = (m for m in message.members if m.measured and m.measured.has_payload)
    length = next((m for m in lengths if not m.presence and not m.is_unread), None)
    if message.is_item:
        body = ['return b"", s  # what follows is the next entry']
    elif length and (measured := length.measured):
        counted = formulas.octets_for(length, measured.unit_bits, measured.added_bits)
        payload = counted - formulas.octets(message.size_of(measured.indexes))
        body = [f"size = {at_least_zero(payload)}", "return s[:size], s[size:]"]
    else:
        return []
    lines = (line for statement in body for line in folded(_BODY, statement))
    return [f"{INDENT}def extract_padding(self, s):", *lines]
