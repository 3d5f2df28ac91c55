"""Words for matching, and wording in catalogues of requirements."""

from spacy_proto.text.regex import pattern

# Words for BM25, in lower-case text
WORD = pattern(r"[a-z0-9]+(?:\.\d[a-z0-9]*)*", "802.1x")
WORD_ENDING = pattern(r"(?<=[a-z]{3})(?:ations?|ions?|ing|e[ds]?|(?<!s)s)$", "encryption")

# Search terms, in lower-case text
TERM_WORD = pattern(r"[a-z]{1,30}|\d+(?:\.\d+)?", "802.1")
VERSION_MARK = pattern(r"v\.?(?=\d)", "snmpv3")
# Applied in turn to a word. One with no vowel, such as "https", keeps its "s".
WORD_ROOTS = (
    (pattern(r"is(?=e[sd]?$|ing$|ations?$)", "authorised"), "iz"),
    (pattern(r"(?<=[a-z]{2}[^aeiou])(?:ications?|ie[sd]|y|ying)$", "verification"), "i"),
    (pattern(r"(?<=^authent)i$|(?<=^commun)i$", "authenti"), "icat"),
    (pattern(r"(?<=ur|iz|nt|rm|rv|lt|ir|st)ations?$", "configuration"), ""),
    (pattern(r"(?<=[a-z]{4})ments?$|(?<=[a-z]{3})ions?$", "management"), ""),
    (pattern(r"^(?=.*[aeiou])(.{3,}?)(?:ings?|e[ds]?|(?<!s)s)$", "locked"), r"\1"),
    (pattern(r"(?<=[aeiou])([gmnpt])\1$", "logg"), r"\1"),
)

# Catalogues
# A built-in catalogue's name, in lower case and without spaces or marks.
BUILT_IN_NAME = pattern(
    r"(?P<iec>(?:isa|en)?(?:iec)?6244342)|(?P<cra>(?:eu)?(?:cra|cyberresilienceact)(?:annex[i1])?)"
    r"|(?P<etsi>(?:etsi)?(?:en)?303645(?:v313)?)",
    "etsien303645",
)
OTHER_OSCAL_MODELS = (
    *("profile", "component-definition", "system-security-plan", "assessment-plan"),
    *("assessment-results", "plan-of-action-and-milestones", "mapping-collection"),
)
_MODELS = "|".join(("catalog", *OTHER_OSCAL_MODELS)).encode()
# Tells OSCAL from a user's rows, which may be JSON too.
OSCAL_JSON = pattern(rb'(?s)[\s\xef\xbb\xbf]*\{.*?"(?:%s)"\s*:\s*\{' % _MODELS, b'{"catalog": {')
PARAMETER = pattern(r"\{\{\s*insert:\s*param,\s*([^\s}]+)\s*\}\}", "{{ insert: param, tries }}")
MARKDOWN_LINK = pattern(r"\[([^\[\]]*)\]\([^()\s]*\)", "[AC-2](#ac-2)")
SPACE_BEFORE_MARK = pattern(r" (?=[.,;:\]](?:\s|\]|$))", "after [tries] .")
ID_PART = pattern(r"[a-z]+|\d+", "ac-2.1")

# The data of a page of `vet`, in which "<" is escaped.
PAGE_DATA = pattern(
    rb'<script type="application/json" id="data">([^<]*)</script>',
    b'<script type="application/json" id="data">{}</script>',
)
