"""Cuts the octets of one direction of a stream into messages, by each message's own length."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from spacy_proto.model.decoded import CapturedMessage, Problem
from spacy_proto.protocols.message_size import SizeRule

_LARGEST_MESSAGE = 1 << 24
_MOST_GUESSES = 128
_NO_START = Problem(0, "no message was found to start here in the stream")


def missing_octets(data: bytes, count: int) -> Problem:
    octets = "1 octet or more is" if count == 1 else f"{count:,} octets are"
    return Problem(8 * len(data), f"{octets} missing from the capture")


@dataclass
class _Guess:
    """If a message starts at `start`, then after `count` messages another starts at `reached`."""

    start: int
    reached: int
    count: int = 0


class StreamCutter:
    """Takes a stream's octets in order. Without a rule, each segment is a message.

    After a gap, or where the stream's start was not captured, each segment's start is a guess at
    a message's. The first guess whose lengths lead to the very end of a segment is right.
    """

    def __init__(self, rule: SizeRule | None, route: str, is_at_start: bool) -> None:
        self._rule, self._route = rule, route
        self._buffer = bytearray()
        self._start = 0  # of the buffer, among the octets that have been kept
        self._frames: deque[tuple[int, int]] = deque()  # the end of each segment, and its frame
        self._guesses: list[_Guess] | None = None if is_at_start else []
        self._to_skip = 0  # the rest of a message that has a gap

    @property
    def _end(self) -> int:
        return self._start + len(self._buffer)

    def add(self, data: bytes, frame: int) -> Iterator[CapturedMessage]:
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        if not data:
            return
        if not self._rule:
            yield CapturedMessage(data, frame, route=self._route)
            return
        start = self._end
        self._buffer += data
        self._frames.append((self._end, frame))
        if self._guesses is not None:
            self._guesses.append(_Guess(start, start))
            yield from self._test_guesses(self._guesses)
        if self._guesses is None:
            yield from self._whole_messages()

    def skip(self, count: int, frame: int) -> Iterator[CapturedMessage]:
        """Pass over octets that are not in the capture. `frame` is the one that shows so."""
        if count <= self._to_skip:
            self._to_skip -= count
            return
        yield from self._settle()
        size = self._size_at(self._start) or 0
        self._to_skip = size - len(self._buffer) - count
        if self._to_skip < 0:
            self._guesses, self._to_skip = [], 0
        fault = missing_octets(bytes(self._buffer), count)
        if self._buffer:
            yield self._take(len(self._buffer), fault)
        else:
            yield CapturedMessage(b"", frame, route=self._route, fault=fault)

    def finish(self) -> Iterator[CapturedMessage]:
        yield from self._settle()
        if size := len(self._buffer):
            yield self._take(size, Problem(8 * size, "the stream ends within the message"))

    def _size_at(self, start: int) -> int | None:
        """The size of a message that starts here: 0 if it is impossible, None if not yet known."""
        if not self._rule or start + (needed := self._rule.header_octets) > self._end:
            return None
        at = start - self._start
        size = self._rule.octets(bytes(self._buffer[at : at + needed]))
        return size if needed <= size <= _LARGEST_MESSAGE else 0

    def _whole_messages(self) -> Iterator[CapturedMessage]:
        while (size := self._size_at(self._start)) and size <= len(self._buffer):
            yield self._take(size)
        if size == 0:
            self._guesses = []
            yield self._take(len(self._buffer), _NO_START)

    def _test_guesses(self, guesses: list[_Guess]) -> Iterator[CapturedMessage]:
        for guess in list(guesses):
            while (size := self._size_at(guess.reached)) and guess.reached + size <= self._end:
                guess.reached, guess.count = guess.reached + size, guess.count + 1
            if guess.reached == self._end:
                yield from self._start_at(guess.start)
                return
            if size == 0:
                guesses.remove(guess)
        if len(guesses) > _MOST_GUESSES:
            yield from self._settle()
        elif passed := (guesses[0].start if guesses else self._end) - self._start:
            yield self._take(passed, _NO_START)

    def _settle(self) -> Iterator[CapturedMessage]:
        """Take the guess that has led through the most messages."""
        if self._guesses:
            yield from self._start_at(max(self._guesses, key=lambda guess: guess.count).start)
            yield from self._whole_messages()

    def _start_at(self, start: int) -> Iterator[CapturedMessage]:
        self._guesses = None
        if start > self._start:
            yield self._take(start - self._start, _NO_START)

    def _take(self, size: int, fault: Problem | None = None) -> CapturedMessage:
        """The buffer's first octets as a message, of the frame that brought the last of them."""
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        self._start += size
        while self._frames[0][0] < self._start:
            self._frames.popleft()
        return CapturedMessage(data, self._frames[0][1], route=self._route, fault=fault)
