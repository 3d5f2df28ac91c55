"""The regular expressions of the PDF reader."""

from spacy_proto.text.marks import MARKS
from spacy_proto.text.regex import pattern

from ..common.patterns import CAPTION_NAME, NOTE_LABEL

# Characters and words
TWO_LETTERS = pattern(r"[^\W\d_]{2}", "Power")
WORD = pattern(r"[^\W\d_]+", "gateway")
WORD_OR_NUMBER = pattern(r"\S*[^\W\d_]\S*|\d+[.,]?", "(signed)")
PART_NUMBER = pattern(r"[\dA-Z][\dA-Z_.:/-]{9,}", "GW-4100-EU/2")
OMITTED_WORD = pattern(r" \ufffc+(?=[.,;:!?)])", "signed \ufffc\ufffc.")

# Raised text, and what it may follow

# The markers of list items. U+FFFD is what a picture from a symbol font is read as.
_SIGNS = "•◦▪▫■□❏❐❑❒●○❍◉◎◆◇♦❖✦✧★►▶▸▷➢➤➔⇨☞☛‣⁃∙·\ufffd" + "".join(sorted(MARKS))
BULLET = pattern(rf"[{_SIGNS}*o>»→–—−-]", "▪")
ITEM_NUMBER = pattern(
    r"\(?(\d{1,2}|[a-z]|[ivx]{2,4})\)|(\d{1,2}|[a-zA-Z]|[ivx]{2,4})\.|\d>"
    r"|(\d{1,2}|[A-Z])(\.\d{1,3}[a-zA-Z]?)+\.?",
    "(iv)",
)
INLINE_MARKER = pattern(
    rf"([{_SIGNS}])\s*"
    r"|([*–—-](?! +\d)|\(?\d{1,2}[.)]|\(?(?:[a-z]|[ivx]{2,4})\)|[a-z]\.(?= [A-Z]))\s+",
    "2) Close the lid.",
)
DOTTED_NUMBER = pattern(r"\.\d", "4.2")

# The ends and starts of wrapped lines
SENTENCE_END = pattern(r"[.!?:][\"”’)\]]*$", "(see below.)")
OPEN_END = pattern(
    r"([,&(]|\w[-/]| (a|an|and|as|at|by|for|from|in|is|are|of|on|or|the|to|via|with))$", "sent to"
)
LOWER_CASE_WORD = pattern(r"\(?[a-z]+(-[a-z]+)*[.,;:)]*( |$)", "built-in switch")
HYPHENATED_PAIR = pattern(r"(?<![^\W\d_])(?=([^\W\d_]+-[^\W\d_]+))", "read-only")
BROKEN_WORD_START = pattern(r"(?<![^\W_])([^\W\d_]{2,})-$", "the configu-")
BROKEN_WORD_END = pattern(r"[^\W\d_]{2,}(?![^\W_])", "ration is saved")
NAME_PART = pattern(r"[^\W_]+", "N3GPP")
LAST_WORD = pattern(r"(?<![^\W_])[^\W_]+$", "over N3GP")
PREFIX = pattern(r"(?i)anti|co|de|micro|multi|non|pre|pseudo|re|semi|sub|ultra", "anti")
WORD_ENDING = pattern(
    r"[b-df-hj-np-tv-z]?(ing|ed|ly|ions?)|ments?|ity|ities|ness|[ae]nces?", "ting"
)
BROKEN_NUMBER_START = pattern(r"(\d–|(Section|Appendix) [A-Z\d][\d.]*\.)$", "see Section 4.")

# Covers. The first two are matched with a whole line, so that a mere citation does not count.
COVER_3GPP = pattern(
    r"(3GPP|ETSI) (T[SR]|E[NSG]|G[SR]) [\w .-]{5,20} V ?\d+\.\d+\.\d+( ?\(\d{4}-\d\d\))?",
    "3GPP TS 99.123 V1.2.0 (2020-06)",
)
COVER_RFC = pattern(
    r"(?i)Request for Comments: *\d+.*|RFC: +\d+|Internet[- ]Draft:?(  .*| draft-\S+)?"
    r"|(Network Working Group|Internet Engineering Task Force \(IETF\))  .*"
    r"|Status of [Tt]his Memo|This is an Internet Standards Track document\.",
    "RFC: 9999",
)
RELEASE_NOTE = pattern(r"\(.*Release", "(Release 9)")
GENERIC_TITLE = pattern(
    r"(?i)RFC \d+:?|((product|technical|user'?s?|installation|operating) )?"
    r"(data ?sheet|manual|guide|specifications?)",
    "User Manual",
)
FILE_NAME = pattern(r"(?i)^Microsoft \w+ - |\.\w{2,4}$|_|^untitled|^\S*$", "lamp v2.docx")

