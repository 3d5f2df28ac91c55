"""JSON and JSON Lines. Both are ASCII, so that no terminal or line splitter can misread them."""

import json
from collections.abc import Iterable
from typing import TextIO

from ._record import Record


def write_jsonl(records: Iterable[Record], stream: TextIO) -> None:
    for record in records:
        stream.write(json.dumps(record) + "\n")


def write_json(records: Iterable[Record], stream: TextIO) -> None:
    """An array, written a record at a time so that a long run is not held in memory."""
    stream.write("[")
    for index, record in enumerate(records):
        stream.write((",\n" if index else "\n") + json.dumps(record))
    stream.write("\n]\n")
