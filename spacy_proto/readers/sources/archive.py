"""Reads zip archives, as 3GPP publishes them, in memory: nothing is written to disk."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from zipfile import ZipInfo

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from .. import patterns
from ..common import limits
from ..common.builder import join_documents
from ..common.patterns import DIGITS
from ..common.zip_files import open_zip
from ..formats import FORMAT_BY_SUFFIX, FORMATS, SUFFIXES, detect_format, is_hidden, read_bytes

_WORD = ("docx", "doc")
_PREFERENCE = [*FORMATS, None]


def read_archive(data: bytes, kind: DocumentKind | None, depth: int = 0) -> Document:
    """Read the main document, or its parts as one, and warn of any other document.

    `depth` counts the archives that this one stands in.
    """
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
        parts.append(_read_member(content, member, parts[0].kind if parts else kind, depth))
        limits.check_text_length(sum(len(part.text) for part in parts))
    document = join_documents(parts)
    message = "in the archive was not read; unpack it to read it"
    names = [member.filename for member in documents if member not in chosen]
    unread = [DocWarning("unread-member", f"{name} {message}") for name in names]
    return replace(document, warnings=(*unread, *document.warnings))


def _read_member(data: bytes, member: ZipInfo, kind: DocumentKind | None, depth: int) -> Document:
    suffix = _path(member).suffix
    try:
        is_zip = detect_format(data, suffix) == "zip"
        document = read_archive(data, kind, depth + 1) if is_zip else read_bytes(data, suffix, kind)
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


def _format(member: ZipInfo) -> str | None:
    return FORMAT_BY_SUFFIX.get(_path(member).suffix.lower())


def _spec_name(member: ZipInfo) -> str | None:
    name = patterns.SPEC_NAME.match(_path(member).name)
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
    """A sort key that puts first the likeliest main document: by name, format, then size."""
    form = _format(member)
    return not (_spec_name(member) and form in _WORD), _PREFERENCE.index(form), -member.file_size


def _with_numbers_padded(name: str) -> str:
    """A sort key by which part 2 comes before part 10, and the cover before all."""
    padded = DIGITS.sub(lambda number: number[0].zfill(8), name)
    return padded if "cover" not in name else f"\0{padded}"
