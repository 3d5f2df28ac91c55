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
ACRONYM = pattern(r"[A-Z]{3,8}(?:v?\d{1,3})?\+?", "SNTP")

# A future that is a plan, and not what the product does next, as in "The router will restart".
PLAN = pattern(
    r"(?i)(?<!you )\bwill (not )?(?:(?:also|soon|then|later) )?(?:support|offer|implement|provide"
    r"|be (?:able|capable|supported|implemented|added|offered))\b",
    "The relay will support TLS.",
)
# A demand, but for a security target's, which is how such a document states a claim.
QUOTED_DEMAND = pattern(r"(?<!TSF )(?<!TOE )\bshall\b", "The component shall lock accounts.")

# Negations. Of a weakness, one states a protection; of an outdated protocol, it is no lack.
NEGATION = pattern(
    r"(?i)\b(?:not|no|never|cannot|neither|none|without|unsupported)\b|n['’]t\b", "It can't."
)
WEAKNESS = pattern(
    r"(?i)\b(?:un(?:signed|authori[sz]ed|authenticated|encrypted|trusted|verified)|back ?doors?"
    r"|(?:default|universal|hard-?coded|blank|weak) (?:password|credential)s?|downgraded?"
    r"|(?:clear|plain)[ -]?text|anonymous|root login|be (?:tampered|forged|bypassed|replayed)"
    r"|(?:logs?|records?|trail|entries) [a-z ]{3,10} be (?:deleted|erased|altered|modified|edited)"
    r"|keys? [a-z ]{3,10} be (?:exported|extracted|read))\b",
    "Unsigned images",
)
OUTDATED = pattern(
    r"\b(?:SSL ?v?[23]|TLS ?v?1\.[01]|SSH ?v?1|SNMP ?v[12]c?|SMB ?v?1|WEP|TKIP|RC4|3?DES|MD5"
    r"|SHA-?1|(?i:telnet)|T?FTP)\b",
    "TLS 1.0",
)
# With one of these, the negation may be of a remedy, or of something else in the sentence.
NOT_PLAINLY_NEGATED = pattern(
    r"(?i);|\b(?:but|only|so|if|unless|because|as|and (?:is|are|can)|against|off|do not|don['’]t"
    r"|(?:prevent|protect|disabl|deactivat|chang|remov|block|reject|detect|check|logg)\w{0,4})\b"
    r"(?! (?:clear|plain))",
    "It cannot be disabled.",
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
