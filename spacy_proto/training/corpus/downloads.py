"""Downloads many files from a few hosts, and bears with their limits and lapses."""

from collections import Counter
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

from spacy_proto import __version__

from ..project import ProjectError

_TIMEOUT_SECONDS = 60
_TRIES_OF_A_BODY = 4
_CHUNK_BYTES = 1 << 14
_MOST_SHOWN = 5
# Without a limit, a host that is down would cost a round of retries for each of its files.
_MOST_FAILURES_IN_A_ROW = 3


class _AnnouncedRetry(Retry):
    def sleep_for_retry(self, response: BaseHTTPResponse) -> bool:
        try:
            seconds = self.get_retry_after(response)
        except InvalidHeader:
            return False
        if seconds:
            print(f"waiting {seconds:.0f} s, as the server asks ({response.status})", flush=True)
        return super().sleep_for_retry(response)


# Two minutes in all, where the server names no time.
_RETRY = _AnnouncedRetry(
    total=7,
    connect=2,
    read=3,
    other=0,
    backoff_factor=1,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    raise_on_status=False,
)


class Downloader(requests.Session):
    """Makes one request at a time, over connections that stay open."""

    def __init__(self) -> None:
        super().__init__()
        self.headers["User-Agent"] = f"spacy-proto/{__version__}"
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=_RETRY))
        self._failures: Counter[str] = Counter()

    def fetch(self, url: str) -> bytes:
        """The file's content. Raises an `OSError` whose message is the cause in a few words."""
        host = urlsplit(url).netloc
        if self._failures[host] >= _MOST_FAILURES_IN_A_ROW:
            raise OSError(f"not tried, as {host} keeps failing")
        try:
            data = self._read(url)
        except requests.RequestException as error:
            is_missing = getattr(error.response, "status_code", None) in (404, 410, 451)
            self._failures[host] = 0 if is_missing else self._failures[host] + 1
            raise OSError(_first_cause(error)) from error
        self._failures[host] = 0
        return data

    def _read(self, url: str) -> bytes:
        """`Retry` covers an answer up to its headers. A body that breaks off is resumed here."""
        data = bytearray()
        for _ in range(_TRIES_OF_A_BODY):
            rest = {"Range": f"bytes={len(data)}-", "Accept-Encoding": "identity"} if data else {}
            with self.get(url, headers=rest, stream=True, timeout=_TIMEOUT_SECONDS) as answer:
                if not answer.ok:
                    raise requests.HTTPError(
                        f"{answer.status_code} {answer.reason}", response=answer
                    )
                if answer.status_code != requests.codes.partial_content:
                    data.clear()
                try:
                    for chunk in answer.iter_content(_CHUNK_BYTES):
                        data += chunk
                    return bytes(data)
                except requests.RequestException:
                    continue
        raise requests.ConnectionError("the answer was cut short")


def fail_on(failures: list[str]) -> None:
    """End a step that has fetched all that it could, if any file is still missing."""
    if failures:
        raise ProjectError(
            f"{len(failures)} of the files could not be had. Run the step again to go on from here."
            + first_lines(failures)
        )


def first_lines(lines: list[str]) -> str:
    rest = [f"and {len(lines) - _MOST_SHOWN} more"] if len(lines) > _MOST_SHOWN else []
    return "".join(f"\n  {line}" for line in [*lines[:_MOST_SHOWN], *rest])


def _first_cause(error: BaseException) -> str:
    """The system's own error, which requests and urllib3 wrap in several of theirs."""
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return str(error)
