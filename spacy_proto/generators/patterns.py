"""What the generators look for: in the text that they quote, and in their own code."""

from spacy_proto.text.regex import pattern

# Quotations. A description is on one line, so only its wording parts a heading from the text.
_SIZE = r"(?:[0-9]+[- ](?:bits?|octets?|bytes?)|variable(?: length| size)?)"
SIZED_HEADING = pattern(
    rf"(?P<name>[^.:]{{1,60}}?)(?:(?::| -+) {_SIZE}(?: \([^()]{{1,40}}\))?[.:]?(?= [A-Z])"
    rf"| (?:\({_SIZE}\)|\((?:bit|octet)s? [^()]{{1,40}}\))(?::| -+)?(?= [A-Z])) ",
    "Hop Count (HC): 8 bits Counts the relays.",
)
TITLE_HEADING = pattern(
    r"(?P<name>[A-Z][\w/-]*(?: [A-Z][\w/-]*){0,5}(?: \([^()]{1,30}\))?)"
    r" (?=(?:The|This|An?) [\w\"'])",
    "Hop Count The number of relays.",
)
REST_OF_HEADING = r"(?: field)?(?: ?\([^()]{1,40}\))?(?P<mark>:| -+)? "  # after the field's name
AFTER_SUBJECT = pattern(
    r"(?![A-Z][a-z])(?i:is|are|field|bit|flag|must|shall|should|may|can|will|[a-z]+s)\b", "counts"
)
FLATTENED_TABLE = pattern(r"(?:\bBits? )?(?<!\S)\S+ \| .*", "Bit 1 | lit")
CITED_PLACE = pattern(r"\b(line|page|section|figure) (?=[0-9])", "line 70")

# The name of a listed code that is no type of message
NO_REAL_TYPE = pattern(
    r"(?i)\b(?:reserved|unassigned|unused|spare|experiment|private|future|obsolete|deprecated)",
    "Private experimentation",
)

# Generated Python
STRING = pattern(r'"(?:\\.|[^"\\])*"', '"lamp"')
STRING_OR_COMMENT = pattern(rf'(?s)""".*?"""|{STRING.pattern}|#[^\n]*', "# a remark")
STATEMENT = pattern(r"(if |(?:\w+=)?lambda [\w, ]+: |\w+ ?= ?)?(.*?)([,:]?)", "size = n + 1")
DEFINED_NAME = pattern(r"(?m)^(?:class |def )?(\w+)", "def varint(octets):")
USED_NAME = pattern(r"(?<![\w.])[A-Za-z_]\w*\b(?!=)", "checksum(pkt)")
COMMA = pattern(", ", "a, b")
OPERATORS = (  # the space before each, from the loosest to the tightest
    pattern(" (?=or )", "a or b"),
    pattern(" (?=and )", "a and b"),
    pattern(" (?=[-+] )", "a + b"),
    pattern(" (?=// )", "a // b"),
)

# Generated Kaitai. Taken are its own types, our shared ones, and classes that compiled code uses.
TAKEN_KAITAI_TYPE = pattern(
    r"(?:[usfb][0-9]+(?:[lb]e)?|strz?|quic_varint|vector[0-9]+|kaitai_.*|int_enum|string|object|map"
    r"|counted_labels?|bcd_digits|bcd_pair|list|array_list|hash_map|integer)$",
    "u2be",
)
YAML_KEYWORD = pattern(r"(?i)y|n|yes|no|on|off|true|false|null", "off")
BARE_YAML_TEXT = pattern(r"(?i)[a-z_(][\w ().*/%+<>=,-]*", "length * 4")
COMMENT_MARK = pattern(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=[>/])|(?<=\])(?=[\]#])", "*/")
