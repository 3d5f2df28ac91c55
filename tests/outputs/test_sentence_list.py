"""`analyze --section`, `--keyword` and `--label`, and the name by which a document is found."""

import json

import pytest

from spacy_proto.outputs.pages import report_record
from spacy_proto.outputs.sentence_list import items_of_rules


@pytest.fixture
def analyze(cli, examples):
    return lambda *options: cli("analyze", examples / "lantern-protocol.txt", *options)


def test_the_options_keep_the_sentences_that_match_them_all(analyze):
    every = json.loads(analyze("--format", "jsonl").stdout)["sentences"]
    expected = [
        each | {"heading": "4. Security Considerations", "items": []}
        for each in every
        if each["section"] == "4" and "MUST" in each["modalities"]
        if each["security"]["label"] == "security"
    ]
    options = ("--section", "4", "--keyword", "Must", "--label", "security")
    assert json.loads(analyze(*options, "--format", "jsonl").stdout)["sentences"] == expected != []
    table = " ".join(analyze(*options).stdout.split())
    assert "4. Security Considerations" in table
    assert all(each["text"] in table for each in expected)
    with_keywords = sum(bool(each["modalities"]) for each in every)
    assert analyze("--keyword", "any", "--top", 1).stdout.endswith(
        f"and {with_keywords - 1} more\n"
    )


def test_a_value_that_no_sentence_has_is_named(analyze):
    result = analyze("--keyword", "MUST,MSUT", "--section", "40")
    assert result.exit_code == 0
    assert 'no sentence has the keyword "MSUT"; there are ' in result.stderr
    assert 'no sentence has the section "40"' in result.stderr
    assert analyze("--label", "security", "-o", "docs.spacy").exit_code == 2


def test_a_rule_has_its_nested_items_across_a_note_but_not_the_next_list():
    rule = "It MUST:"
    rows = [
        *[(rule, None), ("in a storm, it MAY:", rule), ("blink.", f"{rule} in a storm, it MAY:")],
        *[("NOTE: It dims.", None), ("burn.", rule), (rule, None), ("rest.", rule)],
        *[("It MUST end.", None), ("An aside.", "It MUST end.")],
    ]
    sentences = [
        {"text": text, "lead_in": lead_in, "modalities": ["MUST"] * (" M" in text)}
        for text, lead_in in rows
    ]
    assert dict(items_of_rules(sentences)) == {0: [1, 2, 4], 1: [2], 5: [6]}


@pytest.mark.parametrize(
    ("opening", "designation"),
    [
        ("Network Working Group\nObsoletes: RFC 9998\nRequest for Comments: 9999", "RFC 9999"),
        (
            "Internet-Draft\nIntended status: None\n\n      Lamps\n    draft-lamp-01",
            "draft-lamp-01",
        ),
        ("3GPP TS 99.123 V1.0.0 (2031-01)\n\n3rd Generation Partnership Project;", "TS 99.123"),
        ("RFC 9999 and 3GPP TS 99.123 are supported by the lamp.", None),
    ],
)
def test_a_standard_is_named_as_its_first_page_has_it(rules, opening, designation):
    doc = rules(f"{opening}\n\n1.  Scope\n\n   A lamp burns.\n")
    assert report_record(doc)["designation"] == designation
