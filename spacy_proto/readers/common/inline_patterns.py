"""Patterns for icons, raised text and formulas."""

from spacy_proto.text.regex import pattern

# Icons. Sizes such as "2x" and a bundler's hash are matched, but are no words.
NAME_WORD = pattern(
    r"[\da-f]{8,}|\d+[a-z]*\d*|([A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+)", "checkMark"
)
NO_STYLE = pattern(r"(?i)(?<!check)[-_]none$|^no[-_ ]?(?:image|img)", "fill-none")
NO_DECORATION = pattern(r"(?i)no[-_]?(?!$|check|tick)(?!t[-_]?(?:sup|inc|ava))", "no-bullet")
OPEN_SQUARE = pattern(
    r"(?i)square[-_]o\b|(?:white|outline|regular).*square|\b(?:bi|fa)-square$", "fa-square-o"
)

# Raised text
NOTE_MARKS = pattern(r"(?:\s*\d\))+\s*", "1) 2)")
RAISED_MARK = pattern(
    r"[(\[*]?(?:\d{1,2}|[a-z])(?:[,)] ?(?:\d{1,2}|[a-z])){0,9}[)\]]?|[*†‡]+\)?", "1, 2"
)
RAISED_SUFFIX = pattern(r"(?i)st|nd|rd|th|tm|sm|er|ère|ème|\W+", "nd")
SQUARED_UNIT = pattern(r"(?<![^\W\d])(?:[cdkmnµμ]m|ft|in|Hz|sec)$|[\d/] ?(?:m|s|K|°C)$", "1.5 mm")
NEGATIVE_EXPONENT = pattern(r"[-–−]\d", "-1")
HEX_DIGITS = pattern(r"\b[\dA-F]{2,}$", "FF")
# What can have an exponent: a number that is no part of a name, a letter, a unit, or a bracket.
BASE = pattern(
    r"(?<!\w)(?<!\d\.)(?<![A-Za-z]{2}-)\d+(?:\.\d+)?$|(?<=\d[x×])10$"
    r"|(?<![^\W\d])(?:[^\W\d]|[cdkmnµμ]m|ft|in|Hz|sec)$|\([^()]*[-+*/×−][^()]*(?<![a-z]{3})\)$",
    "up to 2",
)
SIMPLE_EXPONENT = pattern(r"[-+]?(?:\d+(?:\.\d+)?|[^\W\d_])", "-16")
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
