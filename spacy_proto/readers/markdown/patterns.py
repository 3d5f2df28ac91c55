"""Patterns for Markdown, its dialects, and what converters make of it."""

from spacy_proto.text.regex import pattern

# Extensions of CommonMark
FRONT_MATTER = pattern(
    r"---\n(?=[\w-]+ *:)(?:.*\n){1,60}?(?:---|\.\.\.)(?=\n|$)", "---\nid: 1\n---"
)
FRONT_TITLE = pattern(r"(?m)^title *: *[\"']?(.*[^\"'\n])", 'title: "Wicks"')
ADMONITION = pattern(
    r"( *)(?:(?:!!!|\?\?\?\+?) ?[\w -]*|===\+? (?=\"))(?:\"(.*)\")?$", '!!! note "Heat"'
)
FOOTNOTE = pattern(r"(?m)^\[\^\w{1,40}\]: +", "[^1]: In air.")
FOOTNOTE_MARK = pattern(r"\[\^\w{1,40}\]", "It burns[^1].")
DECORATION = pattern(
    r"^\[![A-Z]+\]|^///(?: [\w-]+)?$|\{:? ?(?:[#.][\w-]+|[\w-]+=)[^{}]{0,200}\}|^\[TOC\]$", "[!TIP]"
)
KNOWN_TAG = pattern(
    r"(?i)</?(?:(?P<gap>br|p|div|li|ul|ol|pre|td|th|tr|table|hr)|a|b|i|u|s|em|strong|span|font"
    r"|sub|sup|code|kbd|tt|img|small|big|mark|ins|del|center|abbr|var|samp|details|summary)"
    r"[\s/>]|<!--",
    "<br>",
)

# What converters and pasting leave
# Pasted text has these after a heading's or a bullet's mark, where CommonMark wants a space.
NO_BREAK_AFTER_MARK = pattern(r"(?m)^( *(?:#{1,6}|[-*+]))\xa0", "##\xa0Fuel")
INLINE_MARKUP = pattern(r"\]\(|\*\*|`", "It is **hot**.")
ORDINAL = pattern(r"\d{1,2}[.)] ", "3. Light it.")
GLUED_NOTE = pattern(r"^((?:NOTE|EXAMPLE)(?: \w{1,3})?:)(?=\S)", "NOTE 1:Oil burns.")
BULLET_SIGN = pattern(r"[•●▪■◦‣·]\s*", "• Brass body")
SPEC_LIST_MARKER = pattern(r"(?:-(?![-\d]\d)|\d>|(?:[a-z]|\d{1,2}|[ivx]{2,4})\))\s*(?=\S)", "-trim")
SENTENCE = pattern(r"[A-Z]\w*(?: \S+){4,}[a-z][.!]", "The lamp is safe in any wind.")
# Converters put spaces and punctuation where CommonMark does not let emphasis end.
UNPARSED_BOLD = pattern(r"(?<![*\d])\*\*([^*]{1,200})\*\*(?!\*)", "**Fuel: **oil")

# Tables
# Converters from HTML write tables without outer bars, and let any cell's paragraphs break them.
BARE_TABLE_RULE = pattern(r"(?m)^ *--+\|--", "---|---")
BAR_BETWEEN_CELLS = pattern(r" \|(?: |$)|--\|--|^\| ", "Fuel | Oil")
UNESCAPED_BAR = pattern(r"(?<!\\)\|", "Fuel | Oil")
CELL_RULE = pattern(r":?--+:?", ":---:")
CLAUSE_NUMBER = pattern(r"(?:Chapter )?\d+\.\d", "1.2 Wicks")
PAGE_NUMBER = pattern(r"[^\W\d][\s.|:)]*+(\d{1,4})$", "Wicks ... 12")
