"""Wording by which a text lists features, or names a requirement."""

from spacy_proto.text.regex import pattern

# Lists of features
BRACKET_OR_BREAK = pattern(
    r"[(\[{)\]}]|[;•▪■●◦·](?= )|,(?= |[A-Za-z]{2})|(?<=\w\w)\.(?= [A-Z])", "; "
)
LABEL = pattern(r"[^,;:()]{1,200}: ", "Networking: ")
# The words of a sentence before its list
LIST_OPENER = pattern(
    r"(?i)\b(?:support(?:s|ed| for|ing)?|includ(?:es?|ing)|such as|like|offers?|provides?|features"
    r"|implements?|incorporates?|compris(?:es|ing)|consists? of|(?:comes?|equipped) with|ha(?:s|ve)"
    r"|lacks?|without|via|through|using|uses?|are|e\.g\.,?)(?: (?:include|like|such as|are))? ",
    "It supports ",
)
NEGATED_ITEM = pattern(r"(?i)(?:no|not|neither|without) ", "No ")
# The words after it: "FTP are off"
LIST_CLOSER = pattern(
    r" (?:are|is|can|cannot|may|must|should|will|have|has|do|not supported)\b", " are"
)
CONJUNCTION = pattern(r"(?i)^(?:and/or|and|or|nor|plus|as well as|&) ", "and ")
# An item that says nothing without the one before: "1.2" after "TLS 1.1"
CONTINUATION = pattern(
    r"(?i)(?:(?:v|ver\.? ?)?\d[\d.]*+[a-z]{0,2}(?:[ -]?(?:bits?|[kmg]?(?:hz|bps|b)|v[ad]c))?"
    r"|etc|inc|ltd|and more|others?|more|[a-z])\.?(?:$| (?:and|or|to) |[/)]| \()"
    r"|(?:which|where|but|with|if|when|except|only|up to|from|for|in|on|by|to|e\.g|i\.e)\b",
    "1.2",
)
CLAUSE = pattern(
    r"(?i)\b(?:is|are|was|were|be|will|can|cannot|may|must|shall|should|you|we|it|that|which|if"
    r"|when|then|click)\b",
    "you",
)
CONTENTS_LINE = pattern(r"(?:\. ?){5} ?[\divx]{1,4}$", "Login ..... 12")
