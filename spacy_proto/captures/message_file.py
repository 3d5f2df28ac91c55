"""Opens a file of messages, whichever its kind."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, cast

from spacy_proto.errors import ReadError, os_cause
from spacy_proto.model.decoded import CapturedMessage
from spacy_proto.protocols.protocol import Protocol

from .frames import is_capture, read_frames
from .hex_lines import hex_messages, text_lines
from .packets import payloads
from .survey import Survey
from .traffic import Traffic, messages_of

_GZIP = b"\x1f\x8b"
_LINES_TRIED = 100


class MessageFile:
    """A capture, or text in hex. It can be read several times; each warning is given once."""

    def __init__(self, file: BinaryIO, warn: Callable[[str], None]) -> None:
        self._file, self._warn = file, warn
        self._warned: set[str] = set()
        file.seek(0)
        self.is_capture = is_capture(file.read(4))
        if not self.is_capture:
            faults = [each.fault for each in islice(self.lines(), _LINES_TRIED)]
            if not faults:
                raise ReadError("it has no messages")
            if all(faults) and faults[0]:
                raise ReadError(f"it is no pcap or pcapng capture, and {faults[0].message}")

    def lines(self) -> Iterator[CapturedMessage]:
        return hex_messages(text_lines(self._file))

    def survey(self) -> Survey:
        return Survey(payloads(read_frames(self._file, self._warn_once), self._warn_once))

    def messages(self, traffic: Traffic, protocol: Protocol) -> Iterator[CapturedMessage]:
        frames = read_frames(self._file, self._warn_once)
        return messages_of(payloads(frames, self._warn_once), traffic, protocol)

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._warn(message)


@contextmanager
def open_messages(source: str, warn: Callable[[str], None]) -> Iterator[MessageFile]:
    """Open a file, or stdin for "-". A pipe or a gzip file is first copied to a temporary one."""
    with ExitStack() as stack:

        def copied(stream: BinaryIO) -> BinaryIO:
            copy = stack.enter_context(tempfile.TemporaryFile())
            with suppress(EOFError):  # what a gzip file that is cut off holds is still read
                shutil.copyfileobj(stream, copy, 4096)
            copy.seek(0)
            return cast("BinaryIO", copy)

        try:
            file = (
                sys.stdin.buffer if source == "-" else stack.enter_context(Path(source).open("rb"))
            )
            if source == "-" or not file.seekable():
                file = copied(file)
            if file.read(2) == _GZIP:
                file.seek(0)
                file = copied(cast("BinaryIO", gzip.GzipFile(fileobj=file, mode="rb")))
        except (gzip.BadGzipFile, zlib.error) as error:
            raise ReadError("a damaged gzip file") from error
        except OSError as error:
            raise ReadError(os_cause(error)) from error
        yield MessageFile(file, warn)
