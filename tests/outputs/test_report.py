"""The report of `analyze` and of a Doc in a notebook, in a browser."""

import csv
import io
import re
import sys
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
import spacy
from browsers import downloaded, fits_the_screen, go_back, in_one_browser, printed_pages
from IPython.core.interactiveshell import InteractiveShell
from markdown_it import MarkdownIt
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
GO_TO = """state => new Promise(done => {
    onhashchange = () => done();
    location.hash = new URLSearchParams(state);
})"""
RULES = """# Lamp Rules

## 2. Lamps

A keeper MUST:

- trim the wick;
- light it.

It MAY rest.

| Part | Rule |
| --- | --- |
| =Wick | It MUST be "dry", always |

### 2.1. Keys

The secret key MUST NOT be sent unencrypted, or an attacker could forge messages.

## 20. Oil

Oil MUST be fresh.
"""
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

    def open_report(*records, unread=(), address="", **options):
        path = tmp_path / "report.html"
        path.write_text(analysis_page(records, unread), "utf-8")
        if pages:
            pages[0].evaluate("hash => history.replaceState(null, '', hash)", f"#{address}")
            pages[0].reload()
        else:
            pages.append(visit(path, address, **options))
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
    return " ".join(printed_pages(page))


def indexed(page):
    return page.locator(".index a").evaluate_all("all => all.map(each => each.layout.name)")


