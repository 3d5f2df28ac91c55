"""What a generated Scapy module imports, and the helpers that it carries where it needs them."""

from ..python_source import Library
from . import protocol_helpers, value_helpers

_IMPORTS = {
    "ipaddress": "ip_address",
    "scapy.config": "conf",
    "scapy.error": "warning",
    "scapy.fields": """
        BitEnumField BitField BitFieldLenField ByteEnumField ByteField ConditionalField Field
        FieldLenField FieldListField FlagsField IntEnumField IntField IP6Field IPField LongField
        MACField PacketField PacketListField RawVal ShortEnumField ShortField SignedByteField
        SignedIntField SignedLongField SignedShortField StrField StrFixedLenField StrLenField
        ThreeBytesField X3BytesField XBitField XByteField XIntField XLongField XShortField
        XStrFixedLenField
    """,
    "scapy.layers.inet": "IP TCP UDP in4_chksum",
    "scapy.layers.inet6": "IPv6 in6_chksum",
    "scapy.packet": "Packet bind_bottom_up bind_layers",
    "scapy.utils": "checksum fletcher16_checkbytes",
    "scapy.volatile": "RandBin RandNum RandString",
}

_HELPERS = '''
def _octets(pkt, *names):
    """How many octets the named fields take together."""
    built = b""
    for name in names:
        built = pkt.get_field(name).addfield(pkt, built, pkt.getfieldval(name))
    return len(built)


def _within(value, low, high):
    return value is not None and low <= int(value) <= high


def _put(octets, value, offset, bits):
    """Write a value over the zeros that stand `offset` bits into the octets."""
    if not 0 <= value < 1 << bits:
        raise ValueError(f"{value} does not fit into a field of {bits} bits")
    shifted = value << (8 * len(octets) - offset - bits)
    return (int.from_bytes(octets, "big") | shifted).to_bytes(len(octets), "big")


def _checksum_over_ip(layer, octets, zero=0, ipv6_only=False):
    """The Internet checksum of the octets, and of the pseudo-header of the IP layer below."""
    below = layer.underlayer
    names = {} if below is None else below.default_fields
    if "version" in names and "source_address" in names:  # an IP header that was generated too
        below = (IPv6 if below.version == 6 else IP)(below.self_build())
    if isinstance(below, IP):
        return (checksum(octets) if ipv6_only else in4_chksum(below.proto, below, octets)) or zero
    if below is not None and "nh" in below.default_fields:
        return in6_chksum(below.nh, below, octets) or zero
    warning("No IP layer is below %s, so its checksum is left at 0.", type(layer).__name__)
    return 0


def _crc32c(octets):
    """The CRC-32c of the octets, as a number whose low octet comes first."""
    crc = 0xFFFFFFFF
    for octet in octets:
        crc ^= octet
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return int.from_bytes((crc ^ 0xFFFFFFFF).to_bytes(4, "little"), "big")


def _fletcher(octets, at):
    """The two octets that, standing `at` that place, make Fletcher's sums come to zero."""
    return int.from_bytes(fletcher16_checkbytes(octets, at), "big")


class _DrawnAgain(ConditionalField):
    """A box of the figure that shows part of a list. The list's own field holds the value."""

    def __init__(self, name):
        super().__init__(StrField(name, None), lambda pkt: False)


class _WithUndrawn(int):
    """A number that remembers the undrawn bits which were read after it."""


class _Unfilled(ConditionalField):
    """A bit field after which the figure leaves the rest of the octet undrawn."""

    __slots__ = ["rest"]

    def __init__(self, fld, undrawn_bits):
        super().__init__(fld, lambda pkt: True)
        self.rest = BitField("rest", 0, undrawn_bits)

    def getfield(self, pkt, s):
        s, value = self.fld.getfield(pkt, s)
        s, undrawn = self.rest.getfield(pkt, s)
        if undrawn and isinstance(value, int):
            value = _WithUndrawn(value)
            value.undrawn = undrawn
        return s, value

    def addfield(self, pkt, s, val):
        undrawn = val.undrawn if isinstance(val, _WithUndrawn) else 0
        return self.rest.addfield(pkt, self.fld.addfield(pkt, s, val), undrawn)


class _IfRoomField(ConditionalField):
    """A field that is read if it fits, and is None if it does not."""

    __slots__ = ["fits"]

    def __init__(self, fld, fits, is_sent):
        super().__init__(fld, is_sent)
        self.fits = fits

    def getfield(self, pkt, s):
        if isinstance(s, tuple) or self.fits(pkt, s):  # a tuple is an octet that has been begun
            return self.fld.getfield(pkt, s)
        pkt.fields[self.name] = None
        return s, None


def _optional(*fields, octets, room=None, sent_with=()):
    """Fields that are read where `octets` remain, and sent where one of them is given."""

    def fits(pkt, s):
        return len(s) >= octets and (room is None or room(pkt) >= octets)

    def is_sent(pkt):
        is_given = any(pkt.getfieldval(fld.name) is not None for fld in fields)
        return is_given or any(pkt.getfieldval(name) for name in sent_with)

    return [_IfRoomField(fld, fits, is_sent) for fld in fields]


def _trailing(*fields, octets):
    """Fields that are read where `octets` remain, and sent unless the first is set to None."""

    def is_sent(pkt):
        return pkt.fields.get(fields[0].name, 0) is not None

    return [_IfRoomField(fld, lambda pkt, s: len(s) >= octets, is_sent) for fld in fields]


def _unread(*fields):
    """Fields that are sent, but that dissection cannot find."""
    return _trailing(*fields, octets=float("inf"))


class _AsRead(bytes):
    """Octets that were read, and are built again with no more padding than they had."""


class _PaddedField(StrLenField):
    """Octets that get zeros until they and the octets `beside` them are a multiple of `align`."""

    __slots__ = ["align", "beside"]

    def __init__(self, name, default, length_from, align, beside=lambda pkt: 0):
        super().__init__(name, default, length_from=length_from)
        self.align, self.beside = align, beside

    def getfield(self, pkt, s):
        s, octets = super().getfield(pkt, s)
        return s, _AsRead(octets)

    def addfield(self, pkt, s, val):
        octets = self.i2m(pkt, val)
        if isinstance(val, _AsRead):
            return s + octets
        return s + octets + bytes(-(len(octets) + self.beside(pkt)) % self.align)
'''

_ALL_HELPERS = (_HELPERS, value_helpers.HELPERS, protocol_helpers.HELPERS)
LIBRARY = Library(_IMPORTS, "\n\n\n".join(each.strip() for each in _ALL_HELPERS))
