"""What each generated parser reads in some octets, as numbers, octets and lists of them."""

import re
from collections import defaultdict
from ipaddress import ip_address
from typing import NamedTuple

from boofuzz import Checksum, Size
from boofuzz.mutation_context import MutationContext
from generators.tools import dissected, faults, quietly, rebuilt, udp_frame, write_capture
from kaitaistruct import KaitaiStruct
from scapy.fields import FlagValue
from scapy.packet import Packet

FIRST_PORT = 50000


class Tree(NamedTuple):
    """What tshark made of a message. `fields` has those of PDML by their last name."""

    faults: list
    fields: dict


def by_scapy(packet):
    """By name, without the fields that are absent. Each has the list of its values."""
    found = defaultdict(list)
    for field in packet.fields_desc:
        for value in _items(getattr(packet, field.name)):
            if isinstance(value, Packet):
                for name, values in by_scapy(value).items():
                    found[name] += values
            else:
                found[field.name.rstrip("_")].append(_plain(value))
    return dict(found)


def by_kaitai(struct):
    found = defaultdict(list)
    for name, held in vars(struct).items():
        for value in () if name.startswith("_") else _items(_unwrapped(held)):
            if isinstance(value := _unwrapped(value), KaitaiStruct):
                for inner, values in by_kaitai(value).items():
                    found[inner] += values
            else:
                found[name].append(_plain(value))
    return dict(found)


def _unwrapped(value):
    """The types that stand for a varint, a vector and a list of a known size."""
    kind = type(value).__name__
    if kind == "QuicVarint":
        return value.value
    if re.fullmatch(r"Vector\d+", kind):
        return value.data
    return value.items if isinstance(value, KaitaiStruct) and hasattr(value, "items") else value


def _items(value):
    items = value if isinstance(value, list) else [value]
    return [each for each in items if each is not None and (each or not isinstance(each, bytes))]


def _plain(value):
    if isinstance(value, str):
        is_mac = re.fullmatch(r"(?:\w\w:){5}\w\w", value)
        return bytes.fromhex(value.replace(":", "")) if is_mac else ip_address(value).packed
    return int(value) if isinstance(value, int | FlagValue) else value


def shown(field, like):
    """The value of a field of PDML, as the kind of value that `like` is."""
    if isinstance(like, bytes):
        return bytes.fromhex(field.get("value"))
    is_number = re.fullmatch(r"-?\d+|0x[0-9a-f]+", field.get("show"))
    return int(field.get("show"), 0) if is_number else int(field.get("value"), 16)


def by_wireshark(folder, samples):
    """`samples` has layouts, a line and the octets of some messages for each plugin."""
    plugins, frames = [], []
    for port, (layouts, line, messages) in enumerate(samples, FIRST_PORT):
        plugins.append(quietly(layouts, "wireshark", line=line, name=f"p{port}", udp_port=port))
        frames += [udp_frame(port, octets) for octets in messages]
    paths = [folder / f"{number}.lua" for number in range(len(plugins))]
    for path, source in zip(paths, plugins, strict=True):
        path.write_text(source, "utf-8")
    packets = iter(dissected(write_capture(folder / "samples.pcap", frames), plugins=paths))
    return [[_fields_of(next(packets)) for _ in messages] for _, _, messages in samples]


def _fields_of(packet):
    found = defaultdict(list)
    for field in packet.iter("field"):
        if name := re.fullmatch(r"p\d{5}_\w+\.(\w+)", field.get("name")):
            found[name[1]].append(field)
    return Tree(faults(packet), dict(found))


def assert_same_in_wireshark(read, expected):
    assert not read.faults
    values = {
        name: [shown(field, expected[name][0]) for field in each]
        for name, each in read.fields.items()
        if not name.startswith("entries")
    }
    assert values == expected


def assert_same_in_kaitai(struct, expected):
    """By order, because Kaitai reserves other names."""
    assert list(by_kaitai(struct).values()) == list(expected.values())


def mutants(request, most=None):
    """By field, the messages of at most `most` of its test cases, spread evenly over them all."""
    cases = defaultdict(list)
    for each in request.get_mutations():
        cases[_last(each[0].qualified_name)].append(MutationContext(mutations=each))
    return {
        name: list(map(request.render, every[:: -(-len(every) // most) if most else 1]))
        for name, every in cases.items()
    }


def _last(qualified_name):
    return qualified_name.rpartition(".")[2]


def assert_mutants_stay_valid(request, layer, most):
    """From each mutant's other fields, Scapy must work out the same sizes and checksums."""
    derived = {_last(name) for name, element in request.names.items() if _is_derived(element)}
    filled = [field.name for field in layer.fields_desc if field.name.rstrip("_") in derived]
    for name, messages in mutants(request, most).items():
        for octets in () if name in derived else messages:
            assert rebuilt(layer(octets), without=filled) == octets, name


def _is_derived(element):
    """Without an IP layer below it, Scapy has no pseudo-header."""
    if isinstance(element, Checksum):
        code = getattr(element._algorithm, "__code__", None)
        return not code or "pseudo_header" not in code.co_names
    return isinstance(element, Size) or type(element).__name__ == "Count"
