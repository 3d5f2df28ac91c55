import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from spacy_proto import ReadError
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.requirement import Requirement

LOCK, SIGN, LOG = "Accounts shall lock.", "Updates shall be signed.", "Logins shall be logged."


@pytest.fixture
def read(tmp_path):
    def from_text(text, name="list.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return load_catalogue(tmp_path / name)

    return from_text


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book, folder):
    book.save(folder / "list.xlsx")
    return load_catalogue(folder / "list.xlsx")


def texts(catalogue):
    return {each.id: each.text for each in catalogue.requirements}


def groups(catalogue):
    return {each.id: each.group for each in catalogue.requirements}


@pytest.mark.parametrize(
    "text",
    [
        f"Req. No.;Requirement\nR1;{LOCK}\nR2;{SIGN}\n",
        f"Ref|Specification\nR1|{LOCK}\nR2|{SIGN}\n",
        f"#\tDescription of the requirement\nR1\t{LOCK}\nR2\t{SIGN}\n",
        f'"Req.\nNo.","Requirement\n(mandatory)"\nR1,{LOCK}\nR2,{SIGN}\n',
        f"ReqID,Title,Description\nR1,SEC-R1,{LOCK}\nR2,SEC-R2,{SIGN}\n",
        f"Requirement,Description\nR1,{LOCK}\nR2,{SIGN}\n",
        f"Item,Requirement,Reference\nR1,{LOCK},CR 1.11\nR2,{SIGN},CR 3.10\n",
        f"No.,Req ID,Requirement\n1,R1,{LOCK}\n2,R2,{SIGN}\n",
        f"Nr.,Requirement,Comply (Y/N),Bidder's description\nR1,{LOCK},,\nR2,{SIGN},Y,By RSA\n",
        f"Security requirements\nDescription:,Pumps\n\nNo,Text\nR1,{LOCK}\n,\nNo,Text\nR2,{SIGN}\n",
        f",,\n,Clause,Requirement\n,R1,{LOCK}\n,R2,{SIGN}\n",
        f"Kennung;Inhalt\nR1;{LOCK}\nR2;{SIGN}\n",
        f"R1,{LOCK}\nR2,{SIGN}\n",
    ],
)
def test_headers_as_people_write_them(read, text):
    found = read(text)
    assert (found.requirements, found.notes) == (
        (Requirement("R1", LOCK), Requirement("R2", SIGN)),
        (),
    )


@pytest.mark.parametrize("header", ["Requirement,Description", "Parameter,Specification"])
def test_a_short_column_before_the_text_is_the_title(read, header):
    found = read(f"{header}\nTemperature,-40 to 70 °C in operation\nPorts,8\n").requirements
    assert found == (
        Requirement("row 2", "-40 to 70 °C in operation", "Temperature"),
        Requirement("row 3", "8", "Ports"),
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"No,Text\n,Access\n1,{LOCK}\n2,{LOG}\n,Updates\n3,{SIGN}", ["Access", "Updates"]),
        (f"No,Text\nAccess,\n1,{LOCK}\n2,{LOG}\nUpdates\n3,{SIGN}", ["Access", "Updates"]),
        (
            f"No,Text\n1,Access\n1.1,{LOCK}\n1.2,{LOG}\n2.0,Updates\n2.1,{SIGN}",
            ["1 Access", "2.0 Updates"],
        ),
        (f"Category,No,Text\nAccess,1,{LOCK}\n,2,{LOG}\nUpdates,3,{SIGN}", ["Access", "Updates"]),
        (f"Area,No,Text\nAccess\n,1,{LOCK}\n,2,{LOG}\nUpdates\n,3,{SIGN}", ["Access", "Updates"]),
        (f"Requirement\nAccess\n{LOCK}\n{LOG}\nUpdates\n{SIGN}", ["Access", "Updates"]),
    ],
)
def test_sections_become_groups(read, text, expected):
    found = [(each.text, each.group) for each in read(text).requirements]
    assert found == [(LOCK, expected[0]), (LOG, expected[0]), (SIGN, expected[1])]


def test_short_requirements_are_no_headings(read):
    assert len(read("Requirement\nSecure boot\nSSH\nSyslog\n").requirements) == 3
    found = read("id,title\n1,Boot\n10,SSH\nAC-2,Accounts\nAC-2(1),Automation\n")
    assert list(texts(found)) == ["1", "10", "AC-2", "AC-2(1)"]


