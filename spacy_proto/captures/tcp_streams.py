"""Puts the segments of TCP connections in order, in both directions."""

import heapq
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from dpkt import tcp

from spacy_proto.model.decoded import CapturedMessage

from .stream_cutter import Framing, StreamCutter

_MOST_STREAMS = 10_000
_MOST_WAITING_OCTETS = 1 << 22  # in one stream, for a segment before them
_SEQUENCE_SPACE = 1 << 32


class Segment(NamedTuple):
    """`ends` are the sender and the receiver. `missing` octets after `data` were not captured."""

    frame: int
    ends: tuple[Hashable, Hashable]
    route: str
    sequence: int
    acknowledged: int
    flags: int
    data: bytes
    missing: int = 0


class _Stream:
    """One direction of a connection. Offsets count from the first octet that was seen of it."""

    def __init__(self, first: int, cutter: StreamCutter) -> None:
        self.first, self._cutter = first, cutter
        self._next = self._waiting_octets = 0
        self._waiting: list[tuple[int, int, bytes, int]] = []  # offset, frame, data, missing

    def offset_of(self, sequence: int) -> int:
        """The offset nearest to the next one that a sequence number, which wraps, can mean."""
        half = _SEQUENCE_SPACE // 2
        return self._next + (sequence - self.first - self._next + half) % _SEQUENCE_SPACE - half

    def add(self, offset: int, segment: Segment) -> Iterator[CapturedMessage]:
        heapq.heappush(self._waiting, (offset, segment.frame, segment.data, segment.missing))
        self._waiting_octets += len(segment.data)
        yield from self.deliver(self._next)
        while self._waiting_octets > _MOST_WAITING_OCTETS:
            yield from self.deliver(self._waiting[0][0])

    def deliver(self, lost_before: float) -> Iterator[CapturedMessage]:
        """Pass on what is in order. No gap before the offset `lost_before` will be filled."""
        while self._waiting and self._waiting[0][0] <= max(self._next, lost_before):
            offset, frame, data, missing = heapq.heappop(self._waiting)
            self._waiting_octets -= len(data)
            if offset > self._next:
                yield from self._cutter.skip(offset - self._next, frame)
            yield from self._cutter.add(data[max(self._next - offset, 0) :], frame)
            self._next = max(self._next, offset + len(data))
            if (end := offset + len(data) + missing) > self._next:
                yield from self._cutter.skip(end - self._next, frame)
                self._next = end

    def finish(self) -> Iterator[CapturedMessage]:
        yield from self.deliver(float("inf"))
        yield from self._cutter.finish()


class TcpStreams:
    """Gives each message as soon as the segment that completes it has come."""

    def __init__(self, framing: Framing | None) -> None:
        self._framing = framing
        self._streams: OrderedDict[Hashable, _Stream] = OrderedDict()

    def add(self, segment: Segment) -> Iterator[CapturedMessage]:
        back = self._streams.get(segment.ends[::-1])
        if back and segment.flags & tcp.TH_ACK:
            # What the receiver has, and the capture lacks, will not be sent again.
            yield from back.deliver(back.offset_of(segment.acknowledged))
        is_opening = bool(segment.flags & tcp.TH_SYN)
        has_data = (segment.data or segment.missing) and not segment.flags & tcp.TH_RST
        if not (is_opening or has_data):
            return
        sequence = (segment.sequence + is_opening) % _SEQUENCE_SPACE
        stream = self._streams.get(segment.ends)
        if stream and is_opening and stream.first != sequence:
            yield from self._streams.pop(segment.ends).finish()
        if segment.ends not in self._streams:
            self._streams[segment.ends] = self._new_stream(segment, sequence, is_opening)
        self._streams.move_to_end(segment.ends)
        stream = self._streams[segment.ends]
        offset = stream.offset_of(sequence)
        if offset < 0 and len(segment.data) > 1:  # sent before the first seen, and no keep-alive
            early = self._new_stream(segment, sequence, is_at_start=False)
            yield from early.add(0, segment._replace(data=segment.data[:-offset], missing=0))
            yield from early.finish()
        yield from stream.add(offset, segment)
        if len(self._streams) > _MOST_STREAMS:
            yield from self._streams.popitem(last=False)[1].finish()

    def finish(self) -> Iterator[CapturedMessage]:
        for stream in self._streams.values():
            yield from stream.finish()

    def _new_stream(self, segment: Segment, first: int, is_at_start: bool) -> _Stream:
        return _Stream(first, StreamCutter(self._framing, segment.route, is_at_start))
