"""What the tests ask of a page, in any browser."""

import pymupdf


def fits_the_screen(page):
    """Whether nothing has to be scrolled sideways. Firefox's scroll bar takes some of the width."""
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def printed_pages(page):
    """The text of each page of paper, with its spacing evened."""
    return [" ".join(each.get_text().split()) for each in pymupdf.open(stream=page.pdf())]
