"""The wording and the markers that show how the items of a list hang together."""

from .regex import pattern

# What stands before an item's first word, where the document's text keeps it
INDENT_AND_MARKER = pattern(r"( *+)(\S{1,6}) ++", "   (b) ")
LATER_MARKER = pattern(r"\(?(?:[2-9]|\d\d|[b-hj-zB-HJ-Z]|[ivx]{2,4})[a-z]?[.)]+", "(b)")

# A paragraph or an item
NOTE = pattern(
    r"(?i)(?:(?:editor['’]?s|implement\w+) )?"
    r"(?:notes?|examples?|caution|warning|important|notice|tip|discussion)"
    r"(?: ?\d\w{0,3})?(?: ?[:!–—]| -|\.? ?$| (?-i:(?=[A-Z][a-z])))",
    "NOTE 2: A wick burns down.",
)
ANNOUNCEMENT = pattern(
    r"(?i)[:：]$|\b(?:the following|as follows|(?:listed|given|shown|described|steps) below"
    r"|these (?:steps|rules))\b",
    "A lamp has the following parts.",
)
POINTS_ELSEWHERE = pattern(r"\(?(?:See|Refer to) [^:]*", "See table 3.")
POINTS_BACK = pattern(
    r"(?:For (?:example|instance)|That is|Specifically|In particular|Namely|E\.g\.|I\.e\."
    r"|(?:This|These|They|Examples)(?: \w+){1,3}),?:",
    "These include:",
)
CONDITION_OF_ITEM = pattern(r"(?i)(?:else,? )?(?:if|when|for|upon)\b", "else if it is dark:")
OTHERWISE = pattern(r"(?i)(?:else|otherwise)\b", "else:")
PROHIBITION = pattern(
    r"(?i)\b(?:(?:shall|must|should|may|need|does|do|is|are) not|not recommended|cannot|never)\b",
    "shall not",
)

# The last characters of an item
OPEN_END = pattern(r"(?:[;,:]|\b(?:and|or))$", "trim the wick; and")
CONJUNCTION_AT_END = pattern(r"\b(?:and|or)[,;]?$", "if it is dark; or")
