"""Patterns for xml2rfc's XML, and for typesetting its text."""

from spacy_proto.text.regex import pattern

# Entities, where comments and CDATA are matched only to be passed over
_NAME = rb"[A-Za-z_][\w.:-]{0,200}+"
ENTITY = pattern(
    rb"(?s)<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"
    rb"|<!ENTITY\s++(?P<parameter>%\s++)?(?P<declared>" + _NAME + rb")\s++(?P<external>[SP])?"
    rb"|(?P<used>[&%]" + _NAME + rb");",
    b"&nbsp;",
)

# Includes and numbers
BIBLIOGRAPHY = pattern(r"bibxml|(?:^|/)_?reference\.", "reference.RFC.9999.xml")
PART_NUMBER = pattern(
    r"(?:section|figure|table)-(?:appendix\.)?((?:\d+|[a-z])(?:\.\d+)*)", "section-3.1"
)
APPENDIX_NUMBER = pattern(r"[A-Z]{1,2}(?:\.|$)", "A.2")
COUNTER = pattern(r"%([cCdiIoOxX])", "Step %d")

# Words
FORMAT_KEYWORD = pattern(r"\{(lit|char|ascii|name|num)\}", "{lit} is {num}")
SIMPLE_EXPONENT = pattern(r"[-+−±]?(?:(?:\d+\.)?[^\W_]+|\([^()]*\))", "-1.5")
WORD_OR_SPACE = pattern(r"\S+|\s+", "a b")
JOINS_NEXT_LINE = pattern(r"\w[-/]", "on-")
LIKE_LIST_MARKER = pattern(r"[-*+o]|\(?(?:\d[\d.]*|[a-zA-Z]|[ivx]{2,4})[.)]|\d+\.[\d.]+", "(a)")
SENTENCE_END = pattern(r"""[a-z0-9)\]"][.?!]["')]?$""", "it.")
ABBREVIATION = pattern(r"\W*(?:(?:\w\.){2,}|(?:[A-Z][a-z]{1,2}|vs|cf|al|etc)\.)", "e.g.")
