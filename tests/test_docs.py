import re
import shutil
from itertools import pairwise
from urllib.parse import urlsplit

import pytest
from conftest import ROOT
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from spacy_proto.cli.commands import app

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SNIPPETS = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
]


@pytest.mark.parametrize("code", SNIPPETS)
def test_the_python_examples_run(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(code, names)
    assert "proto_structure" in names["nlp"].pipe_names


def run_from_readme(command):
    """What the README's example of a command prints, and what it is shown to print."""
    readme = PAGES[0].read_text("utf-8")
    arguments, shown = re.search(
        rf"\$ spacy-proto ({command} .*?)\n(.*?)```", readme, re.S
    ).groups()
    return CliRunner().invoke(app, arguments.split()).stdout, shown


def test_the_readme_shows_a_real_capture(mirror, rfcs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(rfcs / "rfc8966.txt", tmp_path)
    shutil.copy(mirror / "captures" / "babel.pcap", tmp_path)
    printed, shown = run_from_readme("decode")
    opening, ending = shown.split("...\n")
    assert printed.startswith(opening) and printed.endswith(ending)


def test_the_readme_shows_real_output(examples, monkeypatch):
    monkeypatch.chdir(examples)
    printed, shown = run_from_readme("analyze")
    # The last digit of a score may differ between processors.
    assert re.sub(r"\d\.\d\d ", "", printed) == re.sub(r"\d\.\d\d ", "", shown)


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline_tokens(page):
    return [child for token in parse(page) for child in token.children or ()]


def anchors(page):
    """Each heading as GitHub spells it in a link."""
    pairs = pairwise(parse(page))
    titles = (text.content for opening, text in pairs if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "tests/released/README.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_relative_links_and_anchors_resolve(page):
    for token in inline_tokens(page):
        address = token.attrs.get("href") or token.attrs.get("src")
        if address and not (link := urlsplit(address)).scheme:
            target = page.parent / link.path if link.path else page
            assert target.exists(), address
            assert not link.fragment or link.fragment in anchors(target), address


def test_the_paths_in_the_development_page_exist():
    tokens = inline_tokens(ROOT / "docs/development.md")
    quoted = {token.content for token in tokens if token.type == "code_inline"}
    paths = {text for text in quoted if re.fullmatch(r"\w+/([\w/]+(\.py)?)?", text)}
    assert "readers/formats.py" in paths
    missing = [
        path
        for path in paths
        if not any((folder / path).exists() for folder in (ROOT, ROOT / "spacy_proto"))
    ]
    assert not missing
