"""What escaping and the terminal's tables look for in a document's text."""

from spacy_proto.text.regex import pattern

# Control characters but tab and line feed, and the marks that reverse the direction of text.
CONTROL = pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\x1b[2J")
FORMULA_START = pattern(r"\s*[=+\-@]", "=SUM(A1:A9)")
NUMBER = pattern(r"[+-]?\d+([.,]\d+)?", "-40.5")
NOT_IN_XML = pattern("[\ud800-\udfff\ufffe\uffff]", "\uffff")
# Excel reads "_x0041_" as "A", unless the first underscore is itself written that way.
WORKBOOK_ESCAPE = pattern(r"_(?=x[0-9A-Fa-f]{4}_)", "_x0041_")
# What another edition may set otherwise, in lower-case text. A mark before a digit is a figure's.
TYPESETTING = pattern(r"(?<=[a-z])[-‐](?= ?[a-z])|[.,;:](?!\d)|[\s\xad'\"‘’“”]", "log-in.")

# How a first page names its document.
RFC_NUMBER = pattern(
    r"(?i)(?:^|\s\s)(?:(?:NWG/)?RFC|Requests? for Comments?)[ :#-]{0,8}0*(\d{1,5})\b",
    "Request for Comments: 9999",
)
DRAFT_NAME = pattern(r"(?<![\w-])draft-[a-z\d-]+", "draft-wick-lamps-01")
NUMBER_AT_3GPP = pattern(r"3GPP\s(T[SR])\s(\d\d\.\d{3}(?:-\d+)?)", "3GPP TS 99.123")

_SIZE = r"(?:\d+ (?:bits?|bytes?|octets?)|variable(?: length)?)"
# What stands between a field's name and its explanation.
SIZE_AND_COLON = pattern(
    rf"(?i)(?: \({_SIZE}\):?|(?::| -)(?: {_SIZE}\.?(?= (?-i:[A-Z])))?| (?=(?-i:[A-Z0-9])))\s*",
    " (8 bits): The kind of report.",
)
