"""The report of `analyze` and of a Doc in a notebook, in a browser."""

import re
import sys
from copy import deepcopy
from dataclasses import replace
from random import Random

import pymupdf
import pytest
import spacy
from IPython.core.interactiveshell import InteractiveShell
from playwright.sync_api import expect
from protocols.harbour import HARBOUR
from traitlets.config import Config
from typer.testing import CliRunner

from spacy_proto import Layout
from spacy_proto.cli.commands import app
from spacy_proto.model.protocol import Place
from spacy_proto.outputs.layout_links import link_records
from spacy_proto.outputs.pages import analysis_page, report_record
from spacy_proto.outputs.record import document_record
from spacy_proto.pipeline import extensions

MARKUP = '</script><!--<img src=x onerror="document.title=1">&amp;'
PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def analysed(sm, lantern):
    doc = sm(lantern)
    return document_record(doc, "lantern.txt", "0" * 64, "en_proto_sm 0.1.0", report_record(doc))


@pytest.fixture
def record(analysed):
    return deepcopy(analysed)


@pytest.fixture
def report(visit, tmp_path):
    """Opens the report of some records. A test's later reports reuse its page, which is dear."""
    pages = []

    def open_report(*records, unread=(), **options):
        path = tmp_path / "report.html"
        path.write_text(analysis_page(records, unread), "utf-8")
        if pages:
            pages[0].reload()
        else:
            pages.append(visit(path, **options))
        return pages[0]

    return open_report


def sentence(text, score, section="1", modality=None):
    scores = {"security": score, "non_security": 1 - score}
    security = {"label": max(scores, key=scores.get), "scores": scores}
    place = {"section": section, "page": None, "line": None}
    place |= {"lead_in": None, "cells": None, "modalities": [modality] if modality else []}
    return {"text": text, **place, "modality": modality, "security": security, "claim": None}


def listed(page):
    return page.locator("main .sentence .text").all_text_contents()


def printed(page):
    return " ".join(" ".join(each.get_text() for each in pymupdf.open(stream=page.pdf())).split())


def test_the_command_reports_several_documents_and_those_it_cannot_read(examples, tmp_path, visit):
    broken, output = tmp_path / "broken.pdf", tmp_path / "report.HTM"
    broken.write_bytes(b"%PDF-1.7 and no more")
    sources = [examples / "lantern-protocol.txt", broken, examples / "lantern-gateway.pdf"]
    result = CliRunner().invoke(app, ["analyze", *map(str, sources), "-o", str(output)])
    assert result.exit_code == 1
    page = visit(output)
    assert page.title() == "2 documents"
    assert page.locator(".unread li").inner_text() in result.stderr
    assert "battery-powered" in page.locator(".document").first.inner_text()

    page.get_by_role("tab", name="Sentences").click()
    page.get_by_label("Search sentences").fill("encrypted")
    assert len(listed(page)) >= 2
    page.get_by_label("Document", exact=True).select_option("0")
    assert [text[:12] for text in listed(page)] == ["Readings are"]
    assert "Security Considerations" in page.get_by_label("Section").inner_text()


