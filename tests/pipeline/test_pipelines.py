"""The shipped pipelines: what they find, and that it survives being saved."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest
import spacy
from spacy.kb import KnowledgeBase
from spacy.tokens import DocBin

import spacy_proto
from spacy_proto.outputs.record import document_record
from spacy_proto.pipeline.loading import SHIPPED, load_shipped

CATEGORIES = [
    *("version", "boolean", "reserved", "enum", "length"),
    *("label", "sequence", "crypto", "data"),
]


def record(doc):
    return json.loads(json.dumps(document_record(doc, "", "", "")))


def labels(doc, key):
    return {span._.clean_text: span._.get(key).label for span in doc.spans["sentences"]}


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    env = os.environ | environment
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_fields_are_linked(trained, lantern):
    doc = trained(lantern)
    assert [span.kb_id_ for span in doc.spans["fields"]] == CATEGORIES
    assert [field.category for field in doc._.layouts[0].fields] == CATEGORIES


def test_a_field_with_no_description_is_linked(trained):
    border = "+-" * 16 + "+\n"
    ruler = " 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5\n"
    doc = trained(f"{ruler}{border}|Q| Frame Length|  Body CRC-8   |\n{border}")
    found = [(span.kb_id_, span._.field.description) for span in doc.spans["fields"]]
    assert found == [("boolean", None), ("length", None), ("checksum", None)]


def test_a_specification_gets_security_labels_only(trained, lantern):
    doc = trained(lantern)
    found = labels(doc, "security")
    assert found["An attacker who records a Report can replay it to hide a later alarm."] == (
        "security"
    )
    assert found["A sensor SHOULD send a Report at least once an hour."] == "non_security"
    assert all(span._.claim is None for span in doc.spans["sentences"])
    scores = [span._.security.scores for span in doc.spans["sentences"]]
    assert doc.cats["security.security"] == max(row["security"] for row in scores)
    assert all(sum(row.values()) == pytest.approx(1, abs=1e-3) for row in scores)


def test_a_vendor_document_gets_claims_only(trained, examples):
    doc = trained(spacy_proto.read(examples / "lantern-gateway.pdf", trained))
    found = labels(doc, "claim")
    assert found["User accounts lock after five failed logins"] == "cybersecurity"
    assert found["Input voltage: 12 to 48 V DC"] == "device"
    assert found["Mount the gateway on a DIN rail, with its vents clear."] == "none"
    assert all(span._.security is None for span in doc.spans["sentences"])
    assert doc.cats["claim.cybersecurity"] > 0.5


def test_plain_text_gets_both(trained):
    doc = trained("The router encrypts all traffic with TLS 1.3.")
    (sentence,) = doc.spans["sentences"]
    assert (sentence._.claim.label, sentence._.security.label) == ("cybersecurity", "security")


def test_the_end_of_a_long_sentence_counts(trained):
    opening = "The unit has " + "a red lamp, a green lamp, " * 40
    plain = trained(opening + "and a handle")
    secure = trained(opening + "and a firewall with signed and encrypted firmware updates")
    assert secure.cats["claim.cybersecurity"] > plain.cats["claim.cybersecurity"]


def test_the_categories_are_a_knowledge_base(sm):
    kb = sm.get_pipe("proto_linker").kb
    assert isinstance(kb, KnowledgeBase)
    assert kb.get_size_entities() == 16
    assert [candidate.entity_ for candidate in kb.get_alias_candidates("CRC")] == ["checksum"]


def test_a_saved_pipeline_gives_the_same_results(trained, lantern, tmp_path):
    trained.to_disk(tmp_path)
    again = spacy_proto.load(tmp_path)
    assert record(again(lantern)) == record(trained(lantern))
    assert again.max_length > 2_000_000
    assert again.get_pipe("proto_linker").kb.get_size_entities() == 16


def test_a_saved_trf_needs_no_hub(trf, lantern, tmp_path):
    trf.to_disk(tmp_path / "trf")
    code = "import spacy, sys; doc = spacy.load(sys.argv[1])(sys.argv[2]); "
    code += "print(*(span.kb_id_ for span in doc.spans['fields']))"
    empty = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "cache")}
    assert python(code, tmp_path / "trf", lantern, **empty).split() == CATEGORIES


def test_bytes_and_pickles_give_the_same_results(sm, lantern):
    rebuilt = spacy.util.load_model_from_config(sm.config).from_bytes(sm.to_bytes())
    for again in (rebuilt, pickle.loads(pickle.dumps(sm))):
        assert record(again(lantern)) == record(sm(lantern))


def test_a_docbin_is_whole_in_a_new_process(trained, lantern, tmp_path):
    doc = trained(lantern)
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    code = """
import spacy_proto, json, sys
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from spacy_proto.outputs.record import document_record
(doc,) = DocBin().from_disk(sys.argv[1]).get_docs(Vocab())
fields = [[span.kb_id_, span._.field.name] for span in doc.spans["fields"]]
print(json.dumps([document_record(doc, "", "", ""), fields]))
"""
    fields = [[span.kb_id_, span._.field.name] for span in doc.spans["fields"]]
    assert json.loads(python(code, tmp_path / "docs.spacy")) == [record(doc), fields]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_give_the_same_results(sm, lantern, method):
    # The parent runs first, so that a fork inherits threads that have been used.
    code = """
