"""What the figures rest on: splits, measures, the range test and early stopping."""

from dataclasses import replace

import numpy
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score, precision_recall_fscore_support

from spacy_proto.training.corpus.splits import grouped_folds
from spacy_proto.training.papers.abstracts import without_abstract
from spacy_proto.training.papers.cybert import OPTIONS, steepest_descent
from spacy_proto.training.papers.experiment import read_experiment
from spacy_proto.training.papers.pel_bert import unrelated_rows
from spacy_proto.training.papers.trainer import Trainer
from spacy_proto.training.scoring.bootstrap import difference, measure_labels

ROWS = [{"text": "Logins are audited.", "label": "claim"}, {"text": "Open it.", "label": "none"}]


@given(st.lists(st.sampled_from("abcdefg")))
def test_each_row_is_tested_once_and_no_group_is_split(more):
    groups = [*"abc", *more]
    rows = [{"number": number, "group": group} for number, group in enumerate(groups)]
    folds = grouped_folds(rows, groups, 3)
    assert sorted(row["number"] for fold in folds for row in fold.test) == list(range(len(rows)))
    for training, test in folds:
        assert test
        assert not {row["group"] for row in training} & {row["group"] for row in test}


@settings(max_examples=10)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_the_measures_are_scikit_learns(pairs):
    gold, found = zip(*pairs, strict=True)
    options = {"labels": sorted(set(gold)), "zero_division": 0}
    expected = [
        *precision_recall_fscore_support(gold, found, average="macro", **options)[:3],
        f1_score(gold, found, average="weighted", **options),
    ]
    ours = measure_labels(gold, found)
    names = ("precision", "recall", "macro_f", "weighted_f")
    assert [ours[name] for name in names] == pytest.approx(expected, abs=1e-4)


def test_more_seeds_are_not_more_rows():
    gold, found = list("ab" * 20), list("ab" * 15 + "ba" * 5)
    assert measure_labels(gold, found * 3) == measure_labels(gold, found)
    assert difference(gold, found, found)["intervals"]["accuracy"] == [0, 0]
    low, high = difference(gold, gold, found)["intervals"]["accuracy"]
    assert 0.1 <= low < 0.25 < high <= 0.4


def test_the_range_test_picks_the_steepest_fall_before_the_lowest_loss():
    rates = numpy.geomspace(1e-6, 1, 61)
    losses = 1 - 0.5 / (1 + 1e-4 / rates) + 2 * ((rates > 0.01) & (rates < 0.1))
    assert steepest_descent(rates.tolist(), losses.tolist())["chosen"] == pytest.approx(
        1e-4, rel=0.3
    )


def test_the_rate_halves_on_a_plateau_and_the_best_epoch_is_kept(monkeypatch):
    monkeypatch.chdir(ROOT)
    (run,) = read_experiment(ROOT / "configs/papers/cybert.cfg", "minilm", OPTIONS, "frozen")
    trainer = Trainer(replace(run, plateau=1, patience=3), "claims", ROWS, ["claim", "none"])
    # All that is learnt is wrong for these, so the first epoch is the best.
    opposite = [{**ROWS[0], "label": "none"}, {**ROWS[1], "label": "claim"}]
    history = trainer.fit_until_no_gain(opposite, 0.01)
    assert [epoch["rate"] for epoch in history] == [0.01, 0.01, 0.005, 0.0025]
    assert round(trainer._loss(opposite), 4) == history[0]["validation_loss"]


def test_the_projects_labels_are_not_learnt_where_they_repeat_a_tested_row():
    tested = [
        {"document": "rfc1", "name": "Size", "description": "Octets, in all.", "label": "length"}
    ]
    fresh = {**tested[0], "document": "rfc2", "description": "Words of the header."}
    related = [
        {**fresh, "document": "rfc1"},
        {**fresh, "description": "Size: octets in all"},
        {**fresh, "label": "time"},
    ]
    assert unrelated_rows([*related, fresh], tested) == [fresh]


def test_the_abstract_is_the_reference_and_leaves_the_document(examples):
    passage, reference = without_abstract(examples / "lantern-protocol.txt")
    assert reference.startswith("Lantern carries readings")
    assert reference.endswith("written as an example.")
    assert passage.sentences[0].text.startswith("A sensor wakes")
    assert not any(sentence.text in reference for sentence in passage.sentences)
