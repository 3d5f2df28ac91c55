"""The regular expressions of the Word reader."""

from spacy_proto.text.regex import pattern

from ..common.patterns import CAPTION_NAME

# The names of styles, in lower case, and of fonts. The shortest are from 3GPP's template.
HEADING_STYLE = pattern(r"heading ?([1-9])|h([6-9])", "heading 2")
CODE_STYLE = pattern(r"pl|ld|.*\b(code|preformatted|listing|verbatim|asn\.?1)\b.*", "source code")
PASTED_STYLE = pattern(r".*\bpreformatted\b.*", "html preformatted")
CELL_STYLE = pattern(r"ta[chlnr]|table .*", "table text")
CAPTION_STYLE = pattern(r"tf|th|.*\bcaption", "table caption")
LIST_STYLE = pattern(r"b(\d+)\+?|list (?:bullet|number)(?: (\d))?.*", "list bullet 2")
MATTER_STYLE = pattern(r"(toc|contents|index) ?(\d|heading)|table of figures|tt|z[a-z]", "toc 1")
MONOSPACE_FONT = pattern(
    r"(?i)courier|consol|\bmono\b|menlo|monaco|lucida ?(sans )?typewriter", "Courier New"
)

# Characters and superscripts
SYMBOL_CODE = pattern(r"[0-9A-Fa-f]{2,6}", "F0B3")
NOTE_MARK = pattern(r"\d\)", "1)")
OPERAND = pattern(r"\d+(?:\.\d+)?|[^\W\d]\w*", "N1")

# Fields, pictures and other parts
SYMBOL_FIELD = pattern(
    r'(?i)\s*SYMBOL\s+(?:0x(?P<hex>[\da-f]{1,5})|(?P<decimal>\d{1,5}))(?:.*?\\f\s*"(?P<font>[^"]*))?',
    r'SYMBOL 252 \f "Wingdings"',
)
OBJECT_PROGRAM = pattern(
    r"(?i)(?P<equation>Equation|MathType|DSEquation|\w+\.Math)|Excel\.Sheet|Acro",
    "Equation.3",
)
SHAPE_SIZE = pattern(r"(?<![\w-])(?:width|height):(\d{0,5}\.?\d{1,5})(pt|in|px|cm|mm)", "width:9pt")
GENERATED_LABEL = pattern(r"(?i)automatically generated|AI-generated", "AI-generated content")
FILE_NAME = pattern(
    r"(?i)\.(png|gif|jpe?g|svg|[ew]mf|bmp)\b|[_\\]|^(image|picture) ?\d*$|\d{4}", "a.png"
)
PAGE_COLOUR = pattern(r'(?i):background (?![^>]{0,40}color="FFFFFF")', '<w:background w:color="0">')
WEB_ARCHIVE = pattern(r"(?im)^(?:MIME-Version:|Content-Type: *multipart/)", "MIME-Version: 1.0")

# Lists
_SIGN = r"[-–—•·▪■●○◦*❑❒❍◆❖➢➤▶\uf000-\uf0ff]"
_ORDINAL = r"\(?(?:\d{1,2}[a-zA-Z]?|[a-zA-Z]{1,2}\d?|[ivx]+)[.)>]"
_SPACED_ORDINAL = r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\) |\d{1,2}\. (?=[a-z])"
SURE_MARKER = pattern(
    rf"\s*(?:{_SIGN}\s|•|o\t|{_ORDINAL} *\t|{_SPACED_ORDINAL})\s*", "a)\tClose the lid."
)
MARKER_IN_LIST = pattern(rf"^\s*(?:{_SIGN}(?!\d)|o\t|{_ORDINAL}\s|\d+>)\s*", "2> stop the timer;")
LEVEL_PLACEHOLDER = pattern(r"%([1-9])", "%1.%2")

# Covers
SPECIFICATION_ID = pattern(r"(?i)(3GPP|3G) T[SR] ?\d\d\.\w{2,3}(-\d+)* ?V ?\d", "3GPP TS 99.123 V1")
_PROJECT = r"(?i)(3rd|Third) Generation Partnership Project;?"
PROJECT_NAME = pattern(_PROJECT, "3rd Generation Partnership Project;")
AROUND_SUBJECT = pattern(
    rf"{_PROJECT}|Technical Specification Group[^;\n]*;?|\(Release \w+\)", "Lamps (Release 9)"
)
COPYRIGHT = pattern(r"(?i)(Copyright )?(©|\(c\) ?\d{4})|Copyright \d{4}", "© 2020 Lamp Works")

# Headings
ANNEX = pattern(r"(?i)(?:Annex|Appendix) ([A-Z]{1,2}\d?|\d+)\b(?: ?\(\w+\))?[ :.–-]*", "Annex B: ")
CLAUSE_NUMBER = pattern(
    r"((?:\d{1,2}[A-Za-z]{0,2}|[A-Z]{1,2}(?=\.\d))(?:\.\d\w*|\.[A-Za-z]\b)*)\.?", "5.2.1A"
)
AUTOMATIC_NUMBER = pattern(r"(?:\w+ )?\(?(\w+(?:\.\w+)*)\W*", "Chapter 3.")
# A short line with no full stop, and no page number as it would have in the contents.
TYPED_HEADING = pattern(
    r"(\d+|[A-Z](?=\.))((?:\.\d+)*)[ \t]+[A-Z][^\t\n]{0,80}(?<![.,:;])", "4.2 Lamp states"
)
MATTER_TITLE = pattern(
    r"(?i)foreword|(table of )?contents|list of (figures|tables)|index|bibliography"
    r"|((list of )?(symbols and )?abbreviations)"
    r"|((normative|informative) )?references|(document )?(change( request)?|revision) (history|log)"
    r"|(document )?history|copyright( noti\w+)?|legal notices?|trademarks"
    r"|intellectual property rights|modal verbs terminology",
    "Revision history",
)

# Captions and notes
CAPTION = pattern(rf"(?i){CAPTION_NAME}(?P<end> ?:| [-–—] |$)?", "Figure 5-1: Lamp")
NOTE_OR_KEY = pattern(r"(?i)NOTE|Key\b|Legend\b", "Key")

# Tables
ANSWER = pattern(r"(?i)yes|no|not supported|[\d.,]+ ?\w{0,4}", "Yes")
ASN1_FIELD_NAMES = pattern(r"[a-z][\w-]*(?:, ?[a-z][\w-]*)*", "lampId, lamp-Colour")

# Typed text
SIGN_OF_CODE = pattern(r'^(?:[#$>;!<{]|//|/\*|--)|::=|[{}] *$|": |\w\(\);', "# Start the lamp.")
OPENING_TAG = pattern(r"(?i)\W{0,8}<(?:html|body|div|p|table|[ou]l|h\d)\b", "<p>")
COLOUR = pattern(r"[\dA-F]{6}", "FEFEFE")
