"""The sentence heads, taught and scored as spaCy's own textcat is."""

import warnings

import pytest
import spacy
from spacy.training import Example
from spacy.util import fix_random_seed

import spacy_proto
from spacy_proto.pipeline.loading import load_shipped
from spacy_proto.training.pipelines.configs import training_config
from spacy_proto.training.pipelines.publish import write_shipped

ROWS = {"Logins are audited.": "SEC", "It has four ports.": "FEAT", "Open the lid.": "OTHER"}
TEXT = " ".join(ROWS)
SPANS = [(TEXT.index(text), TEXT.index(text) + len(text), label) for text, label in ROWS.items()]


def pipeline(*heads, seed=0):
    fix_random_seed(seed)
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_encoder", config={"model": {"rows": 256, "width": 32}})
    for head in heads or ["claims"]:
        nlp.add_pipe(f"proto_{head}", config={"model": {"widths": [], "dropouts": []}})
    return nlp


def with_cats(nlp, rows=ROWS, prefix=""):
    cats = [
        {prefix + each: float(each == label) for each in rows.values()} for label in rows.values()
    ]
    pairs = zip(rows, cats, strict=True)
    return [Example.from_dict(nlp.make_doc(text), {"cats": each}) for text, each in pairs]


def train(nlp, examples, steps=20):
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.02
    for _ in range(steps):
        nlp.update(examples, sgd=optimizer)
    return nlp


def labels(nlp, key="claim"):
    doc = nlp(TEXT)
    return [span._.get(key).label for span in doc.spans["sentences"]]


def over(encoder, head):
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_encoder", source=encoder)
    nlp.add_pipe("proto_claims", source=head)
    return nlp


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", ["cats", "claim.", "sc", "claim", "sentences"])
def test_stock_annotations_teach(form):
    nlp = pipeline()
    if form in ("cats", "claim."):
        examples = with_cats(nlp, prefix=form.removeprefix("cats"))
    else:
        examples = [Example.from_dict(nlp.make_doc(TEXT), {"spans": {form: SPANS}})]
    scores = train(nlp, examples).evaluate(examples)
    assert labels(nlp) == list(ROWS.values())
    assert (scores["claim_acc"], scores["cats_score"], scores["claim_binary_acc"]) == (1, 1, None)


@pytest.mark.filterwarnings("error")
def test_each_head_takes_its_own_usual_labels():
    nlp = pipeline("claims", "security")
    claims = dict(zip(ROWS, ["cybersecurity", "device", "none"], strict=True))
    security = {"Logins are audited.": "security", "Open the lid.": "non_security"}
    train(nlp, with_cats(nlp, claims) + with_cats(nlp, security))
    nlp.update(with_cats(nlp, claims))
    assert (labels(nlp), labels(nlp, "security")[::2]) == ([*claims.values()], [*security.values()])


def test_annotations_overrule_a_gold_docs_predictions(sm):
    def accuracy(gold):
        return sm.evaluate([Example(sm.make_doc(gold.text), gold)])["claim_acc"]

    gold = sm("Open the lid.")
    assert accuracy(gold) == 1
    gold.cats["device"] = 1.0
    assert accuracy(gold) == 0
    gold = sm("Open the lid.")
    gold.spans["claim"] = [gold.char_span(0, 4, "device")]
    assert accuracy(gold) == 0
    gold[:]._.claim = None
    assert accuracy(gold) is None


def test_an_update_that_teaches_nothing_says_why():
    nlp = pipeline()
    train(nlp, with_cats(nlp), steps=1)
    with pytest.warns(UserWarning, match="proto_claims has nothing to learn from"):
        nlp.update([Example.from_dict(nlp.make_doc(TEXT), {})])
    with pytest.warns(UserWarning, match="does not know: NEW"):
        nlp.update(with_cats(nlp, ROWS | {"Buy it.": "NEW"}))
    with pytest.raises(ValueError, match="one label"):
        nlp.update([Example.from_dict(nlp.make_doc(TEXT), {"cats": {"SEC": 1, "FEAT": 1}})])


def test_a_head_without_labels_says_so_beside_one_that_has_them():
    nlp = pipeline("claims", "security")
    examples = with_cats(nlp, dict(zip(ROWS, ["cybersecurity", "device", "generic"], strict=True)))
    with pytest.warns(UserWarning, match="proto_security has nothing to learn from"):
        train(nlp, examples, steps=1)
    with pytest.warns(UserWarning, match="answers are random"):
        assert nlp.evaluate(examples)["claim_binary_acc"] is None


