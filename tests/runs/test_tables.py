"""What a corpus run keeps, redoes and removes. Workers are threads here, with light work."""

import errno
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from runs.driving import TABLES, rows, said, texts, write

from spacy_proto.runs.batch import Success
from spacy_proto.runs.estimate import TimeEstimate
from spacy_proto.runs.fingerprint import fingerprint
from spacy_proto.runs.tables import table_files
from spacy_proto.runs.work import Failure, Reply

PLACE = dict.fromkeys(("section", "page", "line", "modality", "security", "claim"))


class LightWorker:
    """A document is one sentence, or names the type of its failure."""

    def __init__(self, *_):
        pass

    start = close = str

    def do(self, task):
        text = task.data.decode()
        if text in ("error", "crash", "timeout"):
            return Reply(Failure(f"some {text}", text))
        record = {"layouts": [], "sentences": [{"text": text, **PLACE}]}
        return Reply(Success(table_files(task.entry, record), (), 1.0))


@pytest.fixture
def run(cli, monkeypatch):
    """Gives the `counts` of analysed, up to date and failed, and the `notes` before them."""
    monkeypatch.setattr("spacy_proto.runs.local_workers.LocalWorker", LightWorker)

    def analyze(*arguments, out="out", stdin=None):
        result = cli("analyze", *arguments, "--format", "parquet", "-o", out, stdin=stdin)
        *notes, last = said(result.stderr)
        counts = tuple(int(word) for word in last.split() if word.isdigit())
        return SimpleNamespace(counts=counts, notes=notes, last=last, status=result.exit_code)

    return analyze


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_no_spelling_of_a_path_doubles_a_row(run, tmp_path):
    write("docs", a="A", b="B")
    Path("link").symlink_to("docs")
    assert run("docs", "./docs/a.txt").counts == (2, 0, 0)
    for spelling in ("./docs/", tmp_path / "docs", "link", "docs/../docs"):
        assert run(spelling).counts == (0, 2, 0)
    assert texts("out") == ["A", "B"]


