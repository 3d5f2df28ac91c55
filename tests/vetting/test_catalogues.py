import csv
import io
import json
import re

import pytest
import srsly
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto import ReadError
from spacy_proto.paths import DATA
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.requirement import Requirement

LOCKOUT = {
    "id": "ax-7",
    "title": "Failed Logins",
    "params": [
        {"id": "tries", "values": ["five"]},
        {"id": "act", "select": {"choice": ["lock for {{ insert: param, time }} ", "alert"]}},
    ],
    "props": [
        {"name": "label", "value": "AX-07", "class": "zero-padded"},
        {"name": "label", "value": "AX-7"},
    ],
    "parts": [
        {"name": "guidance", "prose": "Not a requirement."},
        {
            "name": "statement",
            "prose": "After {{ insert: param, tries }} tries:",
            "parts": [
                {
                    "name": "item",
                    "props": [{"name": "label", "value": "a."}],
                    "prose": "{{ insert: param, act }} , as [AX-1](#ax-1) says.",
                }
            ],
        },
    ],
    "controls": [
        {"id": "ax-7.1", "title": "Gone", "props": [{"name": "status", "value": "withdrawn"}]},
        {"id": "ax-7.2", "title": "Wipe", "parts": [{"name": "statement", "prose": "Erase it."}]},
    ],
}
OSCAL = {
    "catalog": {
        "metadata": {"title": "Plant Controls"},
        "params": [{"id": "time", "label": "time period"}],
        "groups": [{"title": "All", "groups": [{"title": "Access", "controls": [LOCKOUT]}]}],
    }
}
OSCAL_XML = """<?xml version="1.0"?>
<catalog xmlns="http://csrc.nist.gov/ns/oscal/1.0">
<metadata><title>Plant Controls</title></metadata>
<param id="time"><label>time period</label></param><!-- a comment -->
<group><title>All</title><group><title>Access</title><control id="ax-7"><title>Failed Logins</title>
<param id="tries"><value>five</value></param>
<param id="act"><select><choice>lock for <insert type="param" id-ref="time"/></choice>
<choice>alert</choice></select></param>
<prop name="label" class="zero-padded" value="AX-07"/><prop name="label" value="AX-7"/>
<part name="guidance"><p>Not a requirement.</p></part>
<part name="statement"><p>After <insert type="param" id-ref="tries"/> tries:</p>
<part name="item"><prop name="label" value="a."/>
<p><insert type="param" id-ref="act"/>, as <a href="#ax-1">AX-1</a> says.</p></part></part>
<control id="ax-7.1"><title>Gone</title><prop name="status" value="withdrawn"/></control>
<control id="ax-7.2"><title>Wipe</title><part name="statement"><p>Erase it.</p></part></control>
</control></group></group></catalog>"""


def load(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return load_catalogue(folder / name)


def test_the_built_in_catalogue_has_the_standards_identifiers_and_titles(mirror):
    listed = (mirror / "requirements" / "iec__62443-4-2-ids-titles.tsv").read_text("utf-8")
    titles = dict(line.split("\t") for line in listed.splitlines())
    requirements = load_catalogue().basic.requirements
    assert {each.id: each.title for each in requirements} == {
        name: title for name, title in titles.items() if name.startswith("CR ")
    }
    specific = {name for each in requirements for name in each.components.values()}
    assert specific == {name for name in titles if re.match(r"SAR|.DR", name)}


@pytest.mark.parametrize("name", ["iec62443-4-2", "IEC 62443-4-2", "iec-62443-4-2"])
def test_the_built_in_catalogue_by_name(name):
    assert len(load_catalogue(name).basic.requirements) == 58


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("c.json", json.dumps(OSCAL)),
        ("c.txt", "\ufeff" + json.dumps({"$schema": "x", **OSCAL}, indent=1)),
        ("c.yaml", srsly.yaml_dumps(OSCAL)),
        ("c.xml", OSCAL_XML),
    ],
)
def test_oscal_reads_the_same_in_each_format(tmp_path, name, text):
    catalogue = load(tmp_path, name, text)
    assert catalogue.title == "Plant Controls"
    statement = "After five tries: a. [lock for [time period]; alert], as AX-1 says."
    assert catalogue.requirements == (
        Requirement("AX-7", statement, "Failed Logins", "Access"),
        Requirement("ax-7.2", "Erase it.", "Failed Logins: Wipe", "Access", "AX-7"),
    )


