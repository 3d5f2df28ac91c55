"""Patterns for the icons, raised text and formulas of markup languages."""

from spacy_proto.text.regex import pattern

# Icons. Sizes such as "2x" and a bundler's hash are matched, but are no words.
NAME_WORD = pattern(
    r"[\da-f]{8,}|\d+[a-z]*\d*|([A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+)", "checkMark"
)
OPEN_SQUARE = pattern(
    r"(?i)square[-_]o\b|(?:white|outline|regular).*square|\b(?:bi|fa)-square$", "fa-square-o"
)

# Raised text
JOINED_RAISED = pattern(r"(?i)st|nd|rd|th|[®©™°+'′-]|sm|\(r\)", "st")
# A number that is no part of a name or version, a variable, a bracket, or a unit of length or time
BASE = pattern(
    r"(?:(?<![\w.])(?<![^\W\d]-)(?:\d{1,2}|256|[^\W\d_]|[ckm]m|ft|in)|\d[x×*·] ?10|\d[ck]?m+|\))$",
    "up to 2",
)
NO_EXPONENT = pattern(r"1|[^(]*\)|\[.*|[*†‡§]+|\d(?:, ?\d)+|(?i:note).*", "1)")
FOOTNOTE_MARKS = pattern(r"(?:[(\[]?(?:\d{1,3}+|[a-z](?![a-z])|[*†‡§#]++)[)\]]?[, ]*+)+", "1) 2)")
OPERAND = pattern(r"[-+±]?(?:[\w.]+|\([^()]*\))", "-3")

# TeX
TEX_FRAME = pattern(r"\\[()\[\]]|\\(?:begin|end|label|tag)\{[^{}]*\}|(?<!\\)[&~]", r"\(")
TEX_SIGN = pattern(r"\\(?:(?P<name>[A-Za-z]++)|(?P<sign>.))", r"\times")
TEX_GROUP = pattern(
    r"\\[dt]?frac ?\{(?P<over>[^{}]*+)\} ?\{(?P<under>[^{}]*+)\}"
    r"|(?P<opening>[_^]|\\[A-Za-z]{1,20})?\{(?P<inside>[^{}]*+)\}",
    "^{16}",
)
TEX_COMMAND = pattern(r"\\([A-Za-z]+)", r"\log")
