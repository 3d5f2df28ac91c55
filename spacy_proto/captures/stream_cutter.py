"""Cuts the octets of one direction of a stream into messages, by each message's own length."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from spacy_proto.model.decoded import CapturedMessage, Problem
from spacy_proto.protocols.message_size import SizeRule, size_rule
from spacy_proto.protocols.protocol import Protocol

_LARGEST_MESSAGE = 1 << 24
_MOST_GUESSES = 64
_RUN = 3  # messages in a row that fit, which chance does not give
_NO_START = Problem(0, "no message was found to start here in the stream")


def missing_octets(data: bytes, count: int) -> Problem:
    octets = "1 octet or more is" if count == 1 else f"{count:,} octets are"
    return Problem(8 * len(data), f"{octets} missing from the capture")


class Framing(NamedTuple):
    """How a protocol's messages are told apart in a stream."""

    rule: SizeRule
    protocol: Protocol

    def fits(self, data: bytes) -> bool:
        decoded = self.protocol.decode(data)
        return not decoded.problems and 2 * decoded.explained_bits > decoded.bits


def framing_of(protocol: Protocol) -> Framing | None:
    rule = size_rule(protocol.plan)
    return Framing(rule, protocol) if rule else None


@dataclass
class _Guess:
    """If a message starts at `start`, then after `count` messages another starts at `reached`."""

    start: int
    reached: int
    count: int = 0


class StreamCutter:
    """Takes a stream's octets in order. Without a framing, each segment is a message.

    After a gap, or where the stream's start was not captured, each segment's start is a guess at
    a message's. The first guess whose lengths lead to the very end of a segment is taken, or else
    the first octet from which several messages fit.
    """

    def __init__(self, framing: Framing | None, route: str, is_at_start: bool) -> None:
        self._framing, self._route = framing, route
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
        if not self._framing:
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
        if not self._framing or start + (needed := self._framing.rule.header_octets) > self._end:
            return None
        at = start - self._start
        size = self._framing.rule.octets(bytes(self._buffer[at : at + needed]))
        return size if needed <= size <= _LARGEST_MESSAGE else 0

    def _whole_messages(self) -> Iterator[CapturedMessage]:
        while (size := self._size_at(self._start)) and size <= len(self._buffer):
            yield self._take(size)
        if size == 0:
            self._guesses = []
            yield self._take(len(self._buffer), _NO_START)

    def _test_guesses(self, guesses: list[_Guess]) -> Iterator[CapturedMessage]:
        for guess in list(guesses):
            for _, end in self._chain(guess.reached):
                guess.reached, guess.count = end, guess.count + 1
            if guess.reached == self._end:
                yield from self._resume(guess.start)
                return
            if self._size_at(guess.reached) == 0:
                guesses.remove(guess)
        if len(self._frames) > _MOST_GUESSES:
            yield from self._settle()

    def _settle(self) -> Iterator[CapturedMessage]:
        """Wait no longer, and take the guess that has led through the most messages."""
        if self._guesses is not None and self._buffer:
            best = max(self._guesses, key=lambda guess: guess.count, default=None)
            yield from self._resume(best.start if best else self._end)
            yield from self._whole_messages()

    def _resume(self, guess: int) -> Iterator[CapturedMessage]:
        """Go on from a guess, unless it would pass over a run of messages that fit."""
        own = {start for start, _ in self._chain(guess)}
        stop = guess if self._fit_from(guess, 1) else self._end
        found = next((at for at in range(self._start, stop) if self._fit_from(at, _RUN)), guess)
        start = guess if found in own else found
        self._guesses = [] if start == self._end else None
        for end in [end for end, _ in self._frames if self._start < end < start] + [start]:
            if end > self._start:
                yield self._take(end - self._start, _NO_START)

    def _chain(self, start: int) -> Iterator[tuple[int, int]]:
        """The start and end of each whole message in the buffer, if one starts here."""
        while (size := self._size_at(start)) and start + size <= self._end:
            yield start, start + size
            start += size

    def _fit_from(self, start: int, count: int) -> bool:
        run = list(islice(self._chain(start), count))
        messages = (bytes(self._buffer[a - self._start : b - self._start]) for a, b in run)
        return (
            len(run) == count
            and self._framing is not None
            and all(map(self._framing.fits, messages))
        )

    def _take(self, size: int, fault: Problem | None = None) -> CapturedMessage:
        """The buffer's first octets as a message, of the frame that brought the last of them."""
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        self._start += size
        while self._frames[0][0] < self._start:
            self._frames.popleft()
        return CapturedMessage(data, self._frames[0][1], route=self._route, fault=fault)
