"""The three things that a row can be labelled for."""

from typing import NamedTuple

from spacy_proto.model.document import DocumentKind


class Task(NamedTuple):
    """The component that labels a task's rows, and how the rows stand in a Doc."""

    component: str
    kind: DocumentKind
    column: str  # the one that a row cannot do without
    extension: str


TASKS: dict[str, Task] = {
    "fields": Task("proto_linker", "rfc", "name", "field"),
    "claims": Task("proto_claims", "vendor", "text", "claim"),
    "security": Task("proto_security", "rfc", "text", "security"),
}
