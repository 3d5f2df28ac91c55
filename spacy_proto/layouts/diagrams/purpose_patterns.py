"""The wording that tells formats from worked examples and sketches."""

from spacy_proto.text.regex import pattern

EXAMPLE = pattern(
    r"(?i)(?<!\bfor )\bexamples?\b(?! of .{0,60} (?:would be|are|include))"
    r"|\bsample (?:\d|message|packet|encoding)"
    r"|^sample (?!rate|count|data|desc)",
    "An example",
)
SUPPOSITION = pattern(
    r"(?i)\b(?:for (?:example|instance)|suppose|assum(?:e|ing)|consider"
    r"|contain(?:s|ing) (?:two|three)"
    r"|(?:would|might|could) (?:\w+ )?(?:be|look|send|appear|contain))\b",
    "It would look like this:",
)
DEFINITION = pattern(
    r"(?i)\b(?:format|formatted|defined|definition|syntax|structured?|layout|fields)\b",
    "It has this format:",
)
LITERAL_CELL = pattern(
    r"(?i)^(?:\d+|0x[\da-f]+|(?:[01] ){7,}[01]|[\d.]{7,})$|[\da-f]:[\da-f]*:|: (?:0x)?\d",
    "192.0.2.1",
)
ONLY_DIGITS = pattern(r"(?=.*\d)(?:0x)?[\dA-F .]+", "FF 00 1A")
ONLY_ZEROS_OR_ONES = pattern(r"(?:0x)?(?:[0 ]+|[Ff]+)|[1 ]{3,}", "0x0000")
OPEN_VALUE = pattern(r"(?i)[<>]|var|TB[AD]|\bx+\b|\bor\b", "Hops > 0")
LAYER_NAME = pattern(
    r"(?i)\b(?:headers?|hdrs?|packet|datagram|payload|frame|labels?|IP|TCP|UDP)\b", "Outer Header"
)
WHOLE_HEADER = pattern(
    r"(?i)\b(?:headers?|hdrs?|trailer|label stack|labels)\b(?! (?:len|check|ext|type))"
    r"|^(?:IP|IPv[46]|TCP|UDP|ESP|AH|GRE)$",
    "Outer Header",
)
CARRIER = pattern(
    r"(?i)\b(?:IP(?:v[46])?|UDP|TCP|transport|ethernet|link|outer|media|delivery|PSN|MPLS|tunnel)\b"
    r"(?:.{0,20}\b(?:headers?|hdrs?|labels?)\b|$)",
    "Outer Header",
)
OF_LAYERS = pattern(
    r"(?i)encapsulat|\b(?:stack(?:ing)?|tunnel\w*|over|overall|overview|layer(?:s|ing)?)\b",
    "Probe over UDP",
)
