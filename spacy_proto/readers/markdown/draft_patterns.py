"""Patterns for Internet-Drafts in the Markdown of kramdown-rfc and mmark."""

from spacy_proto.text.regex import pattern

# The header
HEADER = pattern(
    r"\s*+(?:---[ ]*\n(?:.*\n){0,3000}?(?=--- (?:abstract|middle|note)|---[ ]*\n|\.\.\.\n)"
    r"(?:(?:---|\.\.\.)[ ]*\n)?|%%%[ ]*\n(?:.*\n){0,3000}?%%%|(?>(?:%.*\n){2,3000}))",
    "---\ntitle: Lamps\n--- abstract",
)
SIGN_OF_DRAFT = pattern(
    r"(?mi)^(?:% )?(?:docname|value) ?[:=] *[\"']?draft-|^(?:% )?ipr ?[:=] *[\"']?\w*trust",
    "docname: draft-lamps-00",
)
PART = pattern(
    r"(?m)^(?:--- (abstract|middle|back|note[\w-]*)|\{(main|back)matter\}) *$", "--- middle"
)
TITLE = pattern(
    r"(?mi)^(?:% )?title *[:=] *(?:[>|][-+]?\n)?(.*(?:\n +(?![\w-]+ *[:=]| )\S.*)*)", "title: Lamps"
)
NAME = pattern(r"(?mi)^(?:% )?(?:docname|value) *[:=] *[\"']?([\w.-]+)", "docname: draft-lamps-00")
ALIAS = pattern(
    r"(?m)^  ([\w.-]+):(?: +([\w-]+) *$|.*\n(?: {3}.*\n){0,10}? {3,}-: *([\w-]+))",
    "  RFC9999: lamp",
)

# Lines
FENCE = pattern(r" *(?:: +)?(~~~+|```+)", "~~~ abnf")
ATTRIBUTES = pattern(r" *\{(?::(?![:/])|(?=[#.]|[\w-]+=))(.*)\} *$", '{: #wick title="Wick"}')
ATTRIBUTE = pattern(
    r"""([\w-]{1,40})=(?:"([^"]*)"|'([^']*)'|(\S*))|([#.]?)([\w:.-]+)""", 'title="Wick"'
)
HEADING_ATTRIBUTES = pattern(r"\{([#:.-][^{}]*)\}[ #]*$", "Wicks {#wicks}")
EXTENSION = pattern(r" *\{:(?P<end>[:/])(?P<name>[\w-]*+) *+(?P<rest>[^{}]*)\} *$", "{::comment}")
UNPRINTED = pattern(r" *(?:\*\[[^\]]+\]:|\{frontmatter\}|<\?[^<>]*\?> *$)", "*[MUST]: <bcp14>")
FOOTNOTE = pattern(r"\[\^[\w-]{1,40}\]:", "[^1]: To do.")
DEFINITION = pattern(r"( *):(?= +\S| *$)", ": How hot it is.")
CAPTION = pattern(r"(?:Figure|Table): +(.*)", "Figure: A wick")
MMARK_MARK = pattern(r"^(?:[AF]> ?|\.(?=#))", ".# Abstract")
FILE = pattern(r"<?\{\{([^{}]+\.(?:md|txt|abnf|cddl|json|yang|xml))\}\}\S*$", "{{wicks.md}}")

# References. The first is matched in the source, and gives a form for the second.
OTHER_REFERENCE = pattern(
    r"""\[(?P<words>[^\[\]]{0,200})\]\(\#(?P<link>[\w.:-]+)\)|\(\#(?P<anchor>[\w.:-]+)\)"""
    r"""|<xref target=["'](?P<target>[\w.:-]+)["'] ?/>|\[(?P<cited>@[^\[\]]{1,200})\]"""
    r"""|\(!!?[^()]{1,100}\)|\(\(\([^()]{1,100}\)\)\)|\{:[^{}:][^{}]{0,200}\}""",
    "[@!RFC9999]",
)
CITATION = pattern(r"@[!?-]?([\w.-]+)[^,;]*(?:, *([^;]*))?", "@!RFC9999, section 2")
REFERENCE = pattern(r"\{\{\{([^{}]{1,200})\}\}\}|\{\{([^{}]{1,200})\}\}", "{{wicks}}")
TARGET = pattern(
    r"(?P<before>.* of )?(?P<format><{0,2})[!?]?(?P<name>[^\s=,(<]+)(?:=\S+)?(?P<after>.*)",
    "Section 2 of !RFC9999",
)
