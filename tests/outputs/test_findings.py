"""Findings in the terminal and in CSV."""

import csv
import io

from made_up_findings import finding, product, quote

from spacy_proto.outputs import csv_files, terminal_vetting

ROW = "Protocols: " + "SNMP, NTP, LLDP, " * 30 + "RADIUS, DHCP"
LEAD = quote(ROW, heading="Software", feature="RADIUS", relation="mentions")
ALPHA = product(
    "alpha",
    [finding(0, "possible", leads=(LEAD,)), finding(1, "claimed", claims=(LEAD,), leads=(LEAD,))],
)


def test_the_terminal_shows_leads_and_the_feature_that_counts():
    terminal_vetting.write_vetting([ALPHA], stream := io.StringIO(), top=2)
    printed = " ".join(stream.getvalue().split())
    assert "alpha: 1 claimed, 1 possible" in printed
    assert 'possible maybe 0.90 "Protocols: SNMP' in printed
    assert '«RADIUS», DHCP" mentions: docs/manual.pdf, page 7, under "Software"' in printed
    assert printed.endswith("and 1 lead")


def test_csv_has_a_row_for_each_lead():
    csv_files.write_vetting([ALPHA], stream := io.StringIO())
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    assert [row["evidence"] for row in rows] == ["lead", "claim", "lead"]
    assert [rows[0][key] for key in ("heading", "feature", "relation")] == [
        *("Software", "RADIUS", "mentions")
    ]
