"""Patterns for RFCs and other plain text."""

import re

from spacy_proto.text.regex import pattern

# The first page of an RFC or a draft
HEADER_FIELD = pattern(
    r"(?i)(?:^|\s\s)(?:(?:NWG/)?R\.?F\.?C\.?|Requests?\s+for\s+Comments?)[\s:#-]{0,8}"
    r"(?:No\.? *|Number:? *)?(?:\d{1,5}|[XN]{3,5}|TBD)(?:$|\s\s|\t| NIC)"
    r"|^(?:Internet[ -]Draft|Network\s+Working\s+Group"
    r"|Internet Engineering Task Force(?: \(IETF\))?)"
    r"(?:$|\s\s|\t)|^(?:Requests? +for +Comments?|Intended status):",
    "Request for Comments: 9999",
)
SURE_SIGN_OF_RFC = pattern(
    r"(?im)Requests?\s+for\s+Comment|Internet[ -]Draft|Working\s+Group|\bNIC\b"
    r"|^RFC:|^ {20,}RFC.\d+$",
    "Lamp Working Group",
)
HEADER_LABEL = pattern(
    r"(?i)\s*(?:Obsoletes|Updates|Category|Categories|Replaces|References?|See also|ISSN"
    r"|STD|BCP|FYI|NIC|IEN|Expires|Related|Date|Author)s?\b(?::|\s*#?\d)",
    "Obsoletes: 9998",
)
DATE = pattern(r"\s*(?:\d{1,2} )?[A-Z][a-z]{2,8}\.?,? (?:\d{1,2},? )?(?:19|20)\d\d$", "March 2031")
TITLE_LABEL = pattern(r"\s*Title:\s+", "Title:  Lamps")
DRAFT_NAME = pattern(r"\s*<?draft-[\w.-]+>?$", "draft-wick-lamps-01")

# Page headers and footers
FOOTER = pattern(
    r"(?i)^\s*\[page +(\d{1,5}|[ivx]{1,6})\]|\[page +(\d{1,5}|[ivx]{1,6})\]$", "Wick    [Page 3]"
)
BARE_PAGE_NUMBER = pattern(r"(?i)-? ?(?:page )?(\d{1,4}|(?<=page )[ivx]{1,6}) ?-?", "- 3 -")
USUAL_HEADER = pattern(
    r"(?i)\s{0,8}(?:RFC[ :#-]*\d+|Internet[ -]Draft)\s.*\s\d{4}$", "RFC 9999   Lamps   March 2031"
)
DRAWING_OR_CODE = pattern(r"[|+{};=]|^\s*0 +1 ", "+--+")

# What terminals and browsers add. First, how terminals, DOS and Unicode show a form feed.
SHOWN_FORM_FEEDS = ("^L", "<FF>", "♀", "␌", "\ufffd")
SHOWN_FORM_FEED = pattern(
    rf"(?m)^(?:{'|'.join(map(re.escape, SHOWN_FORM_FEEDS))})(?=[ \r]*$|RFC |Internet-Draft)", "^L"
)
RULE_UNDER_FOOTER = pattern(
    r"(?m)(\[[Pp]age \w{1,6}\].{0,72}+\s*\n)(-{60,})(?=\r?$)", "[Page 3]\n" + "-" * 72
)
WEB_BANNER = pattern(
    r"\s*+\[(?:RFC Home|Docs|Search)\].*\n(?:\s*+(?:\[.*+|(?:Obsoleted by|Updated by|Versions):.*+"
    r"|(?:[A-Z]+ )?STANDARD|INFORMATIONAL|EXPERIMENTAL|HISTORIC|UNKNOWN|BEST CURRENT PRACTICE"
    r"|Errata Exist|\d[\d, ]*+(?:Errata Exist)?)[ \r]*\n)*",
    "[RFC Home] [TEXT]\nINFORMATIONAL\n",
)
VISIBLE = pattern(r"\S", "a")

