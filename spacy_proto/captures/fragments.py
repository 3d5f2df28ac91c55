"""Puts the fragments of IP packets together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_MOST_WAITING = 256  # packets, of at most 64 kB each


class Payload(NamedTuple):
    """What an IP packet, or one of its headers, carries. `missing` octets were not captured."""

    frame: int
    sender: bytes
    receiver: bytes
    protocol: int
    data: bytes
    missing: int = 0


@dataclass
class _Packet:
    pieces: dict[int, Payload] = field(default_factory=dict)  # by offset
    frame: int = 0
    received: int = 0
    size: int | None = None

    def joined(self) -> tuple[Payload, bool] | None:
        """The octets up to the first hole, and whether every fragment has come."""
        if 0 not in self.pieces:
            return None
        data, end, is_whole = bytearray(), 0, self.size is not None
        for offset, piece in sorted(self.pieces.items()):
            is_whole &= offset <= end
            if offset <= len(data):
                data += piece.data[len(data) - offset :]
            end = max(end, offset + len(piece.data) + piece.missing)
        # Without the last fragment, all that is known is that more was to come.
        missing = max((self.size or end + 1) - len(data), 0)
        first = self.pieces[0]
        return first._replace(frame=self.frame, data=bytes(data), missing=missing), is_whole


class Fragments:
    """Holds fragments until their packet is whole, or too many others wait."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[bytes, bytes, int, int], _Packet] = {}

    def add(self, piece: Payload, identity: int, offset: int, is_last: bool) -> Iterator[Payload]:
        key = (piece.sender, piece.receiver, piece.protocol, identity)
        earlier = self._waiting[key].pieces.get(offset) if key in self._waiting else None
        if earlier and earlier.data == piece.data:
            return
        if earlier:  # the identity has come round again
            yield from self._give_up(key)
        packet = self._waiting.setdefault(key, _Packet())
        size = len(piece.data) + piece.missing
        packet.pieces[offset], packet.frame = piece, piece.frame
        packet.received += size
        packet.size = offset + size if is_last else packet.size
        may_be_whole = packet.size is not None and packet.received >= packet.size
        if may_be_whole and (found := packet.joined()) and found[1]:
            del self._waiting[key]
            yield found[0]
        elif len(self._waiting) > _MOST_WAITING:
            yield from self._give_up(next(iter(self._waiting)))

    def finish(self) -> Iterator[Payload]:
        """The starts of the packets that never became whole."""
        for key in list(self._waiting):
            yield from self._give_up(key)

    def _give_up(self, key: tuple[bytes, bytes, int, int]) -> Iterator[Payload]:
        if found := self._waiting.pop(key).joined():
            yield found[0]
