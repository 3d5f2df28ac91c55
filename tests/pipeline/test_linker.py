import json
import pickle
from copy import deepcopy
from functools import partial

import pytest
import spacy
import torch
from spacy.kb import Candidate, InMemoryLookupKB, KnowledgeBase
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam

import spacy_proto
from spacy_proto.errors import UsageError
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.model.layout import CATEGORIES
from spacy_proto.outputs.pages import report_record
from spacy_proto.review.candidates import head_of
from spacy_proto.rows.docs import classify_rows

ALIASES = {
    "Time to Live": {"Q1": 1.0},
    "Sequence Number": {"Q2": 1.0},
    "Source Address": {"Q3": 1.0},
    "Window": {"Q4": 0.4, "Q5": 0.6},
}
TEXT = "The Time to Live and the Window follow the Banana."
NAMES = ["Time to Live", "Window", "Banana"]
LINKS = ["Q1", "Q5", "NIL"]
WINDOWS = {"The Window limits unacknowledged octets.": "Q4", "Click a Window to draw it.": "Q5"}


def own_kb(vocab, width=3):
    kb = InMemoryLookupKB(vocab, entity_vector_length=width)
    for number in range(1, 7):
        kb.add_entity(f"Q{number}", 1, [0.0] * width)
    for alias, priors in ALIASES.items():
        kb.add_alias(alias, list(priors), list(priors.values()))
    return kb


class PrefixKB(KnowledgeBase):
    """Lists nothing, and has no vectors."""

    def __init__(self, vocab):
        super().__init__(vocab, 0)
        self.prefix = "?"

    def get_candidates(self, mention):
        entity, alias = map(self.vocab.strings.add, (self.prefix + mention.text, mention.text))
        return [Candidate(self, entity, 1, [], alias, 1.0)] * (mention.text != "Banana")

    def to_disk(self, path, exclude=()):
        path.write_text(self.prefix)

    def from_disk(self, path, exclude=()):
        self.prefix = path.read_text()


@pytest.fixture
def borrow():
    """Gives a shared pipeline's linker, and afterwards puts it back as it was."""
    undo = []

    def linker_of(nlp):
        linker = nlp.get_pipe("proto_linker")
        undo.append((linker, {**vars(linker), "_kb": None}))
        linker._kb = None
        linker._restart()
        return linker

    yield linker_of
    for linker, state in undo:
        vars(linker).update(state)


