"""An assessor's decisions on a rerun."""

import csv
import io
import json
from dataclasses import asdict, replace
from itertools import pairwise

import pytest
from made_up_findings import finding, product, quote

import spacy_proto
from spacy_proto import Change, ReadError
from spacy_proto.outputs import csv_files, terminal_vetting
from spacy_proto.outputs.decision_file import decision_file, words_key
from spacy_proto.vetting.decision_files import decision_rows, read_decisions
from spacy_proto.vetting.reruns import Rerun

LOCK = quote("Accounts lock after 5 failed log-ins.", heading="2.1 Accounts")
BOOT = quote("Secure boot", heading="Features")
ROW = quote("NTP, RADIUS, LDAP", feature="RADIUS")


def judged(evidence, verdict):
    return replace(evidence, verdict=verdict)


@pytest.fixture
def stored(tmp_path):
    def store(*records):
        (tmp_path / "decisions.json").write_text(json.dumps(decision_file(records)))
        return tmp_path / "decisions.json"

    return store


@pytest.fixture
def rerun(stored):
    """Gives a cell as it is found now, with the decisions in an earlier one."""

    def run(earlier, now, passages=(), is_built_in=False):
        file = read_decisions(stored(product("alpha", [earlier])))
        return Rerun(file, ["alpha"], is_built_in).decide("alpha", [now], passages)[0]

    return run


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Conﬁgure the log-in.", "configure  the log- in", True),
        ("TLS 1.2", "TLS 12", False),
        ("-40 °C", "40 °C", False),
        ("Secure boot ✓", "Secure boot ✗", False),
        ("Secure boot | | Yes", "Secure boot | Yes |", False),
    ],
)
def test_words_are_the_same_whatever_their_typesetting(one, other, is_same):
    assert (words_key(one) == words_key(other)) == is_same


def test_a_decision_follows_its_words_to_another_place_side_or_group(rerun):
    earlier = finding(0, "claimed", claims=(judged(LOCK, "rejected"),))
    moved = quote("Accounts lock after 5 failed logins", source="v2.pdf", heading="7 Accounts")
    for now in (
        finding(0, "claimed", claims=(moved,)),
        finding(0, "possible", leads=(moved,)),
        finding(0, "claimed", claims=(replace(BOOT, also=(moved,)),)),
    ):
        found = rerun(earlier, now)
        assert (found.status, found.machine_status, found.flagged) == (
            "no_evidence",
            now.status,
            (),
        )


def test_the_same_words_on_two_sides_or_for_two_features_are_decided_apart(rerun):
    now = finding(0, "conflicting", claims=(BOOT,), contradictions=(BOOT,))
    assert rerun(replace(now, claims=(judged(BOOT, "rejected"),)), now).status == "contradicted"
    now = finding(0, "possible", leads=(replace(ROW, feature="LDAP"), ROW))
    found = rerun(replace(now, leads=(judged(ROW, "contradiction"),)), now)
    assert [found.status, *(x.verdict for x in found.leads)] == [
        "contradicted",
        None,
        "contradiction",
    ]


def test_a_quote_that_the_machine_no_longer_offers_counts_while_the_documents_have_it(rerun):
    earlier = finding(0, "possible", leads=(judged(ROW, "claim"),))
    found = rerun(earlier, finding(0, "no_evidence"), [replace(ROW, feature=None, page=9)])
    assert (found.status, found.leads) == ("claimed", (replace(ROW, page=9, verdict="claim"),))


def test_a_changed_or_gone_quote_is_flagged_until_it_is_back(rerun):
    earlier = finding(0, "claimed", claims=(judged(LOCK, "rejected"), judged(BOOT, "claim")))
    reworded = quote("Accounts lock after 3 failed log-ins.")
    found = rerun(earlier, finding(0, "claimed", claims=(reworded,)))
    assert [(each.flag, each.now) for each in found.flagged] == [
        *(("quote_changed", reworded.text), ("quote_gone", None))
    ]
    assert found.change == Change("claimed", (reworded.text,), 2)
    back = rerun(found, finding(0, "claimed", claims=(LOCK, BOOT)))
    assert (back.claims, back.flagged) == (earlier.claims, ())

    denied = replace(BOOT, heading="Not supported")
    found = rerun(earlier, finding(0, "contradicted", contradictions=(denied,)), [denied])
    assert (found.status, found.flagged[1].flag) == ("contradicted", "quote_changed")


def test_a_requirement_is_known_by_its_wording_unless_it_is_built_in(rerun):
    earlier = finding(0, "no_evidence", assessor_status="claimed", remark="Seen")
    assert rerun(earlier, finding(7, "no_evidence", text=earlier.text)).remark == "Seen"
    reworded = finding(0, "no_evidence", text="Needs more.")
    found = rerun(earlier, reworded)
    assert (found.status, found.flagged[0].flag) == ("no_evidence", "requirement_changed")
    assert rerun(earlier, reworded, is_built_in=True).status == "claimed"