def test_a_changed_file_model_or_kind_is_redone(run):
    write("docs", a="A", b="B")
    write("model", weights="1")
    assert run("docs", "--model", "model").counts == (2, 0, 0)
    times = Path("docs/a.txt").stat()
    write("docs", a="C")
    os.utime("docs/a.txt", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert run("docs", "--model", "model").counts == (1, 1, 0)
    write("model", weights="2")
    assert run("docs", "--model", "model").counts == (2, 0, 0)
    assert run("docs", "--model", "model", "--kind", "rfc").counts == (2, 0, 0)
    assert texts("out") == ["B", "C"]


def test_the_fingerprint_follows_the_precision(monkeypatch):
    monkeypatch.delenv("SPACY_PROTO_INT8", raising=False)
    default = fingerprint("trf", "cpu")
    monkeypatch.setenv("SPACY_PROTO_INT8", "1")
    assert fingerprint("trf", "cpu") == default
    monkeypatch.setenv("SPACY_PROTO_INT8", "0")
    assert fingerprint("trf", "cpu") != default


def test_the_fingerprint_follows_an_installed_package(tmp_path, monkeypatch):
    write(tmp_path / "en_mine", weights="1")
    (tmp_path / "en_mine-1.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    first = fingerprint("en_mine", "cpu")
    write(tmp_path / "en_mine" / "__pycache__", compiled="1")
    assert fingerprint("en_mine", "cpu") == first
    write(tmp_path / "en_mine", weights="2")
    others = [("en_mine", "cpu"), ("sm", "cpu"), ("sm", "cuda"), ("trf", "cpu")]
    assert len({first, *(fingerprint(*each) for each in others)}) == 5


def test_which_failures_are_tried_again(run):
    def remembered(*options):
        result = run("docs", *options)
        assert (result.status, result.counts[2]) == (1, 3)
        return sorted(note.split()[3][:-1] for note in result.notes if "--retry-failed" in note)

    write("docs", a="error", b="crash", c="timeout", d="D")
    assert remembered("--timeout", 5) == []
    found = {(row["source"], row["error"], row["error_type"]) for row in rows("out")}
    assert {("docs/b.txt", "some crash", "crash"), ("docs/d.txt", None, None)} < found
    assert texts("out") == ["D"]
    assert remembered("--timeout", 5) == remembered("--timeout", 4) == ["crash", "timeout"]
    assert remembered("--timeout", 6) == remembered("--timeout", 0) == ["crash"]
    assert remembered("--retry-failed") == []
    write("docs", b="B", d="crash")
    assert run("docs").counts == (1, 0, 3)
    assert texts("out") == ["B"]


def test_rows_follow_files_that_go_or_move(run):
    write("docs", a="A", b="B")
    write("more", c="C", d="D")
    write("unmounted", e="E")
    run("docs", "more", "unmounted")
    Path("docs/a.txt").unlink()
    Path("more/c.txt").rename("docs/moved.txt")
    shutil.copy("more/d.txt", "docs/copy.txt")
    shutil.rmtree("unmounted")
    assert run("docs").notes == [
        "out: removed the rows of 2 files that had gone or moved",
        "out: kept the rows of 2 other sources",
    ]
    assert texts("out") == ["B", "C", "D", "D", "E"]
    Path("unmounted").mkdir()
    assert run("unmounted").counts == (0, 0, 1)
    assert "E" in texts("out")
    assert "another model made the rows of 2 of them" in run("docs", "--model", "trf").notes[-1]


def test_a_link_that_goes_takes_its_rows(run):
    write("store", a="A", b="B")
    write("docs", c="C")
    Path("docs/a.txt").symlink_to("../store/a.txt")
    run("docs")
    Path("docs/a.txt").unlink()
    Path("docs/a.txt").symlink_to("../store/b.txt")
    run("docs")
    assert texts("out") == ["B", "C"]
    Path("docs/a.txt").unlink()
    run("docs")
    assert texts("out") == ["C"]


def test_a_mistyped_name_does_not_stay(run):
    write("docs", a="A")
    assert run("dosc").counts == (0, 0, 1)
    assert rows("out")[0]["error"] == "no such file or directory"
    run("docs")
    assert [row["source"] for row in rows("out")] == ["docs/a.txt"]


def test_stdin_and_names_are_known_by_their_content(run, tmp_path, monkeypatch):
    write("cache/rfc", rfc791="IP")
    monkeypatch.setenv("SPACY_PROTO_CACHE", str(tmp_path / "cache"))
    assert run("rfc791", "-", stdin="One").counts == (2, 0, 0)
    assert run("RFC0791", "-", stdin="Two").counts == (1, 1, 0)
    assert texts("out") == ["IP", "One", "Two"]


@pytest.mark.parametrize("renames", [0, 1, 2])
def test_a_run_that_ends_between_files_is_mended(run, monkeypatch, renames):
    write("docs", a="A", b="B")
    run("docs")
    write("docs", a="New")
    replace, left = Path.replace, iter(range(renames))
    with monkeypatch.context() as patch:

        def replace_or_die(path, target):
            if next(left, None) is None:
                patch.setattr(Path, "unlink", lambda *_, **__: None)
                raise KeyboardInterrupt
            replace(path, target)

        patch.setattr(Path, "replace", replace_or_die)
        assert run("docs").status == 130
    assert [row["source"] for row in rows("out")] == ["docs/b.txt"]
    assert run("docs/b.txt").counts == (0, 1, 0)
    assert [len(list(Path("out", table).iterdir())) for table in TABLES] == [1, 1, 1]
    assert run("docs").counts == (1, 1, 0)
    assert texts("out") == ["B", "New"]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: os.truncate(path, 0)])
def test_a_lost_or_short_file_is_redone(run, table, harm):
    write("docs", a="A")
    run("docs")
    before = snapshot("out")
    harm(next(Path("out", table).iterdir()))
    assert run("docs").counts == (1, 0, 0)
    assert snapshot("out") == before


