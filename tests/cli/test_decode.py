"""The command, with a protocol's YAML and with documents."""

import gzip
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from captures.made_up import OUT, PORT, RAW_IP, pcap, segment
from playwright.sync_api import expect
from protocols.harbour import HARBOUR, MESSAGES, option, packet
from scapy.layers.inet import UDP

from spacy_proto.model.protocol import Place

MARKUP = "</script><img src=x onerror=alert(1)>"
SHIP = packet(1, 0, option(5, MARKUP.encode()) + option(99, b"Gull"))
SHORT = MESSAGES["voyage"][:12]


@pytest.fixture
def decode(cli, tmp_path):
    root = replace(HARBOUR.structures["packet"], at=Place(source="harbour.txt", line=12))
    protocol = replace(HARBOUR, structures={**HARBOUR.structures, "packet": root})
    (tmp_path / "harbour.yaml").write_text(protocol.to_yaml())
    (tmp_path / "lines.hex").write_text(f"{MESSAGES['unknown kind'].hex()}\n\n{SHORT.hex()}\noops")
    frames = [OUT / UDP(sport=50000, dport=PORT) / data for data in (SHIP, SHORT)]
    (tmp_path / "two.pcap").write_bytes(pcap([*frames, segment(1, b"other")], RAW_IP))
    return lambda *more, **stdin: cli("decode", "harbour.yaml", "--messages", *more, **stdin)


def test_each_message_has_a_line_of_json_even_if_it_does_not_fit(decode):
    result = decode("lines.hex", "--format", "jsonl")
    records = list(map(json.loads, result.stdout.splitlines()))
    assert [(each["line"], len(each["problems"])) for each in records] == [(1, 0), (3, 2), (4, 1)]
    assert list(records[0]) == ["schema", "line", "layout", "fields", "problems"]
    assert records[0]["fields"][1] == {
        **{"name": "Flags", "offset": 8, "bits": 8, "value": 0},
        **{"source": "harbour.txt", "line": 12},
    }
    assert (result.exit_code, json.loads(decode("lines.hex", "--format", "json").stdout)) == (
        0,
        records,
    )
    assert "The first: line 3, octet 2: Length is 18, but only 12 octets are left" in result.stderr


def test_the_table_is_a_tree_that_ends_with_how_well_it_fitted(decode):
    lines = decode("two.pcap", "--udp-port", PORT).stdout.splitlines()
    assert lines[0] == "frame 1: Hail (51 octets, 192.0.2.1:50000 > 192.0.2.2:4000)"
    rows = [" ".join(line.split()) for line in lines]
    assert {"1.1 7 Spare 0", '47 32 Value 47756c6c "Gull"'} <= set(rows)
    group = rows.index("45 48 Option")
    assert lines[group + 1].index("Type") == lines[group].index("Option") + 2
    assert lines[-3] == "2 messages, 63 octets: 93.6% explained."
    assert lines[-2] == "Not explained: Value (4 octets)."
    assert lines[-1].startswith("1 message did not fit. The first: frame 2, octet 2: Length is 18")


def test_a_compressed_capture_on_stdin_has_its_one_traffic_named(decode):
    clearing = packet(1, 0, option(5, b"\x1b[2J"))
    result = decode("-", stdin=gzip.compress(pcap([segment(1, SHIP + clearing)], RAW_IP)))
    assert result.stderr == "-: decoding TCP port 4000\n"
    assert "2 messages" in result.stdout
    assert ("\x1b" in result.stdout, "1b5b324a" in result.stdout) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "status", "fault"),
    [
        (["two.pcap"], 2, "it has --udp-port 4000 (2 packets), --tcp-port 4000 (1 packet)"),
        (["two.pcap", "--udp-port", 9], 1, "nothing for --udp-port 9, but --udp-port 4000"),
        (["two.pcap", "--udp-port", 9, "--tcp-port", 9], 2, "give one of"),
        (["missing.pcap"], 1, "missing.pcap: no such file"),
        (["harbour.yaml"], 1, "no pcap or pcapng capture"),
        (["lines.hex", "--line", 3], 2, "no structure is at line 3"),
        (["lines.hex", "lines.hex"], 2, "give no other SPEC"),
    ],
)
def test_it_fails_with_a_reason(arguments, status, fault, decode, tmp_path):
    result = decode(*arguments, "-o", "out.json")
    assert (result.exit_code, fault in result.stderr) == (status, True)
    assert not (tmp_path / "out.json").exists()


