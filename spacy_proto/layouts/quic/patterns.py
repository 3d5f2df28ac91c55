"""The patterns of QUIC's notation, and of the ASN.1 and code that resemble it."""

from spacy_proto.text.regex import pattern

_NAME = r"\w[\w ./'+&-]{0,100}(?:\([\w -]{1,40}\)[\w ./'-]{0,60})?"
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
OPENING = pattern(rf" *({_NAME})\{{", "Probe Frame {")
COMMENT = pattern(r"(?<!\S)#(?! *\()|//|/\*", "Kind (8), // never 0")
UP_TO_COMMA = pattern(rf"(?:{_BRACKETED}|[^,])+", "Kind (8), Hops (8)")
MEMBER = pattern(
    rf"""(?x)(?P<open>\[\ ?)? (?P<name>\w[\w\ ./'+&#-]*? (?:\([\w\ -]+\)[\w\ ./'-]*?)??)
    (?P<width>\ ?{_BRACKETED})? (?:\ ?=\ ?(?P<value>[^\[\]=;]+?))?
    (?P<marks>(?:\ ?(?:\]|\.\.\.|…)){{0,3}})""",
    "[Kind (i) = 0x01]",
)
OWN_WIDTH = pattern(r" \((?:i|[0-9]*\.\.|\.\.[0-9]+)\)(?:$| ?[=\].])", "Serial (..)")
PLAIN_MEMBER = pattern(
    r"\[?[A-Z0-9][^(]* \(([0-9]+(?:\.\.[0-9]+)?|8 ?\*.+|\w+ ?\* ?8)\)", "Kind (8)"
)

# Named numbers and components in ASN.1, and blocks of code, have much the same shape.
OTHER_OPENING = pattern(
    r"\b(?:INTEGER|ENUMERATED|BITS|STRING|SEQUENCE|SET|CHOICE|IDENTIFIER|COMPONENTS|Integer32)$"
    r"|^(?:SYNTAX|WRITE-SYNTAX|enum|struct|union|typedef)\b"
    r"|^(?i:if|else|for|foreach|while|do|switch|select|loop)(?: [a-z(]| ?\(|$)",
    "Kind INTEGER",
)
OTHER_MEMBER = pattern(r"[;\"]|::=|\b(?:INTEGER|OCTET STRING|BIT STRING|SIZE ?\()", "int kind;")
