"""JSON and JSON Lines. Both are ASCII, so that no terminal or line splitter can misread them."""

import json
from collections.abc import Iterable
from typing import TextIO

from .record import Record


def write_jsonl(records: Iterable[Record], stream: TextIO) -> None:
    write_lines(map(json.dumps, records), stream)


def write_json(records: Iterable[Record], stream: TextIO) -> None:
    write_array(map(json.dumps, records), stream)


def write_lines(objects: Iterable[str], stream: TextIO) -> None:
    stream.writelines(f"{each}\n" for each in objects)


def write_array(objects: Iterable[str], stream: TextIO) -> None:
    """Write JSON texts as an array, one at a time, so that a long run is not held in memory."""
    stream.write("[")
    stream.writelines((",\n" if index else "\n") + each for index, each in enumerate(objects))
    stream.write("\n]\n")