def taken(page, form):
    return downloaded(page, page.get_by_role("button", name=f"Download {form}").click).decode()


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
    assert "Security Considerations" in page.get_by_label("Section").text_content()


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

    page.set_viewport_size({"width": 1280, "height": 720})
    page = report(record)
    page.get_by_role("tab", name="Layouts").focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".panel h4")).to_have_text("Version")
    page.keyboard.press("Escape")
    expect(page.locator(".panel h4")).to_have_count(0)
    for key in ("Shift+Tab", "Shift+Tab", "ArrowRight", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("replay")
    for key in [*["Tab"] * 9, "Enter"]:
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


@in_one_browser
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
    check("Label", "security", high, key)
    check("Label", "non-security", low)
    check("Keyword", "MUST", key)
    check("Keyword", "ANY", key, low)
    check("Section", "5.1", key)
    check("Search sentences", "LEAK key", high)
    check("Search sentences", '"leak key"')
    check("Search sentences", "(t1", low)
    check("Search sentences", 'sensor\'s "TS 1"', key)
    page.locator(".sentence summary").first.click()
    expect(page.locator(".context")).to_contain_text("Also at § 6")
    page = report({**record, "layouts": [], "sentences": []})
    expect(page.locator("main")).to_contain_text("No layouts or sentences were found.")


def test_paper_has_the_open_tab_and_all_that_its_filters_leave(report, record):
    record["sentences"] = [sentence(f"Rule {n} holds.", 1 - n / 200) for n in range(120)]
    layout = record["layouts"][0]
    record["layouts"] = [
        {**layout, "name": f"Format {n}", "fields": layout["fields"][:1]} for n in range(12)
    ]
    record["warnings"] = [
        {"code": "ocr", "message": f"Slip {n}", "page": n, "line": None} for n in range(1, 7)
    ]
    page = report(record, address="layout=0.3")
    assert re.findall(r"Format \d+|Rule|Slip \d", printed(page)) == ["Slip 1", "Slip 2", "Format 3"]
    page.get_by_label("Show").select_option("all")
    page.get_by_text("4 more").click()
    assert page.locator("main .layout").count() == 10
    assert all(map(printed(page).count, ("Format 11", "The version of Lantern", "Slip 6")))

    page.get_by_role("tab", name="Sentences").click()
    assert len(listed(page)) == 100
    assert "Rule 119 holds." in printed(page)
    page.get_by_role("button", name="Show 20 more").press("Enter")
    expect(page.locator(".sentence summary").nth(100)).to_be_focused()
    page.reload()
    assert len(listed(page)) == 120
    page.get_by_label("Search sentences").fill("119")
    [paper] = printed_pages(page)
    assert "Search sentences: 119" in paper
    assert re.findall(r"Format \d+|Rule \d+", paper) == ["Rule 119"]


def test_every_view_has_an_address_that_reload_and_back_follow(report, record):
    record["sentences"] = [sentence(f"Rule {n}.", 0.9, f"{n % 2}", "MUST") for n in range(300)]
    record["layouts"].append({**record["layouts"][0], "name": "Second"})
    page = report({**record, "source": "other.txt"}, record)
    seen = """() => [
        [...document.querySelectorAll("input, select")].filter(each => each.checkVisibility())
            .map(each => each.value),
        document.querySelector("main").innerText,
    ]"""
    steps = [
        lambda: page.get_by_label("Document", exact=True).select_option("1"),
        page.locator(".index a", has_text="Second").click,
        page.get_by_role("button", name="Authentication Tag").click,
        page.get_by_role("tab", name="Sentences").click,
        lambda: page.get_by_label("Search sentences").press_sequentially("rule"),
        lambda: page.get_by_label("Section").select_option("0"),
        lambda: page.get_by_label("Section").select_option("1"),
        page.get_by_role("button", name="Show 50 more").click,
        page.locator(".sentence summary").nth(140).click,
    ]
    views = [page.evaluate(seen)]
    for step in steps:
        step()
        views.append(page.evaluate(seen))
    assert len(set(map(str, views))) == len(views)
    page.reload()
    assert page.evaluate(seen) == views[-1]
    for earlier in reversed(views[:-1]):
        go_back(page)
        assert page.evaluate(seen) == earlier

    # As a colleague opens it: a reload would keep the place that was scrolled to.
    page.goto(page.url.partition("#")[0] + "?anew#tab=sentences&sentence=0.281")
    expect(page.locator(".context .itself")).to_have_text("Rule 281.")
    expect(page.locator(".context")).to_be_in_viewport()
    page.get_by_role("link", name="Read it in its section").click()
    assert listed(page)[:2] == ["Rule 1.", "Rule 3."]
    expect(page.locator(".context")).to_be_in_viewport()


def test_an_address_that_names_nothing_is_only_text(report, record):
    page = report(record, record)
    names = "document layout field find category show link search label keyword section sentence"
    for value in (MARKUP, "__proto__", "1e99", "(["):
        for tab in (value, "layouts", "sentences"):
            state = dict.fromkeys([*names.split(), "order", "shown"], value) | {"tab": tab}
            page.evaluate(GO_TO, state)
            assert page.locator("img, main .sentence, main .layout").count() == 0
        assert page.get_by_label("Keyword").input_value() == value


@in_one_browser
def test_a_search_finds_a_document_by_name_ranks_titles_first_and_stays(report, record):
    layout = record["layouts"][0]
    names = ["Plain", "Metadata", "No User Data", "Payload Data (DATA)"]
    data = [{**layout["fields"][0], "name": "Data"}]
    record["layouts"] = [{**layout, "name": name, "fields": data} for name in names]
    record["designation"] = "RFC 9999"
    other = {**record, "source": "99123-i30.docx", "designation": "TS 99.123"}
    other |= {"layouts": [{**layout, "fields": data}], "sentences": [sentence("A key.", 0.9)]}
    page = report(record, other, address="tab=layouts")
    for typed, expected in {
        **dict.fromkeys(("RFC 9999", "rfc9999", '"RFC 9999"', "lantern.txt"), names),
        **dict.fromkeys(("99.123", "3GPP TS 99.123 data", "99123"), (layout["name"],)),
        "RFC 999": [],
        "DATA": [*names[::-1], layout["name"]],
    }.items():
        page.get_by_label("Search layouts").fill(typed)
        assert indexed(page) == list(expected), typed
    page.get_by_label("Document", exact=True).select_option("0")
    assert indexed(page) == names[::-1]
    expect(page.locator("main .layout h3")).to_have_text("Payload Data (DATA)")

    page.get_by_label("Document", exact=True).select_option("")
    page.get_by_role("tab", name="Sentences").click()
    page.get_by_label("Search sentences").fill("key 99.123")
    assert listed(page) == ["A key."]
    page.get_by_role("tab", name="Documents").click()
    page.get_by_label("Search documents").fill("TS 99.123")
    expect(page.locator("main .document")).to_contain_text(["99123-i30.docx"])


@in_one_browser
def test_the_page_and_the_command_give_the_same_list(cli, visit, tmp_path):
    (tmp_path / "rules.md").write_text(RULES, "utf-8")
    options = ["--section", "§ 2.", "--keyword", "must", "--keyword", "must_not"]
    cli("analyze", "rules.md", "--kind", "rfc", *options, "-o", "report.html")
    page = visit(tmp_path / "report.html")
    expect(page.locator("main .heading")).to_have_text(["2. Lamps", "2.1. Keys"])
    expect(page.locator("main .items li")).to_have_text(["trim the wick;", "light it."])
    for state in [
        None,
        {"keyword": "ANY"},
        {"section": "2.1,20"},
        {"label": "non-security"},
        {"label": "security", "keyword": "MUST NOT"},
    ]:
        if state:
            options = [f"--{name}={value}" for name, value in state.items()]
            page.evaluate(GO_TO, {"tab": "sentences", **state})
        written = cli("analyze", "rules.md", "--kind", "rfc", *options, "--format", "csv").stdout
        # Python writes a score of one as "1.0".
        assert taken(page, "CSV") == "\ufeff" + re.sub(r",1\.0,(?=,,)", ",1,", written)


def test_what_is_taken_away_stays_text(report, record):
    texts = [
        *("=1+1", " @SUM(A1)", "-2+3", '+a,"b"', "a\t=b\n=c", MARKUP, "\\*a* _b_ `c` ~~d~~ $e$ |"),
        *("![a](http://a.invalid) www.a.invalid", "1. a", "- - -", "# a #"),
    ]
    words = [" ".join(text.split()) for text in texts]
    rule = sentence("It MUST:", 0.9, modality="MUST")
    items = [sentence(text, 0.9) | {"lead_in": "It MUST:"} for text in texts]
    led = [sentence(text, 0.9, modality="MUST") | {"lead_in": text} for text in texts]
    record |= {"sentences": [rule, *items, *led], "title": MARKUP, "headings": [("1", "=1 *a*")]}
    page = report(record, address="tab=sentences&keyword=MUST")
    _, *rows = csv.DictReader(io.StringIO(taken(page, "CSV")))
    safe = [f"'{text}" if text[0] in "=+-@" else text for text in words]
    assert [row["text"] for row in rows] == [row["lead_in"] for row in rows] == safe
    assert rows[0]["heading"] == "'=1 *a*"

    markdown = taken(page, "Markdown")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    lines = [token.children for token in tokens if token.children]
    assert {each.type for line in lines for each in line} == {"text", "em_open", "em_close"}
    assert ["".join(each.content for each in line) for line in lines] == [
        *(f"{record['designation']} · {MARKUP}", "Keyword: MUST", "=1 *a*"),
        *("[ ] It MUST: (MUST · § 1)", *words),
        *(f"[ ] {text} {text} (MUST · § 1)" for text in words),
    ]
    assert not re.search(r"http://|www\.", markdown)

    page.get_by_role("button", name="Copy Markdown").click()
    expect(page.locator(".actions")).to_contain_text("Copied 12 sentences")
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+v")
    expect(page.locator("textarea")).to_have_value(markdown)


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
    assert fits_the_screen(page)
    page.get_by_role("tab", name="Sentences").click()
    page.get_by_label("Search sentences").fill("<img")
    assert listed(page) == [text]
    assert fits_the_screen(page)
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
    frame.get_by_role("button", name="Copy CSV").click()
    expect(frame.locator(".actions")).to_contain_text("Copied")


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
    page.reload()
    expect(page.locator("main .links")).to_contain_text("Ships holds a list of Option")
    page.get_by_role("link", name="Diagram").click()
    expect(page.locator("main .layout h3")).to_be_focused()


def test_the_index_groups_layouts_as_they_link_and_follows_the_arrow_keys(record, report):
    keys = ["filler", "hail", "option", "packet", "convoy"]
    placed = {
        key: replace(HARBOUR.structures[key], at=Place(line=n)) for n, key in enumerate(keys, 1)
    }
    names = [*(each.name for each in placed.values()), "Stray"]
    layouts = [Layout(name=name, fields=(), first_line=n) for n, name in enumerate(names, 1)]
    protocol = replace(HARBOUR, structures={**HARBOUR.structures, **placed})
    record["links"] = link_records(protocol, layouts)
    record["layouts"] = [{**record["layouts"][0], "name": name} for name in names]
    page = report(record)
    groups = page.locator(".index details").evaluate_all(
        "all => all.map(each => [...each.querySelectorAll('a')].map(link => link.layout.name))"
    )
    assert groups == [["Packet", "Hail"], ["Option", *groups[1][1:]], ["Stray"]]
    assert sorted(groups[1][1:]) == sorted([names[0], names[4]])
    page.locator(".index a[aria-current]").press("ArrowDown")
    expect(page.locator("main .layout h3")).to_have_text("Hail")
    expect(page.locator(".index a:focus")).to_contain_text("Kind = 1")
    page.locator("main .linked").get_by_role("link", name="Packet").click()
    expect(page.locator("main .layout h3")).to_have_text("Packet")
