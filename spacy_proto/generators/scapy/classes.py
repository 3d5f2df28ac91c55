"""The classes of the module, and their bindings."""

from collections.abc import Iterator
from keyword import iskeyword

from ..comments import headline, preamble
from ..folding import INDENT
from ..identifiers import Spelling, class_name, name_messages
from ..plan import Message, Module
from ..python_source import Code, docstring, quoted
from .fields import fields_desc
from .library import LIBRARY
from .methods import methods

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
_SPELLING = Spelling(
    forbids_field=lambda name: iskeyword(name) or name in _TAKEN_BY_PACKET,
    forbids_message=lambda name: name.replace("_", "") in _TAKEN_BY_MODULE,
)


def write(module: Module) -> str:
    name_messages(module.messages, _SPELLING)
    blocks = [block for message in module.messages for block in _classes(message)]
    if bindings := "\n".join(_bindings(module)):
        blocks.append(bindings)
    return LIBRARY.module(
        preamble("Scapy layers", module), map(class_name, module.messages), blocks
    )


def _classes(message: Message) -> Iterator[str]:
    """Those of its lists' items, and then its own."""
    for member in message.members:
        if member.item:
            yield from _classes(member.item)
    fields = Code("fields_desc = [", list(fields_desc(message)), "]", is_exploded=True)
    lines = [
        f"class {class_name(message)}(Packet):",
        *docstring([headline(message)], INDENT),
        "",
        f"{INDENT}name = {quoted(message.title)}",
        *fields.lines(INDENT),
    ]
    for method in methods(message):
        lines += ["", *method]
    yield "\n".join(lines)


def _bindings(module: Module) -> Iterator[str]:
    for message in module.messages:
        layer = class_name(message)
        for below, port in (("UDP", module.udp_port), ("TCP", module.tcp_port)):
            if port is not None:
                yield f"bind_bottom_up({below}, {layer}, sport={port})"
                yield f"bind_layers({below}, {layer}, dport={port})"
        if module.ip_protocol is not None:
            yield f"bind_layers(IP, {layer}, frag=0, proto={module.ip_protocol})"
            yield f"bind_layers(IPv6, {layer}, nh={module.ip_protocol})"
