"""Learning summaries from RFCs: the abstract is the reference, and the rest is the document."""

from collections.abc import Iterator
from itertools import takewhile
from math import ceil
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.util import fix_random_seed, load_config, load_model_from_config, minibatch

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.readers import read_file
from spacy_proto.summaries.passage import PassageSentence, SummaryPassage, place_sentences
from spacy_proto.summaries.words import shared_words
from spacy_proto.text.sentences import split_sentences

from .. import patterns
from ..project import Project, ProjectError
from ..terminal import track

# Outside these, a heading was missed or the abstract is a stub.
_WORDS = range(15, 500)


class SummaryCase(NamedTuple):
    passage: SummaryPassage
    reference: str


def summarizer_of(nlp: Language) -> Any:
    if "proto_summary" not in nlp.pipe_names:
        raise ProjectError("the pipeline has no proto_summary")
    return nlp.get_pipe("proto_summary")


def abstracts_of(project: Project, split: str) -> list[SummaryCase]:
    # Some RFCs stand in other formats too.
    entries = [each for each in project.manifest() if each.kind == "rfc" and each.split == split]
    texts = [each.file for each in entries if each.file.endswith(".txt")]
    found = (without_abstract(project.documents / file) for file in track(texts, "Reading"))
    return [each for each in found if each]


def introduction(passage: SummaryPassage) -> list[PassageSentence]:
    return [each for each in passage.sentences if each.chapter.lower().startswith("introduction")]


def without_abstract(path: Path) -> SummaryCase | None:
    document = read_file(path, "rfc")
    blocks = list(document.blocks)
    headings = (index for index, block in enumerate(blocks) if block.kind == "heading")
    starts = (n for n in headings if patterns.ABSTRACT_HEADING.fullmatch(blocks[n].text))
    if (start := next(starts, None)) is None:
        return None
    abstract = list(takewhile(lambda block: block.kind != "heading", blocks[start + 1 :]))
    del blocks[start : start + 1 + len(abstract)]
    reference = " ".join(block.text for block in abstract if block.kind != "matter")
    passage = passage_of(blocks, document.title)
    is_usable = len(reference.split()) in _WORDS and passage.sentences
    return SummaryCase(passage, reference) if is_usable else None


def passage_of(blocks: list[Block], title: str | None) -> SummaryPassage:
    found = [
        (sentence.start, sentence.text, None)
        for block in blocks
        if block.kind in PROSE_KINDS
        for sentence in split_sentences(block)
    ]
    return SummaryPassage(title or "", place_sentences(blocks, found))


def train_on_abstracts(path: Path, project: Project) -> Language:
    """Train `proto_summary`. Each RFC is read once, as whole Docs would be slow in each epoch."""
    config = load_config(path, interpolate=True)
    settings = config["training"]
    fix_random_seed(settings["seed"])
    nlp = load_model_from_config(config, auto_fill=True)
    optimizer = nlp.initialize()
    pipe: Any = nlp.get_pipe("proto_summary")
    items = [
        item
        for passage, reference in abstracts_of(project, "train")
        for view in _views(passage)
        if (item := pipe.training_item(view, reference))
    ]
    steps, size = settings["max_steps"], settings["batcher"]["size"]
    shuffler = Random(settings["seed"])
    epochs = range(ceil(steps * size / len(items)))
    drawn = [item for _ in epochs for item in shuffler.sample(items, len(items))]
    for batch in minibatch(drawn[: steps * size], size):
        pipe.learn(batch)
        pipe.finish_update(optimizer)
        optimizer.step_schedules()
    score = mean(
        shared_words(
            " ".join(each.text for each in pipe.choose_sentences(passage, pipe.sentences)),
            reference,
        )
        for passage, reference in abstracts_of(project, "dev")
    )
    print(f"summary_f on the validation RFCs: {score:.4f}")
    nlp.meta["performance"] = {"summary_f": score}
    return nlp


def _views(passage: SummaryPassage) -> Iterator[SummaryPassage]:
    """The whole RFC; and its introduction under no heading, which stands for any section."""
    yield passage
    own = [each for each in introduction(passage) if each.heading == each.chapter]
    yield SummaryPassage(passage.title, [each._replace(heading="", chapter="") for each in own])
