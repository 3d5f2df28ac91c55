"""The patterns of the TLS presentation language, and of the C and XDR that resemble it."""

from spacy_proto.text.regex import pattern

# Tokens
_ATTRIBUTE = r"digitally-signed|public-key-encrypted|(?:stream|block|aead)-ciphered"
_WORD = r"\w+(?:\.\w+)*"
ATTRIBUTE = pattern(_ATTRIBUTE, "digitally-signed")
WORD = pattern(_WORD, "Probe.kind")
ANY_TOKEN = pattern(r".+", "uint8")
WITHIN_BRACKETS = pattern(r"[^;{}]+", "255")
TOKEN = pattern(
    rf"""/\*|//|{_ATTRIBUTE}|{_WORD}|\.\.+|\[\[|\]\]|"[^"]{{0,80}}"|\S""", "uint8 kind;"
)
NAME_AND_SEMICOLON = pattern(rf"{_WORD} ?;", "Probe;")

# Types and comments
INTEGER_TYPE = pattern(r"u?int([1-9][0-9]{0,2})(?:_t)?", "uint16")
DOTS = pattern(r"\.\.+", "1..255")
UNNAMED_VALUE = pattern(r"(?i)reserved|unassigned|unused", "reserved")
WORD_IN_COMMENT = pattern(r"[^\W\d]{3}", "in seconds")

# The first line of a definition
# Definitions in C and XDR are cut out too, so that what is nested in them is passed over.
OPENING = pattern(
    rf"(?:typedef +)?(?:(?:{_ATTRIBUTE}) +)?(?:struct|enum|union|select)\b"
    r"(?: +\w+)?(?: +switch)? *(?:\([^()]*\) *)?(?:\{|/\*|$)",
    "struct {",
)
ALIAS = pattern(
    rf"(?:typedef +)?(?:opaque|uint[0-9]+|[A-Z]{_WORD}) +{_WORD} *(?:\[[^;]*\]|<[^;]*>)? ?;"
    r" *(?:/[*/].*)?",
    "opaque Serial<1..255>;",
)

# A definition's tokens, with a space between each two
ONLY_TLS = pattern(
    r"\w < [\w ^*+-]{1,30} \.\.+ [^<>;]{1,40} >|\bselect \( [^;{}]{1,80} \) \{ case "
    rf"|^(?:{_ATTRIBUTE}) |^enum \{{.*, \( \w[^()]{{0,20}} \) \}} {_WORD} ;",
    "opaque serial < 1 .. 255 > ;",
)
LIKE_TLS = pattern(
    r"^struct \{.*\b(?:opaque|uint24) \w", "struct { opaque serial [ 8 ] ; } Probe ;"
)
NOT_TLS = pattern(
    r"[{;:] (?:unsigned|signed|int|char|short|long|float|double|void|hyper|const|union|u_\w+) "
    r"|[{;] \w+ \* |[{;] struct \w+ [\w*]|< >|\w : [0-9]+ ;|\bstring \w+ <|\bswitch \(",
    "struct { char * name ; }",
)
C_OPENING = pattern(r"typedef (?:struct|enum)|union|(?:struct|enum) \w", "struct probe {")
C_INTEGER = pattern(r"\w_t\b", "uint16_t")
TLS_STYLE_NAME = pattern(r"\} [A-Z][A-Z0-9]*[a-z][^\W_]* ;$", "} ProbeReply ;")

# Prose
NAME_OF_LANGUAGE = pattern(
    r"(?i)\b(?:presentation\s+language|TLS\s+(?:presentation|notation|syntax))", "in TLS syntax"
)
