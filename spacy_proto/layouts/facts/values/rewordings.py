"""Turns the rarer ways to give a field a value into the plain ones that mean the same."""

import re

_SENDER = r"(?:(?:the|an?|all) )?(?:[\w-]+ )?(?:sender|transmitter|originator|implementation)s?"
_REWORDINGS = tuple(
    (re.compile(pattern), plain)
    for pattern, plain in (
        (
            rf"(?i)\b{_SENDER}"
            r" (?:must|shall|should) (?:set|initiali[sz]e) (it|them|th(?:is|ese) \w+) to\b",
            r"\1 must be set to",
        ),
        (r"(?i)^(?:currently|at present|in this case),? | in this case(?= is)", ""),
        (r"(?i)[,;] in this case,? (?=[0-9])", "; it is "),
        (r"^((?:The|An?) [^,.]{0,60}\b(?i:version|type)\b[^,.]{0,40}), which is ", r"\1; it is "),
        (r"(?i)^(?:identifier|integer|both(?: are)?) (?=set to)", ""),
        (r"(?i)^zero on (?=transmi|send)", "Set to zero on "),
        (r"(?i)^[0-9]+ (?=(?:reserved|unused) (?:bits|octets|bytes))", ""),
    )
)


def plainly(sentence: str) -> str:
    for pattern, plain in _REWORDINGS:
        sentence = pattern.sub(plain, sentence)
    return sentence
