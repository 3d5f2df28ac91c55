"""Zip archives, as 3GPP publishes them. Members are read in memory, and never written to disk."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from zipfile import ZipInfo

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common import limits
from ..common.builder import join_documents
from ..common.zip_files import open_zip
from ..formats import FORMAT_BY_SUFFIX, SUFFIXES, Format, is_hidden

Reader = Callable[[bytes, str, DocumentKind | None], Document]

_WORD: tuple[Format, ...] = ("docx", "doc")
# From the likeliest to be the archive's own document to the likeliest to be an attachment.
_PREFERENCE: tuple[Format, ...] = (
    *(*_WORD, "pdf", "odt", "rtf"),
    *("html", "markdown", "rst", "zip", "text", "xml"),
)
# A number and a version, as in 38101-1-i40. The parts of a long specification all start with it.
_SPEC_NAME = re.compile(r"\d{4,5}(?:-\d\d?){0,2}-(?:\d{6}|[0-9a-z]{3})(?![0-9a-z])", re.IGNORECASE)


def read_archive(data: bytes, kind: DocumentKind | None, read: Reader, depth: int) -> Document:
    """The archive's main document, or its parts as one. Any other document gets a warning."""
    if depth >= limits.MAX_ARCHIVE_DEPTH:
        raise ReadError(f"archives are nested deeper than the limit of {limits.MAX_ARCHIVE_DEPTH}")
    parts: list[Document] = []
    with open_zip(data, "the archive") as archive:
        documents = [member for member in archive.infolist() if _is_document(member)]
        chosen = _main_parts(documents)
    for member in chosen:
        with open_zip(data, "the archive") as archive, archive.open(member) as stream:
            content = stream.read(member.file_size + 1)  # reaching the end checks the CRC
        # Only the first part has the cover that tells the kind.
        parts.append(_read_member(content, member, parts[0].kind if parts else kind, read))
        limits.check_text_length(sum(len(part.text) for part in parts))
    document = join_documents(parts)
    unread = [_unread(member) for member in documents if member not in chosen]
    return replace(document, warnings=(*unread, *document.warnings))


def _read_member(data: bytes, member: ZipInfo, kind: DocumentKind | None, read: Reader) -> Document:
    try:
        document = read(data, _path(member).suffix, kind)
    except ReadError as error:
        raise ReadError(f"{member.filename}: {error}") from error
    inner = tuple(f"{member.filename}/{name}" for name in document.members)
    return replace(document, members=inner or (member.filename,))


def _path(member: ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _is_document(member: ZipInfo) -> bool:
    path = _path(member)
    is_named = path.suffix.lower() in SUFFIXES and not is_hidden(path.name)
    return is_named and not member.is_dir()


def _format(member: ZipInfo) -> Format | None:
    return FORMAT_BY_SUFFIX.get(_path(member).suffix.lower())


def _spec_name(member: ZipInfo) -> str | None:
    name = _SPEC_NAME.match(_path(member).name)
    return name and name[0].lower()


def _main_parts(documents: Sequence[ZipInfo]) -> list[ZipInfo]:
    if not documents:
        raise ReadError("the archive holds no document")
    main = min(documents, key=_rank)
    if not _spec_name(main) or _format(main) not in _WORD:
        return [main]
    # A part that is there both as .docx and as .doc, or in two folders, is read once.
    parts: dict[str, ZipInfo] = {}
    for member in sorted(documents, key=_rank):
        if _spec_name(member) == _spec_name(main) and _format(member) in _WORD:
            parts.setdefault(_path(member).stem.lower(), member)
    return [parts[stem] for stem in sorted(parts, key=_with_numbers_padded)]


def _rank(member: ZipInfo) -> tuple[bool, int, int]:
    form = _format(member)
    preference = _PREFERENCE.index(form) if form else len(_PREFERENCE)
    return not (_spec_name(member) and form in _WORD), preference, -member.file_size


def _with_numbers_padded(name: str) -> str:
    """Part 2 comes before part 10, and the cover before all."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(8), name)
    return padded if "cover" not in name else f"\0{padded}"


def _unread(member: ZipInfo) -> DocWarning:
    message = f"{member.filename} in the archive was not read; unpack it to read it"
    return DocWarning("unread-member", message)
