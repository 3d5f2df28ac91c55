"""Patterns that the readers of several formats share."""

from spacy_proto.text.marks import HOLLOW_SQUARES, MARKS
from spacy_proto.text.regex import pattern

# Drawings and code. The first is a quick test, which spares most lines the slow ones.
DRAWING_CHARACTER = pattern(r"[|+=_~*─-╿]", "a | b")
STROKE = pattern(
    r"[-=]\+[-=]|\+[-=]{2}|[-=]{2}\+|\+-\+|----|====|____|~~~~|\*\*\*\*\*|<--|-->|<==|==>|- - -"
    r"|[─-╿]",
    "client --> server",
)
BORDER = pattern(r"[-=]\+[-=]+\+|\+[-=]+\+|-{6}|={6}|_{6}|[─-╿]{3}", "+----+")
DRAWN_SIDES = pattern(r"[~:/\\!.*#+].*(?:  |\S )[~:/\\!.*#+]{1,2}$|[-|^vV/\\:.~+*<>_ ]+$", "~ ~")
BIT_RULER = pattern(
    r"(?:[A-Za-z/]{1,12}:? +)?\d{1,3}(?: +[\dA-Fa-f]\d{0,2})+|0123456\d+", "0 1 2 3"
)
COLUMN_GAP = pattern(r"[^\s.:?!]  +(?=\S)|\S   +(?=\S)", "Red   1")
CODE_START = pattern(
    r"""(?x)
    # A rule or an assignment. "Type = 5" describes a field.
    [A-Za-z_<][\w<>.\[\]()*-]{0,60}+\s*(?:=/?|:=|[-+|]=)(?:$|\s++(?!(?:0x\w+|\d+)(?:[.\s]|$)))
    | (?:/\*|\*/|//|\#(?:define|include|if|endif)|[{}]|;|--\s|<[/?!]?[\w:-]+(?:>|/>|\s+[\w:]+=))
    | "[^"]*"\s*:\s | [a-z]=\S | /\s
    | [CS]:\s+(?!MUST|SHOULD)(?:\d{3}|[A-Z]{4}|[<*+])
    | (?:\w{2,8}:?\s+)?(?:(?:0x)?[0-9a-fA-F]{2}[\s:,]{1,2}){4} | [0-9a-fA-F]{8}\s[0-9a-fA-F]{8}
    | [A-Za-z0-9+/=]{32,}$
    | (?:byte(?:\[\w+\])?|boolean|string|uint(?:32|64)|mpint|name-list)\s\s
    | (?:SYNTAX|MAX-ACCESS|ACCESS|STATUS)\s\s*[a-zA-Z]
    | (?:Via|From|To|Call-ID|CSeq|Contact|Host|Max-Forwards|Content-[A-Z]\w+):\s
    """,
    "lamp = wick / oil",
)
CODE_INSIDE = pattern(
    r"::=|OBJECT-TYPE|\*/$|[{}][,;]?$|\[\w*\];|\);$|\s(?:==|&&|\|\|)\s", "Lamp ::= SEQUENCE {"
)
STATEMENT = pattern(
    r"(?!(?:[-*o]|the|an?|\w[.>])\s)(?:[\w*<>\[\].^-]+\s+){0,3}[\w*<>\[\]().^-]+;", "int a;"
)

# Prose
WORD = pattern(r"[A-Za-z]{2,}", "lamp")
DIGITS = pattern(r"\d+", "Page 12")
LOOSE_BULLET = pattern(r"^(?:[-*o+•]|\(?\w{1,2}[.)])\s+(?=[\w\"(])", "a) Trim it")
SENTENCE_END = pattern(r"""[\w)\]"'][.:?!]["')]?$""", "it.")
LIST_MARKER = pattern(
    r"\s*+(?:(?P<sign>[-*+o•●▪■◦‣·–—]|--)|\(?(?:\d{1,2}[a-z]?|[a-zA-Z]|[ivx]{2,4})\)"
    r"|(?:\d{1,2}[a-z]?|[a-zA-Z]|[ivx]{2,4})\.\)?|\d>)\s+(?=\S)"
    # A box, tick or cross opens an item too, but says something, and so is no part of the marker.
    r"|\s*+(?P<mark>)(?=(?:\[[ xX_✓✔√✗✘]\] |(?:\[\]|\( \)) (?=[A-Z])"
    rf"|[{''.join(sorted(MARKS))}{HOLLOW_SQUARES}]) *+[^\s|])",
    "  (a) Trim it",
)
LEADING_NUMBER = pattern(r"\s*(?:\d+|[A-Z])\.", "  3. Wicks")
HANGING_GAP = pattern(r"\S(?:  +|\t)(?=\S)", "Wick  The part that burns")
TERM_COLUMN = pattern(r" *+((?>(?:\S++ ){1,4}) ++|\S++: )", "Wick Size   How long it is")
SIZED_TERM = pattern(r"(?i)\b(?:bits?|octets?|bytes?|variable)\)?:?$", "Wick: 8 bits")
LABELLED_LINE = pattern(r"[\w(][\w ()\[\],/-]{0,40}(?::| -| =)\s|\S+(?: \S+){0,3}   ", "Fuel: oil")
UNFINISHED_END = pattern(
    r"(?:[,(-]|\b(?:the|a|an|of|to|in|and|or|is|are|by|for|with|that|as|be))$", "of"
)

