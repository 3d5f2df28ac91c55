"""Picking rows, merging people's labels, and adding them to training."""

import json
import re
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner
from weasel.cli.run import check_rerun, update_lockfile
from weasel.util import load_project_config

from spacy_proto.cli.commands import app
from spacy_proto.errors import ReadError
from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.review.label_files import LabelLine, to_answer
from spacy_proto.review.merge import krippendorff_alpha, merge
from spacy_proto.review.page import definitions
from spacy_proto.review.pick import Candidate, pick
from spacy_proto.review.row_identity import row_id
from spacy_proto.training.corpus.gold import read_labelled
from spacy_proto.training.corpus.reviewed import (
    for_training,
    not_overruled,
    read_reviewed,
    with_reviewed,
)
from spacy_proto.training.project import ManifestEntry, ProjectError

LOCKOUT = "The device locks user accounts after five failed logins and encrypts all passwords."
INPUTS = "The unit has eight isolated inputs."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def page_data(result):
    return json.loads(re.search(r'id="data">(.*?)</script>', result.stdout)[1])


def page_rows(result):
    return [each["row"] for each in page_data(result)["rows"]]


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def answer(labeller, text, label, minute=0, task="claims"):
    time = (datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=minute)).isoformat()
    own = {"schema": 1, "task": task, "text": text, "label": label}
    return {**own, "labeller": labeller, "labelled_at": time}


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_disagreements_come_first_and_then_the_least_sure():
    def candidate(text, yes, **given):
        return Candidate({"text": text, **given}, {"yes": yes, "no": 1 - yes})

    candidates = [
        candidate("sure", 0.99),
        candidate("unsure", 0.45),
        candidate("Unsure!", 0.4),
        candidate("mildly wrong", 0.6, given_label="no"),
        candidate("very wrong", 0.9, given_label="no"),
        candidate("right", 0.8, given_label="yes"),
        candidate(" ", 0.5),
    ]

    def texts(*options):
        return [each.row["text"] for each in pick("claims", candidates, *options).chosen]

    assert texts(4) == ["very wrong", "mildly wrong", "unsure", "right"]
    assert texts(9, "disagreements") == ["very wrong", "mildly wrong"]
    assert texts(9, "unsure", {row_id("claims", {"text": "RIGHT"})}) == ["unsure", "sure"]
    assert pick("claims", candidates, 1).passed_over == {"repeated": 1, "empty": 1}


def test_rows_are_told_apart_in_any_script_and_bare_fields_by_width():
    assert len({row_id("claims", {"text": text}) for text in ("加密", "认证", "?", "!")}) == 4
    flag, address = ({"name": "MAC", "bits": bits} for bits in (1, 48))
    assert row_id("fields", flag) != row_id("fields", address)
    assert row_id("fields", flag) == row_id("fields", {**flag, "bits": "1", "description": ""})


@pytest.mark.parametrize("classified", [None, "out.jsonl", "out.csv", "rows.txt"])
def test_the_persons_label_is_found_in_rows_and_in_classifys_output(folder, classified):
    rows = [{"text": INPUTS, "label": ""}, {"text": LOCKOUT, "label": " None", "task": "a"}]
    source = write(folder / "rows.jsonl", rows)
    if classified == "rows.txt":
        shutil.copy(source, classified)
    elif classified:
        run("classify", "claims", source, "-o", classified)
    result = run("review", "claims", classified or source)
    first, second = page_rows(result)
    assert first == {"text": LOCKOUT, "given_label": "none", "given_task": "a"}
    assert second.keys() <= {"text", "given_task"}
    assert "disagrees with the given label of 1" in result.stderr


def test_unknown_labels_are_named_and_odd_numbers_survive():
    row = {"text": INPUTS, "label": 1, "id": 2**60 + 1, "note": float("nan")}
    result = run("review", "claims", "-", input=json.dumps(row))
    assert "1 row taken as unlabelled: the pipeline has no 1." in result.stderr
    assert (page_rows(result)[0]["id"], page_rows(result)[0]["note"]) == (str(2**60 + 1), None)


