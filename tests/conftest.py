import os
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def mirror():
    """The folder of real documents, which are not ours to publish."""
    folder = Path(os.environ.get("SPACY_PROTO_MIRROR", ROOT.parent / "shared" / "data"))
    if not (folder / "rfc" / "text.tar.xz").exists():
        pytest.skip("no mirror of the real documents: set SPACY_PROTO_MIRROR")
    return folder


@pytest.fixture(scope="session")
def rfcs(mirror, tmp_path_factory):
    """A folder with the mirror's RFCs, as rfc791.txt and so on."""
    folder = tmp_path_factory.mktemp("rfcs")
    with tarfile.open(mirror / "rfc" / "text.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder
