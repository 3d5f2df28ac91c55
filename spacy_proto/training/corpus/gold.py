"""Gold data on disk: DocBins that keep blocks and tokens."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import islice
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.util import minibatch

from spacy_proto.pipeline import store
from spacy_proto.pipeline.components.spans import set_field_spans
from spacy_proto.rows.docs import rows_to_doc, set_labels
from spacy_proto.rows.files import Row, read_rows
from spacy_proto.rows.tasks import TASKS

from ..project import ProjectError

# A Doc costs more to save, load and copy than the few words of one row do.
_ROWS_PER_DOC = 6


def read_examples(path: Path, limit: int, nlp: Language) -> Iterator[Example]:
    """Read a DocBin, or a folder of them. A `limit` of 0 means all."""
    if not path.exists():
        raise FileNotFoundError(f"There is no corpus at {path}.")
    examples = (
        Example(_without_labels(gold, file), gold)
        for file in walk_corpus(path, ".spacy")
        for gold in DocBin().from_disk(file).get_docs(nlp.vocab)
    )
    return islice(examples, limit or None)


def _without_labels(gold: Doc, file: Path) -> Doc:
    """A textcat's or a spancat's Docs have no blocks either, but never had any."""
    if not store.get(gold) and {"sentences", "fields"} <= gold.spans.keys():
        raise ValueError(
            f"{file} holds a Doc with no blocks. Run proto_structure on gold Docs, and save them "
            "with DocBin(store_user_data=True)."
        )
    spaces = gold.to_array("SPACY").astype(bool).tolist()
    doc = Doc(gold.vocab, words=[token.text for token in gold], spaces=spaces)
    if not (data := deepcopy(store.get(gold))):
        return doc
    store.put(doc, data)
    data.pop("summary", None)
    for sentence in data.get("sentences", ()):
        sentence.update(security=None, claim=None)
    for field in store.fields_by_id(doc).values():
        field.update(category=None, score=None, scores=None)
    set_field_spans(doc)
    return doc


def read_labelled(path: Path, task: str) -> list[Row]:
    """Read a user's file of rows, each of which must have a label."""
    rows = read_rows(path, TASKS[task].column)
    for number, row in enumerate(rows, 1):
        row["label"] = "" if row.get("label") is None else str(row["label"]).strip()
        if not row["label"]:
            raise ProjectError(f"{path}: row {number} has no label")
    labels = {row["label"] for row in rows}
    if len({label.lower() for label in labels}) < len(labels):
        raise ProjectError(f"{path}: some labels differ only in case: {label_counts(rows)}")
    return rows


def label_counts(rows: Iterable[Row]) -> str:
    counts = Counter(row["label"] for row in rows)
    return ", ".join(f"{count} {label}" for label, count in sorted(counts.items()))


def labelled_docs(
    nlp: Language, task: str, rows: Sequence[Row], size: int = _ROWS_PER_DOC
) -> Iterator[Doc]:
    """Make gold Docs of rows, shuffled so that those which share a Doc, and so a batch, differ."""
    for batch in minibatch(Random(0).sample(rows, len(rows)), size):
        doc = rows_to_doc(nlp, task, batch)
        set_labels(doc, task, batch)
        yield doc


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(attrs=["ORTH"], store_user_data=True, docs=docs).to_disk(path)