@pytest.mark.parametrize(
    ("items", "ids"),
    [
        (",a) Telnet\n,b) FTP", ["R1(a)", "R1(b)"]),
        ("(a),Telnet\n(b),FTP", ["R1(a)", "R1(b)"]),
        ("R1.1,Telnet\nR1.2,FTP", ["R1.1", "R1.2"]),
        (",- Telnet\n,- FTP", []),
        (",Telnet\n,FTP", []),
    ],
)
def test_items_keep_their_lead_in(read, items, ids):
    found = read(f"ID,Requirement\nR1,It shall not offer:\n{items}\nR2,{SIGN}\n")
    own = dict(zip(ids, ["It shall not offer: Telnet", "It shall not offer: FTP"], strict=False))
    assert texts(found) == {"R1": "It shall not offer: Telnet; FTP", **own, "R2": SIGN}
    assert [each.id for each in found.requirements if each.enhances == "R1"] == ids


@pytest.mark.parametrize("lead_in", ["The following are banned.", "Prohibited protocols", "Ban:"])
def test_a_lead_in_needs_no_shall_or_colon(read, lead_in):
    found = read(f"ID,Requirement\n2,{lead_in}\n2.1,Telnet\n")
    assert texts(found)["2.1"] == f"{lead_in.rstrip('.:')}: Telnet"


def test_a_table_of_parameters_that_counts_again_in_each_section(read):
    found = read(
        "Sl. No,Parameter,Minimum Specification\nA,Hardware,\n1,Ports,8\n,,2 SFP\n"
        ",Section 2: Security.,\n1,Login,It shall support\ni),,RADIUS\n"
    )
    assert [(each.id, each.group, each.text) for each in found.requirements] == [
        ("1", "A Hardware", "8; 2 SFP"),
        ("1 #2", "Section 2: Security.", "It shall support: RADIUS"),
        ("1 #2(i)", "Section 2: Security.", "It shall support: RADIUS"),
    ]


def test_a_title_or_a_short_row_is_not_the_header(read):
    assert texts(read(f"Requirements\nRequirement,Lot\n{LOCK},North\n")) == {"row 3": LOCK}
    found = read("Requirement\nFirewall, access control\n")
    assert texts(found) == {"row 2": "Firewall, access control"}


def test_alternatives_stay_one_requirement(read):
    found = read("ID,Text\nR1,It shall have one of:\n,a) RADIUS\n,b) LDAP\n,Logs\nR2,Syslog\n")
    assert texts(found) == {"R1": "It shall have one of: RADIUS; LDAP", "R2": "Syslog"}
    assert groups(found)["R2"] == "Logs"


def test_a_row_without_an_id_continues_or_stands_alone(read):
    found = read(f"ID,Text\nR1,Logins shall go over\n,a tunnel with\n,TLS\n,{SIGN}\n")
    assert texts(found) == {"R1": "Logins shall go over a tunnel with TLS", "row 5": SIGN}


def test_the_text_may_stand_below_its_title(read):
    found = read(f"ID,Title,Text\nR1,Lockout,\n,,{LOCK}\n")
    assert found.requirements == (Requirement("R1", LOCK, "Lockout"),)


def test_every_row_left_out_or_renamed_is_named(read):
    found = read(f"No,Text\n1,{LOCK}\n2,\n3,Deleted\n,Note: net prices\n1,{SIGN}\n\n,Signature\n")
    assert texts(found) == {"1": LOCK, "1 #2": SIGN}
    assert found.notes == (
        "Left out as having no text: 2.",
        "Left out as withdrawn: 3.",
        "Left out as a note: row 5, row 8.",
        "Renamed, as the id comes again: 1 #2.",
    )


def test_a_workbook_of_several_sheets(tmp_path):
    book = workbook(
        Front=[["Title", "Pump station"], ["Description", "A new gateway"]],
        Changes=[["No.", "Author", "Description"], [1, "Kim", "First issue"]],
        Access=[["Tender"], [], ["No.", "Requirement"], [1, LOCK]],
        Updates=[["Requirement", "ID"], [SIGN, 1]],
        Old=[["No.", "Requirement"], [1, LOG]],
    )
    book["Old"].sheet_state = "hidden"
    found = saved(book, tmp_path)
    assert groups(found) == {"Access: 1": "Access", "Updates: 1": "Updates"}
    assert found.notes == (
        'Left out as having no list of requirements: the sheet "Front", the sheet "Changes".',
        'Left out as hidden: the sheet "Old".',
    )


