"""Made-up Word specifications in the three styles of 3GPP's."""

from word_xml import cell, p, package, row, table

from spacy_proto.layouts import find_layouts
from spacy_proto.protocols.check import faults
from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.specification import Specification
from spacy_proto.readers.word import read_docx

LATER = "These octet(s) is/are present only if explicitly specified"


def clause(number, title, *body):
    heading = p(f"{number}\t{title}", f"Heading{number.count('.') + 1}")
    return heading + "".join(each if each.startswith("<") else p(each) for each in body)


def figure(caption, *rows):
    """Each row is "octets: Name | Name/3", with a box's bits after a slash if it has not one."""
    drawn = [row(*"87654321", "Octets")]
    for each in rows:
        octets, _, boxes = each.partition(": ")
        cells = [
            box.rpartition("/") if box[-2:-1] == "/" else (box, "", 1) for box in boxes.split(" | ")
        ]
        spans = [cell(name, bits if len(cells) > 1 else 8) for name, _, bits in cells]
        drawn.append(row(*spans, octets))
    return table(*drawn) + p(f"Figure {caption}", "TF")


def listing(caption, *rows):
    cells = [each.split("|") for each in rows]
    width = max(map(len, cells))
    rows = (row(*each[:-1], cell(each[-1], width - len(each) + 1)) for each in cells)
    return p(f"Table {caption}", "TH") + table(*rows, widths=(100,) * width)


def specification(*clauses, source="spec.docx"):
    document = read_docx(package(p("3GPP TS 99.123 V18.0.0 (2024-03)"), *clauses))
    layouts = [each.layout for each in find_layouts(document.blocks)[0]]
    return Specification(source, layouts, document.blocks)


def linked(*specifications, figure=None):
    protocol = build_protocol(specifications, figure=figure)
    assert not list(faults({**protocol.structures, **protocol.unlinked}))
    return protocol


def element(number, name, code, *rows, text=()):
    header = (f"1: Type = {code} (decimal)", "2 to 3: Length = n", "4: Spare/4 | Instance/4")
    return clause(number, name, figure(f"{number}-1: {name}", *header, *rows), *text)


