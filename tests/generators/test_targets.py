"""The four targets on hostile and on random layouts, each in its real program."""

import ast
import os
import subprocess
import sys

import pytest
import yaml
from generators.made_up import HOSTILE, field, hostile_layouts, layout, random_layouts
from generators.readings import (
    assert_same_in_kaitai,
    assert_same_in_wireshark,
    by_scapy,
    by_wireshark,
)
from generators.tools import (
    HERE,
    TARGETS,
    dissected,
    exported,
    faults,
    kaitai_class,
    kaitai_results,
    needs_kaitai,
    needs_tshark,
    quietly,
    rebuilt,
    udp_frame,
    write_capture,
)
from scapy.packet import Packet

from spacy_proto import Value

HOSTILE_LAYOUTS = list(hostile_layouts())
LAYOUTS = [*HOSTILE_LAYOUTS, *random_layouts(seed=1, count=100), layout()]
EVIL_NAME = '"""*/]]\nexit(3)'
STATE = field("State", 8, "enum", "How it is.", values=(Value(1, "Lit"), Value(2, "Dark")))


@pytest.fixture(scope="module")
def cases():
    """Each layout, its Scapy class, and boofuzz's message, which has an item in each list."""
    layers = exported(quietly(LAYOUTS, "scapy", name=EVIL_NAME))
    requests = exported(quietly(LAYOUTS, "boofuzz", name=EVIL_NAME))
    return list(zip(LAYOUTS, layers, (each.render() for each in requests), strict=True))


def test_scapy_has_an_entry_for_each_field_and_round_trips(cases):
    for each, layer, octets in cases:
        assert len({entry.name for entry in layer.fields_desc}) == len(each.fields)
        for built in (bytes(layer()), octets):
            assert rebuilt(layer(built)) == built
            assert layer.__name__ in layer(built).command()


def test_no_field_hides_an_attribute_of_scapys():
    names = [name for name in dir(Packet) if name.islower() and not name.startswith("_")]
    (layer,) = exported(quietly(layout(*(field(name, 8) for name in names)), "scapy"))
    assert not {entry.name for entry in layer.fields_desc} & set(names)


@needs_kaitai
def test_kaitai_reads_what_scapy_does(cases):
    cases = cases[::2]
    results = kaitai_results(quietly(each, "kaitai", name=EVIL_NAME) for each, _, _ in cases)
    for (_, layer, octets), result in zip(cases, results, strict=True):
        assert_same_in_kaitai(kaitai_class(result).from_bytes(octets), by_scapy(layer(octets)))


@needs_tshark
def test_wireshark_reads_what_scapy_does(cases, tmp_path):
    cases = [case for case in cases if case[2]]
    trees = by_wireshark(tmp_path, [([each], None, [octets]) for each, _, octets in cases])
    # Scapy checks no length, and some of these measure what cannot be.
    assert sum(bool(read.faults) for (read,) in trees) < len(trees) / 10
    for (each, layer, octets), (read,) in zip(cases, trees, strict=True):
        assert all(fault.startswith("Length ") for fault in read.faults)
        # Of a wider field within octets, Wireshark shows all the octets that it touches.
        if not read.faults and all((one.bits or 0) <= 64 for one in each.fields):
            assert_same_in_wireshark(read, by_scapy(layer(octets)))


@pytest.mark.parametrize("target", ["scapy", "boofuzz"])
def test_hostile_text_adds_no_statement_to_python(target):
    tree = ast.parse(quietly(HOSTILE_LAYOUTS, target, name=EVIL_NAME))
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    assert names and not names & {"SystemExit", "os", "process", "exit"}


@pytest.mark.parametrize("target", TARGETS)
def test_the_source_has_no_control_characters(target):
    assert quietly(HOSTILE_LAYOUTS, target, name=EVIL_NAME).replace("\n", "").isprintable()


@needs_kaitai
def test_hostile_text_does_not_end_a_comment_of_compiled_javascript():
    (result,) = kaitai_results([quietly(HOSTILE_LAYOUTS, "kaitai", name=EVIL_NAME)], "javascript")
    # Loading runs the module's body; the runtime is needed only to parse.
    script = (
        f"var self = {{}}, module, exports, KaitaiStream;\n{result['source']}\nconsole.log('ok')"
    )
    done = subprocess.run(
        ["node", "-e", "new Function(require('fs').readFileSync(0, 'utf8'))()"],
        input=script,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


@needs_tshark
def test_wireshark_has_the_names_and_descriptions_as_text(tmp_path):
    plugin = tmp_path / "lamp.lua"
    source = quietly([layout(STATE), *HOSTILE_LAYOUTS], "wireshark", name="lamp")
    plugin.write_text(source, "utf-8")
    capture = write_capture(tmp_path / "lamp.pcap", [udp_frame(1, b"\x02"), udp_frame(2, b"\x00")])
    decode_as = ["-d", "udp.port==1,lamp_lamp_report", "-d", "udp.port==2,lamp_everything"]
    whole, short = dissected(capture, *decode_as, plugins=[plugin])
    assert whole.find(".//*[@name='lamp_lamp_report.state']").get("showname") == "State: Dark (2)"
    assert HOSTILE[0] in short.find(".//*[@name='lamp_everything.kind']").get("showname")
    assert faults(short) == [f"{HOSTILE[0]} takes 1 octet, but none is left"]
    assert '"How it is. (line 70)"' in source


def test_kaitai_has_docs_enums_and_the_byte_order():
    ksy = yaml.safe_load(quietly(layout(STATE, field("Tag", 80)), "kaitai"))
    state, tag = ksy["seq"]
    assert (ksy["meta"]["endian"], state["doc"], state["doc-ref"]) == (
        "be",
        "How it is.\n",
        "line 70",
    )
    assert (ksy["enums"][state["enum"]], tag["size"]) == ({1: "lit", 2: "dark"}, 10)


def test_generated_python_is_clean_and_keeps_to_the_line_length(tmp_path):
    for target in ("scapy", "boofuzz"):
        (tmp_path / f"for_{target}.py").write_text(quietly(LAYOUTS[len(HOSTILE_LAYOUTS) :], target))
    rules = ["--isolated", "--no-cache", "--select", "E,F,W", "--line-length", "100"]
    done = subprocess.run(
        [sys.executable, "-m", "ruff", "check", *rules, tmp_path], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_the_output_is_the_same_on_every_run():
    script = (
        "import spacy_proto; from generators.made_up import random_layouts\n"
        f"for to in {TARGETS}: print(spacy_proto.export(random_layouts(1, 60), to))"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            cwd=HERE.parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        )
        for seed in "12"
    )
    assert (first.stdout, first.stderr) == (second.stdout, second.stderr)
    assert first.stdout
