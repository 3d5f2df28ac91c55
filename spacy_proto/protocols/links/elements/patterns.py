"""The wording of tables of messages and information elements, and of the clauses on them."""

from spacy_proto.text.regex import pattern

_CLAUSE = r"(?:[A-Z]|\d{1,2}[A-Za-z]?)(?:\.\d{1,3}[A-Za-z]{0,2}){1,7}"
_OPEN, _CLOSE = "[\"'“‘]", "[\"'”’]"

# Clauses and names
CLAUSE = pattern(rf"(?<![\w.]){_CLAUSE}(?!\w)", "Probe kind 9.4.2A")
OTHER_DOCUMENT = pattern(r"\bTS ?\d\d\.\d{3}|\bRFC ?\d", "See 3GPP TS 99.123.")
REMARK = pattern(r"\([^()]*\)|\[[^\[\]]*\]|\. See .*|,? [Ss]ee NOTE.*", "Probe (NOTE 2)")
ABBREVIATION = pattern(r"\(([\w/-]{2,12})\)", "Hop Count (HC)")
NAME_END = pattern(
    r"(?i)(?: (?:information element|IE|field|value|contents?|message|format)){1,4}$",
    "Probe message content",
)

# Tables of types
MESSAGE_TYPE = pattern(r"(?i)\bmessage[ -]?types?\b|\bmessage identity\b", "Message Type value")
ELEMENT_TYPE = pattern(
    r"(?i)\b(?:IE|information element) (?:types?|identifiers?)\b|\bIEIs?\b", "IE Type value"
)
TYPES_OF = pattern(r"(?i)\bmessage types?(?: (?:for|of))?", "Message types for probes")
DISCRIMINATOR = pattern(r"(?i)\bdiscriminator", "Protocol discriminator")
EXTENSION_TYPE = pattern(r"(?i)\bextension header\b", "Type of Extension Header")
DECIMAL_CODE = pattern(r"(\d{1,5})(?: ?(?:to|-|–) ?(\d{1,5}))?", "12 to 19")
BINARY_CODE = pattern(
    r"(?P<bits>[01xX](?: ?[01xX]){2,7})(?P<dashes>(?: ?[-–]){0,8}) (?P<name>\w.*)",
    "0 1 0 0 0 0 0 1 Probe request",
)
UNASSIGNED = pattern(
    r"(?i)(?:reserved|spare|unused|void|not used|for future|future use|allocated in|no more)\b",
    "For future use",
)
FIXED_OCTETS = pattern(r"(?i)fixed octets", "Number of Fixed Octets")
TYPE_IN_TITLE_ROW = pattern(r"(?i)\bType ?= ?(\d{1,5})", "Probe IE Type = 7 (decimal)")
LISTS_ELEMENTS = pattern(r"(?i)information elements?$", "Information elements")
IS_GROUPED = pattern(r"(?i)\bis a grouped (?:IE|information element)", "It is a grouped IE.")
CITES_TABLE = pattern(r"(?i)\btable\b", "Extendable / Table 7.2-1")
OCTET_AND_BIT = pattern(r"(?<![\w/])(\d{1,3}) ?/ ?([1-8])(?![\w/])", "5/1")

# Tables of a message's contents
FORMAT = pattern(
    r"(?P<type>T)?(?P<length>L)?(?P<value>V)?(?: ?[-–‑]? ?(?P<wide>E2?))?(?<=.)", "TLV-E"
)
PRESENCE = pattern(r"(?i)(?:[MOC]|mandatory|optional|conditional)\b.{0,20}", "M")
IEI = pattern(r"(?:0x)?([0-9A-Fa-f])([0-9A-Fa-f])? ?[-–‑]?(?: ?\(.*\))?", "C-")
HALF = pattern(r"1 ?/ ?2|½", "1/2")
CONTENT_CAPTION = pattern(
    r"(?i)^table [^:]{0,60}: ?| (?:message )?contents?$", "Table 8.1: PROBE message content"
)
UNPROTECTED = pattern(r"(?i)\bplain\b|\bnot (?:security )?protected", "Plain message")
PROTECTED = pattern(r"(?i)\b(?:protected|ciphered)\b", "Integrity protected")
WHOLE_MESSAGE = pattern(r"(?i)\bmessage$", "Plain message")
MESSAGE_CONTAINER = pattern(r"(?i)\bmessage container\b", "Probe message container")
FOREIGN_CONTENTS = pattern(rf"{OTHER_DOCUMENT.pattern}|\bapplications?\b", "an application's data")
CARRIED_MESSAGE = pattern(
    rf"(?i)\bset the (?P<container>[\w -]{{1,40}}) type IE to {_OPEN}(?P<type>[^\"'”’]{{1,60}})"
    rf"{_CLOSE}[^.]{{0,40}}\bset the (?P=container) IE to the (?P<family>\w+) message[.;]",
    'set the Cargo type IE to "Probes"; and set the Cargo IE to the PRB message.',
)

