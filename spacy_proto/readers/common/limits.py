"""Limits on the input. Each is far above real documents, and bounds time or memory."""

from spacy_proto.errors import ReadError

MAX_FILE_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_MARKUP_BYTES = 50_000_000  # much of which may be tags or pictures
MAX_TEXT_CHARACTERS = 25_000_000
# Memory follows these more than the length. An RFC of that length is well within them.
MAX_LINES = 1_000_000
MAX_SENTENCES = 400_000
MAX_TOKENS = 8_000_000
MAX_DIFFERENT_WORDS = 1_000_000
MAX_PAGES = 10_000
MAX_ARCHIVE_MEMBERS = 10_000
MAX_ARCHIVE_DEPTH = 3
MAX_TAGS = 2_000_000
MAX_HELD_XML_BYTES = 80_000_000  # of a Word document, whose body is read piece by piece
MAX_ELEMENT_DEPTH = 256  # libxml2's own limit


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ReadError(f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")


def check_markup_length(size: int) -> None:
    check_count(size, MAX_MARKUP_BYTES, "bytes of text and markup")


def check_text_length(length: int) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise ReadError(f"the text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters")


def check_count(count: int, most: int, things: str) -> None:
    if count > most:
        raise ReadError(f"the document has more than the limit of {most:,} {things}")


def check_unpacked_size(size: int, what: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise ReadError(f"{what} unpacks to more than the limit of {limit} MB")
