"""Runs generated code in the real Scapy, boofuzz, tshark and Kaitai compiler."""

import json
import shutil
import struct
import subprocess
import warnings
from pathlib import Path
from types import ModuleType
from xml.etree import ElementTree

import pytest
import yaml

import spacy_proto

HERE = Path(__file__).parent
TARGETS = ("scapy", "wireshark", "kaitai", "boofuzz")
needs_tshark = pytest.mark.skipif(not shutil.which("tshark"), reason="tshark is not installed")
needs_kaitai = pytest.mark.skipif(
    not (shutil.which("node") and (HERE / "../../node_modules/kaitai-struct-compiler").exists()),
    reason="the Kaitai compiler is not installed: run npm install",
)
_ETHERNET = 1


def quietly(layouts, to, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", spacy_proto.ExportWarning)
        return spacy_proto.export(layouts, to, **options)


def imported(source):
    module = ModuleType("generated")
    exec(compile(source, "generated.py", "exec"), vars(module))
    return module


def exported(source):
    """The classes or requests in a module's `__all__`."""
    module = imported(source)
    return [getattr(module, name) for name in module.__all__]


def rebuilt(packet, without=()):
    """Built from the values alone: Scapy would otherwise hand back the bytes that it read."""
    copy = packet.copy()
    copy.clear_cache()
    for name in without:
        copy.setfieldval(name, None)
    return bytes(copy)


def kaitai_results(specifications, language="python"):
    """For each, a dictionary with its compiled `source`, or with its `error`."""
    loaded = [yaml.load(text, yaml.CSafeLoader) for text in specifications]
    command = ["node", HERE / "kaitai.js", language]
    done = subprocess.run(command, input=json.dumps(loaded), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def kaitai_class(result):
    assert "error" not in result, result["error"]
    module = imported(result["source"])
    (root,) = (each for each in vars(module).values() if _is_defined_in(each, module))
    return root


def _is_defined_in(value, module):
    return isinstance(value, type) and value.__module__ == module.__name__


def tshark(*arguments, plugins=()):
    """What it prints. It reports a plugin that fails to load only on stderr."""
    scripts = [part for path in plugins for part in ("-X", f"lua_script:{path}")]
    command = ["tshark", "-n", *scripts, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "Lua" not in done.stderr, done.stderr
    return done.stdout


def dissected(capture, *arguments, plugins=()):
    """Each packet's tree, as PDML."""
    printed = tshark("-r", capture, "-T", "pdml", *arguments, plugins=plugins)
    return list(ElementTree.fromstring(printed))


def faults(packet):
    """What tshark says of a dissector that raised an error, or that ran out of data."""
    notes = packet.iterfind(".//field[@name='_ws.expert.message']")
    return [note.get("show") for note in notes]


def write_capture(path, frames):
    header = struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 1 << 18, _ETHERNET)
    records = (struct.pack("<IIII", 0, 0, len(frame), len(frame)) + frame for frame in frames)
    path.write_bytes(header + b"".join(records))
    return path


def udp_frame(port, payload):
    """With no checksums, which tshark does not verify unless it is asked to."""
    udp = struct.pack(">HHHH", 65000, port, 8 + len(payload), 0) + payload
    addresses = bytes([192, 0, 2, 1, 192, 0, 2, 2])
    ip = struct.pack(">BBHIBBH", 0x45, 0, 20 + len(udp), 0, 64, 17, 0) + addresses
    return bytes(12) + b"\x08\x00" + ip + udp