def with_ruler(factory="entity_ruler", source=None, names=NAMES, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe(factory).add_patterns([{"label": "FIELD", "pattern": name} for name in names])
    if source:
        nlp.add_pipe("proto_encoder", source=source)
    nlp.add_pipe("proto_linker", source=source, config=config)
    return nlp


def group(doc, key="fields"):
    return list(doc.spans[key])


def links(spans):
    return [span.kb_id_ for span in spans]


def linked(nlp, *names, **row):
    rows = [{"name": name, **row} for name in names]
    return [found["label"] for found in classify_rows(nlp, "fields", rows)]


def window_examples(nlp, entities=True):
    for text, entity in WINDOWS.items():
        place = text.index("Window"), text.index("Window") + 6
        gold = {"links": {place: {entity: 1.0}}, "entities": [(*place, "FIELD")] * entities or None}
        yield Example.from_dict(nlp.make_doc(text), gold)


@pytest.mark.parametrize("width", [0, 300])
def test_ids_and_aliases_link_plain_text_and_parsed_fields(trained, borrow, lantern, width):
    borrow(trained).set_kb(partial(own_kb, width=width))
    assert links(with_ruler(source=trained)(TEXT).ents) == LINKS
    assert links(group(with_ruler("span_ruler", trained)(TEXT), "ruler")) == LINKS
    fields = group(trained(lantern))
    assert links(fields) == ["NIL"] * 6 + ["Q2", "NIL", "NIL"]
    assert [span._.field.category for span in fields] == links(fields)


def test_near_spellings_link_and_other_names_do_not(trained, borrow):
    borrow(trained).set_kb(own_kb)
    near = ["time-to-live", "Sequence Numbr", "SourceAddress", "Src Address", "Sequence Number 2"]
    assert linked(trained, *near) == ["Q1", "Q2", "Q3", "Q3", "Q2"]
    assert set(linked(trained, "Destination Address", "Source Port", "Port Number", "")) == {"NIL"}


def test_descriptions_find_and_tell_apart_concepts(trained, borrow):
    borrow(trained).set_kb(spacy_proto.knowledge_base("concepts"))
    hops = "Each router that forwards the packet decrements it."
    assert linked(trained, "TTL", "HL", description=f"Hop limit (HL): {hops}") == ["hop-limit"] * 2
    cached = "The seconds for which the record remains valid in a cache."
    assert linked(trained, "TTL", description=cached) == ["lifetime"]


def test_a_linker_needs_no_encoder_and_ranks_its_candidates():
    nlp = with_ruler()
    nlp.get_pipe("proto_linker").set_kb(own_kb)
    nlp.get_pipe("proto_linker").initialize(list, nlp=nlp)
    doc = nlp(TEXT)
    assert links(doc.ents) == LINKS
    (first, best), (second, worse) = doc.ents[1]._.kb_ents
    assert (first, second) == ("Q5", "Q4")
    assert 1 > best > worse > 0
    assert doc.ents[2]._.kb_ents == []
    (again,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    assert again.ents[1]._.kb_ents == doc.ents[1]._.kb_ents
    assert Doc.from_docs([doc, again]).ents[4]._.kb_ents == doc.ents[1]._.kb_ents
    assert links(nlp("").ents) == []


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"threshold": 0.75}, ["Q1", "NIL", "NIL"]),
        ({"labels_discard": ["FIELD"]}, ["NIL"] * 3),
        ({"spans": ["other"]}, [""] * 3),
    ],
)
def test_settings(config, expected):
    nlp = with_ruler(**config)
    nlp.get_pipe("proto_linker").set_kb(own_kb)
    assert links(nlp(TEXT).ents) == expected


def test_without_overwrite_a_link_stays():
    nlp = with_ruler(overwrite=False)
    nlp.get_pipe("proto_linker").set_kb(own_kb)
    doc = nlp.make_doc(TEXT)
    doc.ents = [doc.char_span(0, 3, "WORD", kb_id="mine")]
    assert links(nlp(doc).ents) == ["mine", *LINKS]


def test_edits_of_the_categories_count_and_change_nothing_else(sm, borrow, lantern):
    linker = borrow(sm)
    before = sm(lantern)._.layouts
    kb = linker.kb
    assert sm(lantern)._.layouts == before
    kb.add_entity("sensor", 1, [])
    kb.add_alias("Sensor ID", ["sensor"], [1.0])
    kb.add_alias("Readings", ["quantity"], [1.0])
    expected = [field.category for field in before[0].fields]
    expected[5], expected[8] = "sensor", "quantity"
    assert links(group(sm(lantern))) == expected
    linker.set_kb(spacy_proto.knowledge_base("categories"))
    assert sm(lantern)._.layouts == before


@pytest.mark.parametrize("place", ["before", "after"])
def test_a_rulers_spans_stay_among_the_fields(sm, lantern, place):
    nlp = spacy.blank("en")
    for name in ("proto_structure", "proto_fields", "proto_encoder", "proto_linker"):
        nlp.add_pipe(name, source=sm)
    config = {"spans_key": "fields", "overwrite": False}
    ruler = nlp.add_pipe("span_ruler", config=config, **{place: "proto_fields"})
    ruler.add_patterns([{"label": "MINE", "pattern": "Header Checksum"}])
    *fields, added = group(nlp(f"{lantern}\n   It has no Header Checksum.\n"))
    assert links(fields) == links(group(sm(lantern)))
    assert (added.label_, added.kb_id_, added._.field) == ("MINE", "checksum", None)


def test_fields_can_be_entities(sm, lantern):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "THING", "pattern": "Lantern"}])
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_fields", config={"annotate_ents": True})
    for name in ("proto_encoder", "proto_linker"):
        nlp.add_pipe(name, source=sm)
    doc = nlp(lantern)
    fields = [ent for ent in doc.ents if ent.label_ == "field"]
    assert [ent._.field for ent in fields] == list(doc._.layouts[0].fields)
    assert links(fields) == [ent._.kb_ents[0][0] for ent in fields] == links(doc.spans["fields"])
    assert {ent.kb_id_ for ent in doc.ents if ent.label_ == "THING"} == {""}


