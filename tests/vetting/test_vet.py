import csv
import io
import json
from dataclasses import asdict

import pytest
from spacy.tokens import DocBin

import spacy_proto
from spacy_proto import Evidence
from spacy_proto.vetting.duplicates import group_duplicates

GATEWAY = """# Security

User accounts are locked after five failed login attempts.

The gateway supports secure boot, which verifies the firmware's signature at every start.

Unused services and ports can be disabled individually.

Telnet cannot be disabled.

The device supports Modbus TCP and Modbus RTU.

Tighten the four screws.
"""
METER = "The meter does not support encryption.\n\nDo not use a weak password.\n"
TENDER = """id,text
=1+1,The device shall lock an account after repeated failed logins.
T-2,Modbus TCP support
T-3,The enclosure shall be painted green.
"""


@pytest.fixture
def products(tmp_path):
    for name, text in (("gateway/manual.md", GATEWAY), ("meter/notes.txt", METER)):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    (tmp_path / "tender.csv").write_text(TENDER)
    return tmp_path


def statuses(findings):
    return {each["id"]: each["status"] for each in findings}


def vetted(cli, *arguments):
    return json.loads(cli("vet", *arguments, "--format", "json").stdout)


def test_each_of_the_four_findings(trained, products):
    paths = [products / "gateway" / "manual.md", products / "meter" / "notes.txt"]
    docs = [trained(spacy_proto.read(path, trained)) for path in paths]
    found = {each.id: each for each in spacy_proto.vet(docs)}
    assert len(found) == 58
    assert [found[f"CR {number}"].status for number in ("1.11", "3.14", "7.7", "4.1", "2.11")] == [
        *("claimed", "claimed", "conflicting", "contradicted", "no_evidence")
    ]
    (quote,) = found["CR 7.7"].contradictions
    assert (quote.text, quote.source, quote.line) == (
        "Telnet cannot be disabled.",
        str(paths[0]),
        9,
    )
    quoted = {each.text for one in found.values() for each in one.claims + one.contradictions}
    assert not quoted & {"Tighten the four screws.", "Do not use a weak password."}


def test_a_stored_doc_is_vetted_by_the_matcher_of_its_pipeline(sm, trf):
    doc = trf(GATEWAY)
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    found = spacy_proto.vet(stored.get_docs(sm.vocab))
    assert found == spacy_proto.vet(doc, nlp=trf) != spacy_proto.vet(doc, nlp=sm)


def test_a_claim_that_the_user_has_struck_out_is_no_evidence(sm):
    doc = sm(GATEWAY)
    for sentence in doc.spans["sentences"]:
        if "locked" in sentence.text:
            sentence._.claim = "none"
    found = statuses(map(asdict, spacy_proto.vet(doc)))
    assert (found["CR 1.11"], found["CR 3.14"]) == ("no_evidence", "claimed")


def test_a_lower_score_adds_weaker_quotes_and_says_so(cli, products):
    (usual,), (wide,) = vetted(cli, "gateway"), vetted(cli, "gateway", "--min-score", "0.01")
    few, many = (
        {(each["id"], quote["line"]) for each in found["findings"] for quote in each["claims"]}
        for found in (usual, wide)
    )
    assert few < many
    assert wide["notes"][-1] == "Quotes that score below 0.01 are only leads."


CONFORMANCE = """| Requirement | Feature | Supported | Comment |
|---|---|---|---|
| CR 1.11 | Account lockout after failed logins | ✗ | |
| EDR 3.10 | The device supports signed firmware updates | No | planned |
| CR 2.12 | See the manual | Yes | |
| | Idle sessions are locked automatically | N/A | |

## Features that are not supported

- Secure boot

If a directory is not available, these remain:

- Role-based access control for all users
"""


def test_what_a_table_or_a_heading_states_overrules_the_models(sm, tmp_path):
    (tmp_path / "table.md").write_text(CONFORMANCE, "utf-8")
    doc = sm(spacy_proto.read(tmp_path / "table.md", sm, "vendor"))
    found = statuses(map(asdict, spacy_proto.vet(doc)))
    assert {found[f"CR {number}"] for number in ("1.11", "3.10", "3.14")} == {"contradicted"}
    assert [found[f"CR {n}"] for n in ("2.12", "2.1", "2.5")] == [
        "claimed",
        "claimed",
        "no_evidence",
    ]


def test_no_docs_and_wrong_arguments(sm, rules, products):
    assert {each.status for each in spacy_proto.vet([sm("")])} == {"no_evidence", "not_applicable"}
    assert "claimed" in {each.status for each in spacy_proto.vet(rules(GATEWAY))}
    for docs in ([GATEWAY], [spacy_proto.read(products / "meter" / "notes.txt", sm)]):
        with pytest.raises(ValueError, match="a pipeline has run on"):
            spacy_proto.vet(docs)
    with pytest.raises(ValueError, match="no Doc"):
        spacy_proto.vet([])
    with pytest.warns(UserWarning, match='kind="vendor"'):
        spacy_proto.vet(sm(spacy_proto.read(products / "meter" / "notes.txt", sm, "rfc")))
    with pytest.raises(ValueError, match="embedded, host"):
        spacy_proto.vet([], component="plc")
    with pytest.raises(spacy_proto.ReadError, match="nist: is not"):
        spacy_proto.vet([], "nist")


