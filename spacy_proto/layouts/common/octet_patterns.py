"""The patterns of octet numbers, beside a bit table and in the text about it."""

from spacy_proto.text.regex import pattern

# Labels beside a table
BETWEEN_POSITIONS = pattern(
    r"octets?|bytes?|(?<![a-z])(?:to|and)(?![a-z])|…|\.\.+|[~,]|(?<=[\w)]) (?=[\w(])", "3 to n"
)
OPEN_END = pattern(r"(…|\.\.|etc\.?)\W*$", "octet 5 etc.")
TERM = pattern(r"([+-]?)(\d*)([a-z]{1,2}\d*(?![a-z])|\((?:[^()]|\([^()]*\))*\))?", "2n")
COUNT = pattern(r"(?i)(0 ?or ?)?(\d{1,6})( octets?| bytes?)?", "0 or 4 octets")
OR_NONE = pattern(r"(?i)0 ?or\b", "0 or n")
VARIES = pattern(r"(?i)\bvar(iable|ies)?\b", "variable")
# A star between two operands multiplies; after the last, it marks an octet that may be absent.
TIMES = pattern(r"(?<=[\w)])(?:[*\xd7]| [*\xd7] )(?!octet|to)(?=[\w(])", "3*(k-1)")
FACTOR_LAST = pattern(r"(\([^()]*\)|[a-z])\xd7(\d+)", "(k-1)×3")
# Here k is 1 where the field is present at all.
PRESENCE_FACTOR = pattern(r"(?<=to )[a-z](?=\()", "m to k(m+3)")
LETTERED = pattern(r"(\d+)([a-h])", "7a")
ASIDE = pattern(r"\(?\b(note ?\d*|etc|optional)\b\)?", "octet 4 (note 2)")

# Lists in prose
_OPERAND = r"(?:\d{1,5}[a-z]?|[a-z]{1,2}\d{0,2})\b"
_POSITION = rf"""["']?\(?{_OPERAND}(?: ?\+ ?{_OPERAND}){{0,3}}\)?["']?"""
_RANGE = rf"{_POSITION}(?:(?: to (?:octet )?| ?[-–] ?){_POSITION})?"
BETWEEN_RANGES = pattern(r"(?:,? (?:and/or|and|or) |, )(?:octets? )?", "3 and octet 5")
OCTET_LIST = rf"[Oo]ctets? (?:from )?{_RANGE}(?:{BETWEEN_RANGES.pattern}{_RANGE}){{0,8}}"
