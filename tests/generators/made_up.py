"""Layouts for the tests: short ways to write one, and random ones."""

import random
from dataclasses import replace

from spacy_proto import (
    Checksum,
    Condition,
    Count,
    Description,
    Extent,
    Field,
    Layout,
    Length,
    Value,
)
from spacy_proto.layouts.common.placed import FieldSource, Passage, PlacedLayout
from spacy_proto.layouts.common.sheet import lay_out
from spacy_proto.layouts.facts.add import add_facts
from spacy_proto.model.document import Block, Line

INTERNET_CHECKSUM = "The complement of the one's complement sum of the whole message."
CATEGORIES = (
    "label address enum boolean sequence checksum crypto padding length count data reserved"
)
HOSTILE = [
    'say "hi"',
    "it's",
    '"""\nraise SystemExit(3)\n"""',
    '")\nos.exit(3)\n--',
    "]] os.exit(3) --[[",
    "*/ process.exit(3) /*",
    "# coding: rot13",
    "a: b\n- c # d",
    "back\\",
    "\\u000a \\N{DASH} \\x",
    "%s%n {0} ${x} #{y}",
    "\x1b[31m\x00\r\u2028\u202e",
    *["class", "end", "None", "self", "name", "payload", "fields_desc", "Packet", "__init__"],
    *["on", "no", "null", "u1", "_io", "Request", "bytes", "reader", "Twin", "Twin", "twin 2"],
    *["", "9", "Größe", "长度", "x" * 300],
]


def field(name, bits, category=None, text=None, **facts):
    description = text and Description(text, line=70)
    return Field(name, None, bits, category, description=description, **facts)


def layout(*fields, name="Lamp Report", line=10, **place):
    """With the offsets that a reader would give."""
    placed, offset = [], 0
    for each in fields:
        placed.append(replace(each, offset=offset))
        is_fixed = offset is not None and each.bits and not (each.optional or each.repeats)
        offset = offset + each.bits if is_fixed else None
    return Layout(name=name, first_line=line, last_line=line + 5, fields=tuple(placed), **place)


def explained(*layouts):
    """With the facts that their descriptions give, as if a parser had found them in a document."""
    placed, lines = [], []
    for each in layouts:
        sources = []
        for field in each.fields:
            text = field.description and field.description.text
            lines.append(Line(text or field.name, 1000 * len(lines), 1, len(lines) + 1))
            sources.append(FieldSource(lines[-1], field.name, text and Passage(text, lines[-1])))
        placed.append(PlacedLayout(each, tuple(sources)))
    sheet = lay_out([Block("paragraph", (line,)) for line in lines])
    return [each.layout for each in add_facts(placed, sheet)]


def length(index, *includes, unit_bits=8, added_bits=0):
    return Length(
        field="", index=index, unit_bits=unit_bits, includes=includes, added_bits=added_bits
    )


def when(index, value=1):
    condition = Condition(text="if set", fields=("",), indexes=(index,), value=value)
    return {"optional": True, "present_if": condition}


def counted_by(index):
    return {"repeats": True, "count_from": Count(field="", index=index)}


def hostile_layouts():
    """Each text is a title, a place, a field's name, a description, a value's name, a condition."""
    values = tuple(Value(number, text) for number, text in enumerate(HOSTILE))
    everything = [field(text, 8, "label", text) for text in HOSTILE]
    yield layout(field("Kind", 8, "enum", values=values), *everything, name="Everything", line=1)
    for number, text in enumerate(HOSTILE, 1):
        yield layout(
            field(text, 8, "enum", f"{text} {text}", values=(Value(1, text),)),
            field(text, 8, "label", optional=True, present_if=Condition(text=text)),
            field(text, None, "data"),
            field("After", None, "data"),
            name=text,
            line=10 * number,
            section=text,
            figure=text,
        )


def random_layouts(seed, count):
    """Their facts may be of no sense, as a reader's are where it has misread a document."""
    draw = random.Random(seed)
    for number in range(1, count + 1):
        size = draw.randint(1, 7)
        yield layout(*(_random_field(draw, n, size) for n in range(size)), line=10 * number)


def _random_field(draw, index, size):
    bits = draw.choice([None, None, 1, 3, 4, 7, 8, 8, 8, 12, 16, 16, 24, 32, 40, 48, 64, 70, 128])
    category, other = draw.choice(CATEGORIES.split()), draw.randrange(max(index, 1))
    start = draw.choice([0, min(other + 1, index), index])
    includes = range(start, draw.choice([index + 1, size]))
    units = {"unit_bits": draw.choice([None, 1, 8, 8, 32]), "added_bits": draw.choice([0, 0, 32])}
    choices = [
        {"constant": Value(draw.choice([0, 1, 300]))},
        {"values": (Value(1, "Lit"), Value(2, "Dark"), Value(70000, "Lit"))},
        {"optional": True},
        {"repeats": True},
        when(other, draw.choice([0, 1])),
        counted_by(other),
    ]
    facts = draw.choice([{}] * 5 + choices)
    if bits is None:
        encodings = [{"encoding": each} for each in ("quic-varint", "length8", "length24")]
        sized = {"length_from": length(other, *includes, **units)}
        facts = facts | draw.choice([{}, sized, sized, sized, *encodings])
    name = draw.choice(["Lamp", f"Lamp {index}", "Length", "Padding", "0", "Hops", "Flags"])
    if category == "checksum":
        facts = facts | {"checksum": Checksum(includes=tuple(range(size)), payload=True)}
    elif name == "Length":
        extent = Extent(includes=tuple(includes), payload=draw.random() < 0.3, **units)
        facts = facts | {"measures": extent}
    return field(name, bits, category, **facts)
