from dataclasses import replace

from spacy_proto.layouts.facts.learned.lengths import with_learned_lengths
from spacy_proto.model.layout import Description, Field, Layout
from spacy_proto.training.corpus.references import name_digest
from spacy_proto.training.lengths import Labelled, cross_validate, train, without_guesses
from spacy_proto.training.scoring.layout_cases import Case


def figure(number):
    """Made-up words say whether the Length sizes the Motto, and whether in octets."""
    word, unit = [("gleaming", 8), ("gleaming", None), ("dull", None)][number % 3]
    said = Description(f"Length: {word} {'wicks' if unit else 'flames'}")
    fields = (Field("Kind", 0, 8), Field("Length", 8, 8, description=said), Field("Motto", 16))
    gold = [{"name": name_digest(field.name), "bits": field.bits} for field in fields]
    if word == "gleaming":
        gold[2]["length_from"] = {
            "index": 1,
            "unit_bits": unit,
            "includes": [2, 2],
            "added_bits": 0,
        }
    return Labelled("lamps", f"lamp{number}.txt", Case(gold, [Layout(fields=fields)]))


FIGURES = [figure(number) for number in range(60)]


def test_the_models_learn_from_words():
    scores = cross_validate(FIGURES)
    assert scores["lamps, patterns"]["length_r"] == 0
    assert scores["lamps, with models"]["length_r"] == scores["lamps, with models"]["length_p"] == 1


def test_guesses_can_be_taken_back():
    (layout,) = FIGURES[0].case.layouts
    guessed = with_learned_lengths(layout, train(FIGURES))
    assert guessed.fields[1].measures.includes == (2,)
    assert without_guesses(guessed) == layout
    assert with_learned_lengths(example := replace(layout, kind="example")) == example
