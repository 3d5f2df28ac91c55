import csv
import hashlib
import io
import json
import subprocess
import sys
import zipfile

import pytest
from spacy.tokens import DocBin


@pytest.fixture
def rfc(examples):
    return examples / "lantern-protocol.txt"


def jsonl(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_help_does_not_import_spacy():
    command = [sys.executable, "-X", "importtime", "-m", "spacy_proto", "analyze", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "--format" in done.stdout
    assert "typer" in imported
    assert not imported & {"spacy", "torch", "thinc", "pyarrow", "ray"}


def test_jsonl_has_the_documented_keys(cli, rfc):
    (found,) = jsonl(cli("analyze", rfc, "--format", "jsonl"))
    assert (found["schema"], found["source"], found["kind"]) == (1, str(rfc), "rfc")
    assert found["model"].startswith("en_proto_sm 0.")
    assert found["sha256"] == hashlib.sha256(rfc.read_bytes()).hexdigest()
    (layout,) = found["layouts"]
    place = {"figure", "section", "page", "first_line", "last_line"}
    assert set(layout) == {"name", *place, "fields", "case_of", "kind", "groups"}
    field = layout["fields"][0]
    assert set(field) == {
        *("name", "offset", "bits", "category", "score", "description", "constant", "values"),
        *("length_from", "count_from", "encoding", "optional", "present_if", "repeats"),
        *("measures", "checksum", "item_bits", "pads_to_bits", "value_type"),
    }
    assert layout["fields"][-1]["length_from"] == {
        **{"field": "Length", "index": 4, "unit_bits": 8, "includes": list(range(9))},
        **{"added_bits": 0, "assumed": False, "page": 1, "line": 47},
    }
    assert set(field["description"]) == {"text", "page", "line"}
    sentence = found["sentences"][0]
    assert set(sentence) == {
        *("text", "section", "page", "line", "lead_in", "cells"),
        *("modality", "modalities", "security", "claim"),
    }
    assert set(sentence["security"]["scores"]) == {"security", "non_security", "undefined"}


def test_the_formats_agree(cli, rfc, sm, tmp_path):
    (found,) = jsonl(cli("analyze", rfc, "--format", "jsonl"))
    assert json.loads(cli("analyze", rfc, "--format", "json").stdout) == [found]
    rows = list(csv.DictReader(io.StringIO(cli("analyze", rfc, "--format", "csv").stdout)))
    assert [row["name"] for row in rows if row["type"] == "field"] == [
        field["name"] for field in found["layouts"][0]["fields"]
    ]
    facts = [(row["constant"], row["values"], row["length_from"]) for row in rows]
    assert facts[2:4] == [("0", "", ""), ("", "1=periodic Report; 2=alarm", "")]
    assert facts[8] == ("", "", "Length")
    texts = [sentence["text"] for sentence in found["sentences"]]
    assert [row["text"] for row in rows if row["type"] == "sentence"] == texts
    assert cli("analyze", rfc, "-o", "out.spacy").stdout == ""
    (doc,) = DocBin().from_disk(tmp_path / "out.spacy").get_docs(sm.vocab)
    assert [span._.clean_text for span in doc.spans["sentences"]] == texts
    assert doc.user_data["source"] == str(rfc)


def test_the_table_has_fields_then_sentences(cli, examples):
    lines = [" ".join(line.split()) for line in cli("analyze", examples).stdout.splitlines()]
    field = lines.index("4 1 A boolean Set if the sensor wants an acknow…")
    heading = next(i for i, line in enumerate(lines) if line.startswith("Security sentences"))
    assert field < heading
    assert any(line.endswith("] User accounts lock after five failed logins") for line in lines)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.txt", None, "no such file"),
        ("empty.txt", b"", "empty"),
        ("fake.pdf", b"plain words", "PDF"),
        ("cut.docx", b"PK\x03\x04cut", ""),
        ("noise.txt", bytes(range(256)) * 4, "not UTF-8"),
        ("wide.txt", "Some text.".encode("utf-16-be"), "not UTF-8"),
        ("old.doc", b"\xd0\xcf\x11\xe0", "truncated"),
        ("cut.zip", b"PK\x03\x04cut", "truncated"),
    ],
)
def test_a_bad_file_costs_one_line_and_no_other_file(cli, rfc, tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = cli("analyze", name, rfc, "--format", "jsonl")
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"spacy-proto: {name}: ")
    assert cause in line
    assert [found["source"] for found in jsonl(result)] == [str(rfc)]
    assert result.exit_code == 1


def test_a_width_may_have_its_unit(cli):
    rows = "name,bits\n" + "".join(f"Window,{x}\n" for x in ("16", "16 bits", "2 octets", ""))
    found = jsonl(cli("classify", "fields", "-", "--format", "jsonl", stdin=rows))
    assert found[0]["scores"] == found[1]["scores"] == found[2]["scores"] != found[3]["scores"]


