"""Wording in people's own lists of requirements."""

from spacy_proto.text.regex import pattern

# Headers, as lower-case words with single spaces and without any remark in brackets
HEADER_REMARK = pattern(r"\([^()]*\)|\[[^\[\]]*\]", "(if any)")
HEADER_WORD = pattern(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+|[#§]", "ReqID")
ID_HEADER = pattern(
    r"(?:\w+ ){0,2}(?:id|identifier|no|nr|nº|num|number|nummer|ref|reference|code|#)"
    r"|s n|n|sn|key|index|pos|position|§|(?:no|nr|id) (?:of )?\w+",
    "req no",
)
TEXT_HEADER = pattern(
    r"(?:\w+ ){0,4}(?:requirements?|req|reqs|descriptions?|desc|spec(?:ification)?s?|text|wording"
    r"|statements?|criteri(?:a|on)|questions?|controls?|provisions?|clause|details?|particulars"
    r"|capabilit(?:y|ies)|elements?|actions?|measures?|(?:required|minimum) value"
    r"|anforderung(?:en)?|beschreibung|exigences?)(?: (?:of|for|to)(?: \w+){1,4})?",
    "description of the item",
)
PLAIN_HEADER = pattern(r"requirements?|description|specification|text", "requirement")
TITLE_HEADER = pattern(
    r"(?:\w+ ){0,2}(?:title|titel|name|summary|subject|features?|parameters?|items?"
    r"|characteristics?|function(?:ality)?)",
    "short title",
)
GROUP_HEADER = pattern(
    r"(?:\w+ ){0,2}(?:group|(?:sub)?category|kategorie|section|chapter|area|domain|family|topic"
    r"|theme|heading)(?: name| title)?",
    "functional area",
)
# A column for the vendor's answer, or about the requirement, whatever else its name holds
OTHER_HEADER = pattern(
    r"\b(?:vendor|bidder|supplier|tenderer|offered|proposed|response|answer|compl(?:y|ies|iance|iant)"
    r"|comments?|remarks?|notes?|evidence|deviations?|related|mapping|mapped|source|parent|page"
    r"|yes|priority|status|weight|owner|rationale|guidance|test|verification|implementation)\b",
    "bidder s description",
)
# The whole name of a column that is about requirements though it has one of those words
ASKED_HEADER = pattern(
    r"(?:\w+ )?(?:vendor|supplier|compliance|test) requirements?", "supplier requirement"
)
# The name of a sheet, or a header on it, that tells of the workbook itself
FRONT_MATTER = pattern(
    r"(?i)\b(?:cover|instructions?|read ?me|contents|legend|glossary|definitions|abbreviations?"
    r"|history|revisions?|change ?log|author)\b",
    "Revision history",
)

# Cells
CODE = pattern(
    r"(?:[A-Za-z]{1,12}[-_ .]){0,3}(?:[A-Za-z]{0,2}\d|[A-Z]{3,6}\d\d)[\d.\-_]{0,12}"
    r"(?: ?(?:RE ?)?\(?\w{1,3}\)?){0,2}\.?|[A-Z]\.?|[IVX]{1,4}\.?|\(?[a-z]{1,3}[.)]",
    "SEC-R1",
)
DECIMAL_ID = pattern(r"(\d{1,6})\.(\d{0,3}9)", "1.9")
# The id of a heading, without the ".0" that its members lack
SECTION_ID = pattern(r"([A-Z]+|(?:[A-Z]{1,3}[ .]?)?\d+(?:\.\d+)*?)(?:\.0+)?\.?", "2.0")
ITEM_MARKER = pattern(
    r"(?:\(?([a-z]|[ivx]{2,4}|\d\d?(?=\)))[.)]|[-–•·*▪o])(?:\s|$)|([a-z])$|•", "(b) SSH"
)
DEMAND = pattern(
    r"(?i)\b(?:shall|must|should|will|may|needs? to|ha(?:s|ve) to|required|is|are|can)\b|\?$",
    "The case shall be blue.",
)
CHAPTER = pattern(
    r"(?i)(?:section|part|chapter|lot|annex) (?:[\d.]+|[a-z]|[ivx]+)\b"
    r"(?!.*\b(?:shall|must)\b)",
    "Lot 2: Radios.",
)
LEAD_IN = pattern(
    r"(?i):$|\b(?:the following|as follows)\b"
    r"|\b(?:shall|must|should)(?: not)? (?:support|include|provide|have|offer|use)$"
    r"|^(?:prohibited|forbidden|disallowed)\b",
    "It shall offer the following protocols",
)
ALTERNATIVES = pattern(r"(?i)\b(?:one|either|two)(?: or more)? of\b|\beither:", "at least one of:")
CONTINUES = pattern(r"[a-z]+\b|\(|(?:It|Its|This|These|They|Such)\b", "and then be locked.")
UNFINISHED = pattern(r"(?:[,;]|\b(?:and|or|of|the|an?|to|by|with|for|in|via|as))$", "secured by")
REMARK = pattern(r"(?i)\*|(?:notes?|n\.?b\.?|remarks?)(?: \d+)? ?[:–-]", "Note 1: prices are net.")
WITHDRAWN = pattern(
    r"(?i)\W?(?:deleted|removed|withdrawn|reserved|void|not used"
    r"|intentionally (?:left )?blank)\W{0,2}",
    "[Deleted]",
)
