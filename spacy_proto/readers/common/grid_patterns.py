"""Patterns for the cells of tables that draw bits."""

from spacy_proto.text.regex import pattern

from .patterns import NOTE_LABEL

NOTE_OR_CAPTION = pattern(rf"(?i){NOTE_LABEL}|Figure:? \w*[.\d]", "NOTE 2: Rarely sent.")
OCTET_LABEL = pattern(r"(?i)(octets?|bytes?) ?(\d+|\(?[a-z]\b)[^.]{0,40}", "octets 3 to n")
OCTET_HEADING = pattern(r"(?i)((number|no\.) of )?(octets?|bytes?)", "No. of octets")
OCTET_POSITIONS = pattern(r"([\d ()+–-]|to|[a-z](?![a-z]))+", "2 to (m+1)")
BITS_WORD = pattern(r"(?i)\bbits?\b", "Bits")
BIT_PREFIX = pattern(r"(?i)\bbits?", "Bit7")
BIT_VALUES = pattern(r"[01xX -]+", "0 1 x x")
BITS_OR_NOTHING = pattern(r"[01 ]*", "0 0")
