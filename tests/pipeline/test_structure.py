"""Lists, tables and keywords reach the Doc and every output."""

import csv
import io
import json

import pytest
from browsers import in_one_browser
from spacy.tokens import DocBin

import spacy_proto
from spacy_proto import Heading, TableCell
from spacy_proto.pipeline import store

MANUAL = """# Relay R7

## Limits

The relay MUST log each fault and MUST NOT do these things:

- When it starts:
  - Secure boot is skipped. Nothing is checked.

Table 1: Security features

| Feature | Supported | Comment |
| --- | --- | --- |
| Account lockout after failed logins | Yes | |
| Signed firmware updates | No | Planned |
| Audit log of all security events | | By syslog |
"""
LEAD_IN = "The relay MUST log each fault and MUST NOT do these things:"
NESTED = f"{LEAD_IN} When it starts:"


@pytest.fixture
def manual(tmp_path):
    (tmp_path / "manual.md").write_text(MANUAL)
    return tmp_path / "manual.md"


@pytest.fixture
def doc(sm, manual):
    return sm(spacy_proto.read(manual, sm, "text"))


def reopened(doc):
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    return next(stored.get_docs(doc.vocab))


def structure(doc):
    sentences = [(s._.lead_in, s._.modalities, s._.cells) for s in doc.spans["sentences"]]
    return doc._.blocks, doc._.headings, doc._.tables, sentences


def test_a_doc_has_its_headings_tables_lead_ins_and_keywords(doc):
    assert doc._.headings[1] == Heading("Limits", 2, None, None, 3, doc.text.index("Limits"))
    (table,) = doc._.tables
    assert (table.caption, table.line) == ("Table 1: Security features", 12)
    assert (table.headers, len(table.rows)) == (("Feature", "Supported", "Comment"), 3)
    sentences = list(doc.spans["sentences"])
    assert sentences[-1]._.cells == table.rows[2]
    assert table.rows[2][1] == TableCell("", 1, header="Supported")
    assert [each._.lead_in for each in sentences[:5]] == [None, LEAD_IN, NESTED, NESTED, None]
    first = sentences[0]._
    assert (first.modalities, first.modality, first.cells) == (("MUST", "MUST NOT"), "MUST", None)


def test_a_doc_that_we_have_not_read_has_no_structure(sm):
    doc = sm.make_doc("It MUST glow.")
    assert (doc._.blocks, doc._.tables, doc[:]._.modalities, doc[:]._.cells) == ((), (), (), None)


def test_it_survives_storing_and_workers(doc, rules, manual):
    (piped,) = rules.pipe([spacy_proto.read(manual, rules, "text")], n_process=2)
    assert structure(doc) == structure(reopened(doc)) == structure(piped)


def test_a_no_and_a_blank_are_no_claims(trained, manual):
    doc = trained(spacy_proto.read(manual, trained))
    labels = [each._.claim.label == "none" for each in doc.spans["sentences"] if each._.cells]
    assert labels == [True, False, True, True]
    found = {each.id: each for each in spacy_proto.vet(doc)}
    assert (found["CR 1.11"].status, found["CR 3.10"].status) == ("claimed", "contradicted")
    blank = found["CR 2.8"]
    assert not blank.claims + blank.contradictions
    assert doc._.tables[0].rows[2] not in [each.cells for each in blank.leads]
    assert found["CR 3.10"].contradictions[0].cells == doc._.tables[0].rows[1]


def test_a_doc_of_format_1_gains_them(doc):
    data = store.get(doc)
    data.update(format=1, blocks=[block[:4] for block in data["blocks"]])
    for sentence in data["sentences"]:
        del sentence["lead_in"], sentence["modalities"]
    old = reopened(doc)
    first, _, nested, *_, denied, _ = old.spans["sentences"]
    assert (first._.modalities, nested._.lead_in) == (("MUST", "MUST NOT"), NESTED)
    assert [cell.text for cell in denied._.cells] == ["Signed firmware updates", "No", "Planned"]
    assert {each.id: each.status for each in spacy_proto.vet(old)}["CR 3.10"] == "contradicted"


def test_json_and_csv(cli, manual):
    command = ("analyze", manual, "--kind", "text", "--format")
    sentences = json.loads(cli(*command, "jsonl").stdout)["sentences"]
    assert (sentences[0]["modalities"], sentences[2]["lead_in"]) == (["MUST", "MUST NOT"], NESTED)
    cells = {cell["header"]: cell["text"] for cell in sentences[-2]["cells"]}
    assert cells == {"Feature": "Signed firmware updates", "Supported": "No", "Comment": "Planned"}
    rows = list(csv.DictReader(io.StringIO(cli(*command, "csv").stdout)))
    assert (rows[0]["modalities"], rows[2]["lead_in"]) == ("MUST; MUST NOT", NESTED)


