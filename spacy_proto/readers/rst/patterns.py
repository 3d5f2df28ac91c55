"""Patterns for reStructuredText."""

from spacy_proto.text.regex import pattern

# Blocks
ADORNMENT = pattern(r"([!-/:-@\[-`{-~])\1+$", "=====")
LIST_MARKER = pattern(
    r"(?:[-*+•‣⁃]|\(?(?:\d{1,3}|#|[a-zA-Z]|[ivx]{2,4})[.)])(?: +|$)", "#. Trim it"
)
FIELD = pattern(r":([^:`\s][^:`]*):(?: +|$)", ":Fuel: Oil")
EXPLICIT_MARKUP = pattern(r"(?:\.\.|__)(?: +|$)", ".. note::")
DIRECTIVE = pattern(r"([\w.+-]+(?::[\w.+-]+)*) ?::(?: +|$)", "code-block:: sh")
FOOTNOTE = pattern(r"\[[\w#*.-]+\](?: +|$)", "[1] In air.")
PACKET_SOURCE = pattern(r" *(?:packet(?:-beta)?$|packetdiag\b|@startpacketdiag)", "packet-beta")
_INDENTED = r"((?:\n {1,40}(?!\.\. )\S.{0,200}|\n(?=\n {1,40}<)){0,8})"
SUBSTITUTION = pattern(
    rf"(?m)^ *\.\. +\|([^|\n]+)\| +([\w-]+):: *(.{{0,200}}){_INDENTED}", ".. |a| image:: a.png"
)
ROLE = pattern(rf"(?m)^ *\.\. +role:: *([\w-]+).*{_INDENTED}", ".. role:: old")
CODE_POINT = pattern(r"(?:0x|[xuU]\+?|\\[xu])([0-9a-fA-F]{2,6})\b|(?<![^\s#])(\d{2,7})\b", "U+00A9")
PICTURE = pattern(r"(?s)\.\. +(?:image|figure):: *(\S+)(.*)", ".. image:: tick.png")
ALT = pattern(r":alt: *([^:\n]*)", ":alt: Yes")
STRUCK = pattern(r"\b(?:s|del|deleted|strike(?:-?through|out)?|line-through)\b", "strike")
ICON_ROLE = pattern(r"octicon|fa[srb]?|fa-\w+|material-\w+|mdi|icon", "octicon")

# Inline markup
_ROLE = r":[\w.+-]{1,40}(?::[\w.+-]{1,40})?:"
# Markup starts after a space or an opening mark, and ends before a space or punctuation.
INLINE_MARKUP = pattern(
    rf"""(?sx)
    \\(?P<escaped>.)
    | (?P<note>[ ]?\[(?:\d+|\#[\w-]*|\*)\]_(?!\w))
    | (?:(?<![\w*`|])|(?=:sup:`))(?:
        ``(?P<literal>\S.{{0,500}}?)(?<!\s)``(?!`)
        | (?P<role>{_ROLE})?`(?P<interpreted>[^`\s][^`]{{0,1000}}+)`
          (?:__?|(?P<role_after>{_ROLE}))?
        | _`(?P<target>[^`]{{1,200}})`
        | (?P<stars>\*\*?)(?P<stressed>[^\s*].{{0,500}}?)(?<![\s\\*])(?P=stars)
        | \|(?P<substitution>[^\s|][^|]{{0,100}}+)(?<!\s)\|_{{0,2}}
        | (?P<citation>\[[\w.-]{{1,40}}\])_
        | (?P<reference>[^\W_]++(?>(?:[-._][^\W_]++){{0,8}}))__?
    )(?!\w)
    """,
    "See :ref:`wicks`.",
)
TITLE_AND_TARGET = pattern(r"(?s)(.*\s)?<([^<>]+)>", "wicks <wick-care>")

# Tables
GRID_BORDER = pattern(r"\+[-=][-=+]*\+$", "+---+---+")
PART_OF_BORDER = pattern(r" \+[-=]{2,}+\+(?:[-=]|$| )", "| Oil +---+")
INNER_BORDER = pattern(r"[-=][-=+]*", "-----")
SIMPLE_BORDER = pattern(r"=+(?: +=+)+$", "====  ===")
SIMPLE_COLUMN = pattern(r"=+", "====")
SPAN_RULE = pattern(r"[- ]+$", "----  ---")
MARK_IN_CELL = pattern(r"^[*|] +(?=\S)", "| Oil")
LIST_CELL = pattern(r"(?P<row>[*+-] +)?[*+-](?: +|$)", "* - Fuel")
