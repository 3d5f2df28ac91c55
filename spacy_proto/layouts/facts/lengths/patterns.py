"""The wording of lengths."""

from spacy_proto.layouts.role_patterns import STRUCTURE_WORD
from spacy_proto.text.regex import pattern

STRUCTURE = pattern(rf"(?i)(?:^|[ -]){STRUCTURE_WORD}$", "Lamp option")
HEADER = pattern(r"(?i)\b(?:headers?|hdr)$", "fixed header")
MESSAGE = pattern(r"(?i)\b(?:packet|datagram|message|segment|pdu|frame)$", "Report message")
PACKET = pattern(r"(?i)\b(?:packet|datagram)$", "Lantern packet")
PAYLOAD = pattern(r"(?i)\bpayload$", "Lantern payload")
OPTIONS = pattern(r"(?i)options|padding", "Options")
LIST_FORMULA = pattern(
    r"(?<![\w*+/.])(?:(?P<before>[0-9]{1,3}) ?\+ ?\(?)?"
    r"(?:(?P<factor>[0-9]{1,2}) ?(?:\*| x ) ?\(?(?:[a-z]\b|(?:the )?number of [a-z -]+)"
    r"|[a-z] ?\* ?(?P<times>[0-9]{1,2}))\)*(?: ?\+ ?(?P<after>[0-9]{1,3}))?(?=[,.;]| [a-z(]|$)",
    "4 + 2*n",
)