def test_parsers_are_the_same_under_another_knowledge_base(sm, borrow, lantern):
    expected = spacy_proto.protocol(sm(lantern)).to_yaml()
    borrow(sm).set_kb(spacy_proto.knowledge_base("concepts"))
    doc = Doc(sm.vocab).from_bytes(sm(lantern).to_bytes())
    assert "sequence-number" in links(doc.spans["fields"])
    assert spacy_proto.protocol(doc).to_yaml() == expected
    with pytest.raises(ValueError, match="built-in categories"):
        spacy_proto.export(doc._.layouts, "scapy")
    with pytest.raises(UsageError, match="another knowledge base"):
        head_of(sm, "fields")
    field = doc.spans["fields"][5]
    field.kb_id_ = "time"
    doc.spans["fields"][5] = field
    assert "category: time" in spacy_proto.protocol(doc).to_yaml()


def test_a_linker_without_the_categories_gives_a_report_but_no_parser(lantern):
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_fields")
    nlp.add_pipe("proto_linker").set_kb(own_kb)
    doc = nlp(lantern)
    assert report_record(doc)["links"]
    with pytest.raises(ValueError, match="not trained for them"):
        spacy_proto.protocol(doc)


def test_parsers_know_every_built_in_category(sm):
    assert set(sm.get_pipe("proto_linker").labels) == CATEGORIES


def test_the_category_follows_an_edited_link(sm, lantern):
    doc = sm(lantern)
    span = doc.spans["fields"][0]
    span.kb_id_ = "count"
    assert (span._.field.category, span._.field.score) == ("count", None)
    doc.spans["fields"][0] = span
    assert doc._.layouts[0].fields[0] == span._.field


@pytest.mark.parametrize("entities", [True, False])
def test_stock_links_teach_it_and_leave_the_categories_network_alone(sm, borrow, entities):
    linker = borrow(sm)
    linker.set_kb(own_kb)
    nlp, optimizer = with_ruler(source=sm), Adam(0.01)
    before = deepcopy(torch_module(linker.model).state_dict())
    examples = list(window_examples(nlp, entities))
    assert nlp.evaluate(examples)["nel_micro_f"] == pytest.approx(0.5)
    for _ in range(15):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["nel_micro_f"] == pytest.approx(1)
    assert [nlp(text).ents[0].kb_id_ for text in WINDOWS] == list(WINDOWS.values())
    after = torch_module(linker.model).state_dict()
    assert all(torch.equal(before[key], after[key]) for key in before)


def test_stock_links_teach_parsed_fields_an_entity_with_no_alias(sm, borrow, lantern):
    borrow(sm).set_kb(own_kb)
    span = group(sm(lantern))[5]
    gold = {"links": {(span.start_char, span.end_char): {"Q6": 1.0}}}
    example, optimizer = Example.from_dict(sm.make_doc(lantern), gold), Adam(0.01)
    rules = ["proto_structure", "proto_fields"]
    with sm.select_pipes(disable=["proto_claims", "proto_security", "proto_summary"]):
        for _ in range(10):
            sm.update([example], sgd=optimizer, annotates=rules)
        assert links(group(sm(lantern)))[5:7] == ["Q6", "Q2"]