# Elements with a type, a length and an instance
FERRY = (
    clause(
        "5.1",
        "Header",
        figure(
            "5.1-1: General format of the header",
            "1: Version/3 | P | T | Spare/3",
            "2: Message Type",
            "3 to 4: Message Length",
            "m to (m+3): If T flag is set to 1, then Route shall be placed into octets 5-8. "
            "Otherwise, Route field is not present at all.",
            "n to (n+2): Sequence Number",
            "(n+3): Spare",
        ),
        "The Message Length field counts what follows the first 4 octets.",
    ),
    clause(
        "6.1",
        "Messages",
        listing(
            "6.1-1: Message types",
            "Message Type value (Decimal)|Message|Reference",
            "0|Reserved|",
            "1|Boarding Request|",
            "2 to 255|For future use|",
        ),
    ),
    clause(
        "8.1",
        "Element types",
        listing(
            "8.1-1: Information Element types",
            "IE Type value|Information elements|Comment / Reference|Number of Fixed Octets",
            "1|Ticket|Variable Length / 8.3|Not Applicable",
            "2|Endpoint|Extendable / 8.4|1",
            "3|Position|Extendable / 8.5|1",
            "4|Vehicle|Extendable / 8.6|Not Applicable",
            "5|Wishes|Extendable / 8.77|1",
            "6|Crew|Extendable / 8.8|1",
        ),
    ),
    clause(
        "8.2",
        "Element format",
        figure(
            "8.2-1: Information Element Format",
            "1: Type = xxx (decimal)",
            "2 to 3: Length = n",
            "4: Spare/4 | Instance/4",
            "p to (p+1): Maker",
            "k to (n+4): IE specific data",
        ),
        "Maker: this field shall be present if the type is within the range of 200 to 255.",
    ),
    element(
        "8.3",
        "Ticket",
        1,
        "5: Number digit 2/4 | Number digit 1/4",
        "6: Number digit 4/4 | Number digit 3/4",
        "...: ...",
        "n+4: Number digit m/4 | Number digit m-1/4",
    ),
    element(
        "8.4",
        "Endpoint",
        2,
        "5: Spare/5 | ANY | V6 | V4",
        "m to (m+3): IPv4 address",
        "p to (p+15): IPv6 address",
        f"k to (n+4): {LATER}",
        text=[
            'Bit 1 – V4: If this bit is set to "1" and the ANY bit is not set, then the IPv4 '
            "address field exists, otherwise it does not.",
            'Bit 2 – V6: If this bit is set to "1" and the ANY bit is not set, then the IPv6 '
            "address field exists, otherwise it does not.",
        ],
    ),
    element("8.5", "Position", 3, "5: Spare/6 | Pier | Buoy", "a to a+1: Buoy", "b to b+2: Pier"),
    clause(
        "8.5.1",
        "Pier field",
        figure("8.5.1-1: Pier field", "b: Spare/4 | Side/4", "b+1 to b+2: Pier Code"),
    ),
    clause(
        "8.6",
        "Vehicle",
        listing(
            "8.6-1: Vehicle",
            "Octet 1|Vehicle IE Type = 4 (decimal)",
            "Octets 2 and 3|Length = n",
            "Information elements|P|Condition / Comment|IE Type|Ins.",
            "Ticket|M|Always.|Ticket|0",
        ),
    ),
    element(
        "8.7",
        "Wishes",
        5,
        "5: Wish List",
        "6 to 7: Depth",
        f"8 to (n+4): {LATER}",
        text=[
            "The Depth field shall be encoded as a signed16 binary integer value.",
            listing("8.7-1: Wishes", "Wish Octet / Bit|Wish", "5/1|SEAT", "5/2|MEAL"),
        ],
    ),
    element(
        "8.8",
        "Crew",
        6,
        "5: Number of Badges",
        "6: Badge 1",
        "...: ...",
        "p: Badge k",
        "p+1: Length of Captain",
        "(p+2) to q: Captain",
        text=["The Captain field shall be encoded as a UTF8String."],
    ),
)

# Elements with and without a length, after a chain of extension headers
TUG = (
    clause(
        "5.1",
        "Header",
        figure(
            "5.1-1: Outline of the header",
            "1: Version/3 | Spare/4 | E",
            "2: Message Type",
            "3 to 4: Length",
            "5: Next Extension Header Type",
        ),
        "The Length leaves out the first 4 octets.",
    ),
    clause(
        "5.2",
        "Extension headers",
        "The Extension Header Length field gives the length of the whole extension header in "
        "4 octets units.",
        figure(
            "5.2-1: Extension Header Format",
            "1: Extension Header Length",
            "2 to m: Extension Header Content",
            "m+1: Next Extension Header Type",
        ),
        listing(
            "5.2-1: Types",
            "Next Extension Header Field Value|Type of Extension Header",
            "0000 0000|No more extension headers",
            "0100 0000|Berth",
        ),
    ),
    clause(
        "5.3",
        "Berth",
        figure(
            "5.3-1: Berth Extension Header",
            "1: 0x01",
            "2 to 3: Berth number",
            "4: Next Extension Header Type",
        ),
    ),
    clause(
        "6.1",
        "Types",
        listing("6.1-1: Messages", "Message Type value|Message", "1|Tow Request", "255|T-PDU"),
        listing(
            "6.1-2: Elements",
            "IE Type Value|Format|Information Element|Reference|Number of Fixed Octets",
            "1|TV|Knots|7.1|1",
            '2|"|Rope|7.2|2',
            "130|TLV|Peer Address|7.3|Not Applicable",
            "131|TLV|Load|7.4|2",
        ),
    ),
    clause(
        "7.4",
        "Load",
        figure("7.4-1: Load", "1: Type = 131 (decimal)", "2 to 3: Length", "4 to 5: Tons"),
    ),
)