def test_folders_and_stdin_come_in_order(cli, tmp_path):
    (tmp_path / "in" / "a").mkdir(parents=True)
    for name in ("in/b.TXT", "in/a/c.md", "in/.hidden.txt", "in/photo.png"):
        (tmp_path / name).write_text("The unit is small.")
    result = cli("analyze", "./in", "-", "--kind", "vendor", "--format", "jsonl", stdin="Hello.")
    assert [(found["source"], found["kind"]) for found in jsonl(result)] == [
        ("./in/a/c.md", "vendor"),
        ("./in/b.TXT", "vendor"),
        ("-", "vendor"),
    ]
    assert result.stderr == "./in: warning: passed over 1 of its files (.png)\n"


def test_an_archive_is_one_row_that_names_its_member(cli, rfc, sm, tmp_path):
    with zipfile.ZipFile(tmp_path / "Lantern.ZIP", "w") as archive:
        archive.write(rfc, "docs/lantern.txt")
    packed, plain = jsonl(cli("analyze", "Lantern.ZIP", rfc, "--format", "jsonl"))
    assert (packed["source"], packed["member"]) == ("Lantern.ZIP", "docs/lantern.txt")
    assert packed["layouts"] == plain["layouts"]
    assert "member" not in plain


@pytest.mark.parametrize(
    "options", [["--kind", "novel"], ["--format", "xml"], ["--model", "absent"], ["--top", "0"]]
)
def test_wrong_usage_is_status_2_and_leaves_no_file(cli, rfc, tmp_path, options):
    assert cli("analyze", rfc, "-o", "out.json", *options).exit_code == 2
    assert not list(tmp_path.iterdir())


def test_an_input_is_never_overwritten(cli, tmp_path):
    (tmp_path / "note.txt").write_text("Keep me.")
    assert cli("analyze", "note.txt", "-o", "./note.txt").exit_code == 2
    assert (tmp_path / "note.txt").read_text() == "Keep me."


def test_an_output_that_cannot_be_written_is_one_line(cli, rfc):
    result = cli("analyze", rfc, "-o", "absent/out.json")
    assert result.stderr.startswith("spacy-proto: absent/out.json: cannot be written: no such")
    assert result.exit_code == 1


def test_text_stays_text(cli, tmp_path):
    rows = [{"text": "=HYPERLINK(1) \x1b]0;title\x07 [bold]x"}, {"text": "-40"}]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    table = cli("classify", "claims", "rows.jsonl").stdout
    assert "\x1b" not in table
    assert "[bold]x" in table
    sheet = cli("classify", "claims", "rows.jsonl", "--format", "csv").stdout
    assert [row["text"][:3] for row in csv.DictReader(io.StringIO(sheet))] == ["'=H", "-40"]


def test_classify_keeps_rows_columns_and_order(cli, tmp_path):
    rows = [
        {"id": 7, "text": "Firmware updates are signed and verified.", "label": "mine"},
        {"id": 8, "text": " "},
        {"id": 9, "text": "Weight: 450 g"},
    ]
    result = cli(
        "classify", "claims", "-", "--format", "jsonl", stdin="\n".join(map(json.dumps, rows))
    )
    found = jsonl(result)
    assert [(row["id"], row["label"]) for row in found] == [
        (7, "cybersecurity"),
        (8, None),
        (9, "device"),
    ]
    assert found[0]["given_label"] == "mine"
    assert "row 2 has no text" in result.stderr


def test_classify_fields_with_and_without_descriptions(cli, tmp_path):
    (tmp_path / "rows.csv").write_text(
        "Name;Description\nXQ;The lifetime in seconds.\nCRC-24;\n;\n"
    )
    found = jsonl(cli("classify", "fields", "rows.csv", "--format", "jsonl"))
    assert [row["label"] for row in found] == ["time", "checksum"]
    assert len(found[0]["scores"]) == 16


def test_classify_names_a_bad_line(cli, tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"text": "Fine."}\n{"sentence": "No."}\n')
    result = cli("classify", "security", "rows.jsonl")
    assert result.stderr == 'spacy-proto: rows.jsonl: line 2 is not an object with the key "text"\n'
    assert (result.exit_code, result.stdout) == (1, "")


def test_long_work_shows_progress(cli, rfc, monkeypatch):
    monkeypatch.setattr("spacy_proto.cli.messages._LOG_INTERVAL_SECONDS", 0)
    assert "progress: [2/2] lantern-protocol.txt: 9/9" in cli("analyze", rfc, rfc).stderr


def test_a_run_that_reads_nothing_keeps_the_earlier_output(cli, tmp_path):
    (tmp_path / "out.json").write_text("earlier")
    assert cli("analyze", "absent.txt", "-o", "out.json").exit_code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
