"""`proto_fields`: message layouts and their fields."""

from collections.abc import Hashable

from spacy.tokens import Doc
from spacy.util import filter_spans

from spacy_proto.layouts import find_layouts

from .. import store
from .rule import RulePipe
from .spans import set_field_spans


class Fields(RulePipe):
    """Sets `doc._.layouts` and `doc.spans["fields"]` from packet diagrams and bit tables.

    With `annotate_ents` the fields are also entities, in place of any that they overlap.
    """

    _score_prefix = "proto_fields"

    def __init__(self, name: str, annotate_ents: bool) -> None:
        super().__init__(name)
        self._annotate_ents = annotate_ents

    def __call__(self, doc: Doc) -> Doc:
        data = store.require(doc, "sentences", self.name)
        if not data["given"]:
            layouts, warnings = find_layouts(store.blocks(doc))
            data["layouts"] = [store.layout_record(found.layout, found.cells) for found in layouts]
            store.put_warnings(doc, "fields", warnings)
            set_field_spans(doc)
        if self._annotate_ents:
            ids = store.fields_by_id(doc)
            fields = filter_spans(each for each in doc.spans["fields"] if each.id_ in ids)
            taken = {token.i for field in fields for token in field}
            others = (ent for ent in doc.ents if taken.isdisjoint(range(ent.start, ent.end)))
            doc.ents = [*fields, *others]
        return doc

    def _found(self, doc: Doc) -> set[Hashable]:
        fields = store.fields_by_id(doc).values()
        return {(*field["cell"], field["name"], field["bits"]) for field in fields}
