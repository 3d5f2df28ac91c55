import re

import pytest
from conftest import ROOT
from typer.testing import CliRunner

from spacy_proto.cli.commands import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


def test_the_readme_shows_real_output(examples, monkeypatch):
    monkeypatch.chdir(examples)
    readme = PAGES[0].read_text("utf-8")
    arguments, shown = re.search(r"\$ spacy-proto (.*?)\n(.*?)```", readme, re.S).groups()
    printed = CliRunner().invoke(app, arguments.split()).stdout
    # The last digit of a score may differ between processors.
    assert re.sub(r"\d\.\d\d ", "", printed) == re.sub(r"\d\.\d\d ", "", shown)
