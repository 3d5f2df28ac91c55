"""What each part of the shipped linker adds: its accuracy on the test fields without that part.

Run it in a clone, after the project's step `corpus`. Nothing is trained again, so no other part
learns to make up for a missing one, and a part's worth is at most what is lost here.
"""

import spacy_proto
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.rows.docs import classify_rows
from spacy_proto.training.corpus.build import without_context
from spacy_proto.training.project import PROJECT
from spacy_proto.training.scoring.bootstrap import difference, measure_labels

_PARTS = ("nothing", "the Bi-GRU", "the n-gram vote", "both", "the encoder")


def labels_without(part: str, name: str, rows: list[dict]) -> list[str]:
    nlp = spacy_proto.load(name)
    head = torch_module(nlp.get_pipe("proto_linker").model)  # type: ignore[attr-defined]
    if part in ("the Bi-GRU", "both"):
        head.fuse.weight.data.zero_()
    if part in ("the n-gram vote", "both"):
        head.vote = None
    head.domain_only = part == "the encoder"
    return [each["label"] for each in classify_rows(nlp, "fields", rows)]


def main() -> None:
    described = without_context(PROJECT.load_rows("fields", "test"))
    named = [{"name": row["name"]} for row in described]
    gold, count = [row["label"] for row in described], len(described)
    for name in ("sm", "trf"):
        found = {part: labels_without(part, name, described + named) for part in _PARTS}
        for title, rows in (("described", slice(count)), ("names alone", slice(count, None))):
            for part, labels in found.items():
                accuracy = measure_labels(gold, labels[rows])["accuracy"]
                change = difference(gold, labels[rows], found["nothing"][rows])
                low, high = change["intervals"]["accuracy"]
                print(
                    f"{name}, {title}, without {part}: {accuracy:.3f} ({low:+.3f} to {high:+.3f})"
                )


if __name__ == "__main__":
    main()
