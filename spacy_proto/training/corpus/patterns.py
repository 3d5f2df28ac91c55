"""The regular expressions that find a reference's text in its document."""

from spacy_proto.text.regex import pattern

# The parts of a text that a reference records
ALPHANUMERIC = pattern(r"[A-Za-z0-9]", "Port 2")
OUTER_MARKS = pattern(r"(?s)^([^A-Za-z0-9]*).*?([^A-Za-z0-9]*)$", "(The relay waits.)")

# What a document holds besides its text
RFC_HEADER_OR_FOOTER = pattern(
    r".*\[[Pp]age \d+\]\s*$|\f?RFC[ -]?\d+\s{2,}.*\d{4}\s*$", "Lantern   Experimental   [Page 4]"
)
IMAGE_LINK_OR_TAG = pattern(
    r"!\[[^\]]*\]\([^)]*\)|(?<=\])\([^)]*\)|<[^>\n]*>", "![front panel](panel.png)"
)
MARKDOWN_MARK = pattern(r"\*\*|[`\\]|(?<=\s)\|(?=\s)", "**Ports** | 8")
BREAK_IN_WORD = pattern(r"(?<=[a-z])[-\u00ad]\n(?=[a-z])", "a signed firm-\nware image")