def test_numbers_as_ids_read_as_they_were_typed(tmp_path):
    numbers = [1.9, 1.1, 1.1 + 0.1 + 0.1, 2.1, 7, "=A6+1"]
    book = workbook(A=[["No.", "Text"], *([each, LOCK] for each in numbers)])
    book["A"]["A5"].number_format, book["A"]["A6"].number_format = "0.00", '"R-"000'
    assert list(texts(saved(book, tmp_path))) == ["1.9", "1.10", "1.3", "2.10", "R-007", "row 7"]


def test_merged_cells(tmp_path):
    rows = [["Group", "ID", "Text"], ["Access", "R1", LOCK], [None, None, LOG], [None, "R2", SIGN]]
    book = workbook(A=rows)
    book["A"].merge_cells("A2:A4")
    book["A"].merge_cells("B2:B3")
    found = saved(book, tmp_path)
    assert texts(found) == {"R1": f"{LOCK} {LOG}", "R2": SIGN}
    assert set(groups(found).values()) == {"Access"}


def test_a_merged_text_holds_for_each_id_beside_it(tmp_path):
    rows = [["ID", "Text", "Test"], ["R1", LOCK, "Web"], [None, None, "SSH"], ["R2", None, "API"]]
    book = workbook(A=rows)
    book["A"].merge_cells("B2:B4")
    found = saved(book, tmp_path)
    assert (texts(found), found.notes) == ({"R1": LOCK, "R2": LOCK}, ())


def test_hidden_and_struck_rows(tmp_path):
    book = workbook(
        A=[["ID", "Text"], ["R1", LOCK], ["R2", SIGN], ["R3", LOG], ["R4"], ["R5", "=C1"]]
    )
    sheet = book["A"]
    sheet.row_dimensions[2].hidden = True
    sheet["B3"].font = Font(strike=True)
    sheet.row_dimensions.group(4, 4, hidden=True)
    sheet["B5"] = CellRichText("TLS ", TextBlock(InlineFont(strike=True), "1.0 "), "1.3")
    found = saved(book, tmp_path)
    assert texts(found) == {"R3": LOG, "R4": "TLS 1.3"}
    assert found.notes == (
        "Left out as hidden: R1.",
        "Left out as struck out: R2.",
        "Left out as a formula with no result: R5.",
    )
    sheet.auto_filter.ref = "A1:B6"
    sheet.auto_filter.add_filter_column(0, ["R3"])
    assert "R1" in texts(saved(book, tmp_path))


def test_real_lists(mirror):
    folder = mirror / "requirements"
    found = load_catalogue(folder / "nist__iot-catalog-to-800-53-draft.xlsx")
    assert (len(found.requirements), found.notes) == (161 + 213, ())
    assert not any(each.enhances for each in found.requirements)
    assert all(each.text and each.title and each.group for each in found.requirements)
    for path in folder.glob("*.tsv"):
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
        titles = [[each.id, each.title] for each in load_catalogue(path).requirements]
        assert titles == [row for row in rows if row[1]]


IDS = st.sampled_from(["", "", "1", "1.1", "2", "a)", "R1", "-"])
FORMS = st.sampled_from(["{}", "a) {}", "It shall be {}.", "It shall have {}:", "and {}", "- {}"])


@given(st.lists(st.tuples(IDS, FORMS, st.sampled_from(["", "must"])), min_size=1, max_size=8))
def test_no_row_is_lost_silently(tmp_path_factory, rows):
    stream = io.StringIO()
    cells = [(name, form.format(f"Word{n}x"), more) for n, (name, form, more) in enumerate(rows, 2)]
    csv.writer(stream).writerows([("ID", "Requirement", "Priority"), *cells])
    path = tmp_path_factory.getbasetemp() / "any-list.csv"
    path.write_text(stream.getvalue(), newline="")
    try:
        found = load_catalogue(path)
    except ReadError as error:
        assert "no requirements" in str(error)
    else:
        shown = repr(found)
        assert all(f"Word{n}x" in shown or f"row {n}" in shown for n in range(2, len(rows) + 2))
