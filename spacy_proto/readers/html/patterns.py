"""Patterns for web pages."""

from spacy_proto.text.regex import pattern

# Encodings and end tags
CHARSET = pattern(r"""(?i)charset\s*=\s*["']?([\w.:-]+)""", "text/html; charset=utf-8")
XML_DECLARATION = pattern(
    rb"""<\?xml[^>]{0,40}encoding=["']([\w.:-]+)""", b'<?xml encoding="utf-8"?>'
)
END_OF_HEAD = pattern(r"(?i)</head>", "</head>")
END_OF_PAGE = pattern(r"(?i)</(?:body|html)\s*>", "</body>")

# Classes and ids that hide an element or mark it as the site's
SHOWN_WHEN_WIDE = pattern(
    r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|grid|table)", "d-md-block"
)
SITE_PART = pattern(
    r"(?:(?:site|main|global|top|side|primary|mobile|mega)[-_]?)?(?:nav|navbar|navigation)"
    r"|(?:site|global)[-_]?(?:header|footer)|(?:.*[-_])?breadcrumbs?|headerlink|hash-link"
    r"|skip[-_]?(?:link|to).*|onetrust.*|cybotcookiebot.*|cc[-_](?:window|banner)"
    r"|.*(?:cookies?|consent|gdpr)[-_]{0,2}(?:banner|bar|consent|notice|popup|modal|law|dialog).*",
    "cookie-banner",
)
# Within an article these names are as likely to be those of its own parts.
SITE_PART_OUTSIDE_CONTENT = pattern(
    r"(?:(?:main|top|side|primary|mobile|mega)[-_]?)?(?:menu|bar)|(?:page[-_]?)?footer|masthead"
    r"|cookies?|consent|newsletter|social(?:[-_]\w+)?",
    "side-menu",
)

# Text and tables
BULLET_SIGN = pattern(
    r"[•●▪■◦‣·►\uf0a7\uf0b7]\s*|[✓✔]\ufe0f?+\s*+(?=[^\s=:])|[-–*]\s+(?=\S)", "• Two ports"
)
TITLE_SEPARATOR = pattern(r" [-|–—·] ", "Glow 2 | Acme")
FIGURE_LABEL = pattern(r"(?i)Fig(?:ure|\.) ?\w+(?:[-.]\w+)*", "Figure 3")
PAGE_TAG = pattern(r"(?i)</?(?:html|head|body)(?![\w-])[^<>]*>", "</html>")
TAG_AROUND_TEXT = pattern(r"(?i)</?(?!script|style)[a-z][^<>]*>", "<b>")
STRIKE_TAG = pattern(r"(?i)<(/?)(?:s|strike)(?=[\s>])", "<s>")
TABLE_TAG = pattern(r"(?i)<(?:table|(?P<row_or_cell>t[rdh]))\b", "<td>")
NAME_CLASS = pattern(r"(?i)label|name|key|term|title", "spec-label")
VALUE_CLASS = pattern(r"(?i)val(?:ue)?\b", "spec-value")
# As MathJax and KaTeX find it. A script or a command tells it from a regular expression.
TEX = pattern(
    r"\\[(\[](?=[^\\^_]{0,200}+(?:[_^]|\\[a-z]{2}))(?>(?:[^\\]|\\[^()\[\]]){1,500})\\[)\]]",
    r"\(2^{16}\)",
)
LIST_CLASS = pattern(r"\blst-kix_\w+-(\d)\b", "lst-kix_a1-2")  # Google Docs nests no lists

# The HTML that xml2rfc writes
SECTION_NUMBER = pattern(r"(?:Appendix )?([\w.]+?)\.?", "Appendix A.")
CAPTION_NUMBER = pattern(r"(?:Figure|Table) (\w+)", "Figure 2")
MARGIN = pattern(r"margin-left: *(\d{1,2}(?:\.\d)?)em", "margin-left: 1.5em")
