"""A checksum's entry often says only what it is for, and a section of its own how to compute it."""

import re
from dataclasses import replace

from ..common.placed import Passage
from .paragraphs import Paragraphs

_DEFINES = re.compile(r"(?i)\bchecksum (?:field )?is .{0,60}\bcomplement sum of\b")
_NAMES_A_METHOD = re.compile(r"(?i)complement|\b(?:internet|standard|fletcher|adler|CRC)")


def find_calculation(text: Paragraphs) -> str | None:
    """The paragraph that defines the checksum, if the sections on checksums have just one."""
    found, is_on_checksums = [], False
    for index, line in enumerate(text.sheet):
        if line.kind == "heading":
            is_on_checksums = "checksum" in line.text.lower()
        elif is_on_checksums and (paragraph := text.at(index)) and _DEFINES.search(paragraph.text):
            found.append(paragraph.text)
    return found[0] if len(found) == 1 else None


def lacks_calculation(name: str, passage: Passage) -> bool:
    """A longer name, such as "Block Checksum", may be that of another checksum."""
    return name.lower() == "checksum" and not _NAMES_A_METHOD.search(passage.text)


def with_calculation(passage: Passage, calculation: str | None) -> Passage:
    return replace(passage, text=f"{passage.text} {calculation}") if calculation else passage
