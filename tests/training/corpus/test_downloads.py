"""Fetching the documents, from a server on loopback that limits, breaks off and changes."""

import socket
import tarfile
import time
from hashlib import sha256
from zipfile import ZipFile

import pytest
from conftest import ROOT
from weasel.cli.assets import project_assets

from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.training.corpus.archive import fetch_specifications
from spacy_proto.training.corpus.assets import fetch_assets
from spacy_proto.training.corpus.build import recover_rows
from spacy_proto.training.corpus.references import digest, read_references, squash, write_references
from spacy_proto.training.project import Project, ProjectError

CONTENT = b"".join(b"Line %d of a long document.\n" % number for number in range(4000))
HEADER = "file\tsplit\tsha256\turl\tmirror\towner\n"


@pytest.fixture(autouse=True)
def waits(server, monkeypatch):
    """The seconds that retries would have slept. No test asks the real RFC Editor."""
    monkeypatch.setenv("SPACY_PROTO_RFC_URL", f"{server.url}/editor")
    monkeypatch.setattr(time, "sleep", (seconds := []).append)
    return seconds


@pytest.fixture
def fetch(server, tmp_path):
    """Fetches files into `out`. Each is listed with the server's file of its name."""

    def run(*files, url=server.url, mirror=None, mirrored=""):
        checksum = sha256(CONTENT).hexdigest()
        rows = [
            [file, "train", checksum, url and f"{url}/{file.split('/')[-1]}", mirrored, "us\n"]
            for file in files
        ]
        (tmp_path / "manifest.tsv").write_text(HEADER + "".join(map("\t".join, rows)))
        fetch_assets(tmp_path / "manifest.tsv", tmp_path / "out", mirror)
        return {path.name: path.read_bytes() for path in (tmp_path / "out").glob("*/*")}

    (server.folder / "a.txt").write_bytes(CONTENT)
    return run


def answer_first(server, *answers):
    """Have the next requests answered by these functions, and the rest from the folder."""
    waiting, plain = list(answers), server.handler.do_GET
    server.handler.do_GET = lambda request: (waiting.pop(0) if waiting else plain)(request)


def answer(status, body=b"", **headers):
    def send(request):
        request.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            request.send_header(name.replace("_", "-"), value)
        request.end_headers()
        request.wfile.write(body)

    return send


def hang_up(request):
    request.connection.shutdown(socket.SHUT_RDWR)


def test_a_limit_is_waited_out_for_as_long_as_the_server_says(fetch, server, waits, capsys):
    answer_first(
        server, answer(429, Retry_After=17), answer(503), hang_up, answer(429, Retry_After="soon")
    )
    assert fetch("docs/a.txt") == {"a.txt": CONTENT}
    assert waits == [17, 2, 4, 8]
    assert "waiting 17 s" in capsys.readouterr().out


@pytest.mark.parametrize("has_ranges", [True, False])
def test_a_body_that_breaks_off_is_resumed(fetch, server, has_ranges):
    def rest(request):
        starts.append(int(request.headers["Range"].removeprefix("bytes=").rstrip("-")))
        (answer(206, CONTENT[starts[0] :]) if has_ranges else answer(200, CONTENT))(request)

    starts = []
    answer_first(server, answer(200, CONTENT[:50_000], Content_Length=len(CONTENT)), rest)
    assert fetch("docs/a.txt") == {"a.txt": CONTENT}
    assert 0 < starts[0] <= 50_000


def test_a_run_goes_on_past_a_failure_and_the_next_fetches_only_the_rest(fetch, server, tmp_path):
    with pytest.raises(ProjectError, match=r"docs/b\.txt: cannot fetch .*404"):
        fetch("docs/b.txt", "docs/a.txt")
    (server.folder / "b.txt").write_bytes(b"Something else.")
    with pytest.raises(ProjectError, match="checksum"):
        fetch("docs/b.txt", "docs/a.txt")
    assert not (tmp_path / "out/docs/b.txt").exists()
    (server.folder / "b.txt").write_bytes(CONTENT)
    assert fetch("docs/b.txt", "docs/a.txt") == {"a.txt": CONTENT, "b.txt": CONTENT}
    assert server.requests.count("/a.txt") == 1