def test_what_has_no_cell_is_carried_on_and_shown(stored):
    cells = [finding(0, "claimed", claims=(judged(LOCK, "rejected"),)), finding(1, "possible")]
    cells[1] = replace(cells[1], remark="Ask")
    file = read_decisions(stored(product("alpha", cells), product("beta", cells)))
    run = Rerun(file, ["alpha"], False)
    record = product("alpha", run.decide("alpha", [finding(0, "claimed", claims=(LOCK, BOOT))], ()))
    run.carry_on(record)
    again = read_decisions(stored(record))
    assert [(each.product, each.id, each.flag) for each in again.decisions] == [
        *(("alpha", "R0", None), ("alpha", "R1", "requirement_gone")),
        *(("beta", "R0", "product_gone"), ("beta", "R1", "product_gone")),
    ]
    assert again.cells[1:] == file.cells[2:]

    terminal_vetting.write_vetting([record], stream := io.StringIO(), top=2)
    printed = " ".join(stream.getvalue().split())
    assert "Changed since the earlier run (1) product id change alpha R0 1 new quote" in printed
    assert "beta R1 the product is not in this run: remark: Ask" in printed
    assert f'rejected 0.90 "{LOCK.text}"' in printed
    csv_files.write_vetting([record], stream := io.StringIO())
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    assert [(row["evidence"], row["verdict"] or row["verdict_remark"]) for row in rows] == [
        *(("claim", "rejected"), ("claim", ""), ("flagged", "Ask")),
        *(("flagged", "rejected"), ("flagged", "Ask")),
    ]


@pytest.mark.parametrize(
    ("names", "claims", "is_known"),
    [
        (["v2"], (LOCK, ROW), True),
        (["v2"], (ROW,), False),
        (["v2", "other"], (LOCK, ROW), False),
        (["v2", "other"], (LOCK, BOOT), True),
    ],
)
def test_a_renamed_product_is_known_by_its_quotes(stored, names, claims, is_known):
    earlier = product("v1", [finding(0, "claimed", claims=(LOCK, BOOT), remark="Seen")])
    run = Rerun(read_decisions(stored(earlier)), names, False)
    assert bool(run.decide("v2", [finding(0, "claimed", claims=claims)], ())[0].remark) == is_known


def test_verdicts_are_rows_to_train_on(stored):
    leads = (judged(ROW, "claim"), judged(BOOT, "contradiction"), judged(LOCK, "rejected"), LOCK)
    path = stored(product("alpha", [finding(0, "possible", leads=leads, remark="No row")]))
    first, *others = decision_rows(path)
    assert [each["relation"] for each in others] == ["lacks", "unrelated"]
    assert first == {
        **{"text": "RADIUS", "heading": None, "lead_in": None, "requirement": "Needs part 0."},
        **{"id": "R0", "catalogue": "House rules", "relation": "meets"},
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((each, "is not a decisions file") for each in ("", "[]", "7", "id,text", '{"a": 1}')),
        ('{"schema": 2, "decisions": []}', "Upgrade spacy-proto"),
        ('{"schema": 1, "decisions": [{"product": "a"}]}', "decisions.0.catalogue: Field required"),
        ("PK\x03\x04", "damaged"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, content, cause):
    (tmp_path / "file").write_text(content)
    with pytest.raises(ReadError, match=cause):
        read_decisions(tmp_path / "file")


MANUAL = "# Security\n\nUser accounts are locked after five failed login attempts.\n"


def test_the_command_and_the_function_apply_a_file_and_never_write_over_it(cli, sm, tmp_path):
    (tmp_path / "gateway").mkdir()
    (tmp_path / "gateway" / "manual.md").write_text(MANUAL)
    cli("vet", "gateway", "-o", "grid.json")
    (record,) = json.loads((tmp_path / "grid.json").read_text())
    (cell,) = (each for each in record["findings"] if each["id"] == "CR 1.11")
    cell["claims"][0]["verdict"] = "contradiction"
    (tmp_path / "grid.json").write_text(json.dumps(decision_file([record])))
    (decision,) = read_decisions(tmp_path / "grid.json").decisions

    steps = ["grid.json", "grid.json", "grid.xlsx", "grid.xlsx", "grid.html", "grid.html"]
    for given, output in pairwise(steps):
        result = cli("vet", "gateway", "--decisions", given, "-o", output)
        assert "1 decision applied, 0 flagged; 0 cells changed" in result.stderr
        assert read_decisions(tmp_path / output).decisions == (decision,)
        assert "holds decisions" in cli("vet", "gateway", "-o", output).stderr
    assert "needs a file" in cli("vet", "gateway", "--format", "xlsx").stderr

    doc = sm(spacy_proto.read(tmp_path / "gateway" / "manual.md", sm, "vendor"))
    found = {x.id: asdict(x) for x in spacy_proto.vet(doc, decisions=tmp_path / "grid.xlsx")}
    assert [found["CR 1.11"][key] for key in ("status", "machine_status")] == [
        *("contradicted", "claimed")
    ]
    with pytest.raises(ValueError, match="gateway"):
        spacy_proto.vet(doc, decisions=tmp_path / "grid.xlsx", product="meter")
