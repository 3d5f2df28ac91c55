import pytest

import spacy_proto
from spacy_proto import ReadError
from spacy_proto.readers import source_bytes


@pytest.fixture
def editor(server, tmp_path, monkeypatch, lantern):
    (server.folder / "rfc9999.txt").write_text(lantern, "utf-8")
    monkeypatch.setenv("SPACY_PROTO_RFC_URL", server.url)
    monkeypatch.setenv("SPACY_PROTO_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return server


def test_a_name_is_downloaded_once(editor, rules, lantern, tmp_path):
    for name in ("rfc9999", "RFC 9999", "rfc09999"):
        assert spacy_proto.read(name, rules).text == lantern
    assert editor.requests == ["/rfc9999.txt"]
    assert [path.name for path in (tmp_path / "cache" / "rfc").iterdir()] == ["rfc9999.txt"]


def test_a_path_is_never_downloaded(editor, tmp_path):
    for path in ("./rfc9999", "rfc9999.txt"):
        with pytest.raises(ReadError, match="no such file"):
            source_bytes(path)
    (tmp_path / "rfc9999").write_text("Mine.")
    assert source_bytes("rfc9999") == b"Mine."
    assert editor.requests == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "404"), (b"", "not an RFC"), (b"<!DOCTYPE html><p>Log in", "not an RFC")],
)
def test_a_failure_names_the_url_and_is_not_kept(editor, tmp_path, content, cause):
    if content is not None:
        (editor.folder / "rfc7.txt").write_bytes(content)
    with pytest.raises(ReadError, match=f"{editor.url}/rfc7.txt cannot be downloaded: .*{cause}"):
        source_bytes("rfc7")
    assert not (tmp_path / "cache").exists()


def test_half_an_answer_is_not_kept(editor, tmp_path, monkeypatch):
    monkeypatch.setattr(editor.handler, "copyfile", lambda _, file, out: out.write(file.read(99)))
    with pytest.raises(ReadError, match="cut short"):
        source_bytes("rfc9999")
    assert not (tmp_path / "cache").exists()


def test_a_cache_that_cannot_be_written_names_its_setting(editor, tmp_path):
    (tmp_path / "cache").write_text("a file, not a folder")
    with pytest.raises(ReadError, match="set SPACY_PROTO_CACHE"):
        source_bytes("rfc9999")
