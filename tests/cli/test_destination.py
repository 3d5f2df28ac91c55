import codecs
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Writes as a command does, without loading a pipeline.
WRITE = """
import sys, pathlib
from spacy_proto.cli.destination import open_output
from spacy_proto.errors import RunError
try:
    with open_output(pathlib.Path(sys.argv[1]), sys.argv[2]) as stream:
        stream.write("new\\n")
except RunError as error:
    sys.exit(str(error))
"""


def write(path, stdout, form="table"):
    command = [sys.executable, "-c", WRITE, path, form]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)


@pytest.fixture
def sources(examples, tmp_path):
    shutil.copy(examples / "lantern-protocol.txt", tmp_path / "a.txt")
    shutil.copy(examples / "lantern-gateway.pdf", tmp_path / "a.pdf")
    shutil.copy(examples / "lantern-gateway.pdf", tmp_path / "datasheet")
    (tmp_path / "a.html").write_text("<p>The unit is small.")
    (tmp_path / "b.txt").write_text("Firmware updates are signed by the maker.")
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text("text\nThe unit is small.\n")


@pytest.mark.usefixtures("sources")
@pytest.mark.parametrize(
    "words",
    [
        "analyze -o a.pdf b.txt",
        "analyze -o a.txt b.txt",
        "analyze -o a.html b.txt",
        "analyze -o datasheet b.txt",
        "summarize -o a.txt b.txt",
        "vet -o a.html b.txt",
        "classify claims -o a.csv b.csv",
    ],
)
def test_a_document_is_never_replaced(cli, tmp_path, words):
    kept = tmp_path / words.split()[-2]
    before = kept.read_bytes()
    assert cli(*words.split()).exit_code == 2
    assert kept.read_bytes() == before


@pytest.mark.usefixtures("sources")
@pytest.mark.parametrize(
    "words",
    [
        "analyze b.txt -o out.txt",
        "analyze b.txt -o out.html",
        "analyze b.txt --format csv -o out.txt",
        "analyze b.txt --format json -o out.txt",
        "summarize a.txt -o out.txt",
        "summarize b.txt -o out.txt",
        "vet b.txt -o out.txt",
        "classify claims b.csv -o out.csv",
        "classify claims b.csv -o out.txt",
        "classify requirements b.csv -o out.csv",
        "export a.txt --to scapy -o out.txt",
    ],
)
def test_an_earlier_result_is_replaced(cli, words):
    assert [cli(*words.split()).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.usefixtures("sources")
@pytest.mark.parametrize(
    "words",
    [
        "analyze b.txt -o out.xlsx",
        "analyze b.txt --format json -o out.csv",
        "summarize b.txt -o out.html",
        "vet b.txt -o out.pdf",
        "review claims b.csv -o out.csv",
        "export a.txt --to scapy -o out.lua",
    ],
)
def test_a_suffix_of_another_format_is_refused(cli, tmp_path, words):
    result = cli(*words.split())
    assert (result.exit_code, "is named as a" in result.stderr) == (2, True)
    assert not list(tmp_path.glob("out.*"))


def test_a_csv_file_is_marked_as_utf_8_and_a_pipe_is_not(cli, tmp_path):
    cli("classify", "claims", "-", "-o", "out.csv", stdin="text\n50 µs")
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"text,")
    assert write("-", subprocess.PIPE, "csv").stdout == "new\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's devices")
def test_devices_are_added_to_and_a_full_one_is_a_message(tmp_path):
    log = tmp_path / "log"
    log.write_text("old\n")
    with log.open("a") as stdout:
        write("/dev/stdout", stdout)
    assert log.read_text() == "old\nnew\n"
    cause = "cannot be written: no space left on device\n"
    assert write("/dev/full", None).stderr == f"/dev/full: {cause}"
    with Path("/dev/full").open("w") as stdout:
        assert write("-", stdout).stderr == f"stdout: {cause}"


@pytest.mark.usefixtures("sources")
def test_a_corrected_protocol_is_never_replaced(cli, tmp_path):
    words, path = ("export", "a.txt", "--to", "protocol", "-o", "out.yaml"), tmp_path / "out.yaml"
    assert [cli(*words).exit_code for _ in range(2)] == [0, 0]
    path.write_text(corrected := path.read_text().replace("name: Length", "name: Size"))
    assert cli(*words).exit_code == 2
    assert path.read_text() == corrected
