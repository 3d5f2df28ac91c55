"""Patterns for the first bytes of files, and for their names."""

from spacy_proto.text.regex import pattern

# Signatures, matched at a file's start
PDF = pattern(rb"%PDF-", b"%PDF-1.7")
DOC = pattern(rb"\xd0\xcf\x11\xe0", b"\xd0\xcf\x11\xe0\xa1")
RTF = pattern(rb"\{\\rtf", rb"{\rtf1\ansi")
ZIP = pattern(rb"PK(?:\x03\x04|\x05\x06)", b"PK\x03\x04\x14")
# OpenDocument requires its media type to stand first in the package, uncompressed.
_ODT_TYPE = b"mimetypeapplication/vnd.oasis.opendocument.text"
ODT = pattern(rb"(?s)%b.{26}%b" % (ZIP.pattern, _ODT_TYPE), b"PK\x03\x04" + bytes(26) + _ODT_TYPE)
_XML_PROLOG = rb"(?:\xef\xbb\xbf)?(?>(?:\s|<\?[^>]*+>|<!--(?>.*?-->))*)"
HTML = pattern(rb"(?is)%b<(?:!doctype\s+)?html\b" % _XML_PROLOG, b"<!DOCTYPE html>")
XML2RFC = pattern(rb"(?s)%b<(?:!DOCTYPE\s+)?rfc[\s>]" % _XML_PROLOG, b'<?xml version="1.0"?><rfc>')

# Names of files
RFC_NAME = pattern(r"(?i)rfc[ -]?0*([1-9][0-9]{0,4})", "rfc791")
# A 3GPP number and version. The parts of a long specification all start with it.
SPEC_NAME = pattern(r"(?i)\d{4,5}(?:-\d\d?){0,2}-(?:\d{6}|[0-9a-z]{3})(?![0-9a-z])", "38101-1-i40")
