import pytest

from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning
from spacy_proto.training.scoring.layout_cases import Case, case_of
from spacy_proto.training.scoring.structure_scores import is_wrong, score_structures


def boxes(text):
    """Widths, with "?" for a variable one and "*" after one that repeats."""
    return [(None if "?" in each else int(each.strip("*")), "*" in each) for each in text.split()]


def key(text):
    return [{"name": "a", "bits": bits, "repeats": repeats} for bits, repeats in boxes(text)]


def layout(text, **others):
    fields = tuple(Field("b", bits=bits, repeats=repeats) for bits, repeats in boxes(text))
    return Layout(fields=fields, **others)


@pytest.mark.parametrize(
    ("gold", "found", "wrong"),
    [
        ("8 8 ?", "8 8 ?", False),
        ("8 8 ?", "16 ?", True),
        ("8 8 ?", "8 8 16", True),
        ("8 16* 8* 16* 8*", "8 16* 8*", False),
        ("8 16* 8* 16* 8*", "8 16 8 16 8", True),
        ("8 16* 8*", "8 16 8*", True),
        ("8 ?* ?*", "8 ? ?", False),
        ("8 ?* ?*", "8 ?*", False),
        ("8* ?*", "8* ?", True),
        ("", "8 8", True),
    ],
)
def test_only_boundaries_sizes_and_lists_count(gold, found, wrong):
    assert is_wrong(Case(key(gold), [layout(found)])) == wrong


def test_an_example_is_right_only_where_the_key_has_no_format():
    example = [layout("8 8", kind="example")]
    assert not is_wrong(Case([], example))
    assert is_wrong(Case(key("8 8"), example))


def test_a_warning_counts_only_on_the_lines_of_the_figure():
    layouts = [layout("8 8", first_line=line, last_line=line + 4) for line in (10, 20, 30)]
    warnings = [DocWarning("row-width", "", line=line) for line in (12, 26)]
    keys = {10: "16", 20: "16", 30: "8 8", 40: "8 8"}
    rows = [{"lines": [line, line + 4], "fields": key(text)} for line, text in keys.items()]
    assert score_structures([case_of(row, layouts, warnings) for row in rows]) == {
        "reported": 3,
        "wrong_structure": pytest.approx(2 / 3),
        "wrong_structure_unwarned": pytest.approx(1 / 3),
    }
