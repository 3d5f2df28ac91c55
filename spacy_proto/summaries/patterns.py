"""Wording that tells whether a sentence suits a summary. The trained weights depend on it."""

from spacy_proto.text.regex import pattern

# Words. A lookahead for the first letters makes a search far faster, here and below.
WORD = pattern(r"[^\W_]+", "café")
WORD_ENDING = pattern(
    r"(?=[aieys])(?<=\w{3})(?:ations?|ions?|ings?|ies|ied|e[sd]?|y|(?<!s)s)$", "defined"
)

# Headings
GAP_AFTER_NUMBER = pattern(r"[.:]?\s", ". Operation")
OPENING_HEADING = pattern(
    r"(?i)(?:general )?(?:introduction|scope|overview|abstract|summary|purpose)\b", "Overview"
)
BOILERPLATE_HEADING = pattern(
    r"(?i)(?:acknowledge?ments?|contributors|foreword|(?:normative |informative )?references"
    r"|(?:full )?copyright(?: notice| statement)?|intellectual property(?: rights| statement)?"
    r"|(?:authors?|editors?)'?s?'? address(?:es)?|change (?:history|log)|revision history"
    r"|modal verbs terminology|legal notices?|disclaimers?|trademarks?)\W*$",
    "Revision history",
)
GLOSSARY_HEADING = pattern(
    r"(?i)(?:(?:definitions?(?: of terms)?|terms|terminology|symbols|abbreviations|acronyms"
    r"|glossary|conventions|notation)(?:,? and |, |\W*$))+$",
    "Terms and symbols",
)

# Sentences
BOILERPLATE = pattern(
    r"key ?words\W+(?:must|shall|in this)|interpreted as (?:described|specified|defined) in"
    r"|\bbcp[ -]?14\b|\brfc[ -]?2119\b"
    r"|distribution of this (?:memo|document|rfc) is unlimited|official protocol standards"
    r"|does not specify an internet standard|(?:requests?|solicit)\w* (?:discussion|comments)"
    r"|provides information for the internet community|is a product of the|comments are solicited"
    r"|all rights reserved|copyright (?:\(c\)|©|\d{4})|©|trademarks? of"
    r"|intentionally (?:left )?blank"
    r"|subject to change without|for the purposes? of (?:the present|this) document, the"
    r"|defined in the present document takes precedence|documents contain provisions"
    r"|has been produced by the|subject to continuing work|^editor's note|^void\W*$"
    r"|(?:document|memo|specification) is (?:organi[sz]ed|structured) as follows",
    "prices are subject to change without notice.",
)
POINTS_ELSEWHERE = pattern(
    r"(?i)(?:see|refer to|please|notes?\b(?! that)|examples?\b|for (?:more|further) )", "See below."
)
CITES_FIGURE = pattern(
    r"(?i)(?=[ftd])\b(?:(?:figures?|tables?) (?:[A-Z]\.?)?\d"
    r"|(?:figure|table|diagram) (?:below|above)|following (?:figure|table|diagram))",
    "Figure 2 shows a Report.",
)
WHOLE_SENTENCE = pattern(r"[\"'(\[“]?(?:[A-Z0-9]|[a-z]+[A-Z0-9]).*[.?!][\"')”]?$", "It sleeps.")
# A Scope clause often says what it is about in the words that open a list.
SCOPE_LEAD_IN = pattern(
    r"(?:This|The present) (?:document|memo|specification) (?!.*\bfollow(?:s|ing)\b).*:$",
    "This memo describes how lamps report:",
)
SELF_REFERENCE = pattern(
    r"[Tt](?<!\w.)(?i:(?:his|he present) "
    r"(?:document|memo|specification|rfc|paper|note|standard|draft|report|manual|guide))\b",
    "Lantern is the subject of this memo.",
)
NEEDS_PREVIOUS = pattern(
    r"(?:However|Also|Thus|Therefore|Hence|Then|Otherwise|Instead|Furthermore|Moreover|But|And|So"
    r"|Additionally|Similarly|Consequently|On the other hand|Finally"
    r"|In (?:addition|this case|that case|particular|other words)"
    r"|For (?:example|instance|this)|As (?:a result|such)|It|Its|They|Their|These|Those|Such|That"
    r"|Likewise|(?:\S+ ){0,6}(?:[Tt]his|these|such(?! as))"
    r"(?! (?:document|memo|specification|standard|note|paper|section|(?:sub)?clause|RFC)))\b",
    "However, a sensor may sleep.",
)
# How often each of these stands in a sentence is one of its features.
COUNTED_MARKS = (
    pattern(r"\[[^\]]{1,500}\]", "[LAMP]"),
    pattern(r"(?i)(?=[sca])\b(?:section|(?:sub)?clause|appendix|annex)s? [\dA-Z]\b", "Annex B"),
    pattern(r"(?=[MS])\b(?:MUST|SHALL|SHOULD|MAY)\b", "It MAY sleep."),
    pattern(r"\((?=[\w-]{1,80}\))[A-Z][\w-]*[A-Z]\w*\)", "Lantern Sensor Protocol (LSP)"),
    pattern(r"\d", "version 2"),
    pattern(r",", "wakes, sends"),
)

# Generated text. T5 sets a stop apart, and starts the next sentence in lower case.
SPACED_STOP = pattern(r" \.(?: |$)", "it sleeps . then it wakes .")
LAST_STOP = pattern(r"[.?!][\"')”]?$", "It sleeps.")
