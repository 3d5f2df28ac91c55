"""The patterns of box art, names, captions and numbers."""

from spacy_proto.text.regex import pattern

# Borders and walls
ELLIPSIS = pattern(r"~{0,3}\.{2,}~{0,3}|\. \.(?: \.)*|…", "Sensors ...")
HORIZONTAL_RULE = pattern(
    r"""(?x)[-=+]
    (?: [-=+]+
      | [/\\~.*_]{1,80}(?=[-=+])                 # a break: +---//---+
      | [ ]{0,2}(?:\.{2,8}|//)[ ]{0,2}(?=[-=+])  # +-+- ... -+-+
      | (?<=-)[ ]{1,24}\.{3}[ ]{1,24}(?=-)       # +-+-    ...    -+
      | [ ](?=[-=](?:[ +]|$)) | (?<=[ ]-)[ ](?=\+)  # dashed: + - - - +
      | (?<=---)[ ](?=---)
    )*
    (?:[ ]?\.{2,})?""",
    "+-+-+---//---+",
)
HINT_OF_RULE = pattern(r"[-=~.]\+|\+ ?[-=]|--|==|- -|-\*-", "+-+-+")
DOTTED_RULE = pattern(
    r"\s*+((?:\+\.{7,})+\+|(?:\.{3,5} ){7}\.{3,5}|(?:\+ ){8,}\+)(?=\s\s|$)", "+........+........+"
)
BREAK_IN_RULE = pattern(r"[/\\~.]+", "+---//---+")
LEFT_WALL = pattern(r"[|!]|\+-?(?=\s|$)|\+|\*(?=\s.*\s\*$)|//?|\\\\?|~~?|::?|\.(?!\.)", "| Kind")
RIGHT_WALL = pattern(
    r"(?:[|!]|(?<=\s)-\+|\+|(?<=\s\s)\*$|//?|\\\\?|~~?|::?|(?<!\.)\.)(?=\s|$)", "Readings //"
)
UPRIGHT_MARK = pattern(r"[|!:~]", "Kind ! Hops")
FREESTANDING_WALL = pattern(
    r"(?=[:~+/])(?:(?<=\s\s)(?:[:~+]|//?)(?=\s\s|$)|(?<=\s)~(?=\s))", "Kind  :  Hops"
)

# Names
NOT_LETTERS = pattern(r"\W+", "- Hop Limit")
REMARK = pattern(r"\(([^()]*)\)|\[([^\[\]]*)\]", "Hop Count (HC)")
# This remark stands for one word, and not for the whole name.
QUALIFYING_REMARK = pattern(
    r"(?<=[a-z]{3} )\([A-Z][a-z][^()]*\)(?= (?!Flag|Field)[A-Z][a-z]{3})", "Target (Home) Station"
)
CALLED_AS = pattern(r"^(?:designated|marked|labell?ed|called|denoted)(?: as| by)? ", "denoted by H")
# A remark that gives a size or a condition is no name.
OTHER_NAME = pattern(
    r"(?!.*(?i:\b(?:optional|variable|cond|if|octets?|bytes?|bits|mandatory)\b))"
    r"""["']?[A-Za-z][\w "'./-]*""",
    "HC",
)
WORD_OF_NAME = pattern(r"IPv\d|[A-Z]+(?![a-z])(?:v\d|\d+)?|[A-Z]?[a-z]+|\d+|#", "hopCount")
ARTICLE_OR_NOUN = pattern(
    r"^(?:[Tt]he|An?) (?!(?i:bit|flag|field)$)(?=\S\S|[A-Z])"
    r"|(?i:(?<=\S)[- ]+(?:fields?|bits?|flag)$)",
    "The Kind field",
)
REPEATED_LETTER = pattern(r"([A-Za-z])(?: ?\1)+", "R R R")
TRAILING_INDEX = pattern(
    r"(?:[ _-]+#?|#|(?<=[a-z])(?=\d))(?:\d+|[NnMmKki])$|\s*\[\w+\]$", "Sensor #2"
)
INDEX_IN_NAME = pattern(
    r"(?:(?:[ _-]#? ?|#|(?<=[a-z])(?<!IPv)(?<!0x)(?=[0-9N]))"
    r"(?P<bare>[0-9]{1,3}|[a-zKMNXY](?: ?[-+] ?[0-9])?)"
    r"|[ _]?[(\[<](?:[A-Za-z]+ |#)?"
    r"(?P<bracketed>[0-9]{1,3}(?:\.\.[nN])?|[a-zKMN](?: ?[-+] ?[0-9])?)[)\]>])"
    r"(?![\w./-])",
    "Sensor [n] Address",
)
ORDINAL = pattern(r"(?i)(first|second|third|last|[nkm]-?th|1st|2nd|3rd) ", "Second Sensor")
INNER_ORDINAL = pattern(r"(?<= of )([nkm]['-]?th|1st|2nd|3rd) ", "Serial of 2nd Sensor")
DISTINCTIVE_NAME = pattern(r"\w\w[ _-]\w\w|_|[A-Z]{2}|[a-z][A-Z\d]", "Hop Count")
FLAG_WORD = pattern(r"(?i)\b(?:flag|bit)\b", "Wake flag")

