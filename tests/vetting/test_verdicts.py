"""Small documents, each with a kind of statement that a grid must judge rightly."""

import pytest

import spacy_proto

CLAIMED, CONTRADICTED = {"claimed", "conflicting"}, {"contradicted", "conflicting"}


def statuses(nlp, tmp_path, text, *requirements):
    (tmp_path / "relay.md").write_text(f"# Relay R7\n\n{text}\n", "utf-8")
    doc = nlp(spacy_proto.read(tmp_path / "relay.md", nlp, "vendor"))
    if not requirements:
        return {each.id: each.status for each in spacy_proto.vet(doc)}
    rows = "".join(f'R{number},"{each}"\n' for number, each in enumerate(requirements))
    (tmp_path / "tender.csv").write_text(f"id,text\n{rows}", "utf-8")
    return [each.status for each in spacy_proto.vet(doc, tmp_path / "tender.csv")]


def test_a_negation_that_protects_is_no_lack(trained, tmp_path):
    text = """Unsigned firmware cannot be installed.

TLS 1.0 and TLS 1.1 are not supported.

WEP is not supported.

The device has no default password.

Passwords are never stored in clear text.

The audit log cannot be deleted by any user.

All other rights are reserved."""
    found = statuses(trained, tmp_path, text)
    assert not CONTRADICTED & set(found.values())
    assert found["CR 3.10"] == found["CR 1.5"] == "claimed"
    assert found["CR 2.1"] not in CLAIMED


def test_a_plain_lack_contradicts(trained, tmp_path):
    text = "There is no secure boot.\n\nThe device does not lock accounts after failed logins."
    found = statuses(trained, tmp_path, text)
    assert found["CR 3.14"] == found["CR 1.11"] == "contradicted"


def test_a_duty_a_plan_and_a_quoted_requirement_claim_nothing(trained, tmp_path):
    text = """The relay will support secure boot.

The component shall lock an idle session.

You are responsible for:

- Continuous monitoring of security events with a SIEM
- A firewall at the zone boundary"""
    assert not CLAIMED & set(statuses(trained, tmp_path, text).values())


def test_each_feature_of_a_row_counts(trained, tmp_path):
    text = """| Item | Value |
| --- | --- |
| Networking | Static routes, NAT, VLAN (802.1Q), DHCP server, dynamic DNS |
| Tools | FTP client, packet capture, event logging with syslog, NTP, ping |"""
    found = statuses(trained, tmp_path, text)
    assert found["CR 5.1"] == found["CR 2.8"] == "claimed"


def test_an_enhancement_or_a_partial_answer_settles_no_requirement(sm, tmp_path):
    text = """| Requirement | Supported |
| --- | --- |
| CR 1.1 | Yes |
| CR 1.1 RE(2) Multifactor authentication for all interfaces | No |
| CR 2.8 Auditable events | Partially |"""
    found = statuses(sm, tmp_path, text)
    assert (found["CR 1.1"], found["CR 2.8"]) == ("claimed", "possible")


@pytest.mark.parametrize(
    ("text", "requirement", "status"),
    [
        ("It supports TLS 1.0 and TLS 1.2.", "It shall not support TLS 1.0.", "contradicted"),
        ("TLS 1.0 and TLS 1.1 are not supported.", "It shall not support TLS 1.0.", "claimed"),
        ("Wireless security: WPA2 Personal.", "The device shall support WPA3.", "contradicted"),
        ("The web server uses TLS 1.3.", "It shall support TLS 1.2 or later.", "claimed"),
        ("It uses AES-128.", "AES shall have a key length of 256 bits.", "contradicted"),
        ("Wi-Fi: 802.11n", "No Wi-Fi or Bluetooth radio may be fitted.", "contradicted"),
        ("Tighten the four screws.", "The unit shall have a metal housing.", "no_evidence"),
    ],
)
def test_a_tender_is_met_as_written(trained, tmp_path, text, requirement, status):
    assert statuses(trained, tmp_path, text, requirement) == [status]
