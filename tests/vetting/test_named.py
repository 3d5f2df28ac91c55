"""A requirement that a document names gets the answer that the document gives for it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from vetting.written import passages, table

from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.named import named_relations
from spacy_proto.vetting.requirement import Catalogue, Requirement

IEC = load_catalogue()
TENDER = Catalogue(
    "tender",
    (
        Requirement("R1", "Accounts shall lock after failed logins."),
        Requirement("R2", "Firmware updates shall be signed."),
        Requirement("R3", "The device shall not offer Telnet.", "Telnet"),
        Requirement("R4", "Secure boot"),
        Requirement("1.1", "The clock shall follow an NTP server."),
    ),
)
CONTROLS = Catalogue(
    "controls",
    (
        Requirement("AC-2", "Manage accounts.", "Account Management"),
        Requirement("AC-2(1)", "Use tools.", "Account Management: Automation", enhances="AC-2"),
        Requirement("AC-7", "Limit invalid logons.", "Unsuccessful Logon Attempts"),
    ),
)
LOCKOUT = "CR 1.11 Unsuccessful login attempts"


def relations(*parts, catalogue=IEC):
    """Each requirement's relations, in the document's order."""
    found = {}
    for (_, index), relation in sorted(named_relations(passages(*parts), catalogue).items()):
        found.setdefault(catalogue.requirements[index].id, []).append(relation)
    return {name: " ".join(each) for name, each in found.items()}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *((each, ["CR 1.1"]) for each in ("CR1.1", "CR-1.1", "cr 1.1", "CR_1_1", "SR/CR 1.1")),
        ("CR 1.10", ["CR 1.10"]),
        ("EDR 3.10", ["CR 3.10"]),
        ("CR 1.3, 1.4 and CR 1.7", ["CR 1.3", "CR 1.4", "CR 1.7"]),
        ("CR 1.3 / 1.7", ["CR 1.3", "CR 1.7"]),
        *((f"CR 1.1{to}1.3", ["CR 1.1", "CR 1.2", "CR 1.3"]) for to in ("-", " to CR ", " – ")),
        ("SR 3.2 Malicious code protection", ["CR 3.2"]),
        ("1.11 Unsuccessful login attempts", ["CR 1.11"]),
        ("Session lock", ["CR 2.5"]),
        *((each, []) for each in ("1.11", "SR 2.2 Least privilege", "CR 1.99", "CR 1.1.5")),
        *((each, []) for each in ("OCR 1.1", "USB 3.2", "7.3 Backup")),
    ],
)
def test_the_spellings_of_an_identifier(written, expected):
    found = relations(table("Item | Supported", f"{written} | No"))
    assert found == dict.fromkeys(expected, "lacks")


@pytest.mark.parametrize(
    ("name", "written", "expected"),
    [
        ("en303645", "Provision 5.1-1", "5.1-1"),
        ("en303645", "5.1-2A", "5.1-2A"),
        ("cra", "Annex I, Part I (2)(a)", "I.2(a)"),
        ("cra", "(2)(b)", "I.2(b)"),
        ("cra", "Part II (1)", "II.1"),
        ("cra", "I2C", None),
        ("cra", "I1", None),
    ],
)
def test_the_identifiers_of_other_standards(name, written, expected):
    found = relations(table("Item | Met", f"{written} | Yes"), catalogue=load_catalogue(name))
    assert found == ({expected: "meets"} if expected else {})


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        *((each, "meets") for each in ("Implemented", "C", "Met by a counter", "✅ SL-1", "Y")),
        *((each, "lacks") for each in ("Not implemented", "NC", "No, planned for 2.0", "❌")),
        *((each, "partial") for each in ("Partially", "PC", "⚠️ Only for SSH")),
        *((each, "duty") for each in ("By the environment", "Customer")),
        ("Planned", "planned"),
        *((each, "quotes") for each in ("N/A", "", "–")),
        ("Accounts lock after five tries", "explains"),
    ],
)
def test_the_answer_in_a_row(answer, expected):
    rows = table("Requirement | Compliance", "CR 2.8 | Yes", f"{LOCKOUT} | {answer}")
    assert relations(rows)["CR 1.11"] == expected


@pytest.mark.parametrize(
    ("below", "expected"),
    [
        (["Not supported."], "lacks lacks"),
        (["Components shall limit tries. This may be local.", "No"], "quotes lacks lacks"),
        (["Not supported. Use a jump host.", "It locks accounts."], "quotes lacks quotes quotes"),
        (["Accounts lock.", "Status: Partially implemented"], "quotes partial"),
        (["Accounts lock after five tries."], "quotes explains"),
        (["Components shall:", "- limit tries", "", "They lock."], "quotes quotes quotes explains"),
        (
            ["### Description", "Limits tries.", "### Solution", "They lock."],
            "quotes " * 4 + "explains",
        ),
        (["Components shall limit tries. Our relay locks."], "quotes quotes explains"),
        (["This requirement is not met. Use a jump host."], "quotes lacks quotes"),
        (["The relay meets this requirement by a counter."], "quotes meets"),
        (["✅ Implemented"], "meets meets"),
        (["Status: N/A", "It has no logins."], "quotes quotes quotes"),
        (["Responsibility: Customer"], "quotes duty"),
        ([table("Model | Status", "L1 | Yes", "L2 | No")], "quotes quotes meets lacks"),
        (["## Power", "Not supported."], "quotes"),
    ],
)
def test_the_answer_below_a_heading(below, expected):
    assert relations(f"## {LOCKOUT}", *below) == {"CR 1.11": expected}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([f"❌ {LOCKOUT}: the component shall limit tries."], "lacks"),
        ([f"✅ {LOCKOUT}: the component shall limit tries."], "meets"),
        ([f"{LOCKOUT} Implemented"], "meets"),
        ([f"## {LOCKOUT} – Not met"], "lacks"),
        ([f"- {LOCKOUT}: Planned"], "planned"),
        ([f"- {LOCKOUT}"], "quotes"),
        (["CR 2.5", "Not supported", LOCKOUT, "It locks accounts."], "quotes explains"),
        (["It meets the following:", table("ID | SL 1", "CR 2.5 | ✓", "CR 1.11 |")], "quotes"),
        ([table("ID | Implementation", "CR 1.11 | Met in the web interface")], "meets"),
        ([table("ID | Implementation", "CR 1.11 | Login attempts are not limited.")], "explains"),
        ([LOCKOUT, "It locks accounts."], "quotes explains"),
        (["It fulfils the following requirements:", f"- {LOCKOUT}"], "meets"),
        (["It does not meet the following requirements:", f"- {LOCKOUT}"], "lacks"),
        (["A component must meet the following requirements:", f"- {LOCKOUT}"], "quotes"),
        (["The relay complies with IEC 62443-4-2 CR 1.11."], "meets"),
        (["The relay does not meet CR 1.11."], "lacks"),
        (["It meets all requirements of level 1 except CR 1.11."], "lacks"),
        (["CR 1.11 is not yet implemented."], "lacks"),
        (["CR 1.11 is met by the environment."], "duty"),
        (["To meet CR 1.11, install a jump host."], "explains"),
        (["Accounts lock after five tries (CR 1.11)."], "explains"),
        (["CR 1.11 requires that accounts lock."], "quotes"),
        ([table("ID | Title | Level", "CR 1.11 | Unsuccessful login attempts | SL 1")], "quotes"),
        (
            [table("ID | Text | Response", "CR 1.11 | It shall lock. | A counter locks accounts.")],
            "quotes explains",
        ),
        ([table("ID | L1 | L2", "CR 1.11 | ✓ | ✗")], "meets lacks"),
        ([table("Model | CR 2.8 | CR 1.11", "L1 | ✓ | ✗")], "quotes lacks"),
        ([table("Field | Value", "Requirement | CR 1.11", "Status | Not met")], "quotes lacks"),
        (
            ["A = compliant, B = not compliant", table("ID | L1", "CR 2.8 | A", "CR 1.11 | B")],
            "lacks",
        ),
    ],
)
def test_other_forms_of_an_answer(parts, expected):
    assert relations(*parts)["CR 1.11"] == expected


@pytest.mark.parametrize(
    "written",
    [
        *(
            "CR 1.1 RE(2)",
            "CR 1.1 RE 2",
            "CR1.1RE2",
            "CR 1.1 (2)",
            "CR 1.1 - RE (2)",
            "RE 2",
            "(2)",
        ),
        "Multifactor authentication for all interfaces",
    ],
)
def test_a_no_for_an_enhancement_says_nothing_of_its_base(written):
    found = relations(table("ID | Met", "CR 1.1 | Yes", f"{written} | No"))
    assert found == {"CR 1.1": "meets quotes", "CR 1.1 RE(2)": "lacks"}


def test_a_yes_for_an_enhancement_counts_for_its_base_even_if_the_catalogue_lacks_it():
    rows = table("Control | Met", "AC-02(01) | Yes", "AC-7(4) | No", "AC-7 (2) | Yes")
    found = relations(rows, catalogue=CONTROLS)
    assert found == {"AC-2": "meets", "AC-2(1)": "meets", "AC-7": "quotes meets"}


def test_in_a_checklist_a_dash_is_a_no():
    rows = table("L1 | No.", "x | CR 2.8", "- | CR 1.11", " | CR 2.5")
    assert relations(rows) == {"CR 2.8": "meets", "CR 1.11": "lacks", "CR 2.5": "quotes"}


def test_marks_that_only_grow_with_the_profile_say_what_is_required():
    rows = table("No. | Basic | High", "CR 2.8 | x | x", "CR 1.11 | - | x", "CR 2.5 | - | x")
    assert set(relations(rows).values()) == {"quotes"}


def test_a_remark_names_no_further_requirement():
    rows = table("ID | Met | Remark", "CR 1.11 | No | Use a firewall, as for CR 5.2")
    assert relations(rows) == {"CR 1.11": "lacks"}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([table("Ref | Complies", "R1 | Yes", "R2 | No")], {"R1": "meets", "R2": "lacks"}),
        ([table("Req. No. | Complies", "1.1 | Yes")], {"1.1": "meets"}),
        (["The device shall not offer Telnet.", "Yes"], {"R3": "meets meets"}),
        (["Firmware updates shall be signed."], {"R2": "quotes"}),
        (["We comply with R1 to R3."], dict.fromkeys(["R1", "R2", "R3"], "meets")),
        (["R2 Signed firmware: No"], {"R2": "lacks"}),
        (["Relay R1 closes.", "## 1.1 Scope", "- Secure boot", "Firmware updates are signed."], {}),
        ([table("No. | Feature | Fitted", "R1 | Pull-up resistor | Yes")], {}),
        ([table("Feature | Supported", "Telnet | Yes")], {}),
    ],
)
def test_a_tender_is_named_only_where_that_is_no_chance(parts, expected):
    assert relations(*parts, catalogue=TENDER) == expected


def test_a_manuals_heading_names_no_requirement():
    assert not relations("## Account management", "Add a user.", "## Session lock", "It locks.")
    assert not relations("Use contactors of category AC-7 at AC 2 A.", catalogue=CONTROLS)


WORDS = ["CR 1.1", "RE", "(2)", "1.3", "to", ",", "-", "No", "✓", "shall", "is met", "|", "#", ":"]
LINES = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


@given(st.lists(LINES, max_size=4), st.lists(LINES, max_size=3))
def test_any_mixture_is_read_and_a_last_no_stands(lines, rows):
    last = ["## Locks", table("ID | Met", "CR 2.5 | No")]
    assert relations(*lines, table("ID | Met", *rows), *last)["CR 2.5"] == "lacks"
