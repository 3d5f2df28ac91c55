"""A no is never read as a yes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.model.tables import TableCell, row_text
from spacy_proto.readers.common.builder import DocumentBuilder, Piece
from spacy_proto.readers.common.headers import table_rows
from spacy_proto.text.stated import block_statements

KINDS = {"#": "heading", "-": "bullet"}


def statements(*parts, header_rows=1):
    """A part is a line, which "#" makes a heading and "-" an item, or a table's lines."""
    builder = DocumentBuilder()
    for number, part in enumerate(parts):
        if isinstance(part, str):
            sign, _, rest = part.partition(" ")
            kind = KINDS.get(sign[0], "paragraph")
            is_marked = kind != "paragraph"
            builder.add(kind, [Piece(rest if is_marked else part)], level=is_marked * len(sign))
            continue
        grid = [[TableCell(t.strip(), n) for n, t in enumerate(row.split("|"))] for row in part]
        for row in table_rows(number, grid, header_rows):
            builder.add("row", [Piece(row_text(row.cells))], row=row)
    document = builder.build("vendor", None)
    found = block_statements(document.blocks, document.text)
    return [[each[:2] for each in said] for said in found]


def stances(*parts, **options):
    return [" ".join(stance for _, stance in said) for said in statements(*parts, **options)]


@pytest.mark.parametrize("header", ["Supported", "Lamp L2"])
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *((each, "has") for each in ("Yes", "✓", "✔️", "☑", "Yes (v2)", "✓ Yes", "☒ Yes ☐ No", "Y")),
        *((each, "lacks") for each in ("No", "No*", "No, planned", "✗", "☐", "☒", "X", "N", "×")),
        *((each, "lacks") for each in ("Not supported", "✗ No", "☐ Yes ☑ No", "Yes ☐ No ☒")),
        *((each, "lacks") for each in ("○ Yes ● No", "[ ] Yes [x] No", "☑ No", "✗ Due in May")),
        *((each, "no-claim") for each in ("", "–", "N/A", "☐ Yes ☐ No")),
        *((each, "planned") for each in ("Planned", "Yes (planned)", "🚧 Coming soon")),
        *((each, "partial") for each in ("Partially", "⚠️ Partial", "Yes, except for FTP", "(✓)")),
        *((each, "partial") for each in ("Partly met", "☐ Yes ☑ Partially ☐ No", "Not fully met")),
        *((each, "duty") for each in ("By the environment", "Customer's responsibility")),
        ("Yes (by the customer)", "duty"),
        ("☐ Yes ☐ No ☑ N/A", "no-claim"),
        *((each, "lacks") for each in ("Not supported in this release", "Not yet")),
        ("By a TPM", ""),
    ],
)
def test_an_answer_in_a_cell(header, answer, expected):
    rows = [f"Feature | {header}", "Audit log | ✓", f"Secure boot | {answer}"]
    assert stances(rows) == ["no-claim", "has", expected]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Met | Title", "No | Secure boot"], "lacks"),
        (["Title | Applicable | Supported", "Secure boot | Yes | No"], "lacks"),
        (["Title | Supported | Required", "Secure boot | Yes | No"], "has"),
        (["Title | Required | Compliance (Y/N)", "Secure boot | Yes |"], "no-claim"),
        (["Title | Required | Lamp L2", "Secure boot | Yes | No"], "lacks"),
        (["Title | Required | Lamp L2", "Audit log | No | Yes", "Boot | Yes |"], "no-claim"),
        (["Title | Supported | Comment", "Secure boot | | Checked at start"], "no-claim"),
        (["Title | L1 | L2", "Secure boot | ✗ | ✓"], "lacks has"),
        (["Title | Yes | No", "Secure boot | | X"], "lacks"),
        (["Title | Yes | No", "Secure boot | ☐ | ☑"], "lacks"),
        (["Title | Yes | No", "Secure boot | X |"], "has"),
        (["Title | Yes | No | N/A", "Secure boot | | | ✓"], "no-claim"),
        (["Supported | Not supported", "TLS | Secure boot"], "has lacks"),
        (["Title | Notes", "Secure boot | Not supported"], "lacks"),
        (["A | B | C | D | E | Kept", "2D | Reset | UINT8 | 1 | R/W | No"], "no-claim"),
        (["Setting | Default", "Enable HTTPS | No"], "no-claim"),
        (["Register | Unit | Note", "Voltage | V | -"], ""),
        (["Unsupported features | Since", "Secure boot | 2.0"], "lacks"),
        (["Title | Detail", "Not supported |", "Secure boot | by a TPM"], "lacks"),
        (["Title | Detail", "Not supported |", "Supported |", "Secure boot | by a TPM"], ""),
        (["Title | Compliance", "Logs | C", "Secure boot | PC"], "partial"),
        (["Title | Met by", "Logs | Device", "Secure boot | Customer"], "duty"),
        (["Title | Device | Customer", "Logs | X |", "Secure boot | | X"], "duty"),
        (["Title | Status | Support", "Logs | M | Y", "Secure boot | C | N"], "lacks"),
        (["Title | SL 1 | SL 2", "Logs | No | No", "Secure boot | Yes | No"], "has"),
        (["Title | SL 1 | SL 2", "Logs | Yes | Yes", "Secure boot | No | Yes"], "no-claim"),
        (["Title | Iter. | Sel.", "Logs | No | Yes"], "no-claim"),
        (["Title | L1 | L2", "Logs | Yes | Yes", "VPN | IPsec | No"], "lacks has"),
        (["Title | Lamp L2", "Hard-coded passwords | No"], "no-claim"),
    ],
)
def test_the_headers_say_which_column_answers(rows, expected):
    assert stances(rows)[-1] == expected


