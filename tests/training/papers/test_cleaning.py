import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.training.corpus.build import SETS
from spacy_proto.training.papers.cleaning import Cleaner
from spacy_proto.training.papers.pretraining_corpus import held_out_texts, write_corpus
from spacy_proto.training.project import SPLITS, Project, ProjectError

KEPT = "The relay keeps each frame until the collector has answered it."
OTHER = "A collector may forget a relay that has been silent for a day."


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("code", "Report ::= SEQUENCE { reading Reading }"),
        ("captions", "Figure 4.2-1: The states of a relay"),
        ("mentions of figures and tables", "The states are those of table 7 in the annex."),
        ("section numbers", "The relay then acts as clause 5.3.1 says."),
        ("raw Unicode", r"The mark \u00a7 opens each rule."),
        ("mostly digits", "Codes are 1001 1002 1003 and 1004."),
        ("malformed text", "Void."),
    ],
)
def test_each_rule_removes_its_sentences_and_counts_them(rule, text):
    cleaner = Cleaner()
    assert cleaner.clean(text) is None
    assert +cleaner.removed == {rule: 1}


@pytest.mark.parametrize(
    ("rule", "text", "cleaned"),
    [
        (
            "HTML tags",
            "The relay sends its <identity> twice.<br/>",
            "The relay sends its <identity> twice.",
        ),
        ("citations", "The relay uses TLS [12] for this.", "The relay uses TLS for this."),
        (
            "specification names",
            "It is in 3GPP TS 99.101 too.",
            "It is in specification document too.",
        ),
        ("list markers", "- a) the relay is asleep;", "the relay is asleep;"),
        ("spaces inside brackets", "The relay ( or hub ) waits.", "The relay (or hub) waits."),
        ("repeated delimiters", "The relay waits,, then sends.", "The relay waits, then sends."),
    ],
)
def test_each_rule_rewrites_its_sentences_and_counts_them(rule, text, cleaned):
    cleaner = Cleaner()
    assert cleaner.clean(text) == cleaned
    assert +cleaner.rewritten == {rule: 1}


@given(st.lists(st.sampled_from(["relay", "waits", "[3]", "(", ")", "5.2", "<p>", "-", "é", "17"])))
def test_a_sentence_is_kept_or_counted_once(words):
    cleaner = Cleaner()
    cleaned = cleaner.clean(" ".join(words))
    assert cleaner.removed.total() == (cleaned is None)
    assert not any(mark in (cleaned or "") for mark in ("[3]", "5.2", "<p>", "  "))


def test_a_folder_of_any_documents_becomes_sentences(tmp_path, capsys):
    folder = tmp_path / "in"
    (folder / "deep").mkdir(parents=True)
    (folder / "a.md").write_text(f"# Relays\n\n{KEPT} {OTHER}\n")
    (folder / "deep" / "b.html").write_text(f"<p>{KEPT}</p><p>Each hub has one relay.</p>")
    (folder / "c.jsonl.xz").write_bytes(
        lzma.compress(json.dumps({"text": "No hub is a relay."}).encode())
    )
    (folder / "d.pdf").write_bytes(b"%PDF-1.7 cut short")
    output = tmp_path / "corpus.txt"
    # As a labelled set might have it: in other case, with a mark, and cut short.
    counts = write_corpus(folder, output, ["- " + OTHER.upper().removesuffix("A DAY.")])
    assert output.read_text() == f"{KEPT}\n\nNo hub is a relay.\n\nEach hub has one relay.\n\n"
    assert (counts["removed"]["held out"], counts["removed"]["repeats"]) == (1, 1)
    assert counts["unread"] == ["d.pdf"]
    assert "d.pdf" in capsys.readouterr().out


def test_a_folder_with_no_sentence_keeps_the_earlier_corpus(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "corpus.txt").write_text(KEPT)
    with pytest.raises(ProjectError, match="no document with a sentence"):
        write_corpus(tmp_path / "in", tmp_path / "corpus.txt", [])
    assert (tmp_path / "corpus.txt").read_text() == KEPT


def test_a_file_split_by_specification_loses_only_its_held_out_rows(tmp_path):
    project = Project(*(tmp_path / name for name in Project._fields))
    folder, file = project.documents / "3gpp", "3gpp/all.jsonl.xz"
    for each in (folder, project.documents / "5gsc", project.assets):
        each.mkdir(parents=True)
    (project.documents / "5gsc" / "5GSC.csv").write_text("text,label\nA hub sleeps.,0\n")
    (project.assets / "manifest.tsv").write_text(
        f"file\tsplit\tsha256\turl\tmirror\towner\n{file}\tby specification\t\t\t{file}\tus\n"
    )
    for name in SETS:
        for split in SPLITS:
            project.write_rows(name, split, [])
    texts = dict(zip(SPLITS, (KEPT, OTHER, "Each hub has one relay."), strict=True))
    rows = [
        {"document": file, "spec": split, "split": split, "lines": [1, 1], "text": text}
        for split, text in texts.items()
    ]
    specifications = "\n".join(map(json.dumps, rows))
    (project.documents / file).write_bytes(lzma.compress(specifications.encode()))
    for row in rows:
        project.write_rows("3gpp-security", row["split"], [row])

    counts = write_corpus(folder, tmp_path / "corpus.txt", held_out_texts(project, ""))
    assert (tmp_path / "corpus.txt").read_text().strip() == KEPT
    assert counts["removed"]["held out"] == 2
