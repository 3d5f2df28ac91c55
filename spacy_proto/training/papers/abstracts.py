"""RFCs as examples of summaries: the abstract is the reference, and the rest is the document."""

import re
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.readers import read_file
from spacy_proto.summaries.passage import Passage, PassageSentence, place_sentences
from spacy_proto.text.sentences import split_sentences

from ..corpus.build import Paths
from ..corpus.manifest import read_manifest
from ..progress import track

_ABSTRACT = re.compile(r"(?i)[\dIV. ]*abstract\W*")
# Outside these, a heading was missed or the abstract is a stub.
_WORDS = range(15, 500)


class Summarized(NamedTuple):
    passage: Passage
    reference: str


def abstracts_of(paths: Paths, split: str) -> list[Summarized]:
    entries = read_manifest(paths.assets / "manifest.tsv")
    files = [each.file for each in entries if each.kind == "rfc" and each.split == split]
    # Some RFCs stand in other formats too.
    texts = [file for file in files if file.endswith(".txt")]
    found = (without_abstract(paths.documents / file) for file in track(texts, "Reading"))
    return [each for each in found if each]


def introduction(passage: Passage) -> list[PassageSentence]:
    return [each for each in passage.sentences if each.chapter.lower().startswith("introduction")]


def without_abstract(path: Path) -> Summarized | None:
    document = read_file(path, "rfc")
    blocks = list(document.blocks)
    headings = (index for index, block in enumerate(blocks) if block.kind == "heading")
    start = next((index for index in headings if _ABSTRACT.fullmatch(blocks[index].text)), None)
    if start is None:
        return None
    abstract = list(takewhile(lambda block: block.kind != "heading", blocks[start + 1 :]))
    del blocks[start : start + 1 + len(abstract)]
    reference = " ".join(block.text for block in abstract if block.kind != "matter")
    passage = passage_of(blocks, document.title)
    is_usable = len(reference.split()) in _WORDS and passage.sentences
    return Summarized(passage, reference) if is_usable else None


def passage_of(blocks: list[Block], title: str | None) -> Passage:
    found = [
        (sentence.start, sentence.text)
        for block in blocks
        if block.kind in PROSE_KINDS
        for sentence in split_sentences(block)
    ]
    return Passage(title or "", place_sentences(blocks, found))