def test_labels_are_added_before_training():
    nlp = pipeline()
    head = nlp.get_pipe("proto_claims")
    assert [head.add_label(label) for label in ("SEC", "RARE", "SEC")] == [1, 1, 0]
    train(nlp, with_cats(nlp), steps=0)
    assert head.label_data == ["SEC", "RARE", "FEAT", "OTHER"]


@pytest.mark.filterwarnings("ignore:.*has learnt nothing while")
def test_a_label_is_added_to_a_trained_head_and_learnt():
    nlp = spacy_proto.load()
    optimizer = nlp.resume_training()
    rows = {"Logins are audited.": "cybersecurity", "Open the lid.": "none"}
    nlp.update(with_cats(nlp, rows), sgd=optimizer)
    before = labels(nlp)
    assert nlp.get_pipe("proto_claims").add_label("ports") == 1
    assert labels(nlp) == before
    for _ in range(50):
        nlp.update(with_cats(nlp, rows | {"It has four ports.": "ports"}), sgd=optimizer)
    again = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert labels(again) == ["cybersecurity", "ports", "none"]


def test_a_pipeline_that_was_trained_with_a_warm_up_learns_on(tmp_path):
    nlp = train(pipeline(), with_cats(spacy.blank("en")), steps=1)
    settings = training_config("sm", ["claims"], 100)["training"]
    nlp.config["training"]["optimizer"] = settings["optimizer"]
    nlp.to_disk(tmp_path)
    nlp = spacy_proto.load(tmp_path)
    before = nlp(TEXT).cats
    nlp.update(with_cats(nlp), sgd=nlp.resume_training())
    assert nlp(TEXT).cats != before


@pytest.mark.parametrize(("head", "task"), [("claims", "claims"), ("linker", "fields")])
def test_a_head_on_its_own_says_how_to_write_a_config(head, task):
    nlp = spacy.blank("en")
    nlp.add_pipe(f"proto_{head}")
    with pytest.raises(ValueError, match=f"config {task}`.*,proto_encoder,proto_{head}`"):
        nlp.initialize()


def test_a_negative_label_gives_the_binary_score_and_takes_a_no():
    nlp = pipeline()
    nlp.config["initialize"]["components"]["proto_claims"] = {"negative_label": "OTHER"}
    train(nlp, with_cats(nlp))
    swapped = dict(zip(ROWS, ["FEAT", "OTHER", "SEC"], strict=True))
    assert nlp.evaluate(with_cats(nlp, swapped))["claim_binary_acc"] == pytest.approx(1 / 3)
    assert nlp("Logins are audited: No")[:]._.claim.label == "OTHER"


@pytest.mark.parametrize("saved", ["now", "before identities", "shipped"])
def test_a_head_is_refused_over_another_encoder_of_its_width(saved, tmp_path):
    def trained(seed):
        nlp, folder = pipeline(seed=seed), tmp_path / str(seed)
        train(nlp, with_cats(nlp), steps=2)
        if saved != "now":
            del nlp.get_pipe("proto_claims").cfg["encoder"]
            del nlp.get_pipe("proto_encoder").cfg["identity"]
        if saved == "shipped":
            write_shipped(nlp, {}, folder)
            return lambda: load_shipped(folder)
        nlp.to_disk(folder)
        return lambda: spacy.load(folder)

    first, second = trained(0), trained(1)
    assert labels(over(first(), first())) == labels(first())
    mixed = over(first(), second())
    for use in (labels, lambda nlp: nlp.update(with_cats(nlp))):
        with pytest.raises(ValueError, match="another proto_encoder"):
            use(mixed)


def test_an_encoder_that_trained_on_keeps_only_the_heads_that_were_with_it(tmp_path):
    nlp = pipeline("claims", "security")
    train(nlp, with_cats(nlp), steps=2).to_disk(tmp_path)
    tuned = spacy.load(tmp_path)
    for _ in range(2):
        tuned.update(with_cats(tuned), exclude=["proto_security"])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        labels(tuned)
    assert [str(each.message)[:33] for each in caught] == ["proto_security has learnt nothing"]
    with pytest.raises(ValueError, match="another proto_encoder"):
        labels(over(tuned, nlp))
