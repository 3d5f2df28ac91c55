"""Files that a release wrote still open. Keys may be added, but none is lost or changed."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest
import spacy
from browsers import in_one_browser
from spacy.tokens import DocBin
from spacy.util import registry
from typer.testing import CliRunner

import spacy_proto
from spacy_proto.outputs.record import document_record
from spacy_proto.training.__main__ import app
from spacy_proto.training.corpus.references import read_references, recover

HERE = Path(__file__).parent
DOCUMENTS = ["lantern-protocol.txt", "beacon.txt", "lamp.zip", "lantern-gateway.pdf"]
SOURCES = [f"sources/{name}" for name in DOCUMENTS]
COMMANDS = {
    "analyze": f"analyze {' '.join(SOURCES)}",
    "summarize": "summarize sources/beacon.txt sources/lamp.zip --by-section",
    "classify-fields": "classify fields rows/fields.jsonl",
    "classify-claims": "classify claims rows/claims.csv",
    "classify-security": "classify security rows/security.jsonl",
    "classify-requirements": "classify requirements rows/claims.csv --against rows/catalogue.csv",
    "vet": "vet sources/lantern-gateway.pdf --component embedded",
}
LABELLED_ROWS = {"fields": "fields.jsonl", "claims": "claims.csv", "security": "security.jsonl"}
TABLES = ("documents", "fields", "sentences")


@pytest.fixture(autouse=True)
def own_copy(tmp_path, monkeypatch):
    """Each test works in a copy, so that none can change a released file."""
    shutil.copytree(HERE, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.py*"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(cli):
    def run(line, status=0):
        result = cli(*line.split())
        assert result.exit_code == status, result.output
        return result

    return run


def training(line):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def parse(text, suffix):
    if suffix == "csv":
        return list(csv.DictReader(io.StringIO(text)))
    return json.loads(text) if suffix == "json" else list(map(json.loads, text.splitlines()))


def read(path):
    return parse(Path(path).read_text("utf-8-sig"), path.rpartition(".")[2])


def unpack(path):
    shutil.unpack_archive(path)


def assert_keeps(today, released, where=""):
    """`today` has each of `released`'s values, and may have more keys at any depth."""
    if isinstance(released, dict):
        assert isinstance(today, dict), where
        for key, value in released.items():
            assert key in today, f"{where}.{key} is lost"
            assert_keeps(today[key], value, f"{where}.{key}")
    elif isinstance(released, list):
        assert isinstance(today, list | tuple) and len(today) == len(released), where
        for index, pair in enumerate(zip(today, released, strict=True)):
            assert_keeps(*pair, f"{where}[{index}]")
    elif isinstance(released, float):
        assert today == pytest.approx(released, abs=0.001), where
    else:
        assert (type(today), today) == (type(released), released), where


def key_types(data, where=""):
    """The place of each key, with the type of each value but null that stands there."""
    found = {(where, "key")} | (set() if data is None else {(where, type(data).__name__)})
    if isinstance(data, dict):
        return found.union(*(key_types(item, f"{where}.{key}") for key, item in data.items()))
    if isinstance(data, list):
        return found.union(*(key_types(item, f"{where}[]") for item in data))
    return found


def typed_cells(rows):
    def typed(cell):
        if re.fullmatch(r"-?\d+", cell):
            return int(cell)
        if re.fullmatch(r"-?\d+(\.\d+)?(e-\d+)?", cell):
            return float(cell)
        return {"": None, "True": True, "False": False}.get(cell, cell)

    return [{column: typed(cell) for column, cell in row.items()} for row in rows]