import json, multiprocessing, sys, spacy_proto
from spacy_proto.outputs.record import document_record
multiprocessing.set_start_method(sys.argv[2])
nlp = spacy_proto.load()
nlp(sys.argv[1] * 20)
docs = list(nlp.pipe([sys.argv[1]] * 2, n_process=2, batch_size=1))
categories = [span.kb_id_ for span in docs[1].spans["fields"]]
print(json.dumps([document_record(docs[1], "", "", ""), categories]))
"""
    found, categories = json.loads(python(code, lantern, method))
    assert categories == CATEGORIES
    expected = record(sm(lantern))
    for sentence, wanted in zip(found["sentences"], expected["sentences"], strict=True):
        scores = wanted.pop("security")["scores"]
        assert sentence.pop("security")["scores"] == pytest.approx(scores, abs=2e-4)
        assert sentence == wanted


def test_trained_components_can_be_sourced(sm, lantern):
    nlp = spacy.blank("en")
    for name in ("proto_structure", "proto_fields"):
        nlp.add_pipe(name)
    for name in ("proto_encoder", "proto_linker"):
        nlp.add_pipe(name, source=sm)
    doc = nlp(lantern)
    assert [span.kb_id_ for span in doc.spans["fields"]] == CATEGORIES


@pytest.mark.parametrize(
    ("names", "absent"),
    [
        ("fields", "proto_structure"),
        ("encoder claims", "proto_structure"),
        ("structure encoder linker", "proto_fields"),
        ("structure fields linker", "proto_encoder"),
        ("structure security encoder", "proto_encoder"),
    ],
)
def test_a_missing_upstream_is_named(sm, names, absent):
    nlp = spacy.blank("en")
    for name in names.split():
        nlp.add_pipe(f"proto_{name}", source=sm)
    with pytest.raises(ValueError, match=f"needs {absent}"):
        nlp("Some text.")


def test_an_untrained_head_and_a_foreign_encoder_are_refused(sm, trf):
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_encoder", source=sm)
    nlp.add_pipe("proto_claims")
    with pytest.raises(ValueError, match="proto_claims has no weights"):
        nlp("Some text.")
    nlp.remove_pipe("proto_claims")
    nlp.add_pipe("proto_claims", source=trf)
    with pytest.raises(ValueError, match="another proto_encoder"):
        nlp("Some text.")


def test_formats_from_the_future_are_refused(sm, tmp_path):
    doc = sm("Some text.")
    doc.user_data["spacy_proto"]["format"] += 1
    with pytest.raises(ValueError, match="Upgrade"):
        _ = doc._.layouts
    sm.to_disk(tmp_path)
    (tmp_path / "proto_claims" / "cfg").write_text('{"format": 2}')
    with pytest.raises(spacy_proto.ModelError, match="Upgrade"):
        spacy_proto.load(tmp_path)


def test_a_failed_download_names_sm(server, tmp_path):
    code = """
import spacy_proto
try:
    spacy_proto.load("trf")
except spacy_proto.ModelError as error:
    print(error)
"""
    message = python(code, HF_ENDPOINT=server.url, HF_HUB_CACHE=str(tmp_path / "cache"))
    assert "could not be downloaded" in message
    assert '"sm"' in message


def test_a_base_encoder_with_another_digest_is_refused(tmp_path):
    folder = Path(shutil.copytree(SHIPPED / "trf", tmp_path / "trf"))
    components = json.loads((folder / "components.json").read_text())
    components["proto_encoder"]["base"]["sha256"]["model.safetensors"] = "0" * 64
    (folder / "components.json").write_text(json.dumps(components))
    with pytest.raises(spacy_proto.ModelError, match=r"model\.safetensors is not the file"):
        load_shipped(folder)


def test_an_unknown_pipeline_is_refused():
    with pytest.raises(spacy_proto.ModelError, match='not "sm", "trf"'):
        spacy_proto.load("medium")


def test_the_shipped_weights_are_small_and_run_no_code():
    files = [path for path in SHIPPED.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".cfg", ".json", ".safetensors"}
    assert sum(path.stat().st_size for path in files) < 25_000_000


def test_every_entry_point_loads():
    entry_points = distribution("spacy-proto").entry_points
    assert len(entry_points) > 6
    assert all(callable(entry_point.load()) for entry_point in entry_points)


def test_other_programs_are_left_alone_until_they_add_a_component():
    code = """
import spacy, sys, warnings
nlp = spacy.blank("en")
print("spacy_proto" in sys.modules)
spacy.tokens.Doc.set_extension("title", default=None)
with warnings.catch_warnings(record=True) as caught:
    nlp.add_pipe("proto_structure")
print(nlp("Some text.")._.kind, caught[0].message, sep="\\n")
"""
    clash = "spacy-proto replaces the extension Doc._.title"
    assert python(code).splitlines() == ["False", "text", clash]
