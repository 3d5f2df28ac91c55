"""Scores the links to the concepts on model-labelled fields, beside alias lookup.

python benchmarks/linking.py MIRROR [--split test] [--misses] [--fit]
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import torch
from measuring import mirror_parser, unpack_rfcs
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Adam

import spacy_proto
from spacy_proto.layouts import find_layouts
from spacy_proto.ml.optimizing import minimize
from spacy_proto.pipeline.components.linker import link_scores
from spacy_proto.pipeline.linking.knowledge_base import build_kb, meanings_of, read_entities
from spacy_proto.pipeline.linking.ranked import NIL, ranked
from spacy_proto.pipeline.linking.ranker import WEIGHTS
from spacy_proto.pipeline.linking.spelling import key_of
from spacy_proto.readers import read_file
from spacy_proto.rows.docs import classify_rows, rows_to_doc
from spacy_proto.rows.files import Row
from spacy_proto.training.corpus.gold import labelled_docs
from spacy_proto.training.corpus.reading import field_rows
from spacy_proto.training.corpus.references import name_digest, read_references
from spacy_proto.training.project import read_manifest

_ASSETS = Path(__file__).parent.parent / "assets"
# lg has the linker of trf.
_PIPELINES = ("sm", "trf")
_EPOCHS = 10
# The weights must also suit a user's few entities, and both sides may lack descriptions.
_SIZES = (5, 5, 15, 15, 40, 40, None, None, None, None)


def labelled_rows(mirror: Path) -> dict[str, list[Row]]:
    """Each split's fields. A label is lost if its layout no longer has a field of that name."""
    splits = {entry.file: entry.split for entry in read_manifest(_ASSETS / "manifest.tsv")}
    rows, lost = defaultdict(list), 0
    with tempfile.TemporaryDirectory() as folder:
        unpack_rfcs(mirror, Path(folder))
        for key in read_references(_ASSETS / "labels" / "concepts.jsonl"):
            found, _ = find_layouts(read_file(Path(folder, Path(key["document"]).name)).blocks)
            layouts = [each.layout for each in found if each.layout.first_line == key["line"]]
            by_name = defaultdict(list)
            for row in field_rows(layouts[0]) if layouts else ():
                by_name[name_digest(row["name"])].append(row)
            for name, label in key["fields"]:
                if by_name[name]:
                    rows[splits[key["document"]]].append(by_name[name].pop(0) | {"label": label})
                else:
                    lost += 1
    print(f"{sum(map(len, rows.values()))} labelled fields, {lost} lost")
    return rows


def looked_up(rows: Sequence[Row]) -> Iterator[Row]:
    """Each name's first concept, ignoring case, spaces and punctuation."""
    meanings = {key_of(k): v for k, v in meanings_of(read_entities("concepts")).items()}
    for row in rows:
        found = meanings.get(key_of(row["name"]), [NIL])
        yield {"label": found[0], "scores": dict.fromkeys(found, 1.0)}


def with_concepts(name: str) -> Language:
    nlp = spacy_proto.load(name)
    nlp.select_pipes(enable=["proto_encoder", "proto_linker"])
    linker: Any = nlp.get_pipe("proto_linker")
    linker.set_kb(spacy_proto.knowledge_base("concepts"))
    return nlp


def train(nlp: Language, rows: Sequence[Row]) -> None:
    docs, optimizer = list(labelled_docs(nlp, "fields", rows)), Adam(0.001)
    for _ in range(_EPOCHS):
        for batch in minibatch(docs, 4):
            nlp.update([Example(doc, doc) for doc in batch], sgd=optimizer)


def report(title: str, rows: Sequence[Row], found: Sequence[Row], misses: bool) -> None:
    pairs = [(row["label"], each["label"]) for row, each in zip(rows, found, strict=True)]
    linked = [(row, each) for row, each in zip(rows, found, strict=True) if row["label"] != NIL]
    figures = {
        "accuracy": sum(gold == got for gold, got in pairs) / len(pairs),
        **{key: link_scores(pairs)[f"nel_micro_{key}"] for key in "prf"},
        "NILs found": pairs.count((NIL, NIL)) / (len(rows) - len(linked)),
        "top 5": sum(row["label"] in dict(ranked(x["scores"])) for row, x in linked) / len(linked),
    }
    print(f"{title}: {', '.join(f'{key} {value:.3f}' for key, value in figures.items())}")
    for row, (gold, got) in zip(rows, pairs, strict=True) if misses else ():
        if gold != got:
            print(f"  {row['name']!r}: {got}, where the key has {gold}")


def fit(rows: Sequence[Row]) -> None:
    """Fit one set of fixed weights for both pipelines, on all the concepts and on random parts."""
    concepts, labels = read_entities("concepts"), {row["label"] for row in rows}
    drawer, features, truths = Random(0), [], []
    for nlp in map(with_concepts, _PIPELINES):
        linker: Any = nlp.get_pipe("proto_linker")
        bare = [{"name": row["name"]} for row in rows]
        docs = [nlp.get_pipe("proto_encoder")(rows_to_doc(nlp, "fields", x)) for x in (rows, bare)]
        for number, size in enumerate(_SIZES):
            doc = docs[number % 3 == 1]
            pool = [each for each in concepts if each["id"] in labels or not size]
            chosen = drawer.sample(pool, size or len(pool))
            if number % 2 and number < len(_SIZES) - 1:
                chosen = [{**each, "description": None} for each in chosen]
            linker.set_kb(partial(build_kb, chosen))
            choices = linker._choices(linker._mentions(doc), linker._encoding([doc]))
            for row, choice in zip(rows, choices, strict=True):
                if (gold := linker._candidates().answer(row["label"])) in choice.entities:
                    features.append(torch.from_numpy(choice.features))
                    truths.append(choice.entities.index(gold))
    pad = partial(torch.nn.utils.rnn.pad_sequence, batch_first=True)
    padded, absent = pad(features), pad([torch.zeros(len(x)) for x in features], padding_value=-1e9)
    weights = torch.zeros(len(WEIGHTS), requires_grad=True)

    def loss() -> torch.Tensor:
        misfit = torch.nn.functional.cross_entropy(padded @ weights + absent, torch.tensor(truths))
        return misfit + 1e-4 * weights.square().sum()

    minimize(loss, [weights], max_iter=200)
    fitted = {key: round(value, 1) for key, value in zip(WEIGHTS, weights.tolist(), strict=True)}
    # The concepts' priors are all even, and so say nothing of that weight.
    print(fitted | {"prior": WEIGHTS["prior"]})


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--misses", action="store_true", help="print what differs from the key")
    parser.add_argument("--fit", action="store_true", help="print the ranker's fixed weights")
    options = parser.parse_args()
    splits = labelled_rows(options.mirror)
    if options.fit:
        fit(splits["train"])
        return
    rows = splits[options.split]
    report("alias lookup", rows, list(looked_up(rows)), misses=False)
    for name in _PIPELINES:
        nlp = with_concepts(name)
        report(name, rows, list(classify_rows(nlp, "fields", rows)), options.misses)
    train(nlp := with_concepts("sm"), splits["train"])
    report("sm, trained", rows, list(classify_rows(nlp, "fields", rows)), misses=False)


if __name__ == "__main__":
    main()
