from spacy_proto import Field, Layout, Length, Value
from spacy_proto.training.corpus.references import name_digest
from spacy_proto.training.scoring.fact_scores import score_facts, value_digest
from spacy_proto.training.scoring.field_scores import score_cases
from spacy_proto.training.scoring.layout_cases import Case


def row(name, bits, **facts):
    return {"name": name_digest(name), "bits": bits, **facts}


KEY = [
    row("Kind", 8, values={"1": value_digest("Ask"), "2": value_digest("Tell")}),
    row("Size", 8),
    row(
        "Body", None, length_from={"index": 1, "unit_bits": 8, "includes": [2, 2], "added_bits": 0}
    ),
]


def found(*leading, values=(), **length):
    index = len(leading) + 1
    body = Field("Body", length_from=Length(field="Size", index=index, **length))
    fields = (*leading, Field("KIND (x)", bits=8, values=values), Field("Size", bits=16), body)
    return [Case(KEY, [Layout(fields=fields)])]


def test_a_field_needs_its_name_and_width():
    scores = score_cases([*found(), Case([], []), Case([], found()[0].layouts)])
    assert scores == {"rows": 1, "field_f": 2 / 3, "exact_layouts": 0, "false_layouts": 0.5}


def test_a_value_needs_its_number_and_first_word():
    values = (Value(1, "ask for it"), Value(2, "Other"), Value(3, "Tell"))
    scores = score_facts(found(values=values))
    assert (round(scores["value_p"], 2), scores["value_r"]) == (0.33, 0.5)


def test_a_length_is_compared_by_the_fields_that_it_points_at():
    scores = score_facts(found(Field("Extra"), unit_bits=8, includes=(3,)))
    assert (scores["length_p"], scores["length_stated_p"]) == (1, 1)


def test_an_open_part_of_a_length_is_incomplete_and_a_wrong_one_false():
    left_open, wrong = score_facts(found(includes=(2,))), score_facts(found(unit_bits=32))
    assert (left_open["length_p"], left_open["length_stated_p"]) == (0, 1)
    assert (wrong["length_field_p"], wrong["length_stated_p"]) == (1, 0)
