"""The regular expressions of references, the scorers, the baselines and the papers' workflows."""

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

# A list's marker in extracted text, which may have lost the tab after it. "2>" shows its level.
EXTRACTED_MARKER = pattern(
    r"(?:[-–•]|(?P<level>\d)>|(?:[a-z]{1,3}|\d\d?[a-z]?)\)|\d\d?[a-z]?\.\s)\s*", "a)\t"
)

# Comparing names and texts
NAME_REMARK = pattern(r"\(.*?\)|=.*", "kind (8 bits) = 3")
NOT_ALPHANUMERIC = pattern(r"[\W_]", "hop_count")
LOWER_CASE_WORD = pattern(r"[a-z0-9]+", "relay 2")

# Baselines
SECURITY_WORD = pattern(
    r"(?i)secur|authentic|authori|integrity|cipher|crypt|privacy|attack", "It is encrypted."
)
DIAGRAM_CELL = pattern(r"(?<=\|)[^|]+(?=\|)", "|  Kind  |  Hops  |")

# Summaries and reports
ABSTRACT_HEADING = pattern(r"(?i)[\dIV. ]*abstract\W*", "1. Abstract")
FIGURES_SLOT = pattern(
    r"(?s)(?P<start><!-- figures: (?P<name>[\w-]+) -->\n).*?(?P<end><!-- end -->)",
    "<!-- figures: cybert -->\nA table.\n<!-- end -->",
)

# What SPEC5G's cleaning rewrites. Only known tags: specifications put names in <brackets> too.
HTML_TAG = pattern(
    r"</?(?:a|b|br|div|em|font|h[1-6]|i|img|li|ol|p|span|strong|su[bp]|t[dhr]|table|u|ul)"
    r"(?:\s+[\w-]+=[^<>]*)?\s*/?>",
    "The relay waits.<br/>",
)
CITATION = pattern(r" ?\[(?:\d+[A-Za-z]{0,2}|RFC ?\d+)(?:[,-] ?\d+)*\]", "It uses TLS [12].")
SPECIFICATION_NAME = pattern(
    r"\b(?:3GPP |ETSI )?T[SR] ?(?:\d{2}\.\d{2,3}|1\d\d \d{3})(?:-\d+)?\b", "3GPP TS 99.101"
)
LIST_MARKERS = pattern(r"^(?:[-–•·*.]+ ?|\(?(?:\d{1,2}|[a-z])[.)] |\d> ?)+", "- a) it is asleep;")
SPACE_INSIDE_BRACKET = pattern(r"(?<=[(\[{]) +| +(?=[)\]}])", "a relay ( or hub )")
REPEATED_DELIMITER = pattern(r"([ ,;_=*-])\1+", "It waits,, then sends.")

# What makes SPEC5G's cleaning remove a sentence
CODE = pattern(r"\{\{|\}\}|\(\(|\)\)|::=", "Report ::= SEQUENCE")
CAPTION = pattern(r"(?:Figure|Table) [A-Z]?[\d.]+\S*:", "Figure 4.2-1: The states of a relay")
FIGURE_MENTION = pattern(
    r"(?i)\b(?:(?:figure|table)s? (?:[A-Z]\.?)?\d|fig\. ?\d|(?:figure|table)s? below"
    r"|(?:following|next|below) (?:figure|table))",
    "The relay's states are in table 7.",
)
SECTION_NUMBER = pattern(r"\d\.\d", "as clause 5.3 says")
RAW_UNICODE = pattern(r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|&#\w+;|[\ufffd\ue000-\uf8ff]", "&#167;")
