"""Code that is generated from the RFCs, with no edits, against tshark's own dissectors."""

import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

import pytest
from conftest import ROOT
from generators.protocols import HEADERS, pairs
from generators.readings import (
    assert_same_in_kaitai,
    assert_same_in_wireshark,
    by_scapy,
    by_wireshark,
    shown,
)
from generators.tools import (
    dissected,
    exported,
    kaitai_class,
    kaitai_results,
    needs_kaitai,
    needs_tshark,
    quietly,
    rebuilt,
    tshark,
)
from scapy.fields import SignedByteField
from scapy.layers.inet import IP
from scapy.layers.inet6 import IPv6
from scapy.utils import RawPcapReader
from typer.testing import CliRunner

import spacy_proto
from spacy_proto.cli import specifications
from spacy_proto.cli.commands import app

pytestmark = needs_tshark
each_header = pytest.mark.parametrize("header", HEADERS, ids=lambda header: header.name)
VERIFYING = [
    part for each in ("ip", "tcp", "udp") for part in ("-o", f"{each}.check_checksum:TRUE")
]


class Sample(NamedTuple):
    """A layer's `octets` to the end of its IP packet, and tshark's `tree` for it."""

    octets: bytes
    tree: Element
    below: bytes | None  # the IP header straight before it, with its extension headers

    def theirs(self, name):
        return self.tree.findall(f".//field[@name='{self.tree.get('name')}.{name}']")


@pytest.fixture(scope="module")
def layouts(sm, rfcs):
    needed = ("proto_structure", "proto_fields", "proto_encoder", "proto_linker")
    skipped = [name for name in sm.pipe_names if name not in needed]

    @cache
    def read(number):
        return sm(spacy_proto.read(rfcs / f"rfc{number}.txt", sm), disable=skipped)._.layouts

    return read


@pytest.fixture(scope="module")
def samples(mirror, tmp_path_factory):
    """For each header, every one in all the captures."""
    merged = tmp_path_factory.mktemp("captures") / "all.pcapng"
    captures = sorted((mirror / "captures").iterdir())
    subprocess.run(["mergecap", "-a", "-w", merged, *captures], check=True)
    packets = dissected(merged, *VERIFYING)
    with RawPcapReader(str(merged)) as reader:
        frames = [frame for frame, _ in reader]
    layers = [each for pair in zip(frames, packets, strict=True) for each in layers_of(*pair)]
    return {header: [each for each in layers if is_of(header, each)] for header in HEADERS}


def layers_of(frame, packet):
    end, ip = len(frame), None
    for tree in packet.findall("proto"):
        name, start = tree.get("name"), int(tree.get("pos", 0))
        below, ip = ip, None
        if name in ("ip", "ipv6"):
            length = tree.find("field[@name='ip.len']" if name == "ip" else "*[@name='ipv6.plen']")
            end = start + int(length.get("show")) + 40 * (name == "ipv6")
            ip = frame[start : start + int(tree.get("size"))]
        if tree.find("field[@name='dns.length']") is not None:
            start += 2  # over TCP
        yield Sample(frame[start:end], tree, below)


def is_of(header, sample):
    return sample.tree.get("name") == header.protocol and all(
        shown(sample.theirs(name)[0], 0) == int(value) for name, value in pairs(header.only)
    )


def scapy_class(layouts, header):
    (layer,) = exported(quietly(layouts(header.rfc), "scapy", line=header.line))
    return layer