# Headings and captions
NUMBERED_HEADING = pattern(
    r"(?:(?i:appendix|annex|chapter) +(?P<named>(?:[A-Z]|[IVX]+|\d{1,2})(?:\.\d{1,3})*)\b[.:]?"
    r"(?:\s+|$)(?![a-z,)])"
    r"|(?P<number>(?:\d{1,2}[A-Z]?|[A-Z](?=\.)|[A-Z]\d(?=\.)|[IVX]{2,4}(?=\.))"
    r"(?:\.\d{1,3}[A-Za-z]?)*)[.:]?\s+)"
    r"[-–: ]*(?P<title>.*)",
    "3.1. Wicks",
)
CAPTION = pattern(
    r"\s*+(?:Figure|FIGURE|Fig\.|Table|TABLE)\s+(?:[A-Z]?[.-]?\d[\w.-]{0,20}?|[A-Z]|[IVX]+)"
    r"(?:\.?$|\s*:|\.\s|\s+[-–—]|\s\s+[A-Z]|\s(?=[A-Z][a-z]))",
    "Figure 3: Ports",
)
QUANTITY = pattern(
    r"\d\d?[GKVW] |\d+(?:\.\d+)? (?:[kMG](?:Hz|bps|b|B)|V(?:DC|AC)?|W|mm|kg|inch|MP)\b",
    "2.4 GHz",
)
BARE_ANNEX = pattern(r"Annex ([A-Z]{1,2}) \((?i:normative|informative)\):", "Annex A (normative):")
UNDERLINE = pattern(r"\s*([-=~^*_#])\1{2,}", "-----")
CONTENTS_ENTRY_END = pattern(r"(?:\. ?\. ?\.|\.\s|\s\s|\t)\s?(?:\d{1,4}|[ivx]{1,5})$", "Oil ... 12")
USUAL_TITLE = pattern(
    r"(?i)abstract|introduction|overview|summary|preface|foreword|scope|(?:table of )?contents"
    r"|index|status of th(?:is|e) (?:memo|document)|copyright notice|full copyright statement"
    r"|glossary|(?:security|iana) considerations?|acknowledge?ments?|references|bibliography"
    r"|(?:author|editor|chair)(?:'s|s'|s)? address(?:es)?",
    "Introduction",
)
SENTENCE_WORD = pattern(
    r" (?:the|is|are|has|have|be|can|will|may|must|shall|should|MUST|SHOULD|MAY) ", "It is lit."
)
_CAPTION_NUMBER = r"(?P<number>(?>(?:[A-Z]{1,2}[.-]?)?\d(?:[\w.–-]*\w)?))"
CAPTION_NAME = rf"(?:(?P<figure>Figure|Fig\.)|Table):? ?{_CAPTION_NUMBER}"
NOTE_LABEL = r"NOTE\b[ \w]{0,4}:"
FIGURE_NUMBER = pattern(rf"(?i)\s*Fig(?:ure|\.) ?{_CAPTION_NUMBER}", "Figure 5.1-2: Ports")
FIGURE_NOTE = pattern(r"(?i)\s*(?:NOTE|Key|Legend)\b", "NOTE 1: Not to scale")

