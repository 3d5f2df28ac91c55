"""The helpers for kinds of value that Scapy has no field for."""

HELPERS = '''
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


class _SignedBitField(BitField):
    def m2i(self, pkt, x):
        return x - (x >> (self.size - 1) << self.size)


class _NotANumber(float):
    """It remembers its octets, which Python's floats would change."""


class _FloatField(Field):
    def getfield(self, pkt, s):
        left, value = super().getfield(pkt, s)
        if value != value:
            value = _NotANumber(value)
            value.octets = s[: self.sz]
        return left, value

    def addfield(self, pkt, s, val):
        return s + val.octets if isinstance(val, _NotANumber) else super().addfield(pkt, s, val)

    def randval(self):
        return RandNum(-0x8000, 0x8000)


class _Address(ConditionalField):
    """Octets that are shown, and may be given, as an IPv4 or IPv6 address."""

    def __init__(self, fld):
        super().__init__(fld, lambda pkt: True)

    def any2i(self, pkt, x):
        return ip_address(x).packed if isinstance(x, str) else x

    def i2h(self, pkt, x):
        return str(ip_address(bytes(x))) if isinstance(x, bytes) and len(x) in (4, 16) else x

    def i2repr(self, pkt, x):
        return str(self.i2h(pkt, x))


class _Digits(ConditionalField):
    """Octets that are shown, and may be given, as digits: two an octet, the low half first."""

    __slots__ = ["octets"]

    def __init__(self, fld, octets=0):
        super().__init__(fld, lambda pkt: True)
        self.octets = octets

    def any2i(self, pkt, x):
        if not isinstance(x, str):
            return x
        return bytes.fromhex(x.ljust(max(len(x) + len(x) % 2, 2 * self.octets), "f")[::-1])[::-1]

    def i2h(self, pkt, x):
        return x[::-1].hex()[::-1].rstrip("f") if isinstance(x, bytes) else x

    def i2repr(self, pkt, x):
        return repr(self.i2h(pkt, x))


class _Name(str):
    """A domain name that remembers its octets, which may end in a pointer."""


class _NameField(Field):
    """A domain name: counted labels, up to a zero or a pointer into the outermost layer."""

    def getfield(self, pkt, s):
        while pkt.parent is not None:
            pkt = pkt.parent
        data, labels, at, size, total = s, [], 0, None, 0
        while at < len(data) and data[at] and total <= 255:
            if data[at] >= 0xC0:
                size, total = size or at + 2, total + 1
                data, at = pkt.original, int.from_bytes(data[at : at + 2], "big") & 0x3FFF
            else:
                labels.append(data[at + 1 : at + 1 + data[at]].decode(errors="backslashreplace"))
                at, total = at + 1 + data[at], total + 1 + data[at]
        size = size or at + 1
        if size > len(s):
            raise ValueError(f"{self.name} is cut off")
        name = _Name(".".join(labels) or ".")
        name.octets = s[:size]
        return s[size:], name

    def addfield(self, pkt, s, val):
        if isinstance(val, _Name):
            return s + val.octets
        labels = filter(None, (self.i2m(pkt, val) or b"").split(b"."))
        return s + b"".join(bytes([len(label)]) + label for label in labels) + b"\\0"

    def randval(self):
        return RandString(RandNum(1, 63))
'''
