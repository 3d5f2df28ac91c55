"""Limits on the input. Each is far above real documents, and is checked before the work."""

from spacy_proto.errors import ReadError

MAX_FILE_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_TEXT_CHARACTERS = 50_000_000
MAX_PAGES = 10_000
MAX_ARCHIVE_MEMBERS = 10_000
MAX_ARCHIVE_DEPTH = 3
MAX_TAGS = 2_000_000
MAX_ELEMENT_DEPTH = 256  # libxml2's own limit


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ReadError(f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")


def check_text_length(length: int) -> None:
    if length > MAX_TEXT_CHARACTERS:
        raise ReadError(f"the text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters")


def check_unpacked_size(size: int, what: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise ReadError(f"{what} unpacks to more than the limit of {limit} MB")
