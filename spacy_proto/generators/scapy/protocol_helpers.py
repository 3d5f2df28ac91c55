"""The helpers that the module of a whole protocol carries. They read as the decoder does."""

from spacy_proto.protocols.decoder import MOST_DEPTH

HELPERS = (
    f"_MOST_DEPTH = {MOST_DEPTH}  # of structures within structures\n\n\n"
    + '''\
_PAYLOAD = "(payload)"  # in place of a field's name: what follows the last field


def _size(pkt, *names):
    """How many octets the named fields take together, as they were just read or built."""
    placed = sum(len(pkt._places.get(name, ())) for name in names) // 8
    return placed + _octets(pkt, *(name for name in names if name not in pkt._places))


def _passes(tests, values):
    """Whether each named value is the one wanted, or lies in one of a list of ranges."""
    return all(
        values.get(name) == wanted
        if isinstance(wanted, int)
        else any(_within(values.get(name), *ends) for ends in wanted)
        for name, wanted in tests.items()
    )


def _check(field, pkt, value, octets):
    """Some of Scapy's fields would make do with too few octets."""
    if field.addfield(pkt, b"", value) != octets:
        raise ValueError(f"{field.name} is cut off")


class _Length:
    """The fields from `first` to `last` take the value of `name` times `unit_bits`, plus more."""

    def __init__(self, name, first, last, unit_bits=8, added_bits=0):
        self.name, self.first, self.last = name, first, last
        self.unit_bits, self.added_bits = unit_bits, added_bits

    def end(self, pkt):
        """The octet at which it ends, or None if its value or its start has not been read."""
        value, first = pkt.fields.get(self.name), pkt._places.get(self.first)
        if value is None or first is None:
            return None
        return (first.start + int(value) * self.unit_bits + self.added_bits + 7) // 8

    def zeros_after(self, name, pkt, bit):
        """What is missing to a whole word, if the field that ends at this bit is its last."""
        is_filled = pkt._places.get(self.name) and pkt.getfieldval(self.name) is None
        if name != self.last or self.unit_bits <= 8 or not is_filled:
            return b""
        return bytes((pkt._places[self.first].start + self.added_bits - bit) % self.unit_bits // 8)

    def fill(self, pkt, built):
        place = pkt._places[self.name]
        is_varint = hasattr(pkt.get_field(self.name), "value_from")  # which fills itself in
        if not place or is_varint or pkt.getfieldval(self.name) is not None:
            return built
        bits = pkt._places[self.last].stop - pkt._places[self.first].start
        bits += 8 * len(pkt.do_build_payload()) if self.last == _PAYLOAD else 0
        value = max(-((self.added_bits - bits) // self.unit_bits), 0)
        return _put(built, value, offset=place.start, bits=len(place))


class _Structure(Packet):
    """A layer whose fields keep within its `_lengths`, and whose subclasses are its special cases.

    A case is read in its place where the fields pass that case's `_when`. A field that does not
    fit is None, as are those after it, and their octets follow as Raw.
    """

    __slots__ = ["_places", "_is_cut_short", "_depth", "_steps_left"]
    match_subclass = True
    _lengths = ()
    _outer_type = 0  # the code for this case in the structure before it or around it
    _has_payload = False

    def __init__(self, *args, **kwargs):
        self._places, self._is_cut_short = {}, False  # the bits that each field takes
        self._depth, self._steps_left = 0, None
        super().__init__(*args, **kwargs)

    @classmethod
    def register_variant(cls):
        cls._cases, cls._keys = [], set()
        if "_when" in vars(cls):
            cls.__base__._cases.append(cls)
            cls.__base__._keys.update(cls._when.keys() - {"outer_type"})

    @classmethod
    def _case_for(cls, s, outer_type=None, parent=None):
        """The most special case that the octets pass for."""
        while s and cls._cases:
            ahead = cls(_parent=parent, _internal=1)
            ahead._read(s, only_to=cls._keys)
            values = {**ahead.fields, "outer_type": outer_type}
            case = next((each for each in cls._cases if _passes(each._when, values)), None)
            if case is None:
                break
            cls = case
        return cls

    def _read(self, s, only_to=None):
        """Read the fields, or only as far as those named, and give the octets that are left."""
        self.original, self.explicit, self.fields = s, 1, {}
        if getattr(self.parent, "_steps_left", None):
            self._depth, self._steps_left = self.parent._depth + 1, self.parent._steps_left
        else:
            self._steps_left = [16 * len(s) + 1000]  # shared with all its parts
        bit, misfit, skipped_to, lengths = 0, None, None, list(self._lengths)
        for field in self.fields_desc:
            if only_to is not None and only_to <= self.fields.keys():
                return s
            start = bit
            self._places[field.name] = range(start, start)
            if not skipped_to:
                ends = [(at, x.last) for x in lengths if (at := x.end(self)) is not None]
                end, last = min([*ends, (len(s) + 1, _PAYLOAD)])
                try:
                    bit = self._read_field(field, s, start, min(end, len(s)))
                except Exception:
                    # The length says where to go on, unless it is itself too small.
                    misfit = start // 8 if misfit is None else misfit
                    is_usable = start <= 8 * end <= 8 * len(s)
                    bit, skipped_to = (8 * end, last) if is_usable else (8 * len(s), _PAYLOAD)
            self._places[field.name] = range(start, bit)
            lengths = [each for each in lengths if each.last != field.name]
            skipped_to = None if skipped_to == field.name else skipped_to
        self._places[_PAYLOAD] = range(bit, bit)
        if misfit is not None:
            self._cut_short(misfit, s[misfit : bit // 8])
        return s[bit // 8 :]

    def _read_field(self, field, s, start, end):
        if start > 8 * end:
            raise ValueError(f"a length ends before {field.name}")
        ahead, begun = s[start // 8 : end], start % 8
        left, value = field.getfield(self, (ahead, begun) if begun else ahead)
        self.fields[field.name] = [] if value is None and field.islist else value
        if isinstance(left, tuple):  # an octet has been begun
            return 8 * (end - len(left[0])) + left[1]
        if not (begun or value is None or field.islist or field.holds_packets):
            _check(field, self, value, ahead[: len(ahead) - len(left)])
        return 8 * (end - len(left))

    def _cut_short(self, octet, unread):
        # A field that reaches into that octet goes too, and with it the octet in which it starts.
        for place in reversed(self._places.values()):
            if place.start < 8 * octet < place.stop:
                unread, octet = self.original[place.start // 8 : octet] + unread, place.start // 8
        for field in self.fields_desc:
            if self._places[field.name].start >= 8 * octet:
                self.fields[field.name] = [] if field.islist else None
        self._is_cut_short = True
        if unread:
            self.add_payload(conf.raw_layer(unread))

    def do_dissect(self, s):
        # No copy of the octets is cached, so that a change at any depth is built.
        return self._read(s)

    def extract_padding(self, s):
        if self._is_cut_short or not self._has_payload:
            return b"", s
        ends = (each.end(self) for each in self._lengths if each.last == _PAYLOAD)
        end = min((each for each in ends if each is not None), default=len(self.original))
        size = max(end - self._places[_PAYLOAD].start // 8, 0)
        return s[:size], s[size:]

    def self_build(self):
        built, bit, self._places = b"", 0, {}
        for field in self.fields_desc:
            start, value = bit, self.getfieldval(field.name)
            if isinstance(value, RawVal):
                built += bytes(value)
            elif value is not None or not self._is_cut_short:
                built = field.addfield(self, built, value)
            bit = 8 * len(built[0]) + built[1] if isinstance(built, tuple) else 8 * len(built)
            self._places[field.name] = range(start, bit)
            for length in () if self._is_cut_short else self._lengths:
                if zeros := length.zeros_after(field.name, self, bit):
                    built, bit = built + zeros, bit + 8 * len(zeros)
                    self._places[field.name] = range(start, bit)
        self._places[_PAYLOAD] = range(bit, bit)
        for length in self._lengths:
            built = length.fill(self, built)
        return built

    def do_build(self):
        if self._is_cut_short:  # there is no place for a checksum that was not read
            return self.self_build() + self.do_build_payload()
        return super().do_build()

    def copy(self):
        clone = super().copy()
        clone._is_cut_short = self._is_cut_short
        return clone

    def clone_with(self, payload=None, **kwargs):
        clone = super().clone_with(payload, **kwargs)
        clone._is_cut_short = self._is_cut_short
        return clone


def _pick_case(cls, _pkt=b"", *args, **kwargs):
    return cls._case_for(bytes(_pkt))


def _read_part(field, pkt, s, outer_type):
    """One structure, and the octets after it. A lambda names a class that is defined later."""
    pkt._steps_left[0] -= 1
    if pkt._depth >= _MOST_DEPTH or pkt._steps_left[0] < 0:
        return b"", conf.raw_layer(s)
    general = field.cls if isinstance(field.cls, type) else field.cls()
    part = general._case_for(s, outer_type, pkt)(_parent=pkt, _internal=1)
    return part._read(s), part


class _PartField(PacketField):
    """One structure within another. If none is given, one with its defaults is built."""

    __slots__ = ["length_from", "type_from"]

    def __init__(self, name, default, pkt_cls, length_from=None, type_from=None):
        super().__init__(name, default, pkt_cls)
        self.length_from, self.type_from = length_from, type_from

    def getfield(self, pkt, s):
        size = self.length_from(pkt) if self.length_from else len(s)
        if not s[:size]:
            return s, None
        left, part = _read_part(self, pkt, s[:size], pkt.fields.get(self.type_from))
        return left + s[size:], part

    def addfield(self, pkt, s, val):
        is_unset = val is None and self.name not in pkt.fields and isinstance(self.cls, type)
        return super().addfield(pkt, s, self.cls() if is_unset else val)


class _PartsField(PacketListField):
    """A list of structures, which ends with its count, its length, or an item that passes `until`.

    In a chain, the field `type_from` has the first item's type, and each item's `next_type` has the
    next one's. `marks` has, for a field of the items, its value in the last and in the others.
    """

    __slots__ = ["item_octets", "until", "marks", "type_from", "next_type"]

    def __init__(self, name, default, pkt_cls, count_from=None, length_from=None, **options):
        super().__init__(name, default, pkt_cls, count_from, length_from)
        self.item_octets = options.get("item_octets", 1)
        self.until, self.marks = options.get("until"), options.get("marks", {})
        self.type_from, self.next_type = options.get("type_from"), options.get("next_type")

    def getfield(self, pkt, s):
        size = self.length_from(pkt) if self.length_from else len(s)
        count = self.count_from(pkt) if self.count_from else size
        left, parts, outer_type = s[:size], [], pkt.fields.get(self.type_from)
        while len(left) >= self.item_octets and len(parts) < count:
            if self.next_type and not outer_type:
                break
            after, part = _read_part(self, pkt, left, outer_type)
            if len(after) == len(left):
                break
            left = after
            parts.append(part)
            outer_type = part.fields.get(self.next_type) if self.next_type else outer_type
            if self.until and _passes(self.until, part.fields):
                break
        return left + s[size:], parts

    def addfield(self, pkt, s, val):
        return s + b"".join(map(self._built, val, [*val[1:], None]))

    def _built(self, part, following):
        wanted = {name: marks[following is not None] for name, marks in self.marks.items()}
        if self.next_type:
            wanted[self.next_type] = getattr(following, "_outer_type", 0)
        for name, value in wanted.items():
            if name in getattr(part, "default_fields", ()) and part.getfieldval(name) is None:
                part = part.copy()
                part.setfieldval(name, value)
        return bytes(part)


class _TypeOf(ConditionalField):
    """A code that, if None, is the type of the structure in the field `holder`, or of its first."""

    __slots__ = ["holder"]

    def __init__(self, fld, holder):
        super().__init__(fld, lambda pkt: True)
        self.holder = holder

    def addfield(self, pkt, s, val):
        held = pkt.getfieldval(self.holder)
        first = held[0] if held and isinstance(held, list) else held
        return self.fld.addfield(pkt, s, getattr(first, "_outer_type", 0) if val is None else val)


class _ValuesField(FieldListField):
    """A list of values, which ends where the next would not fit."""

    def getfield(self, pkt, s):
        size = self.length_from(pkt) if self.length_from else len(s)
        count = self.count_from(pkt) if self.count_from else size
        left, values = s[:size], []
        while left and len(values) < count:
            try:
                after, value = self.field.getfield(pkt, left)
                _check(self.field, pkt, value, left[: len(left) - len(after)])
            except Exception:
                break
            left = after
            values.append(value)
        return left + s[size:], values
'''
)
