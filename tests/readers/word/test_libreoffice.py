import io
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from block_checks import sentences_of
from word_files import SPEC, zipped

from spacy_proto import ReadError
from spacy_proto.readers import read_bytes, read_file
from spacy_proto.readers.word import libreoffice

RTF = rb"{\rtf1\ansi The lamp is lit.\par}"
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="no LibreOffice")


@pytest.fixture(scope="module")
def saved_as(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "spec.docx").write_bytes(SPEC)

    def save(suffix):
        if not (folder / f"spec.{suffix}").exists():
            profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
            command = ["soffice", profile, "--headless", "--convert-to", suffix, "spec.docx"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return (folder / f"spec.{suffix}").read_bytes()

    return save


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script of the test's own in LibreOffice's place."""

    def install(code):
        (tmp_path / "soffice").write_text(f"#!{sys.executable}\n{code}\n")
        (tmp_path / "soffice").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


@needs_libreoffice
@pytest.mark.parametrize("suffix", ["doc", "odt"])
def test_a_converted_file_reads_as_the_docx_does(saved_as, suffix):
    document = read_bytes(saved_as(suffix), f".{suffix}")
    assert document.kind == "3gpp"
    assert sentences_of(document) == ["The lamp shall glow."]
    assert document.blocks[-1].section == "1"


@needs_libreoffice
def test_faults_of_a_legacy_file_are_named(saved_as):
    whole = saved_as("doc")
    for length in (100, len(whole) // 2, len(whole) - 600):
        with pytest.raises(ReadError, match="truncated"):
            read_bytes(whole[:length], ".doc")
    flags = whole.index(b"\xec\xa5") + 11
    with pytest.raises(ReadError, match="encrypted"):
        read_bytes(whole[:flags] + bytes([whole[flags] | 1]) + whole[flags + 1 :], ".doc")

    def renamed(stream):
        old, new = ("WordDocument\0".encode("utf-16-le"), f"{stream}\0".encode("utf-16-le"))
        start = whole.index(old)
        return whole[:start] + new.ljust(64, b"\0") + bytes([len(new)]) + whole[start + 65 :]

    with pytest.raises(ReadError, match="encrypted"):
        read_bytes(renamed("EncryptedPackage"), ".docx")
    with pytest.raises(ReadError, match="another kind of Office file"):
        read_bytes(renamed("Workbook"), ".doc")


@needs_libreoffice
def test_a_linked_picture_is_not_fetched(server, saved_as):
    with zipfile.ZipFile(io.BytesIO(saved_as("odt"))) as package:
        members = {name: package.read(name) for name in package.namelist()}
    picture = f'<draw:frame><draw:image xlink:href="{server.url}/lamp.png"/></draw:frame>'
    members["content.xml"] = members["content.xml"].replace(b"glow.", b"dim." + picture.encode())
    document = read_bytes(zipped(members, zipfile.ZIP_STORED), ".odt")
    assert sentences_of(document) == ["The lamp shall dim."]
    assert server.requests == []


@needs_libreoffice
def test_a_published_legacy_specification(mirror):
    document = read_file(mirror / "3gpp" / "zip" / "29415-i00.zip")
    assert document.members == ("Temp/Promotion/Upgraded/29415-i00.doc",)
    assert document.title == "Core Network Nb Interface User Plane Protocols"
    assert {"1", "4.1", "6.3"} <= {block.section for block in document.blocks}


@needs_libreoffice
def test_rtf_reads_under_the_name_doc():
    assert sentences_of(read_bytes(RTF, ".doc")) == ["The lamp is lit."]


def test_truncated_rtf_is_refused():
    with pytest.raises(ReadError, match="truncated"):
        read_bytes(RTF[:-6], ".rtf")


def test_without_libreoffice_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ReadError, match="apt install libreoffice-writer"):
        read_bytes(RTF, ".rtf")


def test_success_with_no_output_is_a_failure(stand_in):
    stand_in("pass")
    with pytest.raises(ReadError, match="could not convert"):
        read_bytes(RTF, ".rtf")


def test_a_hung_conversion_is_stopped_with_its_children(stand_in, tmp_path, monkeypatch):
    # The pipe gives its end only once every process that holds it has gone.
    os.mkfifo(tmp_path / "alive")
    alive = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    stand_in(
        f"import os, time\npipe = os.open({str(tmp_path / 'alive')!r}, os.O_WRONLY)\n"
        "if not os.fork(): os.write(pipe, b'child')\ntime.sleep(3600)"
    )
    monkeypatch.setattr(libreoffice, "_BASE_SECONDS", 3)
    with pytest.raises(ReadError, match="LibreOffice was stopped after 3 s"):
        read_bytes(RTF, ".rtf")
    os.set_blocking(alive, True)
    with os.fdopen(alive, "rb") as pipe:
        assert pipe.read() == b"child"
