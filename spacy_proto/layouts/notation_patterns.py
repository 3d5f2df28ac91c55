"""The patterns of `notations` and `unread`."""

import re

from spacy_proto.text.regex import pattern

# Passages about a member
CODE = pattern(
    r"^\s*(?:\S+|\(.{1,60}\)) +[-+^]?=(?: |$)|\s\|(?:\s|$)|-->|\w\(\w+[,)].*[):;]$",
    "kind = next_kind(probe);",
)


def mention(identifier: str, *, is_exact: bool) -> str:
    """A pattern for prose about an identifier: "kind: ...", "The kind is", "the kind field"."""
    name = re.escape(identifier)
    as_head = rf"{name} ?:" if is_exact else rf"(?i:{name.replace('_', '[_ ]')}) ?:"
    as_subject = rf"(?:[\w.]+(?:,|,? and) ){{0,3}}(?:(?:The|Each|An?) )?(?:\w+\.)?\W?{name}\b"
    as_field = rf"\b{name}\W? (?:field|value|vector|list)\b|\bfield \W?{name}\b|[\"']{name}[\"']"
    # With an underscore it is no ordinary word, so any mention counts.
    anywhere = rf"|\b{name}\b" if "_" in name else ""
    return rf"^{as_head}|^{as_subject}|{as_field}{anywhere}"


# Notations that are not read
# One of these is in every match of DIAMETER, ASN1, ONLY_XDR and DRAWING_SOURCE.
HINTS = (":=", "-TYPE", "union", "<>", "bytefield", "(draw-box", "bits:", 'bits":', "bits':")
DRAWING_SOURCE = pattern(
    r"(?P<bytefield>\\begin\{bytefield\}|^\(draw-box\b)"
    r"""|(?P<WaveDrom>\{ ?(?:["']?name["']?: ?["'][^"']*["'], ?)?["']?bits["']?: ?\d+ ?[,}])""",
    '{bits: 8, name: "Wick"},',
)
DIAMETER = pattern(
    r"(?i)::?= ?< ?(?:Diameter|AVP)[- ]Header\b", "<Probe> ::= < Diameter Header: 9 >"
)
# An object identifier is a value, and gives no format.
ASN1 = pattern(
    r"[A-Za-z][\w-]* ?(?:\{[^{}]*\} ?)?::= ?(?:\[[\w ]+\] ?)?(?:(?:IM|EX)PLICIT )?"
    r"(?:SEQUENCE|SET|CHOICE|ENUMERATED|INTEGER|BOOLEAN|(?:BIT|OCTET) STRING|TEXTUAL-CONVENTION"
    r"|(?:IA5|UTF8|Printable|Visible)String)\b"
    r"|[a-z][\w-]* (?:OBJECT-TYPE (?:SYNTAX|--)|(?:NOTIFICATION|TRAP)-TYPE [A-Z]{4})",
    "Probe ::= SEQUENCE {",
)
ONLY_XDR = pattern(
    r"union \w+ switch ?\(|(?:typedef )?(?:unsigned )?\w+ \w+ ?<> ?;", "opaque serial<>;"
)
XDR_OR_C = pattern(
    r"(?:struct|enum) \w+ ?\{|typedef (?!char|short|u_)(?:unsigned )?\w+ \w+ ?[<\[;]"
    r"|(?:opaque|string) \w+ ?<\w+> ?;",
    "struct probe {",
)
ONLY_C = pattern(
    r"(?:unsigned |const )?(?:char|short|u_\w+|size_t)\b|void \*|[\w ]+: ?\d+;",
    "unsigned char kind;",
)
SSH_ITEM = pattern(
    r"(?:byte(?: ?\[\w+\])?|boolean|uint32|uint64|string|mpint|name-list) [\w\"'][^;]*$",
    "string sensor name",
)
SSH_MESSAGE_NUMBER = pattern(r"byte SSH2?_[A-Z_\d]+", "byte SSH_MSG_PROBE")
TWO_COLUMNS = pattern(r"\S+  ", "string    sensor name")