# Page numbers and tables of contents
PAGE_NUMBER = pattern(
    r"(?i)[-–\[ ]*(page |p\. ?)?(\d{1,3}|[ivx]{1,5})( ?(/|of) ?\d{1,4})?[-–\] ]*", "Page 3 of 12"
)
ARABIC_OR_ROMAN = pattern(r"\d+|\b[ivx]+\b", "xii")
LAST_NUMBER = pattern(r"(?<!\d)\d{1,4}$", "Wiring 14")
LEADER = pattern(r"[._…]{4}|(\. ){4}", "Wiring ......")
LEADER_AND_PAGE = pattern(r"(?:[.·…] ?){4} ?[\w-]{1,6}$", "Wiring ······ 2-14")
FULL_STOPS_AND_PAGE = pattern(r"(\. ?){4} ?\w{1,4}$", "Wiring . . . . 14")
CONTENTS_TITLE = pattern(r"(?i)(table of )?contents?|list of (figures|tables)", "Contents")

# Headings. "5G" is a generation of mobile networks, and a long number may leave no room for a tab.
SECTION_NUMBER = pattern(
    r"(?:Annex|Appendix) ([A-Z]{1,2}|\d+)\b|(?![2-6]G )"
    r"(\d{1,2}[a-zA-Z]?(?:\.\d{1,3}[a-zA-Z]?)*|[A-Z](?:\.\d{1,3}[a-zA-Z]?)+)\.? +(?=\S*[^\W\d]{2})",
    "3.1 Wiring",
)
CLAUSE_NUMBER = pattern(
    r"Annex ([A-Z]{1,2}\d?)(?= ?[(:]|$)"
    r"|((?:(?![2-6]G)\d{1,2}[A-Za-z]{0,2}|[A-Z]{1,2}(?=\.\d))(?:\.\d\w{0,4}?|\.[A-Za-z]\b)*)"
    r"(?:\.? (?=\S)|(?<=\d)(?=[A-Z][a-z]{3}))",
    "9.11.3.18A Lamp state",
)

# Captions and notes
CAPTION = pattern(
    r"(Figure|Fig\.|Table|Tab\.)(:| ?(?>[A-Z]?[\d.]*\d[\w.–-]*)(:|$| (?![-–] ?\d+ [a-z])[^a-z]))",
    "Tab. 4 Pins",
)
SPECIFICATION_CAPTION = pattern(rf"{CAPTION_NAME}(?P<end> ?:| [-–—] (?!\d)|$)?", "Figure 5-1: Lamp")
CONTINUED = pattern(r"(?i)\bcont(inued|'d|\.)( on next page)?[).\] …]*$", "Table 2 (continued)")
NOTE = pattern(NOTE_LABEL, "NOTE 2: Rarely sent.")
NOTE_OR_KEY = pattern(rf"(?i){NOTE_LABEL}|(Key|Legend):?$", "Legend:")
REMARK_LABEL = pattern(r"(NOTE|EXAMPLE|Editor.s [Nn]ote)( \w{1,3})?:", "EXAMPLE 1:")

# Drawings and bit tables
BOX_ART = pattern(r"\+[-=]+\+|[-=]{4}|^\|.*\||<--|-->|[─-╿]{2}", "+---+")
CLOSE_WORDS = pattern(r"\S+(?: {1,2}\S+)*", "Baud rate")
BIT_NUMBERS = pattern(r"(?:[Bb]it ?)?\d{1,2}(?: +(?:[Bb]it ?)?\d{1,2})*", "8 7 6 5")
UNIT_HEADING = pattern(r"(?i)bits?|((number|no\.) )?(of)? ?(octets?|bytes?)?", "No. of octets")
OCTET_LABEL = pattern(r"(?i)(octet|byte)s? ?(\d|\(?[a-z]\b)", "octet (n+1)")
FIRST_OCTET_LABEL = pattern(r"(?i)octets? 1", "Octet 1")
UNFINISHED_LABEL = pattern(r"(\bto|[-+–(])$", "octets 5 to")
