"""Reads the frames of a pcap or pcapng file, one at a time."""

import struct
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

import dpkt
from dpkt import pcap, pcapng

from spacy_proto.errors import ReadError

_SECTION = pcapng.PCAPNG_BT_SHB.to_bytes(4, "big")
_PCAP_MAGICS = {magic.to_bytes(4, "big") for magic in pcap.MAGIC_TO_PKT_HDR}
# For each kind of block with a packet: its interface and captured size, which the packet follows.
_PACKET_BLOCKS = {pcapng.PCAPNG_BT_EPB: "I8xI4x", pcapng.PCAPNG_BT_PB: "H10xI4x"}
_LARGEST_RECORD = 1 << 26
_DAMAGE = (dpkt.Error, struct.error, ValueError, IndexError)


class Frame(NamedTuple):
    number: int  # from 1, as Wireshark counts
    link_type: int
    data: bytes


def is_capture(opening: bytes) -> bool:
    return opening[:4] == _SECTION or opening[:4] in _PCAP_MAGICS


def read_frames(file: BinaryIO, warn: Callable[[str], None]) -> Iterator[Frame]:
    """The frames up to the file's end, or up to where it is damaged."""
    file.seek(0)
    read = _pcapng_frames if file.read(4) == _SECTION else _pcap_frames
    file.seek(0)
    checked, number = _CheckedFile(file), 0
    try:
        for number, (link_type, data) in enumerate(read(checked), 1):
            yield Frame(number, link_type, data)
    except _DAMAGE as error:
        if not number:
            raise ReadError("the capture is damaged or cut off before its first frame") from error
        warn(f"it is {'cut off' if checked.is_cut_off else 'damaged'} after frame {number}")
    else:
        if checked.is_cut_off:
            warn(f"it is cut off at frame {number}")


class _CheckedFile:
    """Refuses the sizes that only a damaged file gives, and notes a record that is not whole."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.is_cut_off = file, False

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _LARGEST_RECORD:
            raise ValueError(size)
        data = self._file.read(size)
        self.is_cut_off |= 0 < len(data) < size
        return data


def _pcap_frames(file: _CheckedFile) -> Iterator[tuple[int, bytes]]:
    reader = pcap.Reader(file)
    link_type = reader.datalink() & 0xFFFF  # the bits above tell of a frame check sequence
    return ((link_type, data) for _, data in reader)


def _pcapng_frames(file: _CheckedFile) -> Iterator[tuple[int, bytes]]:
    """dpkt's own reader takes every interface for the first, and skips simple packet blocks."""
    order = "<"
    link_types: list[int] = []
    while head := file.read(12):
        if head[:4] == _SECTION:
            is_big = int.from_bytes(head[8:], "big") == pcapng.BYTE_ORDER_MAGIC
            order, link_types = ">" if is_big else "<", []
        kind, size = struct.unpack_from(f"{order}II", head)
        body = head[8:] + file.read(size - 12)
        if kind == pcapng.PCAPNG_BT_IDB:
            link_types += struct.unpack_from(f"{order}H", body)
        elif kind == pcapng.PCAPNG_BT_SPB:
            yield link_types[0], body[4:-4][: struct.unpack_from(f"{order}I", body)[0]]
        elif kind in _PACKET_BLOCKS:
            interface, captured = struct.unpack_from(order + _PACKET_BLOCKS[kind], body)
            yield link_types[interface], body[20 : 20 + captured]
