"""The readers of the formats that LibreOffice converts to .docx."""

from .formats import Reader
from .word import read_docx
from .word.libreoffice import convert_to_docx


def _converting(form: str) -> Reader:
    return lambda data, kind: read_docx(convert_to_docx(data, form), kind)


read_doc, read_odt, read_rtf = _converting("doc"), _converting("odt"), _converting("rtf")