def message(number, title, *rows):
    header = "IEI|Information Element|Type/Reference|Presence|Format|Length"
    first = "|Protocol discriminator|Protocol discriminator 9.2|M|V|1/2"
    contents = listing(f"{number}.1: {title.upper()} message content", header, first, *rows)
    return clause(number, title) + clause(f"{number}.1", "Message definition", contents)


def codes(caption, *rows):
    spelt = ("|".join([*each.partition(" ")[0], each.partition(" ")[2]]) for each in rows)
    return listing(caption, *spelt)


SECURITY = "|Security header type|Security header type 9.3|M|V|1/2"
TYPE = "|Message identity|Message type 9.8|M|V|1"

# Messages whose tables list their elements
LOCK = (
    message(
        "8.1",
        "Entry request",
        SECURITY,
        TYPE,
        "|Direction|Direction 9.9.1|M|V|1/2",
        "|Urgency|Urgency 9.9.9|M|V|1/2",
        "|Boat identity|Boat identity 9.9.2|M|LV|2-4",
        "C-|Later direction|Direction 9.9.1|O|TV|1",
        "21|Draught|Draught 9.9.9|O|TV|3",
        "A1|Horn|Horn 9.9.9|O|T|1",
        "2F|Stops|Stop list 9.9.3|O|TLV|4-n",
        "7B|Toll message container|Toll message container 9.9.4|O|TLV-E|6-n",
    ),
    message(
        "8.2",
        "Protected lock message",
        SECURITY,
        "|Seal|Seal 9.5|M|V|2",
        "|Lock message|Lock message 9.7|M|V|2-n",
    ),
    message("8.3", "Bell", SECURITY, "|Strokes|Strokes 9.9.9|M|V|1"),
    message(
        "8.4",
        "Toll request",
        "|Gate identity|Gate identity 9.4|M|V|1/2",
        "|Transaction|Transaction 9.6|M|V|1",
        TYPE,
        "|Fare|Fare 9.9.9|M|LV-E|3-n",
    ),
    clause(
        "9.3",
        "Security header type",
        codes("9.3.1: Security", "0000 Plain message", "0001 Protected", "1100 Header of the BELL"),
    ),
    clause(
        "9.8",
        "Message type",
        codes("9.8.1: Message types for lock control", "0100---- Entries", "0001 Entry request"),
        codes("9.8.2: Message types for toll control", "11000001 Toll request"),
    ),
    clause(
        "9.9.1",
        "Direction",
        figure("9.9.1.1: Direction", "octet 1: Direction IEI/4 | Slow | Heading/3"),
    ),
    clause(
        "9.9.2",
        "Boat identity",
        *(
            figure(
                f'9.9.2.{n}: Boat identity information element for kind of boat "{kind}"',
                "octet 1: Boat identity IEI",
                "octet 2: Length of boat identity contents",
                "octet 3: Spare/6 | Kind of boat/2",
                last,
            )
            for n, kind, last in ((1, "01", "octet 4: Sail"), (2, "10", "octet 4-5: Engine"))
        ),
    ),
    clause(
        "9.9.3",
        "Stop list",
        figure(
            "9.9.3.1: Stop list information element",
            "octet 1: Stop list IEI",
            "octet 2: Length of stop list contents",
            "octet 3-m: Stop 1",
            "...: ...",
            "octet n*-p*: Stop n",
        ),
        figure("9.9.3.2: Stop", "octet 1: Length of stop", "octet 2: Quay", "octet 3*: Hours"),
    ),
    clause("9.9.4", "Toll message container", "It holds any toll control message."),
    clause("9.9.9", "Others", "See 3GPP TS 99.999."),
)
CITED = (
    clause(
        "10.5",
        "Draught",
        figure("10.5.1: Draught", "octet 1: Draught IEI", "octet 2: Feet", "octet 3: Inches"),
    ),
    clause(
        "11.2",
        "Protocol discriminator",
        codes(
            "11.2: Protocol discriminator values",
            "0111 lock control messages",
            "0010 toll control messages",
        ),
    ),
)
