"""The regular expressions that find what the text calls a figure."""

from spacy_proto.text.regex import pattern

_FORMAT = r"(?:(?:wire|binary|detailed|general|basic) )?(?:format|layout|structure|encoding)"
_VERB = r"(?:is|are|has|have|MUST|SHALL|must|shall|will|can|may|uses|takes|looks|appears|consists)"
_WORD = rf"(?!(?:{_VERB}|(?i:the|an|each|where)|a|A(?= [A-Z]\S))\b(?!-))[\w'\"/.+-]*[\w'\"]"
_NAME = rf"(?P<name>(?:{_WORD} ){{0,7}}?{_WORD})(?: field)?"
_ARTICLE = r"(?:[Tt]he|[Aa]n?|[Ee]ach)"
# What may stand between a name and its verb: "(Type 3)", "in a reply", ", which is rare,".
_ASIDE = (
    r"(?: [(\[][^()\[\]]{1,80}[)\]]){0,2}"
    r"(?:, [^,]{1,90},"
    r"| (?:in|for|with|within|that|used|using|taken|carried|sent|defined|of the) [^,:]{1,70}?)??"
)
LEAD_INS = (
    pattern(
        rf"\b(?:{_FORMAT}|summary|form|syntax) (?:of|for) (?:{_ARTICLE} )?{_NAME}{_ASIDE}"
        rf"(?: {_FORMAT})?(?: (?:{_VERB}|as|follows)\b|[:.]$)",
        "The format of the Lamp option is:",
    ),
    pattern(
        rf"(?:^|(?<! with )(?<! and )(?<! in )(?<! of )\b{_ARTICLE} ){_NAME}{_ASIDE}(?:"
        rf" {_FORMAT} (?:is|are|follows)\b"
        rf"| (?:also |then |MUST |will )?(?:has|have|uses|takes"
        r"|is of|are of|is in) the (?:following )?"
        rf"(?:{_FORMAT}|form|syntax)(?: as| shown|[:,.]|$)"
        rf"| (?:is|are|{_VERB} be) (?:formatted|structured|encoded|defined|laid out"
        r"|interpreted)"
        r"(?: as(?: follow| shown|:)| below|:)"
        r"| (?:is|are) (?:shown|depicted|illustrated) (?:below|in Figure|here)"
        r"| (?:looks like|appears as|is as follows|MAY be present:))",
        "A Lamp option is formatted as follows:",
    ),
)
NOT_A_NAME = pattern(
    r"(?i)^(?:its?|they|their|such|if|when|following|all|any)\b|\b(?:this|these|which|that)\b"
    r"|\b(?:format|layout) of\b"
    r"|\b(?:and|or|it|they|of|to|with|figure|section|example)$",
    "this option",
)
# Words that any figure could be called by.
COMMON_WORD = pattern(
    r"(?:the|an?|of|for|and|in|to|new|optional|format|layout|structure|encoding|syntax|where|field"
    r"|definition|description|overview|summary|detail|content|value|body|bodie|data|portion|part"
    r"|follow|following|above|same|resulting|actual|complete|entire|overall|general|specific)s?",
    "format",
)
KIND_WORD = pattern(
    r"(?:sub|tlv|option|object|subobject|attribute|parameter|element|block|message|packet|header"
    r"|payload|chunk|extension|avp|pdu|lsa|frame|record|item|entry|type|capability"
    r"|notification|octet|byte)s?",
    "option",
)
LEADING_ADJECTIVE = pattern(
    r"^(?:new|optional|normal|[0-9]+-(?:bit|octet|byte)) ", "new Lamp option"
)
# "C-Type = 1" or "(Kind = 2)" in the line over a figure.
CODE_IN_TITLE = pattern(
    r"\(?(?:\b(?:Sub-|[A-Z]-)?[A-Za-z]+(?:-Num)? ?= ?(?:0x)?[0-9A-F]+\b[, ]*){1,3}\)?", "(Kind = 2)"
)
TITLE_OF_A_PART = pattern(r" *[A-Z][^|:]{3,60}:", "Inner Header:")
