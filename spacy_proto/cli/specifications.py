"""Turns the SPEC arguments into one protocol: documents are read and linked, and YAML is loaded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_proto.api import make_doc, protocol
from spacy_proto.errors import ReadError, RunError, UsageError, naming
from spacy_proto.model.document import DocumentKind
from spacy_proto.model.layout import Layout
from spacy_proto.model.protocol import Place
from spacy_proto.model.results import DocWarning
from spacy_proto.protocols.protocol import Protocol
from spacy_proto.readers import read_bytes
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import STDIN, document_bytes, is_folder

from . import patterns
from .messages import say, warn

if TYPE_CHECKING:
    from spacy.tokens import Doc

SpecsArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SPEC...",
        help="A specification and then its extensions: documents, zip archives, names such as "
        "rfc791, or - for stdin. Or the YAML that 'export --to protocol' wrote.",
    ),
]
LineOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="A line of the first header's figure.")
]
FigureOption = Annotated[
    str | None, typer.Option(metavar="F", help="The number of the first header's figure.")
]
# They only label sentences, which takes most of the time and changes no layout.
_NOT_NEEDED = ("proto_claims", "proto_security", "proto_summary")
_MOST_WARNINGS = 3  # of one code, for one document


@dataclass(frozen=True)
class Specifications:
    """The SPEC arguments, and the options that say how to read them."""

    sources: Sequence[str]
    line: int | None
    figure: str | None
    kind: DocumentKind | None
    model: str
    device: str

    def __post_init__(self) -> None:
        if self.line is not None and self.figure is not None:
            raise UsageError("give a line or a figure, not both")
        for source in filter(is_folder, self.sources):
            raise UsageError(f"{source}: a SPEC is one document, not a folder")

    def protocol(self) -> Protocol:
        """The protocol. What could not be read for it, and a guessed root, are told on stderr."""
        contents = {}
        for source in dict.fromkeys(self.sources):
            with naming(source):
                contents[source] = document_bytes(source)
        for source, data in contents.items():
            if Path(source).suffix.lower() in (".yaml", ".yml") or patterns.OWN_YAML.search(data):
                if len(contents) > 1:
                    raise UsageError(f"{source}: a protocol's YAML is whole: give no other SPEC")
                return self._loaded(source, data)
        return self._linked(contents)

    def path_of(self, cited: str | None) -> str:
        """The argument that places cite by its file's name."""
        named = (source for source in self.sources if _cited_as(source) == cited)
        return next(named, cited or self.sources[0])

    def _loaded(self, source: str, data: bytes) -> Protocol:
        from spacy_proto.protocols.choice import choose_root

        with naming(source):
            try:
                is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
                loaded = Protocol.from_yaml(data.decode("utf-16" if is_wide else "utf-8-sig"))
            except UnicodeDecodeError as error:
                raise ReadError("not YAML: it is not UTF-8") from error
        try:
            return choose_root(loaded, self.line, self.figure)
        except ValueError as error:
            raise UsageError(f"{source}: {error}") from error

    def _linked(self, contents: dict[str, bytes]) -> Protocol:
        from spacy_proto.protocols.names import place

        documents = {}
        for source, data in contents.items():
            with naming(source):
                documents[source] = read_bytes(data, Path(source).suffix, self.kind)
        nlp = load_model(self.model, self.device, "proto_fields", _NOT_NEEDED)
        docs = {}
        for source, document in documents.items():
            with naming(source):
                docs[source] = doc = nlp(make_doc(document, nlp))
            doc.user_data["source"] = _cited_as(source)
        first = self.sources[0]
        try:
            linked = protocol(docs.values(), line=self.line, figure=self.figure)
        except ValueError as error:
            if docs[first]._.layouts:
                raise UsageError(f"{first}: {error}") from error
            warn(first, docs[first]._.warnings)
            raise RunError(f"{first}: no message layout was found in it") from error
        is_chosen = self.line is not None or self.figure is not None
        if not is_chosen:
            root = linked.structures[linked.root]
            at = root.at or Place()
            where = place(figure=at.figure, line=at.line) or place(section=at.section, page=at.page)
            say(
                f'{first}: taking "{root.name}"{f" ({where})" * bool(where)} as the first header; '
                "--line or --figure names another"
            )
        for source, doc in docs.items():
            about = _about(linked, doc) if is_chosen else doc._.warnings
            warn(source, list(_first_of_each_code(about)))
        return linked


def _cited_as(source: str) -> str:
    return "stdin" if source == STDIN else Path(source).name.encode(errors="replace").decode()


def _about(linked: Protocol, doc: Doc) -> list[DocWarning]:
    """A document's warnings about the layouts that are part of a protocol."""
    places = (each.at for each in linked.structures.values() if each.at)
    used = {(at.line, at.page, at.figure) for at in places if at.source == doc.user_data["source"]}
    layouts = [x for x in doc._.layouts if (x.first_line, x.page, x.figure) in used]
    return [warning for warning in doc._.warnings if _is_about(warning, layouts)]


def _is_about(warning: DocWarning, layouts: Sequence[Layout]) -> bool:
    """Whether a warning is about one of the layouts: by its line, its page, or else its figure."""
    for layout in layouts:
        if warning.line and layout.first_line and layout.last_line:
            lines = (field.description.line for field in layout.fields if field.description)
            if layout.first_line <= warning.line <= layout.last_line or warning.line in lines:
                return True
        elif warning.page and layout.page:
            if warning.page == layout.page:
                return True
        elif layout.figure and layout.figure in warning.message:
            return True
    return False


def _first_of_each_code(warnings: Sequence[DocWarning]) -> Iterator[DocWarning]:
    by_code: dict[str, list[DocWarning]] = {}
    for warning in warnings:
        by_code.setdefault(warning.code, []).append(warning)
    for code, alike in by_code.items():
        yield from alike[:_MOST_WARNINGS]
        if (more := len(alike) - _MOST_WARNINGS) > 0:
            yield DocWarning(code, f"{more} more like that; 'analyze --format json' lists them all")
