import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

import spacy_proto
from spacy_proto.cli.commands import app

ROOT = Path(__file__).parent.parent
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    # Fewer processes and frames, which would only cost time.
    "dom.ipc.keepProcessesAlive.file": 1,
    "layout.frame_rate": 30,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keeps the graphs of the tests' models out of the developer's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPACY_PROTO_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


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
    shutil.unpack_archive(mirror / "rfc" / "text.tar.xz", folder)
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "spacy_proto" / "data" / "examples"


@pytest.fixture(scope="session")
def lantern(examples):
    """The text of the example RFC."""
    return (examples / "lantern-protocol.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def sm():
    return spacy_proto.load()


@pytest.fixture(scope="session")
def trf():
    return spacy_proto.load("trf")


@pytest.fixture(params=["sm", "trf"])
def trained(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def rules():
    """A user's own pipeline with the two components that need no weights."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_fields")
    return nlp


@pytest.fixture
def server(tmp_path):
    """Serves a `folder` on loopback at a `url`, and keeps the paths of its `requests`."""
    folder, requests = tmp_path / "served", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *details):
            requests.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as httpd:
        Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{httpd.server_port}"
        yield SimpleNamespace(folder=folder, url=url, requests=requests, handler=Handler)
        httpd.shutdown()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    """The system's own browser, headless, which can resolve no host. It has its `downloads`."""
    if not (program := shutil.which(request.param)):
        pytest.skip(f"{request.param} is not installed")
    options = {
        "chromium": {"args": ["--host-resolver-rules=MAP * ~NOTFOUND"]},
        # This channel drives a stock Firefox, through WebDriver BiDi.
        "firefox": {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX_SETTINGS},
    }[request.param]
    with sync_playwright() as playwright:
        downloads = tmp_path_factory.mktemp("downloads")
        launch = playwright[request.param].launch
        launched = launch(executable_path=program, downloads_path=downloads, **options)
        launched.downloads = downloads
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a file in a fresh, offline profile. The page may raise no error and fetch nothing."""
    contexts, faults = [], []

    def open_file(path, address="", **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(path.as_uri() + (address and f"#{address}"))
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run