def test_a_field_shows_its_description_source_and_facts_by_mouse_and_keyboard(report, record):
    fields = record["layouts"][0]["fields"]
    fields[7]["constant"] = {"value": 2**64 - 1, "name": None, "page": None, "line": None}
    page = report(record)
    panel = page.locator(".panel")
    page.get_by_role("button", name="Readings, data, variable").click()
    expect(panel).to_contain_text("encoded as a list of TLVs")
    expect(panel).to_contain_text("lantern.txt · page 2 · line 64")
    expect(panel).to_contain_text("given by Length, in octets, counting Version to Readings")
    panel.get_by_role("button", name="Length").click()
    expect(panel).to_contain_text("The size of the whole message")
    page.keyboard.press("ArrowLeft")
    expect(panel).to_contain_text("2: alarm")
    page.get_by_role("button", name="Authentication Tag").click()
    expect(panel).to_contain_text("18446744073709551615 (0xffffffffffffffff)")
    page.set_viewport_size(PHONE["viewport"])
    expect(page.locator(".tick")).to_have_count(8)
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Authentication Tag")

    page = report(record)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".panel h4")).to_have_text("Version")
    page.keyboard.press("Escape")
    expect(page.locator(".panel h4")).to_have_count(0)
    for key in ("Shift+Tab", "ArrowRight", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("replay")
    for key in [*["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".context")).to_contain_text("The collector MUST discard")


def test_boxes_are_drawn_to_scale_and_name_their_category(report, record):
    measure = """boxes => boxes.map(box =>
        [box.getBoundingClientRect().x, box.getBoundingClientRect().width, box.innerText])"""
    for kind, ruler in {"rfc": range(32), "3gpp": range(8, 0, -1)}.items():
        page = report({**record, "kind": kind})
        ticks = page.locator(".tick").evaluate_all(measure)
        assert [text for *_, text in ticks] == list(map(str, ruler))
        left, bit, _ = ticks[0]
        boxes = page.locator("button.box").evaluate_all(measure)
        keys = page.locator(".legend .key").all_text_contents()
        for field, (x, width, text) in zip(record["layouts"][0]["fields"], boxes, strict=True):
            assert round((x - left) / bit) == field["offset"] % len(ruler)
            assert round(width / bit) == min(field["bits"] or len(ruler), len(ruler))
            sign = text.split("\n")[-1].split(" · ")[0]
            assert sign == field["category"] or sign + field["category"] in keys
    check_random_fields_keep_their_bits_and_never_overlap(page)


def check_random_fields_keep_their_bits_and_never_overlap(page):
    random = Random(0)
    sizes = [None, None, 0, 1, 3, 8, 13, 16, 32, 48, 128, 65536]
    cases = [
        (
            [
                {"bits": bits, "offset": None, "encoding": random.choice([None, "length24"])}
                for bits in random.choices(sizes, k=8)
            ],
            random.choice([8, 16, 32]),
        )
        for _ in range(60)
    ]
    cut = page.evaluate("cases => cases.map(each => cutIntoBoxes(...each))", cases)
    for (fields, width), boxes in zip(cases, cut, strict=True):
        cells = [(box["row"], box["column"] + bit) for box in boxes for bit in range(box["span"])]
        assert cells == sorted(set(cells))
        assert all(column < width for _, column in cells)
        for index, field in enumerate(fields):
            own = [box for box in boxes if box["index"] == index]
            to_scale = sum(box["span"] * box["lines"] for box in own if box["part"] != "open")
            prefix = 24 if field["encoding"] and field["bits"] is None else 0
            assert own
            assert to_scale == (field["bits"] or prefix)


def test_sentences_are_ranked_searched_and_filtered(report, record):
    low, key, high, again = sentences = [
        sentence("Timers (T1) run.", 0.1, "5", "MAY"),
        sentence("The sensor’s key is in TS\xa01.", 0.7, "5.1.2", "MUST"),
        sentence("A key may leak.", 0.9, "5.10"),
        sentence("A key may leak.", 0.9, "6"),
    ]
    page = report({**record, "layouts": [], "sentences": sentences})

    def check(label, value, *expected):
        control = page.get_by_label(label, exact=True)
        choose = control.fill if label.startswith("Search") else control.select_option
        choose(value)
        assert listed(page) == [each["text"] for each in expected]
        choose("")

    check("Order", "", high, key, low)
    check("Order", "document", low, key, high, again)
    check("Label", "security:security", high, key)
    check("Label", "security:non_security", low)
    check("Keyword", "MUST", key)
    check("Keyword", "*", key, low)
    check("Section", "5.1", key)
    check("Search sentences", "LEAK key", high)
    check("Search sentences", '"leak key"')
    check("Search sentences", "(t1", low)
    check("Search sentences", 'sensor\'s "TS 1"', key)
    page.locator(".sentence summary").first.click()
    expect(page.locator(".context")).to_contain_text("Also at § 6")
    page = report({**record, "layouts": [], "sentences": []})
    expect(page.locator("main")).to_contain_text("No layouts or sentences were found.")


def test_paper_has_all_that_the_screen_draws_in_steps(report, record):
    record["sentences"] = [sentence(f"Rule {n} holds.", 1 - n / 200) for n in range(120)]
    layout = record["layouts"][0]
    record["layouts"] = [
        {**layout, "name": f"Format {n}", "fields": layout["fields"][:1]} for n in range(22)
    ]
    record["warnings"] = [
        {"code": "ocr", "message": f"Slip {n}", "page": n, "line": None} for n in range(1, 7)
    ]
    page = report(record)
    expect(page.get_by_text("Slip 1")).to_be_visible()
    assert (page.locator(".layout").count(), len(listed(page))) == (20, 100)
    paper = printed(page)
    for text in ("Format 21", "The version of Lantern", "Rule 119 holds.", "Slip 6"):
        assert text in paper

    page.get_by_role("tab", name="Sentences").click()
    page.get_by_role("button", name="Show 20 more").press("Enter")
    assert len(listed(page)) == 120
    expect(page.locator(".sentence summary").nth(100)).to_be_focused()
    page.get_by_label("Search sentences").fill("119")
    page.emulate_media(media="print")
    expect(page.locator(".print-only .sentence")).to_have_count(1)
    expect(page.locator(".print-only")).to_contain_text("Search sentences: 119")


def test_text_stays_text_and_fits_a_phone(report, record, tmp_path):
    text = MARKUP + "W" * 80
    layout = record["layouts"][0]
    record["title"] = record["summary"] = record["source"] = layout["name"] = text
    layout["fields"][1].update(name=text, category=text[:20])
    layout["fields"][1]["description"]["text"] = f"{text}\u202e"
    record["sentences"] = [sentence(text, 0.9, text)]
    record["warnings"] = [{"code": "ocr", "message": text, "page": None, "line": None}]
    page = report(record, unread=[{"source": text, "message": text}], **PHONE)
    source = (tmp_path / "report.html").read_text("utf-8")
    assert "<" not in re.search(r'id="data">(.*)</script>', source)[1]
    assert page.title() == page.locator("h1").inner_text() == text

    page.locator("button.box").nth(1).click()
    expect(page.locator("blockquote")).to_have_text(f"{text}\ufffd")
    expect(page.locator(".panel")).to_be_in_viewport()
    assert page.locator("button.box").nth(1).bounding_box()["width"] >= 24
    page.get_by_text("as a table").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("tab", name="Sentences").click()
    page.get_by_label("Search sentences").fill("<img")
    assert listed(page) == [text]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img").count() == 0


@pytest.fixture
def formatter(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    # A shell takes over `__main__`.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    yield shell.display_formatter
    InteractiveShell.clear_instance()


def test_a_doc_shows_its_report_in_a_sandbox(rules, formatter, lantern, tmp_path, visit):
    doc = rules(lantern.replace("TLVs", '"></iframe><b>TLVs'))
    extensions._show_docs_in_notebooks()
    notebook = tmp_path / "notebook.html"
    notebook.write_text("<meta charset=utf-8>" + formatter.format(doc)[0]["text/html"], "utf-8")
    page = visit(notebook)
    assert page.locator("iframe").get_attribute("sandbox") == "allow-scripts"
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Readings").click()
    expect(frame.locator("blockquote")).to_contain_text('"></iframe><b>TLVs')
    frame.get_by_role("tab", name="Sentences").click()
    expect(frame.locator(".sentence")).to_have_count(len(doc.spans["sentences"]))


def test_other_docs_are_left_alone(formatter):
    nlp = spacy.blank("en")
    html = formatter.formatters["text/html"]
    html.for_type(spacy.tokens.Doc, lambda doc: "<i>theirs</i>" if len(doc) > 1 else None)
    extensions._show_docs_in_notebooks()
    assert formatter.format(nlp("One"))[0] == {"text/plain": "One"}
    assert formatter.format(nlp("Two words"))[0]["text/html"] == "<i>theirs</i>"


def test_links_show_cases_under_their_general_form_and_what_fields_hold(record, report):
    convoy = replace(HARBOUR.structures["convoy"], name=MARKUP, link_at=Place(line=77))
    root = replace(HARBOUR.structures["packet"], at=Place(line=23))
    protocol = replace(HARBOUR, structures={**HARBOUR.structures, "convoy": convoy, "packet": root})
    record["links"] = link_records(protocol, [Layout(name="Packet", fields=(), first_line=23)])
    page = report(record)
    expect(page.locator("main .linked")).to_have_text("It has 3 special cases.")
    page.get_by_role("tab", name="Links").click()
    for words in ("Kind = 1: Hail", "Options holds a list of Option", f"Type = 6: {MARKUP}"):
        page.locator("main .links summary", has_text=words).click()
    expect(page.locator("main .links")).to_contain_text("linked at line 77")
    expect(page.locator("main .links")).to_contain_text("Ships holds a list of Option")
    assert "Type = 0–3: Filler" in printed(page)
