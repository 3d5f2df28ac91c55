"""What the encoder is given, and that no document's results depend on another."""

from spacy_proto.outputs.record import analysis


def test_a_document_is_the_same_alone_and_among_others(trained, lantern):
    others = [lantern.replace("sensor", "meter"), "The router encrypts all traffic.", lantern[:900]]
    alone = analysis(trained(lantern))
    for place in range(3):
        docs = list(trained.pipe([*others[:place], lantern, *others[place:]]))
        assert analysis(docs[place]) == alone


def test_only_what_a_head_needs_is_encoded_and_only_once(sm, monkeypatch):
    model, seen = sm.get_pipe("proto_encoder").model, []
    forward = model._func
    monkeypatch.setattr(
        model,
        "_func",
        lambda model, texts, is_train: seen.extend(texts) or forward(model, texts, 0),
    )
    doc = sm("Keys are rotated. Logs are kept. Keys are rotated.\n\n+----+\n| A  |\n+----+\n")
    assert sorted(seen) == ["Keys are rotated.", "Logs are kept."]
    assert all(span._.claim and span._.security for span in doc.spans["sentences"])


def test_an_endless_sentence_is_kept_whole_and_labelled_by_its_start(sm):
    start = "the key is sent and " * 1000
    first, second = sm(start + "lamps glow"), sm(start + "an attacker steals it " * 1000)
    assert first.cats == second.cats
    assert second.spans["sentences"][0]._.clean_text.count("attacker") == 1000