def test_a_wrong_edit_is_told_with_its_file_and_line(decode, tmp_path):
    (tmp_path / "harbour.yaml").write_text("schema: 1\nroot: a\nstructures:\n  a: {feilds: []}")
    assert 'harbour.yaml: line 4: "feilds" is no key here' in decode("lines.hex").stderr


def test_yaml_needs_no_spacy(decode):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_proto", "decode", "harbour.yaml"]
    done = subprocess.run([*command, "--messages", "lines.hex"], capture_output=True, text=True)
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert ("3 messages" in done.stdout, "yaml" in imported) == (True, True)
    assert not imported & {"spacy", "torch", "scapy"}


def test_the_page_ties_fields_to_octets_and_keeps_text_as_text(decode, visit, tmp_path):
    decode("two.pcap", "--udp-port", PORT, "-o", "page.html")
    page = visit(tmp_path / "page.html")
    expect(page.locator("main .tree")).to_contain_text(MARKUP[:30])
    page.get_by_role("button", name="Checksum").click()
    assert "".join(page.locator(".octet.chosen").all_text_contents()) == SHIP[4:6].hex()
    page.locator("main .octet").last.click()
    expect(page.locator("tr.chosen")).to_contain_text('"Gull"')
    page.get_by_label("Fit").select_option("no")
    expect(page.locator("main .notice.bad")).to_contain_text("Octet 2: Length is 18")


def test_a_full_page_still_takes_messages_that_do_not_fit(decode, monkeypatch):
    monkeypatch.setattr("spacy_proto.outputs.decoded._PAGE_SIZE", 60)
    result = decode("-", "--format", "html", stdin=f"{SHIP.hex()}\n" * 3 + SHORT.hex())
    assert "The page has 2 of the messages" in result.stderr
    assert '"place":"line 4"' in result.stdout


@pytest.mark.parametrize(
    ("rfc", "capture", "traffic", "field", "value"),
    [
        (2865, "RADIUS.pcap", "UDP port 1645", "Code", 1),
        (791, "dns_udp.pcap", "IPv4 packets", "Protocol", 17),
        (768, "dns_udp.pcap", "IP protocol 17", "Destination Port", 53),
    ],
)
def test_a_real_rfc_finds_its_messages(rfc, capture, traffic, field, value, cli, rfcs, mirror):
    messages = mirror / "captures" / capture
    result = cli("decode", rfcs / f"rfc{rfc}.txt", "--messages", messages, "--format", "json")
    first = next(x for x in json.loads(result.stdout)[0]["fields"] if x["name"] == field)
    assert (first["value"], first["source"]) == (value, f"rfc{rfc}.txt")
    assert "as the first header" in result.stderr
    assert f"decoding {traffic}" in result.stderr


def test_the_table_leaves_out_flags_that_have_no_name_and_are_clear(cli, tmp_path):
    field = "{name: Marks, bits: 8, flags: [RIPE, bit1, bit2, bit3, bit4, bit5, bit6, bit7]}"
    text = f"schema: 1\nroot: crate\nstructures: {{crate: {{fields: [{field}]}}}}"
    (tmp_path / "crate.yaml").write_text(text)
    (tmp_path / "crate.hex").write_text("01")
    rows = cli("decode", "crate.yaml", "--messages", "crate.hex").stdout.splitlines()
    assert [row.split()[2] for row in rows[2:5]] == ["Marks", "RIPE", "bit7"]
