"""The report of `vet`, in a browser."""

import json
from itertools import combinations_with_replacement
from itertools import product as all_of

import made_up_findings as made_up
import pytest
from browsers import downloaded, fits_the_screen, go_back, in_one_browser, printed_pages
from made_up_findings import NOTE, finding, quote
from playwright.sync_api import expect

from spacy_proto.outputs.pages import write_vetting
from spacy_proto.vetting.decision_files import read_decisions
from spacy_proto.vetting.decisions import decided_status

STATUSES = ["claimed", "conflicting", "contradicted", "no_evidence", "not_applicable", "possible"]


def product(name, statuses=STATUSES):
    def quotes(texts, is_wanted):
        return tuple(quote(text, also=(quote(f"Again, {text}"),)) for text in texts if is_wanted)

    lead = quote("NTP, RADIUS, DHCP", feature="RADIUS", heading="Software", relation="mentions")
    findings = [
        finding(
            number,
            status,
            claims=quotes([f"{name} has feature {n}." for n in range(7)], status in STATUSES[:2]),
            contradictions=quotes([f"{name} lacks it."], status in STATUSES[1:3]),
            leads=(lead,) if status == "possible" else (),
        )
        for number, status in enumerate(statuses)
    ]
    return made_up.product(name, findings)


def write(path, *products):
    with path.open("w", encoding="utf-8") as stream:
        write_vetting(products, stream)
    return path


@pytest.fixture
def report(visit, tmp_path):
    """Opens the report of some products. A test's later reports reuse its page, which is dear."""
    pages = []

    def open_report(*products):
        path = write(tmp_path / "vetting.html", *products)
        if pages:
            pages[0].reload()
        else:
            pages.append(visit(path))
        return pages[0]

    return open_report


