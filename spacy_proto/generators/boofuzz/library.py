"""What a generated boofuzz module imports, and the helpers that it carries where it needs them."""

from ..python_source import Library
from . import protocol_helpers

_IMPORTS = {
    "ipaddress": "ip_address",
    "boofuzz": "BIG_ENDIAN BitField Block Byte Bytes Checksum DWord QWord Request Size Word",
    "boofuzz.helpers": "ipv4_checksum",
    "boofuzz.mutation": "Mutation",
}

_HELPERS = '''
def _find(element, name):
    return element.request.resolve_name(element.context_path, name)


def _around(request, path):
    """The blocks along a path, from the innermost outwards."""
    while "." in path:
        yield request.names[path]
        path = path.rpartition(".")[0]


class Choice(BitField):
    """A number that tries its listed values, their neighbours, and both ends of its range."""

    def __init__(self, name, default_value, width, values=()):
        super().__init__(name, default_value, width=width, endian=BIG_ENDIAN)
        near = {value + step for value in (default_value, *values) for step in (-1, 0, 1)}
        edges = {value for value in near if 0 <= value < self.max_num} | {0, self.max_num - 1}
        self.values = [*values, *sorted(edges - {default_value, *values})]

    def mutations(self, default_value):
        yield from self.values


class Flags(Choice):
    """A number that tries each of its bits alone."""

    def __init__(self, name, default_value, width):
        super().__init__(name, default_value, width)
        self.values = sorted({*self.values, *(default_value ^ 1 << bit for bit in range(width))})


class Packed(Block):
    """Fields that share octets, which boofuzz would pad each to octets of its own."""

    def __init__(self, name, widths, children):
        super().__init__(name, children=children)
        self.widths = widths

    def encode(self, value, mutation_context):
        number = 0
        for child, width in zip(self.stack, self.widths):
            rendered = int.from_bytes(child.render(mutation_context), "big")
            number = number << width | rendered % (1 << width)
        total = sum(self.widths)
        return (number << -total % 8).to_bytes((total + 7) // 8, "big")


class When(Block):
    """Fields that are sent when all the tests of `any_of` these pass. Mutating them sees to that.

    A test gives a field's name, and its value or a list of ranges.
    """

    def __init__(self, name, any_of, children):
        super().__init__(name, children=children)
        self.any_of = any_of

    def _conditions_of(self, flag):
        return [each for each in _around(self.request, flag.context_path) if isinstance(each, When)]

    def _passes(self, name, wanted, mutation_context):
        flag = _find(self, name)
        value = flag.get_value(mutation_context)
        ranges = [(wanted, wanted)] if isinstance(wanted, int) else wanted
        is_sent = all(each.holds(mutation_context) for each in self._conditions_of(flag))
        return is_sent and any(low <= value <= high for low, high in ranges)

    def holds(self, mutation_context):
        return any(
            all(self._passes(name, wanted, mutation_context) for name, wanted in tests.items())
            for tests in self.any_of
        )

    def _settings(self):
        """The mutations that make it hold, or None if a fixed type code rules that out."""
        for tests in [{}] if self.holds(None) else self.any_of:
            failing = {_find(self, n): x for n, x in tests.items() if not self._passes(n, x, None)}
            outer = [each._settings() for flag in failing for each in self._conditions_of(flag)[:1]]
            if None not in outer and all(flag.fuzzable for flag in failing):
                values = {flag: x if isinstance(x, int) else x[0][0] for flag, x in failing.items()}
                own = [Mutation(x, flag.qualified_name, index=0) for flag, x in values.items()]
                return sum(outer, own)
        return None

    @property
    def fuzzable(self):
        return self._settings() is not None

    def mutations(self, default_value, skip_elements=None):
        settings = self._settings()
        for mutations in super().mutations(default_value):
            yield [*mutations, *settings]

    def encode(self, value, mutation_context):
        return self.get_child_data(mutation_context) if self.holds(mutation_context) else b""


class Items(Block):
    """A list. It has the first of `counts` as its number of items, and tries the others."""

    def __init__(self, name, counts, children):
        super().__init__(name, default_value=counts[0], children=children, fuzz_values=counts[1:])

    def encode(self, value, mutation_context):
        return self.get_child_data(mutation_context) * value


class Count(BitField):
    """The number of items in a list, unless it is mutated itself."""

    def __init__(self, name, items, width):
        super().__init__(name, None, width=width, endian=BIG_ENDIAN)
        self.items = items

    def encode(self, value, mutation_context):
        if value is None:
            value = _find(self, self.items).get_value(mutation_context)
        return super().encode(value, mutation_context)


class Padded(Bytes):
    """Octets that get zeros until they are a multiple of `align`.

    `offset` octets count with them, and so do the fields named in `beside`.
    """

    def __init__(self, name, default_value, align, offset=0, beside=(), **options):
        super().__init__(name, default_value, **options)
        self.align, self.offset, self.beside = align, offset, beside

    def encode(self, value, mutation_context):
        others = sum(len(_find(self, name).render(mutation_context)) for name in self.beside)
        return value + bytes(-(self.offset + others + len(value)) % self.align)


def varint(octets):
    """Encode a number in 1, 2, 4 or 8 octets, whose first two bits give the size."""
    value = int.from_bytes(octets, "big") % (1 << 62)
    code = next(code for code in range(4) if value < 1 << ((8 << code) - 2))
    return (code << ((8 << code) - 2) | value).to_bytes(1 << code, "big")


# A checksum covers these. Set them to what the IP layer below the messages will send.
PSEUDO_HEADER = {"source": "192.0.2.1", "destination": "192.0.2.2", "protocol": None}


def pseudo_header(octets, protocol, ipv6_only=False):
    """The words of IPv4's pseudo-header and of IPv6's have the same sum but for the addresses."""
    addresses = [ip_address(PSEUDO_HEADER[end]).packed for end in ("source", "destination")]
    if ipv6_only and len(addresses[0]) == 4:
        return b""
    protocol = PSEUDO_HEADER["protocol"] or protocol
    return b"".join([*addresses, protocol.to_bytes(2, "big"), len(octets).to_bytes(4, "big")])


def internet_checksum(octets, zero=0):
    return (ipv4_checksum(octets) or zero).to_bytes(2, "big")


def crc32c(octets):
    """The CRC-32c of the octets, with its low octet first."""
    crc = 0xFFFFFFFF
    for octet in octets:
        crc ^= octet
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return (crc ^ 0xFFFFFFFF).to_bytes(4, "little")


def fletcher(octets, at):
    """The two octets that, in place of the zeros `at` that place, make Fletcher's sums zero."""
    total = sum(octets)
    weighted = sum(octet * (len(octets) - index) for index, octet in enumerate(octets))
    first = ((len(octets) - at - 1) * total - weighted) % 255
    return bytes([first or 255, (-total - first) % 255 or 255])
'''

LIBRARY = Library(_IMPORTS, f"{_HELPERS}\n{protocol_helpers.HELPERS}")
