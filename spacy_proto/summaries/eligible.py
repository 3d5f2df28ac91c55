"""Which sentences may stand in a summary."""

import re

from .passage import Sentence

_FEWEST_WORDS = 6
_MOST_WORDS = 70

_BOILERPLATE_HEADING = re.compile(
    r"(?i)(?:acknowledge?ments?|contributors|foreword|(?:normative |informative )?references"
    r"|(?:full )?copyright(?: notice| statement)?|intellectual property(?: rights| statement)?"
    r"|(?:authors?|editors?)'?s?'? address(?:es)?|change (?:history|log)|revision history"
    r"|modal verbs terminology|legal notices?|disclaimers?|trademarks?)\W*$"
)
_BOILERPLATE = re.compile(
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
    r"|(?:document|memo|specification) is (?:organi[sz]ed|structured) as follows"
)
# They send the reader elsewhere, and say nothing on their own.
_POINTER = re.compile(
    r"(?i)(?:see|refer to|please|notes?\b(?! that)|examples?\b|for (?:more|further) )"
)
_CITES_FIGURE = re.compile(
    r"(?i)(?=[ftd])\b(?:(?:figures?|tables?) (?:[A-Z]\.?)?\d"
    r"|(?:figure|table|diagram) (?:below|above)|following (?:figure|table|diagram))"
)
_GLOSSARY_HEADING = re.compile(
    r"(?i)(?:(?:definitions?(?: of terms)?|terms|terminology|symbols|abbreviations|acronyms"
    r"|glossary|conventions|notation)(?:,? and |, |\W*$))+$"
)
# A Scope clause often says what it is about in the words that open a list.
_OWN_SUBJECT = re.compile(
    r"(?:This|The present) (?:document|memo|specification) (?!.*\bfollow(?:s|ing)\b).*:$"
)
_WHOLE = re.compile(r"[\"'(\[“]?(?:[A-Z0-9]|[a-z]+[A-Z0-9]).*[.?!][\"')”]?$")


def is_boilerplate(sentence: Sentence) -> bool:
    headings = (sentence.heading, sentence.chapter)
    return any(map(_BOILERPLATE_HEADING.match, headings)) or bool(
        _BOILERPLATE.search(sentence.text.lower())
    )


def stands_alone(sentence: Sentence) -> bool:
    """Not a row, a piece of a list, a pointer, or an entry of a glossary."""
    return (
        sentence.kind != "row"
        and _FEWEST_WORDS <= sentence.text.count(" ") + 1 <= _MOST_WORDS
        and bool(_WHOLE.match(sentence.text) or _OWN_SUBJECT.match(sentence.text))
        and not any(map(_GLOSSARY_HEADING.match, (sentence.heading, sentence.chapter)))
        and not (_POINTER.match(sentence.text) or _CITES_FIGURE.search(sentence.text))
    )
