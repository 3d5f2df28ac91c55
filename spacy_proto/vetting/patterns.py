"""Wording in vendors' documents and in catalogues of requirements."""

from spacy_proto.text.regex import pattern

# Words for BM25, in lower-case text
WORD = pattern(r"[a-z0-9]+(?:\.\d[a-z0-9]*)*", "802.1x")
WORD_ENDING = pattern(r"(?<=[a-z]{3})(?:ations?|ions?|ing|e[ds]?|(?<!s)s)$", "encryption")

# A whole cell of a table, in lower case
_MET = r"(?:supported|fulfill?ed|met|implemented|compliant|available|provided)"
YES = pattern(rf"yes|[✓✔☑✅]|(?:fully )?{_MET}", "fully supported")
DENIAL = pattern(rf"[✗✘✕☐❌]|unsupported|non-compliant|not {_MET}", "not implemented")
BARE_NO = pattern(r"no|×", "no")
NO_ANSWER = pattern(r"n/?a|not applicable|[-–—]", "n/a")
SUPPORT_HEADER = pattern(rf"{_MET}|support|complian\w+|conform\w+", "compliance")

# A vendor's prose
IEC_REQUIREMENT = pattern(r"\b(?:CR|EDR|HDR|NDR|SAR)[ -]?([1-7]\.\d\d?)\b", "EDR 3.14")
LIST_OF_LACKS = pattern(
    rf"(?i)\b(?:not (?:yet |currently )?{_MET}|does not (?:support|provide|offer|implement)"
    r"|(?:unsupported|missing|planned) (?:security )?(?:features|functions))\b",
    "These ciphers are not yet supported:",
)
CONDITION = pattern(r"(?i)\b(?:if|when|unless|(?:for|in|on) the following)\b", "If it fails:")

# Catalogues
BUILT_IN_NAME = pattern(r"(?i)iec[ _-]?62443[ _-]4[ _-]2", "IEC 62443-4-2")
PROHIBITION = pattern(
    r"(?i)\b(?:shall|must|may) (?:not|never|have no)\b|(?:^|\. )no |\b(?:forbidden|prohibited)\b",
    "The gateway shall not offer Telnet.",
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
