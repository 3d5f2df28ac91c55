"""The function and the command."""

from copy import deepcopy
from dataclasses import replace

import pytest
from generators.made_up import field, layout
from generators.tools import TARGETS, exported, quietly
from protocols.harbour import HARBOUR
from typer.testing import CliRunner

import spacy_proto
from spacy_proto import ExportWarning, export
from spacy_proto.cli.commands import app
from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.specification import Specification

KIND = field("Kind", 8, "enum")
TWO = [layout(KIND, name="Lit", figure="8.2-1"), layout(KIND, name="Dark", line=30, figure="2")]


def names(**options):
    return [each.__name__ for each in exported(export(TWO, "scapy", **options))]


def test_a_line_or_a_figure_picks_a_layout():
    assert names() == ["Lit", "Dark"]
    assert names(line=30) == names(line=35) == names(figure=2) == ["Dark"]
    assert names(figure="Figure 8.2\u20111") == ["Lit"]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"to": "lua"}, "choose from scapy, wireshark, kaitai, boofuzz"),
        ({"line": 29}, r"no layout has line 29: choose from figure 2, line 30 \(Dark\)"),
        ({"figure": "9"}, "no layout is figure 9"),
        ({"line": 10, "figure": "2"}, "not both"),
        ({"udp_port": 5}, "takes one message"),
        ({"line": 10, "udp_port": 70000}, "from 0 to 65535"),
        ({"to": "kaitai", "tcp_port": 5}, "kaitai has no use for a TCP port"),
    ],
)
def test_a_wrong_request_says_what_would_do(options, fault):
    with pytest.raises(ValueError, match=fault):
        export(TWO, **{"to": "scapy"} | options)


def test_only_layouts_can_be_exported():
    with pytest.raises(ValueError, match="no layouts"):
        export([], "scapy")
    with pytest.raises(TypeError, match=r"doc\._\.layouts"):
        export("rfc791.txt", "scapy")


@pytest.mark.parametrize("target", TARGETS)
def test_the_output_cites_its_place_and_tells_of_each_safe_reading(target):
    unknown = layout(KIND, field("Motto", None, "data"), section="3.1")
    with pytest.warns(ExportWarning, match="line 10: Lamp Report: Motto: Its size is not known"):
        source = export(unknown, target)
    assert "Note: Its size is not known, so it takes the rest of the data." in source
    assert "section 3.1, line 10" in source
    assert "big-endian" in source


@pytest.mark.parametrize("target", TARGETS)
def test_only_a_target_that_builds_messages_tells_of_what_it_cannot_fill_in(target):
    source = quietly(layout(field("Checksum", 16, "checksum")), target)
    assert ("not filled" in source) == (target in ("scapy", "boofuzz"))


@pytest.mark.parametrize(
    ("said", "quoted"),
    [
        ("Hops: 8 bits The relays that are left.", "The relays that are left."),
        ("Hop Count (Hops): 8 bits The relays left.", "Hop Count (Hops): The relays left."),
        ("Hops (octet 3) The relays that are left.", "The relays that are left."),
        ("Hops counts the relays that are left.", "Hops counts the relays that are left."),
        ("Hop Count The relays that are left.", "Hop Count: The relays that are left."),
        ("Hops: 3", "Hops: 3"),
        ("Hops: Coded as follows. Bits 2 | 1 0 | 1 | one", "Coded as follows."),
    ],
)
def test_a_comment_has_the_description_without_its_heading(said, quoted):
    assert f"# {quoted} (line 70)\n" in export(layout(field("Hops", 8, None, said)), "scapy")


