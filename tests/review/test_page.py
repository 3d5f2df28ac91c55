"""The labelling page in a browser, and the whole loop from picking to a retrained model."""

import json
import shlex
from pathlib import Path

import pytest
import spacy
from browsers import downloaded, fits_the_screen, in_one_browser
from conftest import ROOT
from spacy.util import fix_random_seed
from typer.testing import CliRunner
from weasel.util import load_project_config

from spacy_proto.cli.commands import app
from spacy_proto.review.page import SENTENCE_LABELS, definitions, review_page
from spacy_proto.rows.docs import classify_rows
from spacy_proto.training.__main__ import app as training
from spacy_proto.training.corpus.build import SETS
from spacy_proto.training.corpus.gold import read_examples
from spacy_proto.training.corpus.references import make_reference, write_references

HOSTILE = "</script><img src=x onerror=alert(1)> \u2028é \u202e"
ROWS = [{"text": text, "given_label": "generic"} for text in (HOSTILE, "Second.", "Third.")]
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def write_page(path, rows=ROWS):
    path.write_text(review_page("claims", rows, SENTENCE_LABELS["claims"]), "utf-8")
    return path


@pytest.fixture
def file(tmp_path):
    return write_page(tmp_path / "page.html")


def start(page, name):
    page.fill("#name", name)
    page.keyboard.press("Enter")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def save(page, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(downloaded(page, page.locator("text=Save file").click))
    return [json.loads(line) for line in path.read_text("ascii").splitlines()]


def test_keys_label_go_back_and_survive_a_reload(visit, file, tmp_path):
    page = start(visit(file), "Ann 1")
    assert "<img src=x" in page.inner_text(".subject")
    assert page.locator("img, [aria-pressed=true]").count() == 0
    assert "generic" not in page.inner_text(".subject")
    press(page, "Control+1", "1", "n", "ArrowLeft", "ArrowLeft")
    assert "cybersecurity" in page.inner_text("[aria-pressed=true]")
    press(page, "4")
    page.reload()
    assert "2 of 3 done by Ann 1" in page.inner_text("header")
    assert "Third." in page.inner_text(".subject")
    saved = save(page, tmp_path / "ann.jsonl")
    assert [(row["text"], row["label"]) for row in saved] == [(HOSTILE, "none"), ("Second.", None)]
    assert (saved[0]["schema"], saved[0]["task"], saved[0]["labeller"]) == (1, "claims", "Ann 1")


def test_pages_people_and_tabs_share_a_storage_and_lose_nothing(visit, file, tmp_path):
    ann = start(visit(file), "Ann")
    press(ann, "1")
    tab = ann.context.new_page()
    tab.goto(write_page(tmp_path / "other.html", ROWS[:2]).as_uri())
    assert "0 of 2 done" in start(tab, "Ann").inner_text("header")
    press(tab, "3")
    tab.goto(file.as_uri())
    assert "0 of 3 done" in start(tab, "Bo").inner_text("header")
    press(tab, "2", "2", "2")
    tab.click("text=Change person")
    tab.click("text=Continue as Ann (1 of 3)")
    press(tab, "4")
    ann.wait_for_selector("text=2 of 3 done")
    ann.reload()
    assert [row["label"] for row in save(ann, tmp_path / "a.jsonl")] == ["cybersecurity", "none"]
    tab.click("text=All answers")
    tab.click("text=Change person")
    assert "3 of 3 done" in start(tab, "bo").inner_text("header")


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_without_storage_the_page_says_so_and_a_file_resumes(visit, file, tmp_path, fault):
    page = visit(file)
    page.add_init_script(fault)
    page.reload()
    press(start(page, "Ann"), "2")
    assert "not keeping your answers" in page.inner_text(".notice")
    is_leaving_free = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not page.evaluate(is_leaving_free)
    save(page, tmp_path / "ann.jsonl")
    assert page.evaluate(is_leaving_free)
    page.reload()
    page.set_input_files("[type=file]", tmp_path / "ann.jsonl")
    page.wait_for_selector("text=1 of 3 done")


@in_one_browser
def test_resuming_keeps_later_answers_and_names_what_it_cannot_take(visit, file, tmp_path):
    page, path = start(visit(file), "Ann"), tmp_path / "ann.jsonl"
    press(page, "1")
    [early] = save(page, path)
    press(page, "ArrowLeft", "2")
    for lines, message in [
        ([early, early | {"row_id": "0"}], "Kept 1 later answer from this browser. Keep that file"),
        ([early | {"task": "fields"}], "It is for fields"),
        ([early | {"schema": 2}], "newer version"),
        ([early, {"text": "a"}], "Line 2 is not an answer"),
        ([early, early | {"labeller": "Bo"}], "several people"),
    ]:
        path.write_text("\r\n".join(map(json.dumps, lines)), "utf-8-sig")
        page.set_input_files("[type=file]", path)
        page.wait_for_selector(f"text={message}")
    assert [row["label"] for row in save(page, path)] == ["device"]


def test_sixteen_categories_fit_a_phone(visit, sm, tmp_path):
    rows = [{"name": "N" * 90, "description": "Long. " * 300, "bits": 8}, {"name": ""}]
    labels = definitions("fields", sm.get_pipe("proto_linker").cfg)
    (tmp_path / "page.html").write_text(review_page("fields", rows, labels), "utf-8")
    page = start(visit(tmp_path / "page.html", color_scheme="dark", **PHONE), "Ann")
    heights = page.eval_on_selector_all("button", "all => all.map(each => each.offsetHeight)")
    assert min(heights) >= 44
    assert fits_the_screen(page)
    page.click(".choice:has-text('reserved')")
    assert "(no name)" in page.inner_text(".subject")
    press(page, "ArrowRight")
    assert page.locator(".entry .tag").all_inner_texts() == ["reserved", "open"]
    assert fits_the_screen(page)


MISLABELLED = "The gateway locks user accounts after five failed logins and encrypts passwords."
HELD_OUT = "The relay has a firewall and signed firmware."
NEW, TIED, UNKNOWN = "Built for tough plants.", "Ports can be shut.", "See the rear."
OWN = {
    "train": {MISLABELLED: "none", "Open the lid.": "none", "It weighs two kilograms.": "device"},
    "test": {HELD_OUT: "cybersecurity"},
}


def write_project():
    """The assets and documents of a project with four labels."""
    for folder in ("assets/labels", "documents/vendor"):
        Path(folder).mkdir(parents=True)
    manifest, references = ["file\tsplit\tsha256\turl\tmirror\towner"], []
    for split, labels in OWN.items():
        document = f"vendor/{split}.txt"
        Path("documents", document).write_text("\n\n".join(labels))
        manifest.append(f"{document}\t{split}\t{split}\tunused\t{document}\tus")
        rows = [{"document": document, "text": text, "label": labels[text]} for text in labels]
        references += [make_reference(row, "text", Path("documents")) for row in rows]
    Path("assets/manifest.tsv").write_text("\n".join(manifest))
    for name in SETS:
        write_references(Path(f"assets/labels/{name}.jsonl"), references * (name == "claims"))
    for name, label in (("claims", "none"), ("security", "undefined"), ("fields", "data")):
        column = "name" if name == "fields" else "text"
        Path(f"assets/labels/{name}-written.jsonl").write_text(
            f'{{"{column}": "So.", "label": "{label}"}}'
        )


def run(command, *arguments):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def corpus_step(**overrides):
    project = load_project_config(ROOT, overrides={f"vars.{k}": v for k, v in overrides.items()})
    [script] = next(each["script"] for each in project["commands"] if each["name"] == "corpus")
    return run(training, *shlex.split(script.removeprefix("python -m spacy_proto.training")))


def train_and_label(*texts):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    small = {"@architectures": "spacy_proto.HashEncoder.v1", "rows": 1000}
    nlp.add_pipe("proto_encoder", config={"model": small})
    nlp.add_pipe("proto_claims")
    examples = list(read_examples(Path("corpus/train/claims.spacy"), 0, nlp))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.005
    for _ in range(30):
        nlp.update(examples, sgd=optimizer, annotates=["proto_encoder"])
    learnt = [span.text for each in examples for span in each.reference.spans["sentences"]]
    found = classify_rows(nlp, "claims", [{"text": text} for text in texts])
    return learnt, [each["label"] for each in found]


@in_one_browser
def test_a_wrong_label_is_picked_corrected_merged_and_learnt(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_project()
    corpus_step()
    assert train_and_label(MISLABELLED)[1] == ["none"]

    Path("new.csv").write_text("\n".join(["text", HELD_OUT, NEW, TIED, UNKNOWN]))
    sources = "corpus/rows/train/claims.jsonl", "new.csv"
    run(app, "review", "claims", *sources, "-o", "page.html")
    votes = {MISLABELLED: "114", HELD_OUT: "444", NEW: "33n", TIED: "12n", UNKNOWN: "nnn"}
    page = visit(tmp_path / "page.html")
    for person, name in enumerate(["Ann", "Bo", "Cy"]):
        assert start(page, name).inner_text(".text") == MISLABELLED
        press(page, votes[MISLABELLED][person])
        page.reload()
        save(page, tmp_path / "saved" / f"{name}-early.jsonl")
        for _ in range(7):
            text = page.inner_text(".text")
            press(page, votes[text][person] if text in votes else "ArrowRight")
        assert len(save(page, tmp_path / "saved" / f"{name}.jsonl")) == 5
        page.click("text=Change person")

    said = run(app, "review", "merge", "saved", "-o", "merged.jsonl")
    assert "claims: 5 rows, 3 labellers" in said
    assert "Agreement: 62% of 8 pairs" in said
    assert "Changed 1 of 1 given label\nLeft out: 1 tied or with no majority, 1 not sure" in said
    assert "1 cybersecurity, 1 generic" in run(training, "convert", "claims", "merged.jsonl", "a")

    held_out = Path("corpus/rows/test/claims.jsonl").read_text()
    said = corpus_step(reviewed="merged.jsonl")
    assert "2 rows for training, changing 1 of the project's labels; 1 left out" in said
    assert Path("corpus/rows/test/claims.jsonl").read_text() == held_out
    learnt, labels = train_and_label(MISLABELLED, NEW)
    assert sorted(learnt) == sorted([*OWN["train"], "So.", NEW])
    assert labels == ["cybersecurity", "generic"]

    corpus_step()
    assert not list(Path("corpus/rows/train").glob("reviewed*"))
