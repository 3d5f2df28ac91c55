"""How descriptions and names are cut into cues."""

from spacy_proto.text.regex import pattern

TOKEN = pattern(r"[a-z]+|[0-9]{1,6}|[+*>#]", "4 + n")
WORD_OF_NAME = pattern(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|#", "NumLamps")
SPEAKS_OF_SIZE = pattern(
    r"(?i)\b(?:length|size)\b|(?:number|count) of .{0,12}(?:octets|bytes|words)", "its size"
)
