"""Reads text with one message a line in hex, or with the dumps that tools print."""

import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from spacy_proto.model.decoded import CapturedMessage, Problem

from . import patterns

_LONGEST_QUOTE = 20


def text_lines(file: BinaryIO) -> Iterator[str]:
    """The lines of UTF-8 or UTF-16, with or without a mark."""
    file.seek(0)
    opening = file.read(2)
    file.seek(0)
    encoding = "utf-16" if opening in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    if opening.count(0) == 1:
        encoding = "utf-16-le" if opening[0] else "utf-16-be"
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        while line := text.readline():
            yield line
    finally:
        if not file.closed:
            text.detach()  # or it would close the file


def hex_messages(lines: Iterable[str]) -> Iterator[CapturedMessage]:
    """A message for each line that is not blank or a comment; one that is no hex has a `fault`."""
    dump, first = bytearray(), 0
    for number, line in enumerate(lines, 1):
        row = patterns.DUMP_LINE.match(line)
        if row and dump and int(row["offset"], 16) == len(dump):
            dump += bytes.fromhex(row["octets"])
            continue
        if dump:
            yield CapturedMessage(bytes(dump), line=first)
            is_closing_offset = line.strip().lower() == f"{len(dump):08x}"
            dump.clear()
            if is_closing_offset:
                continue
        if row and not int(row["offset"], 16):
            dump, first = bytearray.fromhex(row["octets"]), number
        elif message := _one_line(line, number):
            yield message
    if dump:
        yield CapturedMessage(bytes(dump), line=first)


def _one_line(line: str, number: int) -> CapturedMessage | None:
    text = patterns.COMMENT.split(line, 1)[0]
    words = [word for word in patterns.SEPARATORS.split(text) if word]
    digits = []
    for word in words:
        for index, part in enumerate(patterns.PREFIX.split(word)):
            if (part or index) and not patterns.DIGITS.fullmatch(part):
                return _unread(f'"{word[:_LONGEST_QUOTE]}" is not hex', number)
            # In "0x1, 0x2" and in "1:2:ff", an octet's leading zero is left out.
            is_number = index or (":" in text and len(part) == 1)
            digits.append("0" + part if is_number and len(part) == 1 else part)
    if len(joined := "".join(digits)) % 2:
        return _unread("the line has an odd number of hex digits", number)
    return CapturedMessage(bytes.fromhex(joined), line=number) if words else None


def _unread(why: str, number: int) -> CapturedMessage:
    return CapturedMessage(b"", line=number, fault=Problem(0, why))
