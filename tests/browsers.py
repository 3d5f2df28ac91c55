"""What the tests ask of a page, in any browser."""

from unicodedata import normalize

import pymupdf
import pytest

# For a test of logic that no browser affects, which Firefox would only make slower.
in_one_browser = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def downloaded(page, click):
    """The bytes of the file that `click` saves. Playwright does not see Firefox's downloads."""
    folder = page.context.browser.downloads
    before = set(folder.iterdir())
    click()
    for _ in range(600):
        new = set(folder.iterdir()) - before
        is_whole = new and not {each.suffix for each in new} & {".part", ".crdownload"}
        if is_whole and (data := new.pop().read_bytes()):
            return data
        page.wait_for_timeout(50)
    raise AssertionError("nothing was downloaded")


def go_back(page):
    """Press Back. Within one file, Playwright's own way may wait in vain for Firefox."""
    page.evaluate("new Promise(done => { onpopstate = () => done(); history.back() })")


def fits_the_screen(page):
    """Whether nothing has to be scrolled sideways. Firefox's scroll bar takes some of the width."""
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def printed_pages(page):
    """The text of each page of A4, with its spacing and ligatures evened."""
    # Playwright gives Firefox the number of inches, which Firefox takes for centimetres.
    unit = "in" if page.context.browser.browser_type.name == "firefox" else "cm"
    paper = pymupdf.open(stream=page.pdf(width=f"21{unit}", height=f"29.7{unit}"))
    return [" ".join(normalize("NFKC", each.get_text()).split()) for each in paper]