def test_rows_of_documents_keep_their_place_and_a_bad_source_stops_no_other(folder, examples):
    (folder / "specs").mkdir()
    spec = folder / shutil.copy(examples / "lantern-protocol.txt", "specs")
    result = run("review", "fields", "specs", "missing.pdf")
    assert result.exit_code == 1
    assert "missing.pdf" in result.stderr
    length = next(row for row in page_rows(result) if row["name"] == "Length")
    assert (length["source"], length["line"]) == ("specs/lantern-protocol.txt", 47)
    assert (length["follows"], length["precedes"]) == ("Type", "Sensor ID")
    assert length["sha256"] == sha256(spec.read_bytes()).hexdigest()
    assert length[CONTEXT].startswith("bits:16")
    assert all(label["definition"] for label in page_data(result)["labels"])

    first = page_rows(run("review", "security", spec, "-n", 3))
    write(folder / "done" / "a.jsonl", [{**row, "label": None} for row in first])
    second = page_rows(run("review", "security", spec, "-n", 3, "--skip", "done"))
    assert len({row["text"] for row in first + second}) == 6
    rows = page_rows(run("review", "security", spec))
    assert "Security" in next(row["heading"] for row in rows if "replay it" in row["text"])


def test_nothing_to_pick_writes_no_page(folder, examples):
    result = run("review", "claims", examples / "lantern-protocol.txt", "-o", "page.html")
    assert result.exit_code == 1
    assert "--kind vendor" in result.stderr
    assert not (folder / "page.html").exists()


def test_a_pipelines_own_labels_are_offered():
    assert definitions("security", {"labels": ["rule", "prose"]}) == {"rule": "", "prose": ""}
    settings = {"labels": ["port"], "entities": [{"id": "port", "description": "A port."}]}
    assert definitions("fields", settings) == {"port": "A port."}


def test_files_merge_by_majority(folder):
    votes = {
        "agreed": ["device", "device", "device"],
        "outvoted": ["none", "none", "generic"],
        "tied": ["none", "device", None],
        "alone": [None, None, "generic"],
        "unknown": [None, None, None],
    }
    for index, name in enumerate(["Ann", "Bo", "Cy"]):
        rows = [answer(name, text, labels[index]) for text, labels in votes.items()]
        write(folder / "in" / f"{name}.jsonl", rows)
    for _ in range(2):  # the second run finds the first one's output in the folder
        result = run("review", "merge", "in", "-o", "in/all.csv", "--left-out", "in/rest.jsonl")
        labels = {
            row["text"]: row["label"] for row in read_labelled(folder / "in/all.csv", "claims")
        }
        assert labels == {"agreed": "device", "outvoted": "none", "alone": "generic"}
    assert "Left out: 1 tied or with no majority, 1 not sure" in result.stderr
    assert "Agreement: 57% of 7 pairs of votes; Krippendorff's alpha 0.26" in result.stderr
    assert "Ann and Bo: 67% of 3 rows" in result.stderr
    assert sorted(map(str, page_rows(run("review", "claims", "in/rest.jsonl")))) == [
        "{'text': 'tied'}",
        "{'text': 'unknown'}",
    ]
    assert len(printed(run("review", "merge", "in", "--min-votes", 2))) == 2
    assert len(read_reviewed(folder / "in")["claims"]) == 3
    assert run("review", "merge", "in", "-o", "in/Ann.jsonl").exit_code == 2


def test_a_person_has_one_vote_and_the_later_save_gives_it(folder):
    early = write(folder / "1.jsonl", [answer("Ann", "a", "none"), answer("Ann", "b", "none")])
    late = write(folder / "2.jsonl", [answer(" ann", "a", "device", 5)])
    other = write(folder / "3.jsonl", [answer("Bo", "a", "Device"), answer("Bo", "b", "device")])
    result = run("review", "merge", late, early, early, other)
    assert [row["votes"] for row in printed(result)] == [{"Ann": "device", "Bo": "device"}]
    assert "1 changed in a later save" in result.stderr


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        ({"task": "security"}, 2, "several tasks (claims, security): give --task"),
        ({"schema": 2}, 1, "b.jsonl: row 1 has the format 2"),
        ({"labelled_at": "today"}, 1, '"labelled_at" must be a time'),
        ({"labeller": ""}, 1, '"labeller" is empty'),
        ({"label": "device"}, 1, "Ann has two labels with one time"),
        ({"label": "device", "labeller": "Bo"}, 1, "no row has a majority"),
    ],
)
def test_what_cannot_be_merged_is_refused(folder, change, status, message):
    row = answer("Ann", "a", "none")
    files = write(folder / "a.jsonl", [row]), write(folder / "b.jsonl", [row | change])
    result = run("review", "merge", *files)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_alpha_is_that_of_the_coincidence_matrix():
    ballots = [dict(enumerate(votes)) for votes in ("aa", "aab", "bbbc", "cc", "a")]
    # Unlike coincidences: 2 in "aab" and 2 in "bbbc". The 11 votes are 4 a, 4 b and 3 c.
    assert krippendorff_alpha(ballots) == pytest.approx(1 - 10 * 4 / (2 * (16 + 12 + 12)))
    assert krippendorff_alpha(ballots[:1]) is None


