"""`proto_fields`: message layouts and their fields."""

from collections.abc import Hashable

from spacy.tokens import Doc

from spacy_proto.layouts import find_layouts

from .. import store
from .rule import RulePipe
from .spans import set_field_spans


class Fields(RulePipe):
    """Sets `doc._.layouts` and `doc.spans["fields"]` from packet diagrams and bit tables."""

    _score_prefix = "proto_fields"

    def __call__(self, doc: Doc) -> Doc:
        data = store.require(doc, "sentences", self.name)
        if not data["given"]:
            layouts, warnings = find_layouts(store.blocks(doc))
            data["layouts"] = [store.layout_record(found.layout, found.cells) for found in layouts]
            store.put_warnings(doc, "fields", warnings)
            set_field_spans(doc)
        return doc

    def _found(self, doc: Doc) -> set[Hashable]:
        fields = store.fields_by_id(doc).values()
        return {(*field["cell"], field["name"], field["bits"]) for field in fields}