@pytest.mark.parametrize("today", [{}, {"a": []}, {"a": [{"c": 1}]}, {"a": [{"b": True}]}])
def test_the_comparisons_let_keys_be_added_and_nothing_else(today):
    released, extended = {"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}
    assert_keeps(extended, released)
    assert key_types(released) <= key_types(extended)
    with pytest.raises(AssertionError):
        assert_keeps(today, released)
    assert not key_types(released) <= key_types(today)


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv"])
@pytest.mark.parametrize("name", COMMANDS)
def test_results_keep_each_key_and_its_type(run, name, suffix):
    released = read(f"results/{name}.{suffix}")
    today = parse(run(f"{COMMANDS[name]} --format {suffix}").stdout, suffix)
    if suffix == "csv":
        released, today = typed_cells(released), typed_cells(today)
    assert released and not key_types(released) - key_types(today)


def query(sql):
    return duckdb.sql(sql).fetchall()


def assert_the_tables_answer():
    """Queries like those of docs/corpus.md."""
    assert query(
        "SELECT title, layout, name, bits FROM 'tables/fields/*.parquet' "
        "JOIN 'tables/documents/*.parquet' USING (document_id) WHERE category = 'checksum'"
    ) == [("The Beacon Route Protocol", "Announcement", "Checksum", 16)]
    assert query(
        "SELECT section, line FROM 'tables/sentences/*.parquet' "
        "WHERE security = 'security' AND modality = 'MUST' AND page = 2"
    ) == [("4", 74)]
    assert query(
        "SELECT source, error_type FROM 'tables/documents/*.parquet' WHERE error IS NOT NULL"
    ) == [("sources/broken.pdf", "error")]


def table_rows(table):
    return pq.read_table(f"tables/{table}").to_pylist()


def test_the_tables_are_queried_and_resumed(run):
    assert_the_tables_answer()
    before = {table: table_rows(table) for table in TABLES}
    columns = {table: pq.read_table(f"tables/{table}").schema for table in TABLES}

    # The released files of the other documents stay whole beside one of today's.
    run("analyze sources/lamp.zip --format parquet -o tables")
    for table in TABLES:
        kept = [row for row in before[table] if row["source"] != "sources/lamp.zip"]
        assert_keeps(
            [row for row in table_rows(table) if row["source"] != "sources/lamp.zip"], kept
        )
        schemas = [pq.read_schema(path) for path in Path("tables", table).iterdir()]
        assert schemas == [schemas[0]] * len(schemas)
    assert_the_tables_answer()
    assert query(
        "SELECT count(*) FROM 'tables/sentences/*.parquet' "
        "WHERE modalities IS NULL "
        "OR modality IS NOT NULL AND NOT list_contains(modalities, modality)"
    ) == [(0,)]
    rows = table_rows("fields")
    run("analyze sources/lamp.zip --format parquet -o tables")
    assert table_rows("fields") == rows

    # The released rows give way to those of the same files in their new place.
    run(f"analyze {' '.join(SOURCES)} sources/broken.pdf --format parquet -o tables", status=1)
    paths = {row["source"]: row["path"] for row in table_rows("documents")}
    assert paths == {source: str(Path(source).resolve()) for source in paths}
    assert len(table_rows("documents")) == len(paths) == 5
    for table in TABLES:
        today = pq.read_table(f"tables/{table}").schema
        assert not [each for each in columns[table] if today.field(each.name) != each]
    assert_the_tables_answer()


def stored_docs(path="docbins/analyze.spacy"):
    return list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab))


def record_of(doc, released):
    record = document_record(doc, *(released[key] for key in ("source", "sha256", "model")))
    return json.loads(json.dumps(record))


def test_the_docbin_gives_the_released_json():
    docs, results = stored_docs(), read("results/analyze.jsonl")
    assert [doc.user_data["source"] for doc in docs] == SOURCES
    for doc, released in zip(docs, results, strict=True):
        assert_keeps(record_of(doc, released), released)
        fields = [
            (f["name"], f["category"]) for each in released["layouts"] for f in each["fields"]
        ]
        assert [(span._.field.name, span.kb_id_) for span in doc.spans["fields"]] == fields
        spans = [(s._.clean_text, s._.section, s._.page, s._.line) for s in doc.spans["sentences"]]
        keys = ("text", "section", "page", "line")
        assert spans == [tuple(map(each.get, keys)) for each in released["sentences"]]


def test_the_docbin_has_each_notation_and_each_kind_of_fact():
    layouts = [layout for doc in stored_docs() for layout in doc._.layouts]
    names = ["Report Message", "Announcement", "Flash Frame", "Greeting", "Lamp State"]
    assert [layout.name for layout in layouts] == names
    fields = {field.name: field for layout in layouts[1:4] for field in layout.fields}
    assert fields["Type"].constant.value == 7
    assert [each.name for each in fields["Colour"].values] == ["Red", "Green", "White"]
    assert fields["Name"].length_from.field == "Name Length"
    assert fields["Buoy 1"].count_from.field == "Buoy Count"
    assert fields["Timestamp (optional)"].present_if.fields == ("T",)
    assert (fields["Frame Type"].encoding, fields["motto"].encoding) == ("quic-varint", "length16")