def cell(page, name):
    return page.locator(f'.cell[title^="{name}:"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def saved(page, button, path):
    path.write_bytes(downloaded(page, lambda: press(page, button)))
    return path


def said(path):
    decisions = read_decisions(path).decisions
    return {(x.product, x.id, x.quote and x.quote.text, x.verdict, x.remark) for x in decisions}


def test_the_grid_compares_products_and_opens_by_keyboard(report):
    page = report(product("alpha", STATUSES), product("beta", ["no_evidence", *STATUSES[1:]]))
    expect(page.get_by_role("note")).to_have_text(NOTE)
    expect(page.locator(".unread")).to_contain_text("beta · docs/locked.pdf: needs a password")
    expect(page.locator(".warnings")).to_contain_text("A page is a scan (alpha · manual.pdf")
    expect(page.locator(".products .card")).to_contain_text(["1 of 5 claimed", "0 of 5 claimed"])
    assert len(set(page.locator(".cell .sign").all_text_contents())) == len(STATUSES)

    page.get_by_label("Status").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    evidence = page.locator(".evidence")
    expect(evidence.locator("h4")).to_contain_text(["beta: Conflicting"])
    expect(evidence).to_contain_text("beta lacks it.manual.pdf · § 2 · page 7")
    evidence.get_by_role("button", name="Show 2 more").click()
    page.keyboard.press("Enter")
    expect(evidence).to_contain_text("Again, beta has feature 5.")
    page.keyboard.press("Escape")
    expect(evidence).to_have_count(0)
    expect(page.get_by_role("button", name="R1, beta: Conflicting, 8 sentences")).to_be_focused()

    page.get_by_role("button", name="R0 Needs part 0.").click()
    expect(evidence.locator("h4")).to_contain_text(["alpha: Claimed", "beta: No evidence"])
    rows = page.locator(".requirement strong")
    page.get_by_label("Status").select_option("differing")
    expect(rows).to_have_text(["R0"])
    page.get_by_label("Status").select_option("")
    page.get_by_label("Group").select_option(label="Group 0")
    expect(rows).to_have_text(["R0", "R1", "R2"])
    page.get_by_label("Search", exact=True).fill("lacks")
    expect(rows).to_have_text(["R1", "R2"])


def test_paper_has_everything_and_a_phone_fits_eight_products(report):
    page = report(product("alpha", [*["no_evidence"] * 104, "conflicting"]))
    expect(page.locator(".requirement")).to_have_count(100)
    paper = " ".join(printed_pages(page))
    for text in (NOTE, "needs a password", "R103", "alpha lacks it.", "Again, alpha has feature 6"):
        assert text in paper

    name = "</script><img src=x>" + "W" * 60
    products = [product(f"{name}{number}", STATUSES) for number in range(8)]
    page.set_viewport_size({"width": 360, "height": 740})
    page = report(*products)
    page.locator(".cell").nth(7).click()
    expect(page.locator(".quote").first).to_contain_text(f"{name}7 has feature 0.")
    assert fits_the_screen(page)
    assert page.locator("img").count() == 0
    assert page.get_by_label("Search", exact=True).bounding_box()["y"] < 200
    assert page.locator(".cell").nth(7).inner_text().count(f"{name}7") == 1


def test_a_view_has_an_address_and_the_search_shows_whose_evidence_matched(report):
    page = report(*map(product, ("alpha", "beta", "gamma", "delta")))
    search, rows = page.get_by_label("Search", exact=True), page.locator(".requirement strong")
    search.press_sequentially("beta lacks")
    expect(page.get_by_role("status")).to_contain_text("in the evidence of beta (2)")
    expect(page.locator(".cell:has(mark)")).to_have_count(2)
    page.get_by_label("Status").select_option("contradicted")
    cell(page, "R2, beta").click()
    assert page.url.endswith("#search=beta+lacks&status=contradicted&requirement=R2&product=beta")
    page.reload()
    expect(page.locator(".evidence h4")).to_contain_text(["beta: Contradicted"])
    for shown, typed in ((["R2"], "beta lacks"), (["R1", "R2"], "beta lacks"), (None, "")):
        go_back(page)
        expect(search).to_have_value(typed)
        expect(rows).to_have_text(shown or [f"R{number}" for number in range(6)])
        expect(page.locator(".evidence")).to_have_count(0)

    press(page, "R5 Needs part 5.")
    expect(page.locator(".quote").first).to_contain_text("SoftwareNTP, RADIUS, DHCPonly mentions")
    expect(page.locator(".feature")).to_have_text(["RADIUS"] * 4)
    assert page.viewport_size["width"] == 1280
    for selector in (".finding", ".products .card"):
        assert len({each.bounding_box()["y"] for each in page.locator(selector).all()}) == 1


def test_decisions_move_the_totals_and_survive_reloads_tabs_and_saving(report, tmp_path):
    page = report(product("alpha"))
    other_tab, other_grid = page.context.new_page(), page.context.new_page()
    other_tab.goto(page.url)
    other_grid.goto(write(tmp_path / "other.html", product("alpha")).as_uri())
    cell(page, "R1, alpha").click()
    press(page, "Reject")
    cell(page, "R5, alpha").click()
    press(page, "Claim")
    cell(other_tab, "R3, alpha").click()
    other_tab.get_by_label("Assessor's choice").select_option("claimed")
    other_tab.get_by_label("Remark", exact=True).fill("Seen </script> in the lab")
    expect(page.locator(".card")).to_contain_text("4 of 5 claimed (machine: 1)")
    page.reload()
    expect(cell(page, "R5, alpha")).to_contain_text("Claimed1✎ machine: possible")
    other_grid.reload()
    expect(other_grid.locator(".card")).to_contain_text("1 of 5 claimed")

    expected = {
        ("alpha", "R1", "alpha lacks it.", "rejected", None),
        ("alpha", "R5", "NTP, RADIUS, DHCP", "claim", None),
        ("alpha", "R3", None, "claimed", "Seen </script> in the lab"),
    }
    assert said(saved(page, "Save decisions", tmp_path / "decisions.json")) == expected
    assert said(saved(page, "Save page", tmp_path / "saved.html")) == expected
    assert len(read_decisions(tmp_path / "saved.html").cells) == 6
    page.goto((tmp_path / "saved.html").as_uri() + "#requirement=R5&product=alpha")
    expect(page.locator(".card")).to_contain_text("4 of 5 claimed")
    press(page, "Claim")
    page.reload()
    assert len(said(saved(page, "Save page", tmp_path / "again.html"))) == 2
    paper = " ".join(printed_pages(page))
    assert "Assessor: set to claimed · Seen" in paper


@in_one_browser
def test_what_is_in_no_file_survives_a_rerun_and_is_flagged_if_its_quote_is_gone(report, tmp_path):
    page = report(product("alpha"))
    cell(page, "R2, alpha").click()
    press(page, "Accept")
    page = report(product("alpha", ["claimed"] * 6))
    expect(page.locator(".overview .flagged")).to_contain_text("alpha, R2: the quote is gone")
    (decision,) = read_decisions(saved(page, "Save decisions", tmp_path / "d.json")).decisions
    assert (decision.verdict, decision.flag) == ("contradiction", "quote_gone")
    press(page, "Discard")
    expect(page.locator(".saving")).to_contain_text("0 decisions")


def test_without_storage_the_page_says_so_and_still_saves(report, tmp_path):
    page = report(product("alpha"))
    expect(page.get_by_role("alert")).to_have_count(0)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() {throw Error()}})")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("cannot store")
    cell(page, "R2, alpha").click()
    press(page, "Reject")
    assert len(said(saved(page, "Save decisions", tmp_path / "decisions.json"))) == 1


@in_one_browser
def test_the_page_and_python_give_the_same_status(report):
    pairs = all_of(("claim", "contradiction", "lead"), (None, "claim", "contradiction", "rejected"))
    kinds = list(pairs)
    quotes = [each for size in range(4) for each in combinations_with_replacement(kinds, size)]
    cases = list(all_of(STATUSES, (None, "possible"), quotes))
    script = "text => JSON.parse(text).map((each) => decidedStatus(...each)).join()"
    on_page = report(product("alpha")).evaluate(script, json.dumps(cases))
    assert on_page.split(",") == [decided_status(*case) for case in cases]