@each_header
def test_scapy_reads_what_tshark_does_and_rebuilds_it(header, layouts, samples):
    layer, compared = scapy_class(layouts, header), set()
    for sample in samples[header]:
        packet = layer(sample.octets)
        assert rebuilt(packet) == sample.octets
        values = by_scapy(packet)
        for ours, theirs in pairs(header.fields):
            name, _, divisor = theirs.partition("/")
            assert hasattr(packet, ours)
            # tshark leaves out some fields that have no meaning in a packet.
            if fields := sample.theirs(name):
                # An error message quotes a whole packet, whose fields have the same names.
                fields = fields if isinstance(getattr(packet, ours), list) else fields[:1]
                expected = [shown(field, values[ours][0]) for field in fields]
                if isinstance(packet.get_field(ours), SignedByteField):  # unsigned in tshark
                    expected = [(value + 128) % 256 - 128 for value in expected]
                assert values[ours] == [v // int(divisor) if divisor else v for v in expected], ours
                compared.add(ours)
    always_absent = {"checksum"} if header.protocol == "gre" else set()
    assert compared >= {ours for ours, _ in pairs(header.fields)} - always_absent


@pytest.mark.parametrize("header", [h for h in HEADERS if h.filled], ids=lambda h: h.name)
def test_scapy_fills_in_what_the_senders_did(header, layouts, samples):
    layer, compared = scapy_class(layouts, header), 0
    for sample in samples[header]:
        # A capture on the sending host may be from before the network card computed the checksum.
        is_good = all(each.get("show") == "1" for each in sample.theirs("checksum.status")[:1])
        is_sent = all(shown(each, 0) for each in sample.theirs("checksum")[:1])
        names = [n for n in header.filled.split() if "checksum" not in n or (is_good and is_sent)]
        packet = layer(sample.octets)
        if sample.below:
            ip = (IP if sample.below[0] >> 4 == 4 else IPv6)(sample.below)
            packet.add_underlayer(ip.lastlayer())
        assert rebuilt(packet, without=names) == sample.octets
        compared += len(names)
    assert compared >= len(samples[header]) // 2 + 1


def test_wireshark_reads_the_same(layouts, samples, tmp_path):
    plugins = [(layouts(h.rfc), h.line, [each.octets for each in samples[h]]) for h in HEADERS]
    for header, readings in zip(HEADERS, by_wireshark(tmp_path, plugins), strict=True):
        layer = scapy_class(layouts, header)
        for sample, read in zip(samples[header], readings, strict=True):
            assert_same_in_wireshark(read, by_scapy(layer(sample.octets)))


@needs_kaitai
def test_kaitai_reads_the_same(layouts, samples):
    results = kaitai_results(quietly(layouts(h.rfc), "kaitai", line=h.line) for h in HEADERS)
    for header, result in zip(HEADERS, results, strict=True):
        layer, struct = scapy_class(layouts, header), kaitai_class(result)
        for sample in samples[header]:
            assert_same_in_kaitai(struct.from_bytes(sample.octets), by_scapy(layer(sample.octets)))


def test_a_whole_documents_dissectors_are_offered_under_decode_as(layouts, mirror, tmp_path):
    plugin = tmp_path / "rfc791.lua"
    plugin.write_text(quietly(layouts(791), "wireshark", name="rfc791"), "utf-8")
    capture, ours = mirror / "captures" / "IcmpPackets.pcap", "rfc791_internet_datagram_header"
    decode_as = ("-d", f"ethertype==0x0800,{ours}")

    def sources(wanted, field, *more):
        arguments = ("-r", capture, "-Y", wanted, "-T", "fields", "-E", "occurrence=f", "-e", field)
        return tshark(*arguments, *more, plugins=[plugin]).split()

    found = sources(f"{ours}.flags.df == 1", f"{ours}.source_address", *decode_as)
    assert found == sources("ip.flags.df#1 == 1", "ip.src") != []


def test_the_manuals_walk_prints_what_it_shows(sm, rfcs, tmp_path, monkeypatch):
    page = (ROOT / "docs" / "export.md").read_text("utf-8")
    walk, expected = re.search(r"```sh\n(.*?)```.*?```text\n(.*?)```", page, re.S).groups()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(specifications, "load_model", lambda *arguments: sm)
    shutil.copy(rfcs / "rfc3768.txt", "rfc3768")  # which spares the download
    printed = []
    for program, *arguments in map(shlex.split, walk.splitlines()):
        if program == "spacy-proto":
            assert CliRunner().invoke(app, arguments).exit_code == 0
        else:
            command = [sys.executable if program == "python" else program, *arguments]
            printed.append(subprocess.check_output(command, text=True))
    assert re.search(".*".join(map(re.escape, expected.split("    ...\n"))), printed[-1], re.S)
    wanted = "rfc3768_vrrp_packet.priority == 100"
    assert "192.0.2.9" in tshark("-r", "vrrp.pcap", "-Y", wanted, plugins=["vrrp.lua"])