# Boilerplate; titles are matched in lower case
CONTENTS_TITLE = pattern(r"(?:table of )?contents|(?:list|table) of (?:figures|tables)", "contents")
STATUS_TITLE = pattern(r"status of th(?:is|e) (?:memo|document|rfc)", "status of this memo")
LIST_OR_NOTICE_TITLE = pattern(
    r"(?:(?:non-?)?(?:normative|informative|informational|other|additional|uri|url) )?references"
    r"(?: and (?:bibliography|notes|citations))?(?: \(\w+\))?|bibliography|contributors"
    r"|(?:author|editor|chair|contributor)(?:['’]s|s['’]?)? "
    r"(?:address(?:es)?|(?:contact )?information)"
    r"|(?:full )?copyright(?: (?:and license )?(?:notice|statement))?|disclaimer of validity"
    r"|intellectual property(?: rights?)?(?: (?:statement|notices?))?|change history",
    "normative references",
)
STATUS_WORDS = pattern(
    r"\b(?:memo|Internet[- ](?:Draft|[Ss]tandard|community)|IETF|IESG|IRTF|IAB|errata|BCP"
    r"|[Dd]istribution|RFC (?:Editor|Series))",
    "This memo is a draft.",
)
COPYRIGHT_NOTICE = pattern(
    r"\s*+(?:Copyright \([Cc]\) (?:The Internet Society|The IETF|\d{4} IETF)"
    r"|Funding for the RFC Editor function)",
    "Copyright (c) 2031 IETF",
)
DOT_LEADER = pattern(r"\.\.\.\.|\. \. \. ", "Wicks ..... 12")

# 3GPP specifications
SPEC_NUMBER_LINE = pattern(
    r"(?m)^[\W_]{0,20}(?:ETSI T[SR] 1\d\d \d{3}(?:-\d+)? V\d|3GPP\s+T[SR]\s+\d\d\.\d{3}(?:-\d+)?"
    r"(?:\s+(?:V|version )\d|[^\w\n]{0,4}$)|3rd Generation Partnership Project[^\w\n]{0,4}$)",
    "3GPP TS 99.123 V1.0.0",
)
SPEC_TITLE = pattern(
    r"Specification Group [^;]{1,80};\s*+(.{1,400}?)[;\s]*+\(Release \d+\)",
    "Technical Specification Group Light; Lamps (Release 30)",
)
STANDARD_CLAUSE = pattern(
    r"(?i)(?:Annex \w+ ?(?:\(\w+\))?:? |(?:[A-Z]\.)?[\d.]+[A-Z]? (?!history))?"
    r"(?:foreword|(?:symbols and )?abbreviations|(?:(?:document|change(?: request)?) )?history)",
    "3.2 Abbreviations",
)
SPEC_CITATION = pattern(r"T[SR]\s\d\d\.\d{3}\s\[\d+\]", "TS 99.123 [2]")
LISTING_START = pattern(r"(?m)^[ \t]*(?:-- ?ASN1START\s*?$|openapi: ['\"]?3\.\d)", "-- ASN1START")
LISTING_END = pattern(r"\s*-- ?ASN1STOP", "-- ASN1STOP")
# "# " alone would be a comment in YAML.
AFTER_LISTING = pattern(
    r"(?:#+ )?(?:(?:[A-Z]|\d+)(?:\.\d+)+\s*[A-Z]|Annex [A-Z]+\b)|\s*```", "## A.2 Lamps"
)
GLUED_CLAUSE = pattern(
    r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+(?:[a-z](?![a-z])|[A-F](?=[.\s]|[A-Z][a-z]))?)*", "4.2General"
)
GLUED_ANNEX_TITLE = pattern(r"(?<=ative\):)(?=\S)", "Annex A (normative):Oils")

# Control codes that print nothing, and a terminal's codes for bold and colour
UNPRINTED = pattern(r"\x1b\[[\d;]*m|[\0-\x07\x0e-\x1a\x7f]", "\x1b[1m")
NOT_TEXT = pattern(r"[\0-\x07\x0e-\x1a]", "\0")
# What Windows-1252 makes of UTF-8's dashes, quotation marks, ticks, signs and accents.
UTF_8_AS_CP1252 = pattern("â[€œ˜]|Â[\xa0©®°±µ]|Ã[¤¨©¶¼]", "40 Â°C")

# A font's name, of which only the letters and digits are kept. Each group names an encoding.
SYMBOL_FONT = pattern(
    r"(?i)^(?:(?P<symbol>(?:Standard)?Symbol(?:s(?=L|PS))?(?:MT|PS|L|Std|Regular|Bold|Italic)*$)"
    r"|(?P<wingdings2>Wingdings2)|(?P<wingdings3>Wingdings3)|(?P<wingdings>Wingdings)"
    r"|(?P<webdings>Webdings)|(?P<marlett>Marlett)"
    r"|(?P<dingbats>(?:ITC)?(?:Zapf)?Dingbats|ZaDb|MonotypeSorts|D050000L)"
    r"|(?P<awesome>FontAwesome|fa(?:solid|regular|light)\d)"
    r"|(?P<material>Material(?:Icons|Symbols))|(?P<glyphicons>Glyphicons)"
    r"|(?P<segoe>Segoe(?:MDL2|FluentIcons)))",
    "Wingdings2",
)
