import zipfile

import pytest
from block_checks import check_blocks, sentences_of
from hypothesis import given
from hypothesis import strategies as st
from word_files import SPEC, word, zipped

from spacy_proto import ReadError
from spacy_proto.readers import read_bytes, read_file
from spacy_proto.readers.common import limits


def read(members, **options):
    return read_bytes(zipped(members, **options), ".zip")


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_the_specification_is_found_among_folders_and_attachments(method):
    members = {
        "Temp/": b"",
        "TS99123_Lamp.yaml": b"openapi: 3.0.0",
        "__MACOSX/Temp/._99123-i00.docx": b"\0\5",
        "Temp/~$123-i00.docx": b"\0lock",
        "Temp/99123-i00.DOCX": SPEC,
    }
    document = read(members, method=method)
    assert (document.kind, document.members) == ("3gpp", ("Temp/99123-i00.DOCX",))
    assert sentences_of(document) == ["The lamp shall glow."]
    assert not document.warnings


def test_the_parts_of_a_specification_are_one_document():
    document = read(
        {
            "99123-i00_s10.docx": word("10\tDusk", "The lamp shall dim."),
            "99123-i00_s2.docx": word("2\tDawn", "The lamp shall wake."),
            "99123-i00_s2.doc": b"the same part in another format",
            "99123-i00_zcover.docx": SPEC,
        }
    )
    check_blocks(document)
    assert document.kind == "3gpp"
    assert [name[10:] for name in document.members] == ["zcover.docx", "s2.docx", "s10.docx"]
    assert [
        (block.section, block.text) for block in document.blocks if block.kind == "paragraph"
    ] == [
        ("1", "The lamp shall glow."),
        ("2", "The lamp shall wake."),
        ("10", "The lamp shall dim."),
    ]


def test_every_other_document_gets_a_warning():
    larger = word("A form. " * 5000)
    document = read({"form.docx": larger, "99123-i00.docx": SPEC, "notes.txt": "Hello."})
    assert document.members == ("99123-i00.docx",)
    assert [(each.code, each.message.split()[0]) for each in document.warnings] == [
        ("unread-member", "form.docx"),
        ("unread-member", "notes.txt"),
    ]


def test_archives_nest_up_to_the_limit():
    inner = {"b.zip": zipped({"c.zip": zipped({"spec.docx": SPEC})})}
    assert read(inner).members == ("b.zip/c.zip/spec.docx",)
    with pytest.raises(ReadError, match="nested deeper than the limit of 3"):
        read({"a.zip": zipped(inner)})


def test_a_member_is_never_written(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    document = read({"../out.txt": "The lamp is lit.", str(tmp_path / "far.yaml"): "a: b"})
    assert sentences_of(document) == ["The lamp is lit."]
    assert list(tmp_path.rglob("*")) == [tmp_path / "here"]


WHOLE = zipped({"note.txt": "The lamp is lit. " * 3})
DIRECTORY = WHOLE.index(b"PK\x01\x02")


def with_entry(offset, value):
    """The archive with a change to its one directory entry."""
    return WHOLE[: DIRECTORY + offset] + value + WHOLE[DIRECTORY + offset + len(value) :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (WHOLE[:60], "truncated"),
        (with_entry(8, b"\1"), "encrypted"),
        (with_entry(16, b"\0\0\0\0"), "damaged"),
        (with_entry(24, b"\5\0\0\0"), "damaged"),
        (with_entry(24, b"\0\0\0\x7f"), "unpacks to more than the limit of 500 MB"),
        (zipped({}), "holds no document"),
        (zipped({"api.yaml": "a: b"}), "holds no document"),
        (zipped({"a/spec.docx": SPEC[:500]}), "^a/spec.docx: .* truncated"),
        (zipped({"note.txt": "Lit."}, zipfile.ZIP_BZIP2), "unpack it first"),
        (zipped({f"{number}.txt": "" for number in range(10_001)}), "limit of 10,000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_gives_its_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        read_bytes(data, ".zip")


def test_parts_share_the_limit_on_text(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 150)
    with pytest.raises(ReadError, match="longer than the limit"):
        read({f"99123-i00_{number}.docx": word("A lamp. " * 10) for number in range(2)})


@given(st.integers(0, len(WHOLE) - 1), st.integers(0, 255))
def test_a_damaged_byte_is_harmless_or_a_read_error(index, value):
    try:
        document = read_bytes(WHOLE[:index] + bytes([value]) + WHOLE[index + 1 :], ".zip")
    except ReadError:
        return
    assert document.text == "The lamp is lit. " * 3


def test_a_published_archive_reads_as_its_document_does(mirror):
    packed = read_file(mirror / "3gpp" / "zip" / "29281-i30.zip")
    assert packed.members == ("29281-i30.docx",)
    assert packed.blocks == read_file(mirror / "3gpp" / "docx" / "29281-i30.docx").blocks