@pytest.mark.filterwarnings("ignore::spacy_proto.ExportWarning")
@pytest.mark.parametrize("target", ["scapy", "wireshark", "kaitai", "boofuzz"])
def test_the_docbins_layouts_are_exported(target):
    layouts = [layout for doc in stored_docs() for layout in doc._.layouts]
    code = spacy_proto.export(layouts, target).lower()
    assert all(name in code for name in ("readings", "colour", "pause", "motto", "brightness"))


def test_a_stored_layout_still_computes_its_lengths_and_checksum():
    module = {"__name__": "beacon"}
    exec(spacy_proto.export(stored_docs()[1]._.layouts[:1], "scapy"), module)
    built = bytes(module["Announcement"](t=1, colour=2, timestamp=5, buoy=["0.0.0.9"], name_=b"ab"))
    assert built.hex(" ", -4) == "07820102 001295f9 00000005 00000009 6162"
    parsed = module["Announcement"](built)
    assert (parsed.timestamp, parsed.buoy, parsed.name_) == (5, ["0.0.0.9"], b"ab")


def test_a_stored_vendor_document_is_vetted():
    findings = spacy_proto.vet(stored_docs()[3], component="embedded")
    (lockout,) = (finding for finding in findings if finding.id == "CR 1.11")
    quote = lockout.claims[0]
    assert quote.text == "User accounts lock after five failed logins"
    assert (lockout.status, quote.source, quote.page) == ("claimed", SOURCES[3], 1)


@pytest.mark.parametrize(("task", "rows"), LABELLED_ROWS.items())
def test_labelled_rows_and_their_gold_docbins_give_the_same_examples(sm, task, rows):
    def labels(path):
        examples = list(registry.readers.get("spacy_proto.Corpus.v1")(Path(path))(sm))
        (doc,) = (example.reference for example in examples)
        if task == "fields":
            return {span._.field.name: span.kb_id_ for span in doc.spans["fields"]}
        key = task.removesuffix("s")
        return {span._.clean_text: span._.get(key).label for span in doc.spans["sentences"]}

    training(f"convert {task} rows/{rows} today.spacy")
    expected = {row.get("text") or row["name"]: row["label"] for row in read(f"rows/{rows}")}
    assert labels(f"docbins/gold/{task}.spacy") == labels("today.spacy") == expected


def test_gold_docbins_and_a_knowledge_base_train_a_pipeline():
    settings = {"proto_linker": {"knowledge_base": "rows/knowledge_base.json"}}
    nlp = spacy.blank("en")
    nlp.config["initialize"]["components"] = settings
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_fields")
    nlp.add_pipe("proto_encoder", config={"model": {"rows": 64}})
    heads = ["proto_linker", "proto_claims", "proto_security"]
    for name in heads:
        nlp.add_pipe(name)
    examples = list(registry.readers.get("spacy_proto.Corpus.v1")(Path("docbins/gold"))(nlp))
    losses = nlp.update(examples, sgd=nlp.initialize(lambda: examples))
    assert all(losses[name] > 0 for name in heads)
    kb = nlp.get_pipe("proto_linker").kb
    entities = read("rows/knowledge_base.json")["entities"]
    assert set(kb.get_entity_strings()) == {entity["id"] for entity in entities}
    assert [candidate.entity_ for candidate in kb.get_alias_candidates("CRC")] == ["checksum"]


@pytest.mark.parametrize("name", ["hashed", "transformer", "bpnn"])
def test_a_pipeline_and_its_matcher_predict_what_they_predicted(run, monkeypatch, name):
    monkeypatch.setenv("SPACY_PROTO_INT8", "0")
    unpack(f"pipelines/{name}.tar.xz")
    released, nlp = read(f"pipelines/{name}.json"), spacy.load(name)
    rfc, manual = (nlp(spacy_proto.read(SOURCES[0], nlp, kind)) for kind in ("rfc", "vendor"))
    today = {
        "fields": {field.name: {field.category: field.score} for field in rfc._.layouts[0].fields},
        "summary": rfc._.summary and rfc._.summary.text,
        "classify": {},
    }
    for key, doc in {"security": rfc, "claim": manual}.items():
        labelled = (span for span in doc.spans["sentences"] if span._.get(key))
        today[key] = {span._.clean_text: span._.get(key).scores for span in labelled}
    for arguments in released["classify"]:
        rows = parse(run(f"classify {arguments} --model {name} --format jsonl").stdout, "jsonl")
        today["classify"][arguments] = [row["scores"] for row in rows]
    assert_keeps(today, released)


