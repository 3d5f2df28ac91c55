"""Patterns for Markdown, its dialects, and what converters make of it."""

from spacy_proto.text.marks import USUAL_FORMS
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
TICKED_CELL = pattern(r"(?:^|\|) *+\[[xX]\]", "| [x] |")
SHORT_CODE = pattern(r"(?<![^\W_]):([a-z][\w-]{0,60}):(?![^\W_])", ":x:")
CLOSED_EXPONENT = pattern(r"(?<=[\w)])(\^-?\w{1,6})\^", "2^16^")
FORMULA = pattern(
    r"\$\$(?P<display>[^$]{1,1000}+)\$\$|\$`(?P<quoted>[^`]{1,300}+)`\$"
    r"|\$(?!\s)(?P<inline>[^$`]{1,300}+)(?<!\s)\$(?![\d{(]|[A-Z_]{2})"
    r"|\\\((?P<bracketed>(?>(?:[^\\]|\\[^()]){1,300}))\\\)",
    "$2^{16}$",
)
# Prices and shell variables have dollars too, and converters escape plain brackets.
SIGN_OF_TEX = pattern(
    r"\\[a-zA-Z]{2}|\^|_\{|^\$(?:[a-zA-Z](?:_\w)?|[\w ]+[=<>+][\w +-]+)\$$", "$n$"
)

# HTML
TAG = pattern(r"<(?P<end>/?)(?P<name>[\w-]+)", "</sup>")
ANY_TAG = pattern(r"</?(?:p|div|h\d|t[a-z]{1,4})\b[^<>]*+>", "<td>")
# Without an end tag, these are placeholders: "wait <s>".
PAIRED_TAG = pattern(r"s|strike|del|sup|sub|svg|math|select", "del")
KNOWN_TAG = pattern(
    r"(?i)</?(?:(?P<gap>br|p|div|li|ul|ol|pre|td|th|tr|table|hr)|a|b|i|u|em|strong|span|font|sub"
    r"|sup|code|kbd|tt|img|small|big|mark|ins|center|abbr|var|samp|details|summary|bcp14|label"
    r"|input(?= [^=]*=))[\s/>]",
    "<br>",
)
LINE_BREAK = pattern(r"(?i)<br ?/?>", "<br>")
LONG_ELEMENT = pattern(r"(?i)<(/?)(?:table|del|s|strike)(?=[\s>])", "</table>")
STYLE_SHEET = pattern(r"(?i)<style[^<>]*+>([^<]*+)", "<style>.old {color: red}")

# What converters and pasting leave
# Pasted text has these after a heading's or a bullet's mark, where CommonMark wants a space.
NO_BREAK_AFTER_MARK = pattern(r"(?m)^( *(?:#{1,6}|[-*+]))\xa0", "##\xa0Fuel")
INLINE_MARKUP = pattern(r"\]\(|\*\*|`|~~|\$|(?<!\w):[a-z]", "It is **hot**.")
ORDINAL = pattern(r"\d{1,2}[.)] ", "3. Light it.")
GLUED_NOTE = pattern(r"^((?:NOTE|EXAMPLE)(?: \w{1,3})?:)(?=\S)", "NOTE 1:Oil burns.")
STATED_DEPTH = pattern(r"([1-9])>", "2> stop the timer;")
BULLET_SIGN = pattern(r"[•●▪■◦‣·]\s*", "• Brass body")
SPEC_LIST_MARKER = pattern(r"(?:-(?![-\d]\d)|\d>|(?:[a-z]|\d{1,2}|[ivx]{2,4})\))\s*(?=\S)", "-trim")
SENTENCE = pattern(r"[A-Z]\w*(?: \S+){4,}[a-z][.!]", "The lamp is safe in any wind.")
# Converters put spaces and punctuation where CommonMark does not let emphasis end.
UNPARSED_BOLD = pattern(r"(?<![*\d])\*\*([^*]{1,200})\*\*(?!\*)", "**Fuel: **oil")
UNPARSED_STRIKE = pattern(r"(?<!~)~~(?= ?\w)([^~]{1,500}+)~~(?!~)", "~~Oil. ~~")

# Tables
# Converters from HTML write tables without outer bars, and let any cell's paragraphs break them.
BARE_TABLE_RULE = pattern(r"(?m)^ *--+\|--", "---|---")
BAR_BETWEEN_CELLS = pattern(r" \|(?: |$)|--\|--|^\| ", "Fuel | Oil")
UNESCAPED_BAR = pattern(r"(?<!\\)\|", "Fuel | Oil")
TABLE_RULE = pattern(r"[>\s]*+[-:|+\s]++", "|:---:|---|")
BOLD_CELL = pattern(r"\*\*[^*]+\*\*|__[^_]+__|<(?:b|strong)>[^<]+</\w+>", "**Fuel**")
ANSWER = pattern(
    rf"(?i)(?:yes|no|n/a|true|false|(?:not )?supported)\b|[{''.join(USUAL_FORMS)}]\ufe0f?", "yes"
)
# What a table lists, unlike "Model" or "Color", which name one product's properties
LISTED_THING = pattern(
    r"(?i)(?:feature|requirement|question|item|parameter|propert(?:y|ie)|attribute|event|component"
    r"|command|option|setting|term|field|message|role|state|action|pin|code|value|bit|flag|key)s?",
    "Event",
)
QUESTION = pattern(r"(?i)(?:what|how|when|why|where)\b", "What it does")
FEW_WORDS = pattern(r"[A-Z][^\W\d]*+(?:[ /-]\w++){0,2}", "Glow 2")
CLAUSE_NUMBER = pattern(r"(?:Chapter )?\d+\.\d", "1.2 Wicks")
PAGE_NUMBER = pattern(r"[^\W\d][\s.|:)]*+(\d{1,4})$", "Wicks ... 12")