# Code and notes
# Modules hold long descriptions, which only their place marks as code.
MODULE_START = pattern(
    r"\s*+(?:(?P<marked><CODE BEGINS>)|(?P<yang>(?:sub)?module [\w-]+ \{)"
    r"|(?P<asn1>(?=.*::=).{0,80}\bDEFINITIONS\b[A-Z ]*::=)|(?P<object>\S++ ++OBJECT-TYPE$))",
    "module lamp {",
)
MODULE_ENDS = {  # by the group of MODULE_START that matched
    "marked": pattern(r"\s*<CODE ENDS>", "<CODE ENDS>"),
    "yang": pattern(r"\s{0,4}\}$", "   }"),
    "asn1": pattern(r"\s*END\b(?:$|\s+--)", "END"),
    "object": pattern(r"\s*::=", "::= { lamp 1 }"),
}
ASIDE_BAR = pattern(r" *+\|(?:  (?=[^|]*$)|$)", "   |  Note: it is hot.")

# Tables, with Unicode's strokes turned into ASCII
RULE = pattern(r"(?=.*?(?:---|===|\+--\+|--  ?--))[-=+|: ]+", "+-----+---+")
PIECES_OF_RULE = pattern(r" *+[-=]++(?: ++[-=]++)+", "-----  ---")
PIPE_RULE = pattern(r"(?=.*?--)(?=.*?\|)[-|: ]+", "---|---")
BOX_LINE = pattern(r" *+(?:[|+].*[|+]|[-=][-=+]{6,})", "| Fuel | Oil |")
OPEN_CELL = pattern(r"[|+] +[|+]", "|     +-----+")
STROKE = pattern(r"[-=]+", "-----")
BAR = pattern(r"\|", "a|b")
UNESCAPED_BAR = pattern(r"(?<!\\)\|", "a|b")
WALL_OR_CORNER = pattern(r"[|+]", "+--")
BETWEEN_BARS = pattern(r"[^|]+", "Fuel | Oil")
GAP = pattern(r"(?<=\S)  ++(?=\S)", "Oil   2")
PHRASE = pattern(r"\S+(?: \S+)*", "Lamp oil   2")
NOT_OF_A_TABLE = pattern(r"\+-\+-\+|<[-=]{2}|[-=]{2}>|[-=]\+ +\+[-=]{2}.*\+ +\+", "|---->|")
ARROW = pattern(
    r"<[-=]{2}|[-=]{2}>|(?:^|  )(?:<-|->|<=|=>)(?:  |$)| ->$|^ *<- |\+--|--\+", "A --> B"
)
SIDES = pattern(r" *+(?:[~:/\\+.]|\| *[vV^]? *\||\|.*\|$)", "~  Wick  ~")
CENTRED_CELL = pattern(r"\|   +[^ |]", "|    Wick    |")
CODE_CELL = pattern(
    r"(?:0x[\dA-Fa-f]+|\d[\dA-F]*|TBD\d*)(?: ?(?:-|\.\.|to) ?(?:0x)?[\dA-Fa-f]+)?", "3 - 52"
)
SIZE_CELL = pattern(
    r"(?i)(?:[\d ]+|X'\w+'|\d+ to \d+|var\w*|\w+) ?(?:bits?|bytes?|octets?)"
    r"|\d+|X'\w+'|\d+ to \d+|var\w*",
    "2 octets",
)
LONG_NAME = pattern(r"(?=.*(?:[a-z][A-Z]|_))\w{12,}", "lampWickLengthMaxi")
REST_OF_WORD = pattern(r"[a-z]+\b", "mum")
SECTION = pattern(r"\s{0,3}(?:\d+|[A-Z])\.(?:\d++\.?)*  ?[A-Z]", "3.1.  Wicks")
COLUMN_GAP = pattern(r"\S(?:\t|  )\s*\S", "Fuel  oil")
TABBED_CELLS = pattern(r"[^\t]+(?<![:.])\t", "Fuel\toil")

# Clauses and items
NOTE = pattern(r"\s*+(?:NOTE|Editor.s [Nn]ote)\b", "NOTE 1: It is hot.")
BRACKETED_NUMBER = pattern(r"\(?\d+\)", "(0)")
LEADS_TO_VALUES = pattern(r"(?i)\b(?:values|codes)\b[\w ]{0,30}:$", "These codes are defined:")
TERM_FOR_TYPE = pattern(r" +(?:[A-Z][\w-]{0,20} ){0,2}(?:Type|Code)", "   Option Type")
STATED_LEVEL = pattern(r"([1-9])>", "2>")
CLAUSE_AND_TAB = pattern(r"(?:\d+|[A-Z])(?:\.\d+[a-zA-Z]?)*\t[^\t]{1,150}(?<![.;:,])", "4.2\tOil")
