"""A document is cut into sentences, rows and single features, each with what governs it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from vetting.written import doc_of, passages, table

from spacy_proto.vetting.features import features_in
from spacy_proto.vetting.passages import passages_of


def texts(*parts):
    return [each.text for each in passages(*parts) if each.answer != "blank"]


def answers(*parts):
    return [(each.text, each.answer) for each in passages(*parts) if each.answer != "blank"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("NAT, VLAN (802.1Q, QinQ), DHCP", ["NAT", "VLAN (802.1Q, QinQ)", "DHCP"]),
        ("SNMP v1/v2c/v3; SSH; up to 1,000 rules", ["SNMP v1/v2c/v3", "SSH", "up to 1,000 rules"]),
        ("SSH, TLS 1.0, 1.1 and 1.2, 802.1X", ["SSH", "TLS 1.0, 1.1 and 1.2", "802.1X"]),
        ("SNAT, port forwarding, DMZ.", ["SNAT", "port forwarding", "DMZ"]),
        ("SSH<br>HTTPS<br>Signed images", ["SSH", "HTTPS", "Signed images"]),
        ("Signed<br>images with<br>RSA", ["Signed images with RSA"]),
        ("• SSH • HTTPS • RADIUS", ["SSH", "HTTPS", "RADIUS"]),
        ("Hash: MD5, SHA-1; Cipher: AES", ["Hash: MD5", "Hash: SHA-1", "Cipher: AES"]),
        ("No FTP, TFTP or SMB", ["No FTP, TFTP or SMB"]),
        ("No FTP, TFTP, or SMB", ["No FTP", "No TFTP", "No SMB"]),
        ("No fan, DIN rail, metal case", ["No fan", "DIN rail", "metal case"]),
        ("TLS 1.0, 1.1 and 1.2", ["TLS 1.0, 1.1 and 1.2"]),
    ],
)
def test_a_row_has_a_passage_for_each_feature(value, expected):
    assert texts(table("Item | Value", f"Net | {value}")) == [f"Net: {x}" for x in expected]


@pytest.mark.parametrize(
    ("sentence", "last"),
    [
        ("It supports SSH, HTTPS, RADIUS, and syslog.", "It supports syslog"),
        ("It does not support FTP, TFTP, SMB, or Telnet.", "It does not support Telnet"),
        ("Telnet, FTP, TFTP, and SMB are disabled.", "SMB are disabled"),
        ("Set services, such as NTP, FTP, DNS, and SSH.", "Set services, such as SSH"),
        ("If it fails, wait, restart, log in, and retry.", None),
        ("Using the cable, take a plug, the short one, and push it in.", None),
        ("It supports SSH, HTTPS, RADIUS, but not LDAP.", None),
    ],
)
def test_only_a_sentence_that_enumerates_is_parted(sentence, last):
    assert texts(sentence)[-1] == (last or sentence)


def test_a_feature_keeps_its_row_and_heading():
    feature = passages("# Ports", table("Item | Value", "Net | NAT, VLAN, DHCP"))[-2]
    quote = feature.quote
    assert (quote.text, quote.feature, quote.heading) == ("Net: NAT, VLAN, DHCP", "VLAN", "Ports")
    assert (feature.context, feature.kind, quote.line, len(quote.cells)) == ("Ports", "row", 5, 2)


def test_an_answer_holds_for_the_features_that_it_governs():
    assert answers("Not supported: Telnet, FTP, TFTP") == [
        (x, "no") for x in ("Telnet", "FTP", "TFTP")
    ]
    assert answers("SSH, HTTPS, FTP (not supported)") == [
        ("SSH", None),
        ("HTTPS", None),
        ("FTP", "no"),
    ]


def test_a_cell_may_list_what_is_there_and_what_is_not():
    rows = table("Item | Value", "Access | Supported: SSH, HTTPS; Not supported: FTP")
    assert answers(rows)[1:] == [("Access: Supported: HTTPS", None), ("Access: FTP", "no")]


def test_only_the_remark_beside_a_yes_is_a_passage():
    rows = ["Firewall | No | Use a router with VLANs", "Logins | Yes, by RADIUS | Since May"]
    assert answers(table("Feature | Supported | Remark", *rows)) == [
        ("Firewall", "no"),
        ("Logins", "yes"),
        ("by RADIUS; Since May", None),
    ]


def test_questions_and_quoted_requirements_are_no_claims():
    rows = table("No. | Requirement | Our solution", "1 | Logs shall be kept. | A year on flash")
    assert texts("Are updates signed?", rows) == ["A year on flash"]
    assert not texts("## CR 2.5 Session lock", "The component shall:", "- lock idle sessions")


def test_an_answer_below_is_quoted_with_its_question():
    first = passages("## Secure boot", "Not supported.")[0]
    assert (first.text, first.answer, first.kind) == ("Secure boot", "no", "heading")
    assert first.quote.text == "Secure boot Not supported."


def test_code_and_contents_are_no_passages():
    assert texts("Logins ........ 12", "```\nenable ssh\n```", "# Logins") == ["Logins"]


def test_a_sentence_labelled_none_is_no_claim():
    doc = doc_of("Secure boot: Yes", "Logs are kept.", "Signed images: No")
    for sentence in doc.spans["sentences"]:
        sentence._.claim = "none"
    assert [each.answer for each in passages_of(doc)] == ["blank", "blank", "no"]


def test_the_quotes_of_a_huge_row_grow_no_faster_than_it():
    row = "Net | " + ", ".join(f"mode{n}" for n in range(2000))
    found = passages(table("Item | Value", row))[1:]
    assert len(found) == 2000
    assert sum(len(each.quote.text) + len(each.text) for each in found) < 5 * len(row)


@given(st.lists(st.sampled_from(["TLS", "1.2", ", ", "; ", "(", ")", ": ", " and ", "no ", "."])))
def test_a_feature_is_always_a_part_of_its_text(pieces):
    text = "".join(pieces)
    assert all(each.name in text for each in features_in(text))
