"""How people write octets in hex."""

from spacy_proto.text.regex import pattern

COMMENT = pattern(r"#|//|;|/\*", "01 02  # a greeting")
SEPARATORS = pattern(r"""(?:\bb(?=["'])|[\s:,.\-_|"'\[\]{}()])+""", "01:02, 03")
PREFIX = pattern(r"(?i)0x|\\x", r"\x01")
DIGITS = pattern(r"[0-9A-Fa-f]+", "c0FF")
# A line of xxd, hexdump -C, tcpdump -x or Wireshark: an offset, up to 16 octets, and any text.
DUMP_LINE = pattern(
    r"(?i)\s*(?:0x)?(?P<offset>[0-9a-f]{4,8})(?::\s+|\s\s+(?=[0-9a-f]{2}(?!\S)))"
    r"(?P<octets>[0-9a-f]{4}(?: (?:[0-9a-f]{2}){1,2}){0,7}|[0-9a-f]{2}(?:  ?[0-9a-f]{2}){0,15})"
    r"(?=\s\s|\s*$)",
    "0010   01 02 41   ..A",
)
