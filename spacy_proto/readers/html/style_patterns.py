"""Patterns for style sheets, and for the classes and styles of icons and word processors."""

from spacy_proto.text.regex import pattern

# Style sheets
COMMENT = pattern(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "/* lamps */")
UP_TO_BRACE = pattern(r"([^{}]*+)([{}]|\Z)", "p {")
PROPERTY = pattern(
    r"display|visibility|text-decoration(?:-line)?|font-(?:family|weight)|vertical-align|content"
    r"|border(?:-top|-bottom|-left|-right)?|background(?:-color)?|width|margin-left|mso-(?:hide|list)",
    "display",
)
NAME = pattern(r"[.#]?[\w-]+", ".old")
PLAIN_SELECTOR = pattern(
    r"(?P<path>(?>(?:[.#]?[\w-]++ ?)+))(?:::?(?P<side>before|after))?", "ul.lacks li::before"
)
FOLDED = pattern(
    r"(?i)tab(?!le)|pane|accordion|collaps|toggle|content|answer|more|detail|body|slide|spec",
    ".tab-content",
)
ESCAPE = pattern(r"\\([\da-f]{2,4}|1f[\da-f]{3}) ?", r"\2713")
LENGTH = pattern(r"(\d{0,5}\.?\d{1,8}) ?(px|pt|in|cm|mm|%|)", "12.5pt")
NO_BORDER = pattern(r"none|hidden|(?<![\d.])0(?:px|pt|in|cm)?(?![\d.,)])|transparent", "none")
NO_SHADE = pattern(r"(?i)|none|transparent|white|#fff(?:fff)?|inherit", "#fff")
OFF_SCREEN = pattern(r"(?i)(?<![\w-])(?:left|top): ?-\d{3,6}(?:px|em)", "left: -9999px")
# Scripts fade text in, so a style with anything that moves is not taken at its word.
UNSEEN = pattern(
    r"(?i)(?<![\w-])(?:(?:font-size|opacity): ?0(?:px|pt|em)?|color: ?transparent) ?(?:;|$)",
    "opacity: 0",
)
WHITE_TEXT = pattern(
    r"(?i)(?<![\w-])color: ?(?:white|#f{3}|#(?:f[a-f]){3}|rgb\((?:25\d,? ?){3}\))(?!\w)",
    "color: #fff",
)
BACKDROP = pattern(
    r"(?i)background|position|shadow|stroke|trans(?:form|ition)|animation|@import",
    "background: navy",
)

# Icons
ICON_CLASS = pattern(
    r"(?i)icon|symbol|(?<!\S)(?:fa[srbl]?|bi|mdi|lucide|feather|ion|ti|pi|ri|bx|ph)(?!\w)",
    "fa fa-x",
)
LIGATURE_FONT = pattern(r"(?i)material[- ](?:icons|symbols)|mat-icon", "material-icons")
SPOKEN_CLASS = pattern(
    r"(?i)(?<!\S)(?:sr-only|visually-?hidden|screen-?reader(?:-text|-only)?|show-for-sr"
    r"|(?:\w+-)?assistive-text|(?:u|is)-sr-only|element-invisible)(?!\S)",
    "sr-only",
)
NO_LABEL = pattern(
    r"(?i)(?:image|img|icon|picture|graphic|shape|object|photo|alt(?: text)?)[ _\d]*"
    r"|\S+\.(?:png|gif|jpe?g|svg|webp)|.{100,}",
    "image 3",
)
ORNAMENT = pattern(r"(?i)logo|spacer|banner|photo|pixel|(?:blank|clear|trans)\.gif", "spacer.gif")
DIMMED = pattern(r"(?i)disabled|inactive|muted", "text-muted")
LACKING = pattern(
    r"(?i)(?:(?:is|feature)[-_]+)?(?:no|cross|excluded"
    r"|(?:un|not[-_]?)(?:available|supported|included))",
    "not-included",
)
# Pages open their menus and tabs with check boxes that are never seen.
SWITCH = pattern(r"(?i)toggle|drawer|menu|nav|tab(?!le)|accordion|collaps", "md-toggle")

# Word processors
WORD_PROCESSOR = pattern(r"(?i)microsoft word|(?:libre|open|neo)office", "LibreOffice 7.4")
LIST_LEVEL = pattern(r"level([1-9])", "l0 level2 lfo1")
TYPED_MARKER = pattern(
    r"\s*+(?:[-–—•·▪■●○◦*]|\(?(?:\d{1,2}[a-z]?|[a-z]{1,4})\)|\d{1,2}[.>])(?:\t| {2})\s*", "a)\tTrim"
)
CONTENTS_CLASS = pattern(r"(?i)(?:mso)?(?:toc|tof)\d?|table of contents\d*", "MsoToc1")
CAPTION_CLASS = pattern(r"(?i)msocaption|tf|th", "MsoCaption")
MONOSPACE = pattern(r"courier|consol|\bmono", "courier new")
FIGURE_CAPTION = pattern(r"Figure: ?\d", "Figure: 4.1-1 A lamp")
