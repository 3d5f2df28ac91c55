"""The report of `vet`, in a browser."""

import pymupdf
import pytest
from playwright.sync_api import expect

from spacy_proto.outputs.pages import write_vetting

NOTE = "A claim is the vendor's word."
STATUSES = ["claimed", "conflicting", "contradicted", "no_evidence", "not_applicable"]


def quote(text):
    place = {"source": "docs/manual.pdf", "section": "2", "page": 7, "line": None}
    return {"text": text, "score": 0.9, **place, "also": [{"text": f"Again, {text}", **place}]}


def product(name, statuses):
    findings = [
        {
            **{"id": f"R{number}", "general_id": f"R{number}", "title": None, "status": status},
            **{"text": f"Needs part {number}.", "group": f"Group {number // 3}"},
            "claims": [
                quote(f"{name} has feature {n}.") for n in range(7) if status in STATUSES[:2]
            ],
            "contradictions": [quote(f"{name} lacks it.")] if status in STATUSES[1:3] else [],
            "leads": [],
            "reason": None,
        }
        for number, status in enumerate(statuses)
    ]
    warning = {"code": "ocr", "message": "A page is a scan", "page": 3, "line": None}
    document = {"source": "docs/manual.pdf", "sha256": "0" * 64, "kind": "vendor", "title": None}
    return {
        **{"schema": 1, "product": name, "model": "en_proto_sm 0.1.0", "notes": [NOTE]},
        "catalogue": {"title": "House rules", "component": None},
        "documents": [{**document, "warnings": [warning]}],
        "unread": [{"source": "docs/locked.pdf", "message": "needs a password"}],
        "findings": findings,
    }


@pytest.fixture
def report(visit, tmp_path):
    """Opens the report of some products. A test's later reports reuse its page, which is dear."""
    pages = []

    def open_report(*products):
        with (tmp_path / "vetting.html").open("w", encoding="utf-8") as stream:
            write_vetting(products, stream)
        if pages:
            pages[0].reload()
        else:
            pages.append(visit(tmp_path / "vetting.html"))
        return pages[0]

    return open_report


def test_the_grid_compares_products_and_opens_by_keyboard(report):
    page = report(product("alpha", STATUSES), product("beta", ["no_evidence", *STATUSES[1:]]))
    expect(page.get_by_role("note")).to_have_text(NOTE)
    expect(page.locator(".unread")).to_contain_text("beta · docs/locked.pdf: needs a password")
    expect(page.locator(".warnings")).to_contain_text("A page is a scan (alpha · manual.pdf")
    expect(page.locator(".products .card")).to_contain_text(["1 of 4 claimed", "0 of 4 claimed"])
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
    page.get_by_label("Search").fill("lacks")
    expect(rows).to_have_text(["R1", "R2"])


def test_paper_has_everything_and_a_phone_fits_eight_products(report):
    page = report(product("alpha", [*["no_evidence"] * 104, "conflicting"]))
    expect(page.locator(".requirement")).to_have_count(100)
    paper = " ".join(" ".join(each.get_text() for each in pymupdf.open(stream=page.pdf())).split())
    for text in (NOTE, "needs a password", "R103", "alpha lacks it.", "Again, alpha has feature 6"):
        assert text in paper

    name = "</script><img src=x>" + "W" * 60
    products = [product(f"{name}{number}", STATUSES) for number in range(8)]
    page.set_viewport_size({"width": 360, "height": 740})
    page = report(*products)
    page.locator(".cell").nth(7).click()
    expect(page.locator(".quote").first).to_contain_text(f"{name}7 has feature 0.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img").count() == 0