def test_a_table_without_headers():
    rows = ["Secure boot | No", "Ports | 4", "Power | 5 W", "Mass | 1 kg", "Keys | None"]
    assert stances(rows, header_rows=0) == ["lacks", "", "", "", "no-claim"]
    assert stances(["Audit log | ☐ Yes | ☑ No"], header_rows=0) == ["lacks"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["☑ Audit log", "☐ Secure boot"], ["has", "lacks"]),
        (["- Audit log ☑", "- Secure boot ☐"], ["has", "lacks"]),
        (["- [x] Audit log", "- [ ] Secure boot"], ["has", "lacks"]),
        (["☐ Audit log", "☐ Secure boot"], ["no-claim", "no-claim"]),
        (["☒ Audit log", "☐ Secure boot"], ["has", "lacks"]),
        (["✓ Audit log", "☒ Secure boot"], ["has", "lacks"]),
        (["Updates are signed.", "☐ Yes ☑ No"], ["lacks", "lacks"]),
        (["Are updates signed?", "- ☑ Yes", "- ☐ No"], ["has", "has", "no-claim"]),
        (["Updates are signed.", "No"], ["lacks", "lacks"]),
        (["# Secure boot", "Not supported."], ["lacks", "lacks"]),
        (["Logs", "Not supported", "- Boot"], ["", "", "lacks"]),
        (["Logs", "Not supported", "Boot"], ["", "", "lacks"]),
        (["Telnet: off; FTP: No"], [""]),
        (["# Planned features", "- Boot"], ["", "planned"]),
        (["You are responsible for:", "- A firewall"], ["", "duty"]),
        (["Boot: No, logs: Yes"], ["lacks has"]),
        (["☒ Secure boot"], ["no-claim"]),
        (["✓ Change the password"], [""]),
        (["Is it signed? ☐ Yes ☑ No", "Is it signed? Yes ☑ No ☐"], ["lacks", "has"]),
        (["Is it signed? No", "Signed updates No", "Boot (not supported)"], ["lacks"] * 3),
        (["Secure boot: ✗ (due in May)", "Secure boot – Yes"], ["lacks", "has"]),
        (["Click ✓ to save.", "Note the Serial No.", "Safe: no data leaves it"], ["", "", ""]),
        (["☑ Audit log", "- ☐ Encryption", "-- AES-256"], ["has", "lacks", "lacks"]),
        (["It does not support:", "- Boot", "NOTE: It may.", "-- by a TPM"], ["", "lacks"] * 2),
        (
            ["# Not supported", "## Security", "- Boot", "# Ports", "- USB"],
            ["", "", "lacks", "", ""],
        ),
        (["# Not supported", "Boot", "Use these instead:", "- TLS"], ["", "lacks", "", ""]),
        (["If a server is not available:", "- Local accounts"], ["", ""]),
        (["These are not supported:", ["Name | Since", "Boot | 2"]], ["", "no-claim", "lacks"]),
    ],
)
def test_marks_answers_and_lead_ins_outside_tables(lines, expected):
    assert stances(*lines) == expected


