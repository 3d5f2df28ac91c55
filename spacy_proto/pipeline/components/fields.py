"""`proto_fields`: message layouts and their fields."""

from collections.abc import Hashable, Iterable
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from spacy_proto.layouts import find_layouts

from .. import store
from .scores import score_found
from .spans import set_field_spans
from .upstream import require


class Fields(Pipe):
    """Sets `doc._.layouts` and `doc.spans["fields"]` from packet diagrams and bit tables."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, doc: Doc) -> Doc:
        data = require(doc, "sentences", self.name)
        if not data["given"]:
            layouts, warnings = find_layouts(store.blocks(doc))
            data["layouts"] = [store.layout_record(found.layout, found.cells) for found in layouts]
            store.put_warnings(doc, "fields", warnings)
            set_field_spans(doc)
        return doc

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Score the fields. One is right if its place, name and width all are."""
        return score_found(examples, _field_facts, "proto_fields")


def _field_facts(doc: Doc) -> set[Hashable]:
    fields = store.fields_by_id(doc).values()
    return {(*field["cell"], field["name"], field["bits"]) for field in fields}
