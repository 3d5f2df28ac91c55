"""Calibration, intervals, confusion matrices and folds."""

import numpy
import pytest
import spacy
from spacy.training import Example
from typer.testing import CliRunner

import spacy_proto
from spacy_proto.rows.docs import classify_rows
from spacy_proto.training.__main__ import app
from spacy_proto.training.corpus.gold import labelled_docs, write_docs
from spacy_proto.training.corpus.splits import text_folds
from spacy_proto.training.pipelines.calibration import best_temperature, calibrate_heads
from spacy_proto.training.scoring.baseline import by_keyword
from spacy_proto.training.scoring.label_scores import calibration_error, score_rows


def test_calibration_error_is_the_gap_in_each_bin():
    confidences = [0.95] * 2 + [0.55] * 2
    assert calibration_error(confidences, [True, False, True, True]) == pytest.approx(0.45)
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0


def test_recall_is_also_given_for_sentences_without_a_security_word():
    texts = ["It is encrypted.", "The key is renewed.", "A replay is dropped."]
    rows = [{"text": text, "label": "security"} for text in texts]
    found = by_keyword(rows)
    assert [each["label"] for each in found] == ["security", "non_security", "non_security"]
    wordless = score_rows("security", rows, [found[0], *found[:2]])["without_security_word"]
    assert (wordless["rows"], wordless["recall"]) == (2, 0.5)


def test_the_temperature_undoes_overconfidence():
    logits = numpy.log([[9.0, 1.0]] * 4)  # says 90%, and is right three times in four
    truths = numpy.array([[1, 0]] * 3 + [[0, 1]])
    assert best_temperature(logits, truths) == pytest.approx(2, abs=0.03)


@pytest.mark.parametrize(("copies", "label"), [(1, "device"), (100, "generic")])
def test_many_rows_shift_a_heads_answers_and_few_do_not(copies, label):
    nlp = spacy_proto.load()
    rows = [{"text": "Weight: 450 g", "label": "generic"}] * copies
    examples = [Example(doc.copy(), doc) for doc in labelled_docs(nlp, "claims", rows)]
    calibrate_heads(nlp, examples, shifts=True)
    assert next(classify_rows(nlp, "claims", rows))["label"] == label


def test_calibrating_a_saved_pipeline_changes_its_scores_and_not_its_labels(tmp_path):
    spacy_proto.load().to_disk(tmp_path / "sm")
    rows = [{"text": "Weight: 450 g", "label": label} for label in ("device", "none")]
    write_docs(tmp_path / "dev.spacy", labelled_docs(spacy.blank("en"), "claims", rows))
    before = next(classify_rows(spacy.load(tmp_path / "sm"), "claims", rows))
    result = CliRunner().invoke(
        app, ["calibrate", str(tmp_path / "sm"), str(tmp_path / "dev.spacy")]
    )
    assert result.stdout.startswith("proto_claims: temperature")
    after = next(classify_rows(spacy.load(tmp_path / "sm"), "claims", rows))
    assert before["label"] == after["label"] == "device"
    assert after["scores"]["device"] < before["scores"]["device"] - 0.1


def test_a_set_gets_per_class_figures_intervals_and_a_confusion_matrix():
    pairs = [("security", "security")] * 60 + [("security", "non_security")] * 20
    pairs += [("non_security", "non_security")] * 20
    rows = [{"text": "So.", "label": gold} for gold, _ in pairs]
    scores = score_rows(
        "security", rows, [{"label": got, "scores": {got: 1.0}} for _, got in pairs]
    )
    assert scores["confusion"]["security"] == {"non_security": 20, "security": 60}
    assert scores["security_per_type"]["security"]["r"] == pytest.approx(0.75)
    assert scores["f_security"] == pytest.approx(6 / 7)
    assert scores["calibration_error"] == pytest.approx(0.2)
    # 0.8 plus or minus 1.96 standard errors of 0.04.
    assert scores["intervals"]["security_acc"] == pytest.approx([0.72, 0.88], abs=0.015)


def test_each_row_is_held_out_once_and_never_trained_on_then():
    rows = [{"text": f"Sentence {number}."} for number in range(50)]
    made = text_folds(rows)
    assert len(made) == 5
    assert sorted(row["text"] for _, held in made for row in held) == sorted(
        r["text"] for r in rows
    )
    assert all(row not in training for training, held in made for row in held)