VOTES = st.lists(st.tuples(*map(st.sampled_from, ("ABC", "wxyz", ["none", "device", None]))))


@given(VOTES, st.randoms(use_true_random=False))
def test_order_and_copies_change_no_merge_and_no_row_is_lost(votes, random):
    answers = [to_answer(LabelLine("", answer(*vote, minute))) for minute, vote in enumerate(votes)]
    merged = merge("claims", answers)
    again = merge("claims", random.sample(answers * 2, 2 * len(answers)))
    assert sorted(map(str, merged.rows)) == sorted(map(str, again.rows))
    every = merged.rows + merged.tied + merged.not_sure
    assert Counter(row["text"] for row in every) == Counter({text for _, text, _ in votes})


@given(st.sampled_from(list(answer("A", "a", "none"))), st.from_type(None | int | str | list[int]))
def test_any_value_gives_an_answer_or_a_message_with_its_place(key, value):
    try:
        assert (
            to_answer(LabelLine("here", answer("A", "a", "none") | {key: value})).task == "claims"
        )
    except ReadError as error:
        assert str(error).startswith("here")


def test_training_takes_each_task_apart_and_merged_rows_prevail(folder):
    own = [answer("Ann", "a", "none"), answer("Ann", "b", "security", task="security")]
    write(folder / "in" / "ann.jsonl", [*own, answer("Ann", "c", None)])
    (folder / "in" / "mine.csv").write_text("Text;Name;Label\nA.;;Device\n;Len;length\n")
    assert read_reviewed(folder / "in") == {
        "fields": [{"name": "Len", "description": "", "bits": "", "label": "length"}],
        "claims": [{"text": "A.", "label": "device"}],
        "security": [{"text": "b", "label": "security"}],
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([{"label": "maybe"}], '"maybe" is not among the labels'),
        ([{"label": "length"}], "a label for fields"),
        ([{"label": "none", "scores": {"none": 1}}], "no label that a person gave"),
        ([{"label": "none"}, {"label": "device"}], "row 2 is device, but an earlier copy is none"),
    ],
)
def test_training_refuses_labels_that_it_cannot_use(folder, rows, message):
    with pytest.raises(ProjectError, match=message):
        read_reviewed(write(folder / "a.jsonl", [{"text": "a", **row} for row in rows]))


def test_a_field_is_known_by_its_cues_and_held_out_documents_stay_out(capsys):
    entries = [
        ManifestEntry(f"{split}.txt", split, split, "", "", "") for split in ("train", "test")
    ]
    place = {"name": "Hop", CONTEXT: "bits:8", "document": "train.txt", "split": "train"}
    own = [
        {**place, "description": "Routers passed.", "label": "count"},
        {"name": "Tag", "bits": 8, "label": "label", "split": "dev"},
    ]
    hop = {"name": "Hop", "description": "Hop: Routers passed.", CONTEXT: "bits:8"}
    reviewed = [
        {**hop, "sha256": "train", "label": "quantity"},
        {"name": "Tag", "bits": "8", "label": "enum"},
        {"name": "Key", "sha256": "test", "label": "crypto"},
    ]
    kept = for_training("fields", reviewed, own, entries)
    assert "changing 1 of the project's labels; 1 left out" in capsys.readouterr().out
    rows = with_reviewed(own[:1], kept)
    assert [(row["name"], row["label"]) for row in rows] == [("Hop", "quantity"), ("Tag", "enum")]
    assert not not_overruled(
        [{"name": "Tag", "label": "label"}], [{"name": "tag", "label": "enum"}]
    )


def test_the_corpus_step_is_skipped_only_while_the_reviewed_files_are_unchanged(folder):
    labels = write(folder / "reviewed" / "a.jsonl", [answer("Ann", "a", "none")])
    project = load_project_config(ROOT, overrides={"vars.reviewed": "reviewed"})
    step = next(command for command in project["commands"] if command["name"] == "corpus")
    update_lockfile(folder, step)
    assert not check_rerun(folder, step)
    write(labels, [answer("Ann", "a", "device")])
    assert check_rerun(folder, step)