def test_other_files_are_left_alone(run):
    write("docs", a="A", b="B")
    run("docs")
    for table in TABLES:
        ours = next(Path("out", table).iterdir())
        shutil.copy(ours, ours.with_name(f"{'1' * 32}.parquet"))
        pq.write_table(pa.table({"x": [1]}), ours.with_name(f"{'2' * 32}.parquet"))
        for name in (f"{'3' * 32}.parquet", "mine.parquet", ".notes.part"):
            ours.with_name(name).write_text("mine")
    theirs = {path: data for path, data in snapshot("out").items() if len(set(path.stem)) < 10}
    Path("docs/a.txt").unlink()
    assert run("docs", "--kind", "rfc").counts == (1, 0, 0)
    assert theirs.items() < snapshot("out").items()
    assert len(snapshot("out")) == 5 * 3 + 3 + 1


def test_a_file_in_the_way_is_not_overwritten(run):
    write("docs", a="A")
    run("docs")
    (path,) = Path("out/sentences").iterdir()
    pq.write_table(pa.table({"x": [1]}), path)
    assert run("docs").last.endswith("was not written by spacy-proto, and is in the way")
    assert rows("out", "sentences") == [{"x": 1}]


def test_a_newer_format_is_refused(run, monkeypatch):
    write("docs", a="A")
    with monkeypatch.context() as patch:
        patch.setattr("spacy_proto.outputs.parquet.SCHEMA", 2)
        run("docs")
    before = snapshot("out")
    result = run("docs", "--kind", "rfc")
    assert (result.status, snapshot("out")) == (1, before)
    assert "have format 2" in result.last


def test_a_full_disk_is_one_line_and_costs_no_rows(run, monkeypatch):
    def fill(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write("docs", a="A")
    run("docs")
    before = snapshot("out")
    write("docs", a="B")
    monkeypatch.setattr(Path, "write_bytes", fill)
    result = run("docs")
    assert result.last == "spacy-proto: out: cannot be written: no space left on device"
    assert (result.status, snapshot("out")) == (1, before)


@pytest.mark.parametrize("out", ["docs/out", "docs"])
def test_the_tables_may_stand_among_the_sources(run, out):
    write("docs/documents", a="A")
    run("docs", out=out)
    again = run("docs", out=out)
    assert (again.counts, again.notes) == ((0, 1, 0), [])


def test_a_name_that_is_not_utf_8_resumes(run):
    write("docs", **{os.fsdecode(name): "A" for name in (b"caf\xe9", b"caf\xe8")})
    assert [run("docs").counts for _ in range(2)] == [(2, 0, 0), (0, 2, 0)]
    assert "docs/caf\\udce9.txt" in {row["source"] for row in rows("out")}


def test_the_log_shows_progress(cli, run, monkeypatch):
    monkeypatch.setattr("spacy_proto.cli.messages._LOG_INTERVAL_SECONDS", 0)
    write("docs", a="crash", b="BBB", c="C")
    log = cli("analyze", "docs", "-o", "out.parquet").stderr
    assert "progress: 2/3 documents, 1 failed, about " in log


def test_the_time_left_goes_by_the_pace_of_each_suffix(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr("spacy_proto.runs.estimate.time", clock)
    pace = TimeEstimate([("a.pdf", 1000), ("b.txt", 10), ("c.PDF", 500), ("d.txt", 30)])
    assert pace.seconds_left() is None
    pace.count("a.pdf", 1000, 2)
    pace.count("b.txt", 10, 2)
    assert pace.seconds_left() == pytest.approx((1 + 6) / 2)  # two workers have been at it


@pytest.mark.parametrize(
    "options",
    [
        ["--format", "parquet"],
        ["--format", "parquet", "-o", "-"],
        ["--format", "parquet", "-o", "docs/a.txt"],
        ["--format", "csv", "-o", "docs"],
        ["-o", "docs"],
        ["--retry-failed"],
        ["--jobs", "0"],
        ["--timeout", "-1"],
    ],
)
def test_wrong_usage(cli, options):
    write("docs", a="A")
    assert cli("analyze", "docs", *options).exit_code == 2
    assert snapshot(".") == {Path("docs/a.txt"): b"A"}
