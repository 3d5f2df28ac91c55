"""A Doc as the value of a notebook's cell."""

import sys

import pytest
import spacy
from IPython.core.interactiveshell import InteractiveShell
from playwright.sync_api import expect
from traitlets.config import Config

from spacy_proto import _extensions


@pytest.fixture
def formatter(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    # A shell takes over `__main__`.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    yield shell.display_formatter
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("pipeline", ["sm", "rules"])
def test_a_doc_shows_its_report_in_a_sandbox(
    pipeline, request, formatter, lantern, tmp_path, visit
):
    doc = request.getfixturevalue(pipeline)(lantern.replace("TLVs", '"></iframe><b>TLVs'))
    _extensions._show_docs_in_notebooks()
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
    _extensions._show_docs_in_notebooks()
    assert formatter.format(nlp("One"))[0] == {"text/plain": "One"}
    assert formatter.format(nlp("Two words"))[0]["text/html"] == "<i>theirs</i>"
