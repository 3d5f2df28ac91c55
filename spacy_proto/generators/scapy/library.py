"""What a generated Scapy module imports, and the helpers that it carries where it needs them."""

from ..python_source import Library

_IMPORTS = {
    "scapy.error": "warning",
    "scapy.fields": """
        BitEnumField BitField BitFieldLenField ByteEnumField ByteField ConditionalField Field
        FieldLenField FieldListField FlagsField IntEnumField IntField IP6Field IPField LongField
        MACField PacketListField ShortEnumField ShortField StrField StrFixedLenField StrLenField
        ThreeBytesField X3BytesField XBitField XByteField XIntField XLongField XShortField
        XStrFixedLenField
    """,
    "scapy.layers.inet": "IP TCP UDP in4_chksum",
    "scapy.layers.inet6": "IPv6 in6_chksum",
    "scapy.packet": "Packet bind_bottom_up bind_layers",
    "scapy.utils": "checksum",
    "scapy.volatile": "RandBin RandNum",
}

_HELPERS = '''
def _octets(pkt, *names):
    """How many octets the named fields take together."""
    built = b""
    for name in names:
        built = pkt.get_field(name).addfield(pkt, built, pkt.getfieldval(name))
    return len(built)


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


class _DrawnAgain(ConditionalField):
    """A box of the figure that shows part of a list. The list's own field holds the value."""

    def __init__(self, name):
        super().__init__(StrField(name, None), lambda pkt: False)


class _Unfilled(ConditionalField):
    """A bit field after which the figure leaves the rest of the octet undrawn."""

    __slots__ = ["rest"]

    def __init__(self, fld, undrawn_bits):
        super().__init__(fld, lambda pkt: True)
        self.rest = BitField("rest", 0, undrawn_bits)

    def getfield(self, pkt, s):
        s, value = self.fld.getfield(pkt, s)
        return self.rest.getfield(pkt, s)[0], value

    def addfield(self, pkt, s, val):
        return self.rest.addfield(pkt, self.fld.addfield(pkt, s, val), 0)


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


class _PaddedField(StrLenField):
    """Octets that get zeros until they and the octets `beside` them are a multiple of `align`."""

    __slots__ = ["align", "beside"]

    def __init__(self, name, default, length_from, align, beside=lambda pkt: 0):
        super().__init__(name, default, length_from=length_from)
        self.align, self.beside = align, beside

    def addfield(self, pkt, s, val):
        octets = self.i2m(pkt, val)
        return s + octets + bytes(-(len(octets) + self.beside(pkt)) % self.align)


class _UpToZeroField(StrField):
    """Octets that end before a zero, which is a field of its own."""

    def getfield(self, pkt, s):
        text, zero, rest = s.partition(b"\\0")
        return zero + rest, text


class _VectorField(StrField):
    """Octets, after a prefix that counts them."""

    __slots__ = ["prefix_octets"]

    def __init__(self, name, default, prefix_octets):
        super().__init__(name, default)
        self.prefix_octets = prefix_octets

    def getfield(self, pkt, s):
        end = self.prefix_octets + int.from_bytes(s[: self.prefix_octets], "big")
        return s[end:], s[self.prefix_octets : end]

    def addfield(self, pkt, s, val):
        octets = self.i2m(pkt, val)
        return s + len(octets).to_bytes(self.prefix_octets, "big") + octets

    def randval(self):
        return RandBin(RandNum(0, 255))  # which every prefix can count


class _VarInt(int):
    """A number that remembers its size, because a sender need not choose the shortest."""

    octets = 1


class _VarIntField(Field):
    """An integer of 1, 2, 4 or 8 octets, whose first two bits give its size."""

    __slots__ = ["names", "value_from"]

    def __init__(self, name, default, names=None, value_from=lambda pkt: 0):
        super().__init__(name, default, "B")
        self.names, self.value_from = names or {}, value_from

    def i2repr(self, pkt, x):
        return self.names.get(x) or repr(x)

    def getfield(self, pkt, s):
        octets = 1 << (s[0] >> 6)
        value = _VarInt(int.from_bytes(s[:octets], "big") % (1 << (8 * octets - 2)))
        value.octets = octets
        return s[octets:], value

    def addfield(self, pkt, s, val):
        value = self.value_from(pkt) if val is None else val
        for code, octets in enumerate((1, 2, 4, 8)):
            if octets >= getattr(value, "octets", 1) and value < 1 << (8 * octets - 2):
                return s + (code << (8 * octets - 2) | value).to_bytes(octets, "big")
        raise ValueError(f"{value} does not fit into a variable-length integer")
'''

LIBRARY = Library(_IMPORTS, _HELPERS)