def test_a_loader_in_the_config_trains_and_is_saved(tmp_path):
    nlp = spacy.blank("en")
    own_kb(nlp.vocab).to_disk(tmp_path / "kb")
    nlp = spacy.blank("en")
    encoder = nlp.add_pipe("proto_encoder", config={"model": {"rows": 64}})
    linker = nlp.add_pipe("proto_linker", config={"model": {"rows": 64}})
    loader = {"@misc": "spacy.KBFromFile.v1", "kb_path": str(tmp_path / "kb")}
    nlp.config["initialize"]["components"]["proto_linker"] = {"kb_loader": loader}
    examples = list(window_examples(nlp))
    nlp.initialize(lambda: examples)
    untrained, optimizer = encoder.identity, Adam(0.005)
    ruler = nlp.add_pipe("entity_ruler", first=True)
    # A ruler loses its phrases in `from_bytes`, but not its patterns of tokens.
    patterns = [[{"ORTH": word} for word in name.split()] for name in NAMES]
    ruler.add_patterns([{"label": "FIELD", "pattern": each} for each in patterns])
    assert links(nlp(TEXT).ents) == LINKS
    for _ in range(20):
        nlp.update(examples, sgd=optimizer)
    assert encoder.identity != untrained
    assert [nlp(text).ents[0].kb_id_ for text in WINDOWS] == list(WINDOWS.values())

    linker.kb.add_alias("Banana", ["Q6"], [1.0])
    linker.labels_discard.append("PERSON")
    expected = [(ent.kb_id_, ent._.kb_ents) for ent in nlp(TEXT).ents]
    assert expected[2][0] == "Q6"
    nlp.to_disk(tmp_path / "nlp")
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for again in (spacy.load(tmp_path / "nlp"), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert [(ent.kb_id_, ent._.kb_ents) for ent in again(TEXT).ents] == expected
        assert again.get_pipe("proto_linker").labels_discard == ["PERSON"]


def test_the_concepts_survive_saving_and_two_processes(tmp_path):
    nlp = with_ruler()
    nlp.get_pipe("proto_linker").set_kb(spacy_proto.knowledge_base("concepts"))
    expected = [(ent.kb_id_, ent._.kb_ents) for ent in nlp(TEXT).ents]
    nlp.to_disk(tmp_path)
    for again in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        for doc in again.pipe([TEXT] * 2, n_process=2, batch_size=1):
            assert [(ent.kb_id_, ent._.kb_ents) for ent in doc.ents] == expected


def test_any_subclass_links_and_is_saved(sm, borrow, tmp_path):
    expected = ["#Time to Live", "#Window", "NIL"]
    borrow(sm)
    for nlp in (with_ruler(source=sm), with_ruler()):
        nlp.get_pipe("proto_linker").set_kb(PrefixKB)
        nlp.get_pipe("proto_linker").kb.prefix = "#"
        assert links(nlp(TEXT).ents) == expected
    nlp.to_disk(tmp_path)
    for again in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert links(again(TEXT).ents) == expected


@pytest.mark.filterwarnings("ignore:.*has learnt from no labels")
def test_the_aliases_of_a_users_categories_count(tmp_path):
    entities = [{"id": "colour"}, {"id": "hops", "aliases": ["Time to Live"]}, {"id": "size"}]
    (tmp_path / "kb.json").write_text(json.dumps({"entities": entities}))
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_encoder", config={"model": {"rows": 64}})
    linker = nlp.add_pipe("proto_linker")
    nlp.config["initialize"]["components"]["proto_linker"] = {
        "knowledge_base": str(tmp_path / "kb.json")
    }
    nlp.initialize()
    first, second = linked(nlp, "Time to Live", "Hue")
    assert first == "hops"
    assert second in linker.labels


@pytest.mark.parametrize(
    "text",
    [
        "[",
        "[]",
        '{"entities": [{"id": "a", "aliases": "b"}]}',
        '{"entities": [{"id": "NIL"}]}',
        '{"entities": [{"id": "a"}, {"id": "a"}]}',
        '{"schema": 2, "entities": [{"id": "a"}]}',
    ],
)
def test_a_bad_file_is_refused(tmp_path, text):
    (tmp_path / "kb.json").write_text(text)
    with pytest.raises(spacy_proto.ReadError, match=r"kb\.json"):
        spacy_proto.knowledge_base(tmp_path / "kb.json")


def test_what_is_no_loader_or_loads_nothing_is_refused():
    nlp = with_ruler()
    linker = nlp.get_pipe("proto_linker")
    with pytest.raises(ValueError, match="takes a function"):
        linker.set_kb(own_kb(nlp.vocab))
    with pytest.raises(ValueError, match="needs a spaCy KnowledgeBase"):
        linker.set_kb(lambda vocab: None)
    linker.set_kb(lambda vocab: InMemoryLookupKB(vocab, 1))
    with pytest.raises(ValueError, match="empty knowledge base"):
        nlp(TEXT)
