"""The wording of types of value."""

from spacy_proto.text.regex import pattern

_WIDTH = r"(?:\(?\w{1,9}[- ]?(?:bit|octet|byte)s?\)?,? )?"
SIGNED = pattern(
    rf"(?i)(?<![\w-])signed,? {_WIDTH}(?:binary |decimal )?(?:int(?:eger)?s?\b|number|value"
    r"|quantity|fixed|fraction|offset|field|[0-9]+[- ]?bit)"
    r"|(?<![\w-])signed ?[0-9]|(?:bits?|octets?|bytes?|\(),? ?\(?signed\b(?! (?:by|with|using))"
    r"|\b(?:value|field|number|integer|it) is signed\b(?! (?:by|with|using))"
    r"|\b(?:two|2)['’]?s?['’]?[- ]complement\b(?! (?:of|sum|add|arithm|check))"
    r"|\b(?:s?int|integer)(?:8|16|32|64)(?:_t)?\b",
    "a signed 16-bit integer",
)
NOT_SIGNED = pattern(r"(?i)\bunsigned|magnitude|\bnot (?:an? )?signed", "an unsigned integer")
FLOAT = pattern(
    r"(?i)\bIEEE\b[^.;]{0,40}\bfloat|\bfloat[^;]{0,50}\bIEEE|\bIEEE[- .]?754"
    r"|\b(?:single|double|half)[- ]precision|\b(?:32|64)[- ]bit float|\bfloat(?:16|32|64)\b",
    "in IEEE floating-point format",
)
DIGITS = pattern(r"\bT?BCD\b|(?i:\bbinary[- ]coded[- ]decimal)", "TBCD digits")
NAMED_AS_DIGITS = pattern(r"(?:IMSI|IMEI(?:SV)?|MSISDN)(?: [Vv]alue)?", "IMSI")
LOW_HALF_FIRST = pattern(r"(?i)\bTBCD|\btelephony|\b3GPP|\bswapped", "TBCD digits")
TEXT = pattern(
    r"(?i)\bUTF-?8|\bASCII\b(?! control)|\bNVT\b|\b(?:text|character|printable|display) string"
    r"|\b(?:human|user)[- ]readable|\b(?:null?|zero)[- ]terminated (?:\w+ )?string"
    r"|\bstring of (?:\w+ )?(?:characters|text)\b|\btextual (?:message|desc|name|string)",
    "a UTF-8 string",
)
NAMED_AS_TEXT = pattern(
    r"(?i)(?<!cipher )(?<!plain )(?<!clear )\btext(?: string)?$|\bUR[IL]$"
    r"|\b(?:file|host) ?name$|\b(?:info|reason|description) (?:string|phrase)$",
    "Error Text",
)
NOT_TEXT = pattern(
    r"(?i)\b(?:binary|either|hash\w*|digest|encrypted|labels?|RFC ?1035|wire|followed by|pairs?"
    r"|length (?:octet|byte|field)|depend\w*|first (?:octet|byte))\b",
    "either binary or text",
)
FORMAT_VARIES = pattern(
    r"(?i)\b(?:format|encoding|syntax)\b[^.]{0,60}\b(?:determined by|depends|varies|one of)\b",
    "Its format depends on the Kind.",
)
# What stands before a type that is not, or not always, the field's.
_DOUBT = r"not|if|whether|may|might|could|can|example|e\.g|such as|unlike|convert\w*|otherwise"
DOUBT_OF_NUMBER = pattern(rf"(?i)\b(?:{_DOUBT}|includes)\b", "It may be")
DOUBT = pattern(
    rf"(?i)\b(?:{_DOUBT}|when(?! present)|than|or|index|pointer|(?:length|size|number|type) of)\b",
    "The size of",
)
ENCODED_AS = pattern(r"(?i)\b(?:en)?coded (?:as|in|using)\b|\bshall contain\b", "is encoded as")

# Addresses
NO_WHOLE_ADDRESS = pattern(
    r"(?i)\b(?:number|count|length|len|type|family|prefix(?:es)?|pool|lifetime|index|flags|TLVs?"
    r"|options?|port|range|hash|header|frame|section|interface id\w*)\b",
    "IP Address Family",
)
SEVERAL = pattern(r"(?i)\(e?s\)|addresses|\b(?:each|list|or more)\b", "Address(es)")
NAMED_AS_IP_ADDRESS = pattern(r"(?i)\bIP(?:v[46])?\b.{0,40}\b(?:addr|mask)", "Lamp IP Address")
NAMED_AS_DOTTED_QUAD = pattern(
    r"(?i)\b(?:router|area|LSR)[ _-]?(?:id|identifier)\b|\b(?:net(?:work)?|subnet|address) ?mask\b"
    r"|\b(?:advertising|designated|attached) router$",
    "Router ID",
)
DESCRIBED_AS_IP_ADDRESS = pattern(
    r"(?i)(?:^|[:)-] |\b(?:is|contains|holds|carries|specifies|to) )(?:the|an?) "
    r"(?:(?!of |for |in |to |with |and |or |that )[\w'-]+ ){0,3}IP(?:v[46])? (?:\w+ )?address\b"
    r"(?! (?:family|type|prefix|length|and|or|field|range|is))",
    "Peer: The lamp's IPv4 address.",
)
IP_VERSION = pattern(r"(?i)IPv([46])", "IPv6")
LINK_ADDRESS = pattern(
    r"(?i)\b(?:hardware|link[- ]layer|MAC|IPX|NSAP|ATM)\b.{0,40}addr", "Its hardware address"
)

# Flags
FLAG_SET = pattern(
    r"(?i)flags\b|\b(?:flag|control|option) bits\b|bit[- ]?(?:map|mask|vector)"
    r"|(?<![\w-])(?<![0-9] )bit[- ]?field",  # "a 5-bit field" gives only a width
    "A bit mask",
)
OTHER_FIELD = pattern(
    r"(?i)\b(?:in|of) the (?:[\w/-]+ ){0,3}(?:flags|address) fields?\b", "a bit in the Flags field"
)