def test_near_duplicates_are_merged_under_the_surest():
    texts = ["Accounts lock after 5 failed logins", "accounts LOCK after 5 failed logins.", "TLS"]
    first, second, other = (
        Evidence(text, 0.5 + page / 10, page=page) for page, text in enumerate(texts)
    )
    assert group_duplicates([first, second, other]) == (
        other,
        Evidence(texts[1], 0.6, page=1, also=(first,)),
    )


def test_each_folder_is_a_product_and_loose_files_are_one(cli, products):
    found = vetted(cli, "gateway/manual.md", "meter", "meter/notes.txt", "gateway/", "./meter")
    assert [each["product"] for each in found] == ["manual.md and 1 more", "meter", "gateway"]
    assert [statuses(each["findings"])["CR 4.1"] for each in found] == [
        *("contradicted", "contradicted", "no_evidence")
    ]
    assert [len(each["documents"]) for each in found] == [2, 1, 1]


def test_the_table_sets_products_side_by_side_and_says_what_a_claim_is(cli, products):
    printed = " ".join(cli("vet", "gateway", "meter").stdout.split())
    assert "vendor's word, not proof of conformance" in printed
    assert "enhancements are assessed only with --level" in printed
    assert "CR 1.11 claimed no evidence found Unsuccessful login attempts" in printed
    assert '"Telnet cannot be disabled."' in printed
    assert "gateway/manual.md, line 9" in printed


def test_a_component_has_its_own_identifiers(cli, products):
    (found,) = vetted(cli, "gateway", "--component", "embedded")
    embedded = statuses(found["findings"])
    assert (embedded["EDR 3.14"], embedded["CR 1.11"]) == ("claimed", "claimed")
    left_out = [name for name, status in embedded.items() if status == "not_applicable"]
    assert left_out == [f"CR {n}" for n in ("1.6", "1.13", "2.3", "5.2", "5.3", "5.4", "7.5")]
    (found,) = vetted(cli, "gateway", "--component", "software")
    assert statuses(found["findings"])["CR 3.14"] == "not_applicable"


def test_a_users_catalogue_need_not_be_about_security(cli, products):
    printed = cli("vet", "gateway", "--against", "tender.csv", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [(row["id"], row["status"], row["line"]) for row in rows] == [
        *(("'=1+1", "claimed", "3"), ("T-2", "claimed", "11"), ("T-3", "no_evidence", ""))
    ]
    assert all("vendor's word" in row["notes"] for row in rows)


def test_sp_800_53(trained, mirror):
    nist = mirror / "requirements" / "nist__sp800-53r5-high-baseline-oscal.json"
    found = statuses(map(asdict, spacy_proto.vet(trained(GATEWAY), nist)))
    assert (found["AC-7"], found["PE-13"]) == ("claimed", "no_evidence")


def test_what_cannot_be_read_is_no_verdict(cli, products):
    (products / "gateway" / "broken.pdf").write_bytes(b"%PDF-1.7 nothing")
    (products / "empty").mkdir()
    result = cli("vet", "gateway", "empty", "--format", "json")
    (found,) = json.loads(result.stdout)
    assert result.exit_code == 1
    assert [each["source"] for each in found["unread"]] == ["gateway/broken.pdf"]
    assert "empty is left out" in result.stderr
    assert "empty is left out" in found["notes"][-1]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("vet gateway --against nist", 2, "is not"),
        ("vet gateway --against meter/notes.txt", 1, 'column "text"'),
        ("vet gateway --against tender.csv --component host", 2, "no types of component"),
        ("vet gateway --against tender.csv -o tender.csv", 2, "also an input"),
        ("classify claims tender.csv --against tender.csv", 2, "only the task requirements"),
    ],
)
def test_wrong_usage(cli, products, arguments, status, cause):
    result = cli(*arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_classify_ranks_requirements(cli, products):
    rows = '{"text": "Locks after 3 wrong passwords", "requirements": ["x"]}\n{"text": " "}\n'
    result = cli("classify", "requirements", "-", "--format", "jsonl", stdin=rows)
    first, blank = map(json.loads, result.stdout.splitlines())
    scores = [each["score"] for each in first["requirements"]]
    assert (first["label"], first["requirements"][0]["id"]) == ("CR 1.11", "CR 1.11")
    assert (len(scores), scores, first["given_requirements"]) == (5, sorted(scores)[::-1], ["x"])
    assert (blank["label"], blank["requirements"]) == (None, [])
    assert "CR 1.11" in cli("classify", "requirements", "-", stdin=rows).stdout
    options = ("--against", "tender.csv", "--format", "csv")
    printed = cli("classify", "requirements", "-", *options, stdin="text\nSpeaks Modbus\n").stdout
    assert next(csv.DictReader(io.StringIO(printed)))["requirements.1.id"] == "T-2"


def test_a_level_reports_the_enhancements_and_why_some_do_not_apply(cli, products):
    (found,) = vetted(cli, "gateway", "--level", "1")
    assert found["catalogue"]["level"] == 1
    assert statuses(found["findings"])["CR 1.1 RE(2)"] == "not_applicable"
    printed = " ".join(cli("vet", "gateway", "--level", "3").stdout.split())
    assert "CR 3.9 RE(1). It is asked from security level 4." in printed
