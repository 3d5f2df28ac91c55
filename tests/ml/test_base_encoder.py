"""Which files of a base encoder are fetched, from a hub on loopback."""

import json
import re
from hashlib import sha256

import pytest
from conftest import ROOT
from huggingface_hub import constants, hf_hub_download

from spacy_proto.errors import ModelError
from spacy_proto.ml import weights
from spacy_proto.paths import DATA

NAME, PINNED, LATER = "someone/encoder", "1" * 40, "2" * 40
DIGESTS = dict.fromkeys(weights._BASE_FILES, sha256(b"trained on").hexdigest())


@pytest.fixture
def publish(server, tmp_path, monkeypatch):
    """Puts an encoder's files on the hub, under a commit or "main"."""

    def end_headers(self):
        self.send_header("X-Repo-Commit", PINNED if PINNED in self.path else LATER)
        self.send_header("ETag", sha256(self.path.encode()).hexdigest())
        super(server.handler, self).end_headers()

    def put(revision, content):
        (folder := server.folder / NAME / "resolve" / revision).mkdir(parents=True)
        for file in DIGESTS:
            (folder / file).write_bytes(content)

    server.handler.end_headers = end_headers
    template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setitem(weights.REVISIONS, NAME, PINNED)
    return put


def test_a_later_commit_changes_neither_loading_nor_training(publish, server):
    publish(PINNED, b"trained on")
    publish("main", b"changed")
    folder = weights.verified_base(NAME, DIGESTS)
    assert (folder.name, weights.pinned(NAME)) == (PINNED, str(folder))
    server.requests.clear()
    assert weights.describe_base(NAME) == {"name": NAME, "sha256": DIGESTS}
    assert not server.requests


def test_a_mirror_with_only_main_serves_if_its_files_are_the_same(publish):
    publish("main", b"trained on")
    assert weights.verified_base(NAME, DIGESTS).name == LATER
    with pytest.raises(ModelError, match="is not the file"):
        weights.verified_base(NAME, dict.fromkeys(DIGESTS, "0" * 64))


def test_what_an_earlier_release_fetched_needs_no_network(publish, server):
    publish("main", b"trained on")
    for file in DIGESTS:
        hf_hub_download(NAME, file)
    server.requests.clear()
    assert weights.verified_base(NAME, DIGESTS).name == LATER
    assert not server.requests


def test_each_encoder_that_is_shipped_or_configured_is_pinned():
    texts = [json.dumps(json.loads(path.read_bytes())) for path in DATA.glob("*/*/*.json")]
    texts += [path.read_text() for path in (ROOT / "configs").rglob("*.cfg")]
    names = set(re.findall(r'name(?:":| =) "([\w-]+/[\w.-]+)"', "\n".join(texts)))
    assert names and names <= weights.REVISIONS.keys()