def test_references_give_their_texts():
    references = read_references(Path("rows/references.jsonl"))
    found = [(recover(each, Path("sources")), each["label"]) for each in references]
    assert found == [(row["text"], row["label"]) for row in read("rows/quoted.jsonl")]


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_catalogue_of_ones_own_is_read(sm, suffix):
    findings = spacy_proto.vet(sm("Open the lid."), against=f"rows/catalogue.{suffix}")
    found = [(each.id, each.title, each.text, each.group or "") for each in findings]
    assert found == [tuple(row.values()) for row in read("rows/catalogue.csv")]


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv"])
def test_label_files_merge_as_they_did_and_merged_rows_are_trained_on(run, suffix):
    run(f"review merge review/claims-ann.jsonl review/claims-bo.jsonl -o today.{suffix}")
    assert_keeps(read(f"today.{suffix}"), read(f"review/merged.{suffix}"))
    assert "2 cybersecurity, 1 none" in training(f"convert claims review/merged.{suffix} a.spacy")


def test_a_label_file_keeps_its_rows_context_and_marks_them_as_reviewed(run):
    run("review merge review/fields-ann.jsonl -o merged.jsonl")
    keys = ("name", "description", "bits", "label", "_proto_context", "source", "sha256", "line")
    answers = [{key: row[key] for key in keys} for row in read("review/fields-ann.jsonl")]
    assert_keeps(read("merged.jsonl"), answers)
    again = run("review fields sources/beacon.txt --skip review/fields-ann.jsonl -o page.html")
    assert "2 already reviewed" in again.stderr


def saved_answers(page):
    with page.expect_download() as download:
        page.click("text=Save file")
    rows = parse(download.value.path().read_text(), "jsonl")
    return {row["row_id"]: row for row in rows}


@in_one_browser
def test_todays_page_finds_the_browsers_answers_and_resumes_a_label_file(run, visit):
    run("review claims rows/claims.csv -o page.html")
    released = {row["row_id"]: row for row in read("review/claims-ann.jsonl")}

    page = visit(Path("page.html").resolve())
    page.evaluate("stored => Object.assign(localStorage, stored)", read("review/storage.json"))
    page.reload()
    assert page.is_visible("text=Continue as Bo (4 of 4)")
    page.click("text=Continue as Ann (3 of 4)")
    assert_keeps(saved_answers(page), released)

    page = visit(Path("page.html").resolve())
    page.set_input_files("[type=file]", "review/claims-ann.jsonl")
    page.wait_for_selector("text=3 of 4 done")
    assert_keeps(saved_answers(page), released)


@pytest.mark.parametrize(
    "name", ["cleaning", "pretraining", "spec5g", "pel-bert", "cybert", "5gsum"]
)
def test_the_papers_figures_fill_a_page(name):
    def numbers(path):
        return set(re.findall(r"\d+(?:\.\d+)?", Path(path).read_text("utf-8")))

    shutil.copytree("papers", "metrics/papers")
    slots = (f"<!-- figures: {each} -->\n<!-- end -->\n" for each in (name, "hardware"))
    Path("page.md").write_text("".join(slots))
    training("papers page page.md")
    assert numbers(f"papers/{name}.md") <= numbers("page.md")


def test_pretraining_goes_on_from_the_checkpoint():
    unpack("papers/pretraining.tar.xz")
    printed = training("papers pretrain pretrain.cfg corpus.txt pretrained")
    assert "resuming after step 2 of 4" in printed
    history = read("papers/pretraining.json")["history"]
    losses = [{key: each[key] for key in ("step", "validation_loss")} for each in history]
    assert_keeps(read("metrics/papers/pretraining.json")["history"], losses)


def test_an_early_docbin_opens():
    (doc,), released = stored_docs("early/format-1.spacy"), read("early/format-1.json")
    assert_keeps(record_of(doc, released), {**released, "summary": None})
    categories = [field["category"] for field in released["layouts"][0]["fields"]]
    assert [span.kb_id_ for span in doc.spans["fields"]] == categories


def test_an_early_pipeline_gives_its_scores():
    nlp = spacy.load("early/pipeline-1", exclude=["tokenizer", "vocab"])
    doc = nlp(Path(SOURCES[0]).read_text("utf-8"))
    today = {
        "fields": [span._.field.score for span in doc.spans["fields"]],
        "security": {
            s._.clean_text: s._.security.scores["security"] for s in doc.spans["sentences"]
        },
    }
    assert_keeps(today, read("early/pipeline-1.json"))
