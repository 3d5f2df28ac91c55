"""The wheels of the shipped pipelines: built, installed elsewhere, and used offline."""

import json
import os
import subprocess
import sys
from importlib.metadata import distributions

import pytest
from typer.testing import CliRunner

from spacy_proto import __version__
from spacy_proto.paths import SHIPPED
from spacy_proto.training.__main__ import app

# One process, as each takes seconds to start.
USE = """
import json, sys, spacy
name, rfc, manual = sys.argv[1:]
doc = spacy.load(name)(open(rfc, encoding="utf-8").read())
from typer.testing import CliRunner
from spacy_proto.cli.commands import app
def run(*arguments):
    options = "--model", name, "--format", "json"
    result = CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False)
    return json.loads(result.stdout)
categories = [span.kb_id_ for span in doc.spans["fields"]]
print(json.dumps([categories, run("analyze", rfc)[0], run("vet", manual)[0]]))
"""


@pytest.mark.parametrize("name", ["sm", "trf"])
def test_a_wheel_has_a_card_and_works_offline(name, examples, lantern, cli, tmp_path, request):
    CliRunner().invoke(app, ["wheels", "packages", name], catch_exceptions=False)
    wheel = f"packages/en_proto_{name}-{__version__}-py3-none-any.whl"
    install = "-m", "pip", "install", "--no-deps", "--no-index", "--target", "site", wheel
    subprocess.run([sys.executable, *install], check=True)
    (installed,) = distributions(path=["site"])
    assert installed.requires == [f"spacy-proto>={__version__}"]
    figure = json.loads((SHIPPED / name / "meta.json").read_bytes())["performance"]
    assert f"`FIELDS/LINK_ACC` | {figure['fields/link_acc'] * 100:.2f}" in installed.read_text(
        "METADATA"
    )

    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path / "empty"),
        "PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *sys.path]),
    }
    files = examples / "lantern-protocol.txt", examples / "lantern-gateway.pdf"
    command = [sys.executable, "-c", USE, f"en_proto_{name}", *files]
    categories, analysed, vetted = json.loads(
        subprocess.check_output(command, env=os.environ | offline)
    )
    doc = request.getfixturevalue(name)(lantern)
    assert categories == [span.kb_id_ for span in doc.spans["fields"]]
    assert analysed["model"] == vetted["model"] == f"en_proto_{name} {__version__}"
    (shipped,) = json.loads(cli("vet", files[1], "--model", name, "--format", "json").stdout)
    statuses = [[each["status"] for each in report["findings"]] for report in (vetted, shipped)]
    assert statuses[0] == statuses[1]
    assert "claimed" in statuses[0]