# Captions and titles
CAPTION = pattern(
    r"(?i)\s*+[\[(]?fig(?:ure|\.)?\s*((?:[A-Z][-.]?)?\d+(?:[-.]\d+)*[a-z]?|[A-Z])\b[\])]?"
    r"(\s*[-:.–—]+\s*|\s+|$)(.*)",
    "Figure 3: Probe Header",
)
SECTION_NUMBER = pattern(
    r"^(?:Appendix [A-Z][\d.:]*|[A-Z]\.[\d.]*|\d[\d.]*)\s+(?:- )?", "4.2.  Probes"
)
SIGN_OF_SENTENCE = pattern(
    r"(?i)\b(?:is|are|has|have|be|follows?|following|below|where|shown|note|with)\b|[.,;]$|[=|]"
    r"|: |\S {2,}\S|\bof (?:octets|bytes|bits)$",
    "The probe is sent twice.",
)
LOWER_CASE_WORD = pattern(r"[a-z]{3}", "and so on")
TITLE_OPENING = pattern(r"[A-Z\d]\S*[A-Za-z]", "Probe Header")

# Numbers in formal notations
_LITERAL = r"0[xX][0-9a-fA-F]{1,16}|0b[01]{1,63}|[0-9]{1,19}"
POWER = pattern(rf"({_LITERAL})(?:\^([0-9]{{1,2}}))?", "2^16")
NEEDLESS_BRACKETS = pattern(r"\((\w+)\)|(?<!\^)\((\w+\^\w+)\)", "(2^16)-1")
MISSING_OPERATOR = pattern(r"\w\s+\w|\w\s*\(|\)\s*[\w(]", "8 n")
BEFORE_SIGN = pattern(r"(?=[-+])", "2^8-1")

# Octet numbers beside a bit table
BETWEEN_POSITIONS = pattern(
    r"octets?|bytes?|(?<![a-z])(?:to|and)(?![a-z])|…|\.\.+|[~,]|(?<=[\w)]) (?=[\w(])", "3 to n"
)
OPEN_END = pattern(r"(…|\.\.|etc\.?)\W*$", "octet 5 etc.")
TERM_OF_SUM = pattern(r"([+-]?)(\d*)([a-z]{1,2}\d*(?![a-z])|\((?:[^()]|\([^()]*\))*\))?", "2n")
OCTET_COUNT = pattern(r"(?i)(0 ?or ?)?(\d{1,6})( octets?| bytes?)?", "0 or 4 octets")
OR_NONE = pattern(r"(?i)0 ?or\b", "0 or n")
VARIES = pattern(r"(?i)\bvar(iable|ies)?\b", "variable")
# A star between two operands multiplies; after the last, it marks an octet that may be absent.
TIMES = pattern(r"(?<=[\w)])(?:[*\xd7]| [*\xd7] )(?!octet|to)(?=[\w(])", "3*(k-1)")
FACTOR_LAST = pattern(r"(\([^()]*\)|[a-z])\xd7(\d+)", "(k-1)×3")
# Here k is 1 where the field is present at all.
PRESENCE_FACTOR = pattern(r"(?:^|(?<=to ))[a-z](?=\()", "m to k(m+3)")
RANGE_IN_BRACKETS = pattern(r"^\((\([^()]*\) to \([^()]*\))\)$", "((n+2) to (n+3))")
LETTERED_OCTET = pattern(r"(\d+)([a-h])", "7a")
ASIDE = pattern(r"\(?\b(note ?\d*|etc|optional)\b\)?", "octet 4 (note 2)")

# Octet numbers in prose
_OPERAND = r"(?:\d{1,5}[a-z]?|[a-z]{1,2}\d{0,2})\b"
_POSITION = rf"""["']?\(?{_OPERAND}(?: ?\+ ?{_OPERAND}){{0,3}}\)?["']?"""
_RANGE = rf"{_POSITION}(?:(?: to (?:octet )?| ?[-–] ?){_POSITION})?"
BETWEEN_RANGES = pattern(r"(?:,? (?:and/or|and|or) |, )(?:octets? )?", "3 and octet 5")
OCTET_LIST = rf"[Oo]ctets? (?:from )?{_RANGE}(?:{BETWEEN_RANGES.pattern}{_RANGE}){{0,8}}"
