"""What stays out of training, and what the rows of extracted text are read with."""

import json
import lzma

from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.training.corpus.reading import document_rows, place_rows
from spacy_proto.training.corpus.splits import HeldOut

TEXT = "The number of lamps that the relay has lit since it last sent a report to its hub."


def test_a_near_copy_of_a_held_out_row_is_told():
    held_out = HeldOut([{"text": TEXT, "split": "test"}, {"text": "So it is.", "split": "train"}])
    assert held_out.has_copy({"text": TEXT.upper()})
    assert held_out.has_copy({"text": TEXT.replace("lamps", "bulbs")})
    assert held_out.has_copy({"name": "Lamps", "description": TEXT})
    assert not held_out.has_copy({"text": "The number of lamps that the hub has."})
    assert not held_out.has_copy({"text": "So it is."})


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=2, max_size=12), min_size=2, max_size=9))
def test_the_index_finds_what_comparing_every_row_does(texts):
    first, *others = ({(words[n - 1], words[n]) for n in range(1, len(words))} for words in texts)
    held_out = HeldOut({"text": " ".join(words), "split": "dev"} for words in texts[1:])
    is_near = any(len(first & each) >= 0.7 * len(first | each) for each in others)
    assert held_out.has_copy({"text": " ".join(texts[0])}) == is_near


def test_an_item_of_extracted_text_has_the_lead_in_of_its_own_list(tmp_path):
    text = "The hub signs:\n-each report.\nThe relay counts:\na)\teach report."
    with lzma.open(path := tmp_path / "all.jsonl.xz", "wt") as file:
        print(json.dumps({"spec": "99.101", "text": text}), file=file)
    rows = [{"text": "each report.", "lines": [line, line]} for line in (2, 4)]
    place_rows(rows, document_rows(path, "3gpp", "99.101"))
    assert [row[CONTEXT] for row in rows] == [
        "kind:3gpp block:bullet | The hub signs:",
        "kind:3gpp block:bullet | The relay counts:",
    ]
