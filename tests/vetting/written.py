"""Makes passages of a few lines of Markdown."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

import spacy_proto
from spacy_proto.vetting.passages import passages_of


def table(header, *rows):
    rule = " | ".join("---" for _ in header.split("|"))
    return "\n".join(f"| {row} |" for row in (header, rule, *rows))


@cache
def _pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    return nlp


def doc_of(*parts):
    with TemporaryDirectory() as folder:
        path = Path(folder, "relay.md")
        path.write_text("\n\n".join(parts) + "\n", "utf-8")
        return _pipeline()(spacy_proto.read(path, _pipeline(), kind="vendor"))


def passages(*parts):
    return list(passages_of(doc_of(*parts)))