def test_each_box_of_a_line_has_its_own_feature():
    assert statements("Access: ☑ HTTPS ☐ SSH") == [[("HTTPS", "has"), ("SSH", "lacks")]]


def test_where_the_rows_are_products_the_headers_are_the_features():
    found = statements(["Model | Secure boot | Audit log", "L2 | ✗ | ✓"])
    assert found[-1] == [("Secure boot", "lacks"), ("Audit log", "has")]


WORDS = st.sampled_from(["☐", "☑", "☒", "✗", "○", "●", "Yes", "No", "N/A", "Boot", ":", "(", ""])
TEXTS = st.lists(WORDS, max_size=5).map(" ".join)


@given(st.lists(st.lists(TEXTS, min_size=1, max_size=3).map("|".join), max_size=4), TEXTS)
def test_any_mixture_is_read_and_a_last_cross_is_no_claim(rows, line):
    assert stances(rows, f"- {line}", "Secure boot ✗")[-1] == "lacks"


@pytest.mark.parametrize(("yes", "no"), ["🟢🔴", "👍👎", "☺☹", ("Included", "Missing")])
def test_pictures_and_words_answer_in_a_models_column(yes, no):
    assert stances(["Feature|L2", f"Logs|{yes}", f"Keys|{no}"])[1:] == ["has", "lacks"]


def test_a_ring_is_no_claim_only_beside_discs():
    assert stances(["Feature|L2", "Logs|●", "Keys|○"])[1:] == ["has", "no-claim"]
    assert stances(["Feature|L2", "Logs|○", "Keys|○"])[1:] == ["", ""]


@pytest.mark.parametrize("header", ["Response", "Details"])
def test_a_blank_among_answers_in_prose_is_no_claim(header):
    table = [f"No.|Requirement|{header}", "1|Logs|Kept for a year", "2|Signed images|"]
    assert stances(table)[1:] == ["", "no-claim"]


@pytest.mark.parametrize("box", ["❏", "◻", "[_]", "[]", "( )", "[✗]", "\uf0a8"])
def test_other_boxes_beside_a_ticked_one(box):
    assert stances("- [✓] Logs", f"- {box} Signed images") == ["has", "lacks"]


def test_a_hollow_square_alone_is_a_bullet():
    assert stances("- ❏ Logs", "- ❏ Signed images") == ["", ""]


@pytest.mark.parametrize("legend", ["✓ = supported, ✗ = not supported", "Key: ✗ Not available"])
def test_a_legend_says_nothing_of_the_product(legend):
    assert statements(legend) == [[("", "no-claim")]]


@pytest.mark.parametrize(
    "line",
    ["Boot ✗ (planned)", "Boot – ✗ see below", "Boot ✗*", "Boot ✗.", "2. ✗ Boot", "CR 3.1 ✗ Boot"],
)
def test_a_cross_beside_a_number_or_a_remark_says_no(line):
    assert stances(line) == ["lacks"]


@pytest.mark.parametrize("line", ["To drop a key, click ✗.", "Press ✗", "The ✗ (top) closes it."])
def test_a_cross_on_a_button_says_nothing(line):
    assert stances(line) == [""]


@pytest.mark.parametrize("answer", ["", " _____", " Select..."])
def test_a_line_of_a_form_with_no_answer_is_no_claim(answer):
    assert stances("Logs: Yes", f"Signed images:{answer}") == ["has", "no-claim"]


def test_a_lead_in_is_no_blank_answer():
    assert stances("Logs: Yes", "Ciphers:", "- AES") == ["has", "", ""]


@pytest.mark.parametrize("name", ["No.", "No", "NO"])
def test_a_column_of_numbers_is_no_column_of_noes(name):
    table = [f"{name}|Requirement|Supported", "1|Logs|Yes", "2|Signed images|No"]
    assert stances(table)[1:] == ["has", "lacks"]


@pytest.mark.parametrize("end", ["", ".", "*", " (planned)", " and so on"])
def test_marks_that_follow_their_labels_stay_with_them(end):
    assert statements(f"Logs ✓, signed images ✗{end}") == [
        [("Logs", "has"), ("signed images", "lacks")]
    ]