# Headers
GENERAL_ELEMENT = pattern(
    r"(?i)(?:information element|\bIE)s?\)? format|format of (?:an? |the )?(?:information el|IE\b)",
    "Information Element Format",
)
SENTENCE_AS_NAME = pattern(
    r"(?i)if .{1,60}?\bthen (?:the )?(.{1,40}?)(?: field)? (?:shall|is)\b",
    "If K is set to 1, then Key shall be placed here",
)
UNCOUNTED = pattern(
    r"(?i)\blength\b.{0,250}\b(?:first|mandatory) (\w{1,6}) (?:octets|bytes)",
    "The length leaves out the first 4 octets.",
)
VALUE_RANGE = pattern(r"\b(\d{1,5}) (?:to|and) (\d{1,5})\b", "a type from 128 to 255")
NEXT_TYPE = pattern(r"(?i)^next (.{1,60}) type$", "Next Extension Header Type")
CARRIES_USER_DATA = pattern(r"\bPDU$", "U-PDU")

# Figures
IEI_FIELD = pattern(r"\bIEI\b|(?i:\belement identifier\b)", "Probe kind IEI")
QUALIFIER = pattern(r"(?i) (?:for|when|with|if|[–-]) ", 'Probe list for kind "00"')
QUOTED = pattern(r"[\"“]([^\"“”]{1,120})[\"”]", 'kind of probe "short"')
DIGIT = pattern(r"(?i)(.{0,60}?) ?digit ?(\S.{0,8})", "Serial digit 2")
COUNT = pattern(r"(?i)(?:number|no\.) of\b", "Number of probes")
ONE_ITEM = pattern(r"1 [a-z]", "1 element")
IP_ADDRESS = pattern(r"(?i)\bIPv([46]) ad+ress\b(?!.*\b(?:length|type)\b)", "Peer IPv4 Address")
ANY_ADDRESS = pattern(
    r"(?i)\b(?:IP|IPv4 or IPv6|GSN|peer|node|PD[NUP]|server)[ -]address"
    r"(?: value| information| of .*| \(.*)?$",
    "Peer Address",
)
ADDRESS_KIND = pattern(r"(?i)IPv([46])(?: address)?", "IPv4 address")
SUBSCRIBER_NUMBER = pattern(r"(?:.* \()?(?:IMSI|IMEI|IMEISV|MEI|MSISDN)\)?", "IMSI")
SIGNED = pattern(r"(?i)\b(?:signed ?\d*|integer(?:32|64)) |two's complement", "a signed32 value")
TEXT = pattern(r"(?i)\bUTF-? ?8|\bASCII\b|\bIA5", "a UTF8String")
DOMAIN_NAME = pattern(r"(?i)(?:.* \()?(?:FQDN|APN|DNN|APN/DNN)\)?(?: value)?", "FQDN")
LAST_OCTET = pattern(
    r"^(\d{1,2}) indicates that (.{1,40}?) is .{0,120}\b[a-z] ?= ?(\d{1,3})\b",
    "0 indicates that Peer is an IPv4 address and p = 9.",
)
CODED_AS_ELEMENT = pattern(
    rf"(?i)(?:when present, )?(?:the )?(?P<name>[^.,]{{1,60}}?) (?:is|shall be) (?:en)?coded as "
    rf"(?:the )?(?:(?P<length>length and (?:the )?)?value part of|[^.]{{0,60}}(?=.{{0,40}}exclud))"
    rf"[^.]{{0,120}}?clause (?P<clause>{_CLAUSE})",
    "Probe value is coded as the length and value part of the Probe IE in subclause 9.2.1.",
)

# Conditions
FLAG_ENTRY = pattern(
    r"(?i)bit ?([1-8])(?: of octet \w+)? ?[-–:,]? ?([^:(]{0,40})", "Bit 2 - V4: If this bit"
)
IF = pattern(r"(?i)\b(?:if|when)\b", "If it is set")
IS_SET = pattern(
    rf"\b(?:is|are) (?P<not>not )?set\b(?: to {_OPEN}?(?P<value>[01])\b{_CLOSE}?|(?! to))",
    'this bit is set to "1"',
)
THIS_FLAG = pattern(r"(?i)\b(?:this (?:bit|flag)|it) $", "if this bit ")
NUMBERED_BIT = pattern(r"(?i)\bbit ([1-8])\b(?!/)", "either bit 1 or bit 2")
FLAG_WORD = pattern(r"[\w/-]+", "the V4 bit")
ANY_OF = pattern(r"(?i)\b(?:or|any|either)\b", "any of the bits")
OTHERWISE = pattern(r"(?i)\botherwise\b", "otherwise it is left out")
IS_PRESENT = pattern(r"(?i)\b(?:presen[td]|exists?|included|provided)\b", "it shall be present")
IS_ABSENT = pattern(
    r"(?i)\b(?:not (?:be )?(?:present|included)|absent|omitted|may be (?:present|included)"
    r"|no .{0,40} shall be)\b",
    "it shall not be present",
)
LEADS_IN = pattern(r"(?::|\bthat)$", "it is decided as follows:")
