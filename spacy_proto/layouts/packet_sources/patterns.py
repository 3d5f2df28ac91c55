"""Patterns for the sources of packet diagrams. Each is tried on one line of limited length."""

from spacy_proto.text.regex import pattern

# Where a source does not name its language, a reader puts the name above it, after "~~~".
OPENING = pattern(
    r" *(?:(?P<mermaid>packet(?:-beta)?)$|(?P<protocol>~~~ protocol)$"
    r"|(?P<packetdiag>~~~ packetdiag$|@startpacketdiag\b.*|packetdiag(?: \w+)? ?\{))",
    "packet-beta",
)
TITLE = pattern(r" *title:? +[\"']?([^\"']+)", "title Lamp Frame")
MERMAID_FIELD = pattern(
    r"(?:(?P<first>\d{1,6})(?: ?- ?(?P<last>\d{1,6}))?|\+(?P<bits>\d{1,6})) *: *"
    r"(?P<quote>[\"'])(?P<label>.*?)(?P=quote) *(?:%%.*)?$",
    '0-7: "Wick"',
)
MERMAID_OTHER = pattern(r"%%|title\b|acc(?:Title|Descr)\b", "%% a comment")
PACKETDIAG_FIELD = pattern(
    r"(?:(?P<first>\d{1,6})(?: ?- ?(?P<last>\d{1,6}))? *:|[-*]) *+(?P<quote>[\"']?)"
    r"(?P<label>.*?)(?P=quote) *(?:\[(?P<options>[^\[\]]*)\])?$",
    "* Wick [len = 8]",
)
PACKETDIAG_OTHER = pattern(r"\w+ *=|plugin |(?:packetdiag|diagram)\b|@end|~~~", "colwidth = 32")
# What stands between braces, semicolons and comments
PACKETDIAG_STATEMENT = pattern(
    r"""(?://|#).*|/\*.*?\*/|(?P<statement>(?:"[^"]*"|(?!//|/\*)[^;{}#])+)""", "0-7: Wick;"
)
OPTION = pattern(r"(\w+) *= *[\"']?(\w{1,20})", "len = 8")
PROTOCOL_STATEMENT = pattern(r'\?.*|(?P<statement>[^,?"]+)', "Wick:8,Oil:8?bits=16")
PROTOCOL_FIELD = pattern(r"(?P<label>[^:]*): *(?P<bits>\d{1,6})$", "Wick:8")
WHOLE_LINE = pattern(r"(?P<statement>.+)", '0-7: "Wick"')

# Labels
VARIABLE = pattern(r"(?i)\bvar(?:iable|ies)?\b[^()]*\)|\bvariable[- ]length|\.\.\.|…", "Oil ...")
AFTER_NAME = pattern(
    r"(?i) ?\((?:\d+ ?(?:bit|octet|byte)s?|var(?:iable|ies)?\b[^()]*|optional)\)"
    r"| ?=.*| ?(?:\.\.\.|…)",
    "Wick (8 bits)",
)