@pytest.mark.parametrize(
    "at_the_editor", [CONTENT, b"Changed.", None], ids=["same", "changed", "gone"]
)
def test_an_rfc_comes_from_its_editor_unless_it_differs_there(fetch, server, at_the_editor):
    if at_the_editor:
        (server.folder / "editor").mkdir()
        (server.folder / "editor" / "a.txt").write_bytes(at_the_editor)
    assert fetch("rfc/a.txt") == {"a.txt": CONTENT}
    assert server.requests == ["/editor/a.txt", "/a.txt"][: 1 if at_the_editor == CONTENT else 2]


def test_a_host_that_keeps_failing_is_left_alone(fetch, server):
    answer_first(server, *[answer(403)] * 20)
    with pytest.raises(ProjectError, match=r"(?s)20 of the files.*403.*keeps failing.*and 15 more"):
        fetch(*(f"docs/{number}.txt" for number in range(20)))
    assert len(server.requests) == 3


def test_without_a_connection_the_step_soon_gives_the_systems_cause(fetch, waits):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ProjectError, match=r"0\.txt: \[Errno \d+\] Connection refused\n"):
            fetch(*(f"docs/{number}.txt" for number in range(20)), url=url)
    assert sum(waits) < 10


def test_files_that_are_gone_do_not_count_against_their_host(fetch, capsys):
    assert fetch(*(f"vendor/{name}.txt" for name in "bcdea")) == {"a.txt": CONTENT}
    assert "warning: without 4 optional documents" in capsys.readouterr().out


def test_a_mirror_may_hold_archives_or_plain_files(fetch, server, tmp_path):
    with tarfile.open(tmp_path / "all.tar.xz", "w:xz") as archive:
        archive.add(server.folder / "a.txt", "a.txt")
    assert fetch("docs/a.txt", mirror=tmp_path, mirrored="all.tar.xz#a.txt") == {"a.txt": CONTENT}
    with pytest.raises(ProjectError, match="no such member"):
        fetch("vendor/b.txt", mirror=tmp_path, mirrored="all.tar.xz#b.txt")
    with pytest.raises(ProjectError, match="is not a folder"):
        fetch("docs/a.txt", mirror=tmp_path / "absent")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "c.txt").write_bytes(CONTENT)
    assert "c.txt" in fetch("docs/c.txt", mirror=tmp_path, mirrored="all.tar.xz#c.txt")
    assert not server.requests


def test_text_with_no_url_names_the_step_that_stands_in(fetch, capsys):
    fetch("3gpp/text.jsonl.xz", url="")
    assert "spacy project run specifications" in capsys.readouterr().out


def test_spacys_own_command_fails_and_names_the_step(capsys):
    with pytest.raises(SystemExit, match="1"):
        project_assets(ROOT)
    assert "python -m spacy project run assets" in " ".join(capsys.readouterr().out.split())


def test_labels_are_recovered_from_the_specification_itself(mirror, server, tmp_path):
    whole = Project(ROOT / "assets", mirror, tmp_path)
    project = Project(tmp_path / "assets", tmp_path / "documents", tmp_path)
    (project.assets / "labels").mkdir(parents=True)
    (project.assets / "manifest.tsv").write_bytes((whole.assets / "manifest.tsv").read_bytes())
    listed = read_references(whole.label_file("3gpp-security"))
    write_references(
        project.label_file("3gpp-security"), [r for r in listed if r["spec"] == "29.281"]
    )
    listing = f"spec\turl\n29.281\t{server.url}/a.zip\n29.999\t{server.url}/b.zip\n"
    (project.assets / "specifications.tsv").write_text(listing)
    with ZipFile(server.folder / "a.zip", "w") as archive:
        archive.write(mirror / "3gpp/docx/29281-i30.docx", "29281-i30.docx")
    (server.folder / "b.zip").write_text("<html>Please log in.</html>")
    assert not recover_rows(project, "3gpp-security", "text")
    with pytest.raises(ProjectError, match=r"b\.zip: the answer is not a ZIP"):
        fetch_specifications(project)
    rows = recover_rows(project, "3gpp-security", "text")
    assert len(rows) >= 17
    assert all(digest(squash(row["text"])) == row["digest"] and row[CONTEXT] for row in rows)
