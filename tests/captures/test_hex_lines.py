import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.captures.hex_lines import hex_messages, text_lines

SPELLINGS = [
    bytes.hex,
    lambda data: data.hex(" ").upper(),
    lambda data: data.hex(":"),
    lambda data: data.hex("-"),
    lambda data: data.hex(" ", -4),
    lambda data: f"  0x{data.hex()}  # a note: 01 02",
    lambda data: ":".join(f"{octet:x}" for octet in data) + ":",
    lambda data: "{" + ", ".join(map(hex, data)) + "}; // an array",
    lambda data: "b'" + "".join(f"\\x{octet:02x}" for octet in data) + "'",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def read(text, encoding="utf-8"):
    return list(hex_messages(text_lines(io.BytesIO(text.encode(encoding)))))


@given(
    st.lists(st.tuples(st.binary(min_size=1), st.sampled_from(SPELLINGS))),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(ENCODINGS),
)
def test_every_spelling_gives_the_same_messages(messages, newline, encoding):
    lines = ["# captured today", "", *(spell(data) for data, spell in messages)]
    found = read(newline.join(lines), encoding)
    assert [(x.line, x.data) for x in found] == [(n, x[0]) for n, x in enumerate(messages, 3)]


def dump(data, offset, spell, gap, width):
    for start in range(0, len(data), 16):
        row = data[start : start + 16]
        text = "".join(chr(octet) if 32 <= octet < 127 else "." for octet in row)
        yield f"{offset.format(start)}{spell(row):{width}}{gap.format(text)}"


DUMPS = [
    ("{:04x}   ", lambda row: row.hex(" "), "   {}", 47),  # Wireshark
    ("{:08x}: ", lambda row: row.hex(" ", -2), "  {}", 39),  # xxd
    ("\t0x{:04x}:  ", lambda row: row.hex(" ", -2), "", 1),  # tcpdump -x
    ("{:08x}  ", lambda row: f"{row[:8].hex(' ')}  {row[8:].hex(' ')}", "  |{}|", 48),  # hexdump -C
]


@given(st.lists(st.binary(min_size=1, max_size=40), max_size=3), st.sampled_from(DUMPS))
def test_a_dump_with_offsets_is_one_message(messages, style):
    text = "\n".join(line for data in messages for line in dump(data, *style))
    assert [each.data for each in read(text)] == messages


@pytest.mark.parametrize(
    ("line", "fault"),
    [("01 0g", '"0g" is not hex'), ("012", "odd number"), ("0x", "not hex"), ("٣٣", "not hex")],
)
def test_a_wrong_line_keeps_its_place(line, fault):
    first, wrong, last = read(f"01\n{line}\n02")
    assert (first.data, wrong.line, last.data) == (b"\1", 2, b"\2")
    assert fault in wrong.fault.message


@given(st.text(st.sampled_from("0123af x\\:#|\n\0é")))
def test_any_text_gives_octets_or_a_fault(text):
    assert all(bool(each.data) != bool(each.fault) for each in read(text))