def test_a_parameter_that_inserts_itself_comes_to_an_end(tmp_path):
    insert = "{{ insert: param, p }}"
    control = {"id": "a", "title": insert, "params": [{"id": "p", "select": {"choice": [insert]}}]}
    catalogue = load(tmp_path, "c.json", json.dumps({"catalog": {"controls": [control]}}))
    assert catalogue.requirements[0].title == "[[p]]"


def test_sp_800_53(mirror):
    path = mirror / "requirements" / "nist__sp800-53r5-high-baseline-oscal.json"
    found = {each.id: each for each in load_catalogue(path).requirements}
    assert len(found) == 370
    assert found["IA-5(1)"].group == found["IA-5"].group != found["AC-7"].group
    assert all(each.text and "{{" not in each.text for each in found.values())


@pytest.mark.parametrize(
    "text",
    [
        'id,text\nR1,"Lock, then alert"\n1.10,Log\n',
        "\ufeffOur tender\r\n\r\nText;ID;Owner\r\nLock, then alert;R1;x\r\n;;\r\n Log ; 1.10 ;\r\n",
        '{"id": "R1", "text": "Lock, then alert"}\n{"id": "1.10", "text": "Log"}\n',
    ],
)
def test_a_users_rows_as_they_are_saved(tmp_path, text):
    expected = (Requirement("R1", "Lock, then alert"), Requirement("1.10", "Log"))
    assert load(tmp_path, "ours.csv", text).requirements == expected


def test_titles_alone_serve(tmp_path):
    catalogue = load(tmp_path, "a.tsv", "ID\tTitle\nA\tLogs\nB\tIt shall not offer Telnet\n")
    assert [each.wording for each in catalogue.requirements] == [
        "Logs",
        "It shall not offer Telnet",
    ]


WORDS = st.text('ab,;"=é\n ', min_size=1).filter(str.strip)