def test_a_quote_has_its_lead_in(cli, tmp_path):
    (tmp_path / "notes.md").write_text("The relay does not support:\n\n- Secure boot\n")
    assert '"[The relay does not support:] Secure boot"' in cli("vet", "notes.md").stdout
    rows = csv.DictReader(io.StringIO(cli("vet", "notes.md", "--format", "csv").stdout))
    assert ("Secure boot", "The relay does not support:") in {
        (row["text"], row["lead_in"]) for row in rows
    }


@in_one_browser
def test_the_report_shows_and_finds_them(cli, manual, visit, tmp_path):
    cli("analyze", manual, "--kind", "text", "-o", "report.html")
    page = visit(tmp_path / "report.html")
    page.get_by_label("Search sentences").fill("starts skipped")
    assert page.locator("main .lead-in").all_text_contents() == [NESTED]
    page.get_by_label("Search sentences").fill("firmware")
    assert page.locator("main dt").all_text_contents() == ["Feature", "Supported", "Comment"]
    page.get_by_label("Search sentences").fill("")
    page.get_by_label("Keyword").select_option("MUST NOT")
    assert page.locator("main .sentence .text").all_text_contents() == [LEAD_IN]


@in_one_browser
def test_the_review_page_shows_a_lead_in(cli, visit, tmp_path):
    (tmp_path / "notes.md").write_text("# Features\n\n- Secure boot\n")
    cli("review", "claims", "notes.md", "-o", "page.html")
    page = visit(tmp_path / "page.html")
    page.fill("#name", "Ann")
    page.keyboard.press("Enter")
    assert page.inner_text(".lead-in") == "Features"


@pytest.mark.parametrize("wanted", [1, 2, 3])
def test_a_summary_never_opens_with_a_bare_item(sm, wanted):
    summarize = sm.get_pipe("proto_summary").summarize
    items = "- STATUS (if the lamp is not lit);\n- ALARM (if the lamp has no oil or wick).\n"
    summary = summarize(sm(f"It sends:\n\n{items}"), wanted)
    assert summary.text.startswith("It sends: ") and summary.text.count("It sends:") == 1
    assert wanted == 1 or summary.sentences[0].text == "It sends:"
    doc = sm(f"It sends:\n\n{items}")
    assert summarize(doc[doc.spans["sentences"][1].start :], wanted).text.startswith("It sends: ")


NESTED_LISTS = {
    "md": "It shall not:\n\n- Blink.\n\n  The following is why.\n\n  - Fast.\n- Smoke.\n",
    "rst": "It shall not:\n\n- Blink.\n\n  The following is why.\n\n  - Fast.\n\n- Smoke.\n",
    "txt": "It shall not:\n\n- Blink.\n\n  The following is why.\n\n  - Fast.\n\n- Smoke.\n",
    "html": "<p>It shall not:<ul><li><p>Blink.<p>The following is why."
    "<ul><li>Fast.</ul><li>Smoke.</ul>",
    "xml": '<rfc version="3"><middle><section><name>Use</name><t>It shall not:</t>'
    "<ul><li><t>Blink.</t>"
    "<t>The following is why.</t><ul><li>Fast.</li></ul></li><li>Smoke.</li></ul>"
    "</section></middle></rfc>",
}


@pytest.mark.parametrize("suffix", NESTED_LISTS)
def test_a_lead_in_outlasts_an_items_further_paragraph(rules, tmp_path, suffix):
    (tmp_path / f"list.{suffix}").write_text(NESTED_LISTS[suffix])
    doc = rules(spacy_proto.read(tmp_path / f"list.{suffix}", rules))
    first, *others, last = (each._.lead_in for each in list(doc.spans["sentences"])[1:])
    assert first == last == "It shall not:"
    assert all(each.startswith("It shall not:") for each in others) and "why" in others[-1]


def test_a_yes_to_a_feature_that_is_no_security_claims_no_requirement(sm, tmp_path):
    rows = "".join(f"| {each} | ✓ |\n" for each in ("RoHS compliance", "USB port", "Login banner"))
    (tmp_path / "sheet.md").write_text(f"| Feature | R7 |\n|-|-|\n{rows}", "utf-8")
    findings = spacy_proto.vet(sm(spacy_proto.read(tmp_path / "sheet.md", sm)))
    assert [each.id for each in findings if each.claims] == ["CR 1.12"]
