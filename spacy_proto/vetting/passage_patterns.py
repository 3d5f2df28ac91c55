"""Wording by which a text lists features."""

from spacy_proto.text.regex import pattern

BRACKET_OR_BREAK = pattern(r"[(\[{)\]}•▪■●◦]|[;·](?= )|,(?= |[A-Za-z]{2})", "; ")
LABEL = pattern(r"[^,;:]{1,200}: ", "Networking: ")
# The words of a sentence before its list. An example's may stand after a comma.
EXAMPLES_OPENER = pattern(r"\b(?:including|such as|e\.g\.,?|for example,|namely) ", "such as ")
LIST_OPENER = pattern(
    r"\b(?:[Ss]upport(?:s|ed| for|ing)?|[Ii]ncludes?|like|offers?|provides?|features|implements?"
    r"|incorporates?|comprises|consists? of|(?:comes?|equipped|complies|compl\w+nt) with|ha(?:s|ve)"
    r"|lacks?|without|via|through|using|uses?|are|disables?|blocks?)(?: (?:include|are|no))? ",
    "It supports ",
)
NEGATION = pattern(r"(?i)(?:no|not|neither|without) ", "No ")
# The words after it: "FTP are off"
LIST_CLOSER = pattern(
    r" (?:are|is|can|cannot|may|must|should|will|have|has|do|not \w+ed"
    r"|(?:dis|en)abled by default)\b",
    " are",
)
CONJUNCTION = pattern(r"(?i)^(?:and/or|and|or|nor|plus|as well as|&)(?: |$)", "and ")
LAST_ITEM = pattern(r"\b(?:and|n?or|etc|as well as)\b|&", "and FTP")
ALTERNATIVE = pattern(r"\bn?or\b", "or FTP")
# An item that says nothing without the one before: "1.2" after "TLS 1.1"
CONTINUATION = pattern(
    r"(?i)(?:(?:v|ver\.? ?)?\d(?![\d.]*+[a-z]{0,2} [a-z]{4})(?!02\.1)[\d.]*+[a-z]{0,2}"
    r"(?:[ -]?(?:bits?|[kmg]?(?:hz|bps|b)|v[ad]c))?"
    r"|etc|inc|ltd|so on|others?|more|[a-z])\.?(?:$| (?:and|or|to) |[/)]| \()"
    r"|(?:which|where|but|with|if|when|except|only|from|for|in|on|by|to|e\.g|i\.e)(?![\w-])",
    "1.2",
)
CLAUSE = pattern(
    r"\b(?:is|are|was|were|be|will|can|cannot|may|must|shall|should|[Yy]ou|we|it|that|which|[Ii]f"
    r"|[Ww]hen|then|[Cc]lick|but|except|however|THE|OF|OR)\b",
    "you",
)
LETTER = pattern(r"[^\W\d_]", "a")
WORDS = pattern(r"[A-Za-z]{3}", "TLS")
# A standard's own wording, whichever catalogue is asked for
QUOTED_DEMAND = pattern(
    r"(?i)\b(?:component|device|product|system|capability|manufacturer)s? shall\b", "Devices shall"
)
# A line of the contents or of an index
CONTENTS_LINE = pattern(r"(?:\. ?){5} ?[\divx]{1,4}$", "Login ..... 12")