@given(st.lists(WORDS, min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_texts_survive_a_csv(tmp_path_factory, texts, delimiter):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    catalogue = load(tmp_path_factory.getbasetemp(), "any.csv", stream.getvalue())
    assert [each.text.split() for each in catalogue.requirements] == list(map(str.split, texts))


KEYS = st.sampled_from(["id", "title", "controls", "groups", "parts", "props", "params", "name"])
TREES = st.recursive(
    st.none() | st.integers() | st.sampled_from(["statement", "label", "{{ insert: param, id }}"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
)


@given(st.dictionaries(KEYS, TREES))
def test_any_json_gives_requirements_or_one_line(tmp_path_factory, tree):
    try:
        found = load(tmp_path_factory.getbasetemp(), "any.json", json.dumps({"catalog": tree}))
    except ReadError as error:
        assert "\n" not in str(error)
    else:
        assert all(isinstance(each.id, str) for each in found.requirements)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "id,text\n", "no requirements"),
        ("a.csv", "id,priority\n1,Must\n2,Must\n", 'column "text"'),
        ("a.csv", "id,text\n1,Lock, then alert\n", "line 2: more cells"),
        ("a.jsonl", '{"text": "Log"}\n3\n', "line 2 is not an object"),
        ("a.json", '{"catalog": {"controls": [{"id": "a"}, {"id": "a"}]}}', 'have the id "a"'),
        ("a.json", '{"profile": {"uuid": "1"}}', "resolve it"),
        ("a.json", '{"catalog": {"groups": [', "cannot be parsed"),
        ("a.json", '{"catalog": {"controls": [{"title": "x"}]}}', "not a valid OSCAL"),
        ("a.yaml", "- a\n- b\n", "not an OSCAL catalogue"),
        ("a.yaml", "catalog: [\n", "cannot be parsed"),
        ("a.xml", "<catalog>", "cannot be parsed"),
    ],
)
def test_a_bad_catalogue_names_its_fault(tmp_path, name, text, cause):
    with pytest.raises(ReadError, match=cause):
        load(tmp_path, name, text)


def test_a_catalogue_in_windows_1252_is_the_same(tmp_path):
    text = json.dumps(OSCAL).replace("Wipe", "Effacé")
    assert load(tmp_path, "c.json", text, "cp1252") == load(tmp_path, "c.json", text)


def test_a_parameter_stands_as_its_constraint_or_at_last_its_guideline(tmp_path):
    params = [
        {"id": "a", "label": "number", "constraints": [{"description": "at most three"}, {}]},
        {"id": "b", "guidelines": [{"prose": "a period is set;"}]},
    ]
    title = "{{ insert: param, a }} tries in {{ insert: param, b }}"
    tree = {"catalog": {"controls": [{"id": "x", "title": title, "params": params}]}}
    xml = f"""<catalog><control id="x"><title>{title}</title><param id="a"><label>number</label>
    <constraint><description><p>at most three</p></description></constraint></param>
    <param id="b"><guideline><p>a period is set;</p></guideline></param></control></catalog>"""
    for name, text in (("c.json", json.dumps(tree)), ("c.xml", xml)):
        [found] = load(tmp_path, name, text).requirements
        assert found.title == "at most three tries in [a period is set]"


@pytest.mark.parametrize(
    ("names", "count", "some"),
    [
        (["cra", "CRA", "EU Cyber Resilience Act"], 22, {"I.1", "I.2(a)", "I.2(m)", "II.8"}),
        (["en303645", "ETSI EN 303 645", "EN 303 645 V3.1.3"], 78, {"5.0-1", "5.3-4B", "6-8"}),
        (["ISA/IEC 62443-4-2", "62443-4-2"], 96, {"CR 1.1 RE(2)", "CR 5.2 RE(3)"}),
    ],
)
def test_each_built_in_catalogue_by_its_names(names, count, some):
    for name in names:
        ids = {each.id for each in load_catalogue(name).requirements}
        assert (len(ids), some - ids) == (count, set())


@pytest.mark.parametrize("name", ["iec62443-4-2", "cra", "en303645"])
def test_built_in_requirements_name_known_topics(name):
    lines = (DATA / "topics.tsv").read_text("utf-8").splitlines()
    named = {topic for each in load_catalogue(name).requirements for topic in each.topics}
    assert named and named <= {line.split("\t")[0] for line in lines}


def outcomes(status, component=None, level=None):
    found = (each.finding(status) for each in load_catalogue().assessed(component, level))
    return {each.id: each.reason or each.status for each in found}


def test_a_level_adds_the_enhancements_and_exempts_what_is_above_it():
    assert len(outcomes("claimed")) == 58
    found = outcomes("claimed", "embedded", 2)
    assert found["CR 1.1 RE(1)"] == found["EDR 3.10 RE(1)"] == found["CR 1.2"] == "claimed"
    assert found["CR 1.1 RE(2)"] == found["CR 2.7"] == "It is asked from security level 3."
    assert found["CR 3.2 RE(1)"] == "It is only for these types of component: host."
    assert set(outcomes("claimed", level=4).values()) == {"claimed"}


@pytest.mark.parametrize("status", ["no_evidence", "possible", "contradicted"])
def test_what_is_left_to_the_system_is_no_gap(status):
    exempt = {name for name, outcome in outcomes(status).items() if "whole system" in outcome}
    assert exempt == {"CR 2.3", "CR 5.4", "CR 7.5"}
    assert outcomes("claimed")["CR 2.3"] == "claimed"


def test_only_iec_has_levels():
    with pytest.raises(ValueError, match="has no security levels"):
        load_catalogue("cra").assessed(level=2)
    with pytest.raises(ValueError, match="5 is not a security level"):
        load_catalogue().assessed(level=5)


def test_a_recommended_provision_says_so():
    found = (each.finding("claimed") for each in load_catalogue("en303645").assessed())
    titles = {each.id: each.title for each in found}
    assert titles["5.7-1"] == "Secure boot (recommended)"
    assert titles["5.1-5"] == "Protection from brute force"
