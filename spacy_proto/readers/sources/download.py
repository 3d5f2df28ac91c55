"""Downloads an RFC's text once, into the user's cache."""

import os
import time
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from spacy_proto.errors import ReadError, os_cause
from spacy_proto.paths import cache_folder, save_whole

from ..common.limits import check_text_length
from ..formats import detect_format

_DEFAULT_URL = "https://www.rfc-editor.org/rfc/"
_SILENCE_SECONDS = 30
_TOTAL_SECONDS = 300
_CHUNK_BYTES = 1 << 16


def rfc_url(file_name: str) -> str:
    base = os.environ.get("SPACY_PROTO_RFC_URL") or _DEFAULT_URL
    return f"{base.rstrip('/')}/{file_name}"


def cached_rfc(number: int) -> Path:
    cache = cache_folder()
    path = cache / "rfc" / f"rfc{number}.txt"
    try:
        if not path.is_file():
            save_whole(_download(rfc_url(path.name)), path)
    except OSError as error:
        cause = os_cause(error)
        raise ReadError(f"cannot be saved in {cache}: {cause}; set SPACY_PROTO_CACHE") from error
    return path


def _download(url: str) -> bytes:
    try:
        data = _fetch(url)
        # A hotel's login page must not stay in the cache as the RFC.
        if not data.strip() or detect_format(data, "") != "text":
            raise ValueError("the answer is not an RFC's text")
    except (OSError, HTTPException, ValueError) as error:
        is_wrapped = isinstance(error, URLError) and not isinstance(error, HTTPError)
        cause = error.reason if is_wrapped else error  # type: ignore[union-attr]
        raise ReadError(f"no such file, and {url} cannot be downloaded: {cause}") from error
    return data


def _fetch(url: str) -> bytes:
    deadline = time.monotonic() + _TOTAL_SECONDS
    data = bytearray()
    request = Request(url, headers={"User-Agent": "spacy-proto"})
    with urlopen(request, timeout=_SILENCE_SECONDS) as response:
        while chunk := response.read1(_CHUNK_BYTES):
            data += chunk
            check_text_length(len(data))
            if time.monotonic() > deadline:
                raise TimeoutError(f"it took over {_TOTAL_SECONDS} s")
        # Reading by chunks does not raise when the connection closes early.
        if len(data) < int(response.headers.get("Content-Length", 0)):
            raise ConnectionError("the answer was cut short")
    return bytes(data)