@pytest.fixture
def cli(sm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_proto.cli.specifications.load_model", lambda *arguments: sm)

    def run(*arguments, stdin=None):
        words = ["export", *map(str, arguments)]
        return CliRunner().invoke(app, words, stdin, catch_exceptions=False)

    return run


@pytest.mark.parametrize("target", TARGETS)
def test_the_command_writes_what_the_function_gives(target, cli, sm, examples, lantern):
    result = cli(examples / "lantern-protocol.txt", "--to", target)
    doc = sm(lantern)
    doc.user_data["source"] = "lantern-protocol.txt"
    linked = spacy_proto.protocol(doc)
    assert result.exit_code == 0
    assert result.stdout == quietly(linked, target, name="lantern-protocol")
    assert "lantern-protocol.txt:23: warning: Report Message (figure 1): Readings" in result.stderr


def test_the_command_reads_stdin_and_writes_a_file(cli, lantern, tmp_path):
    result = cli("-", "--to", "scapy", "--line", 30, "-o", "lantern.py", stdin=lantern)
    (report,) = exported((tmp_path / "lantern.py").read_text("utf-8"))
    assert (result.exit_code, result.stdout) == (0, "")
    assert report(bytes(report(readings=b"ab"))).length == 18


@pytest.mark.parametrize(
    ("arguments", "status", "fault"),
    [
        (["missing.txt"], 1, "missing.txt: no such file"),
        (["prose.txt"], 1, "no message layout was found"),
        (["."], 2, "one document, not a folder"),
        (["lantern.txt", "--line", "1"], 2, "no layout has line 1: choose from figure 1, line 23"),
        (["lantern.txt", "--line", "23", "--figure", "1"], 2, "not both"),
    ],
)
def test_the_command_fails_with_a_reason(arguments, status, fault, cli, lantern, tmp_path):
    (tmp_path / "prose.txt").write_text("The lamp is lit.")
    (tmp_path / "lantern.txt").write_text(lantern)
    result = cli(*arguments, "--to", "scapy", "-o", "out.py")
    assert (result.exit_code, fault in result.stderr) == (status, True)
    assert not (tmp_path / "out.py").exists()


def test_a_3gpp_table_gives_a_parser(sm, mirror):
    doc = sm(spacy_proto.read(mirror / "3gpp" / "docx" / "29281-i30.docx", sm))
    (header,) = exported(quietly(doc._.layouts, "scapy", figure="5.1-1"))
    built = bytes(header(pt=1, s=1, message_type=255, sequence_number=7) / b"ab")
    assert built.hex(" ", -4) == "32ff0006 00000000 00070000 6162"
    assert (header(built).sequence_number, header(b"\x30" + bytes(7)).sequence_number) == (7, None)


def protocol_of(*layouts):
    return build_protocol([Specification("lamp.txt", layouts)])


def test_unlinked_formats_follow_the_root_and_examples_do_not():
    shown = replace(layout(KIND, name="Shown", line=50), kind="example")
    classes = exported(export(protocol_of(*TWO, shown), "scapy"))
    assert [each.__name__ for each in classes] == ["Lit", "Dark"]


def test_a_line_or_a_figure_picks_another_root():
    for choice in ({"line": 35}, {"figure": 2}):
        text = export(protocol_of(*TWO), "protocol", **choice)
        assert list(spacy_proto.Protocol.from_yaml(text).structures) == ["dark"]
    with pytest.raises(ValueError, match="only a Protocol"):
        export(TWO, "protocol")


def test_a_protocol_has_one_warning_for_each_kind_of_assumption():
    structures = deepcopy(dict(HARBOUR.structures))
    structures["packet"].fields[0].assumed.append("Its values are a guess.")  # three cases have it
    for name in ("tide", "ship", "phone", "wind"):
        structures[name].assumed.append(f'It ("{name}") is a case after {name.title()} Table.')
    with pytest.warns(ExportWarning) as caught:
        export(replace(HARBOUR, structures=structures), "protocol")
    told = [str(each.message) for each in caught]
    assert [text for text in told if "guess" in text] == ["Packet: Kind: Its values are a guess."]
    assert [text for text in told if "a case" in text] == [
        'Tide: It ("tide") is a case after Tide Table. Likewise 3 more: Ship; Phone; ...'
    ]


def test_the_yaml_of_a_document_is_a_spec_too(cli, lantern):
    assert cli("-", "--to", "protocol", "-o", "spec.yaml", stdin=lantern).exit_code == 0
    from_document = cli("-", "--to", "scapy", "--name", "spec", stdin=lantern)
    assert 'taking "Report Message" (figure 1, line 23) as the first header' in from_document.stderr
    assert cli("spec.yaml", "--to", "scapy").stdout == from_document.stdout


def test_plain_layouts_are_all_written_whatever_their_kind():
    shown = replace(layout(KIND, name="Shown"), kind="example")
    source = spacy_proto.export([shown, layout(KIND, name="Real")], "scapy")
    assert '__all__ = ["Shown", "Real"]' in source
