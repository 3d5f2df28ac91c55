"""Reads legacy Word, RTF and OpenDocument files, which LibreOffice converts to .docx."""

import io
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import olefile

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind

from ..common.programs import Program
from ..common.zip_files import open_zip
from ..sources.files import file_bytes
from . import read_docx

_BASE_SECONDS, _SECONDS_A_MEGABYTE, _MOST_SECONDS = 60, 30, 900
# Left to itself, LibreOffice reads a damaged file as plain text.
_FILTERS: dict[str, str] = {"doc": "MS Word 97", "rtf": "Rich Text Format", "odt": "writer8"}
# A document may link to pictures and files anywhere, and none is to be fetched.
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution" oor:op="fuse"><value>true</value></prop>
</item>
</oor:items>
"""
_ENCRYPTED = "the document is encrypted; save a copy without its password"
_DAMAGED = "the document is truncated or damaged"
# The start of the WordDocument stream, in [MS-DOC] 2.5.2.
_VERSION, _FLAGS = slice(2, 4), slice(10, 12)
_ENCRYPTED_FLAG = 0x0100
_FIRST_WORD_97_VERSION = 0x00C0


def _read_converted(form: str, data: bytes, kind: DocumentKind | None) -> Document:
    return read_docx(convert_to_docx(data, form), kind)


read_doc = partial(_read_converted, "doc")
read_odt = partial(_read_converted, "odt")
read_rtf = partial(_read_converted, "rtf")


def convert_to_docx(data: bytes, form: str) -> bytes:
    input_filter = _FILTERS[form]
    if form == "doc":
        input_filter = _word_filter(data)
    elif form == "odt":
        _check_opendocument(data)
    elif not data.rstrip(b"\0 \t\r\n").endswith(b"}"):
        raise ReadError(_DAMAGED)
    seconds = min(_BASE_SECONDS + _SECONDS_A_MEGABYTE * len(data) // 10**6, _MOST_SECONDS)
    program = Program("LibreOffice", ("soffice", "libreoffice"), "libreoffice-writer", seconds)
    if not program.find():
        raise ReadError(f"to read .{form} files, {program.advice}; or save the file as .docx")
    with TemporaryDirectory(prefix="spacy-proto-") as name:
        source, profile = Path(name, f"document.{form}"), Path(name, "profile")
        source.write_bytes(data)
        # With the user's own profile, a LibreOffice that is already open would take the job over.
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, "utf-8")
        options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore"]
        job = [f"--infilter={input_filter}", "--convert-to", "docx:MS Word 2007 XML"]
        program.run([*options, *job, "--outdir", name, str(source)], environment={"TMPDIR": name})
        # Its exit status is 0 whether or not it could read the file.
        if not source.with_suffix(".docx").is_file():
            raise ReadError(
                "LibreOffice could not convert it: the file is damaged, "
                f"or Writer is not installed ({program.package})"
            )
        return file_bytes(source.with_suffix(".docx"))


def _word_filter(data: bytes) -> str:
    """The import filter for a .doc, checked first: LibreOffice reads half a file without a word."""
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            # Word wraps an encrypted .docx in the container of its old format.
            if container.exists("EncryptedPackage"):
                raise ReadError(_ENCRYPTED)
            if not container.exists("WordDocument"):
                other = "not a Word document: it is another kind of Office file"
                raise ReadError(_DAMAGED if container.parsing_issues else other)
            sizes = [(name, container.get_size(name)) for name in container.listdir()]
            if sum(size for _, size in sizes) > len(data) or any(
                container.openstream(name).size < size for name, size in sizes
            ):
                raise ReadError(_DAMAGED)
            header = container.openstream("WordDocument").read(_FLAGS.stop)
    except ReadError:
        raise
    except Exception as error:  # olefile lets the errors of its parsing through
        raise ReadError(_DAMAGED) from error
    if int.from_bytes(header[_FLAGS], "little") & _ENCRYPTED_FLAG:
        raise ReadError(_ENCRYPTED)
    is_older = int.from_bytes(header[_VERSION], "little") < _FIRST_WORD_97_VERSION
    return "MS Word 95" if is_older else _FILTERS["doc"]


def _check_opendocument(data: bytes) -> None:
    with open_zip(data, "the document") as package:
        if "META-INF/manifest.xml" not in package.namelist():
            raise ReadError(_DAMAGED)
        with package.open("META-INF/manifest.xml") as manifest:
            if b"encryption-data" in manifest.read(1 << 20):
                raise ReadError(_ENCRYPTED)
