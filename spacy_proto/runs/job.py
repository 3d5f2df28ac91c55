"""What a worker of `analyze` does: it loads the pipeline once, and turns bytes into pieces."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from io import StringIO
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import typer

from spacy_proto.cli.destination import Format
from spacy_proto.model.results import DocWarning
from spacy_proto.runs.work import Failure, RunError

from .batch import analyze_bytes, cause_of
from .model import collect_garbage_seldom, load_model, warm_up
from .pieces import describe, piece

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_proto.runs.tables import Entry


class Task(NamedTuple):
    """`entry` is for Parquet."""

    source: str
    data: bytes
    entry: Entry | None = None


class Done(NamedTuple):
    piece: Any
    warnings: tuple[DocWarning, ...]
    seconds: float


class Job(NamedTuple):
    """With a `fingerprint`, a worker refuses to start on any other pipeline."""

    model: str
    device: str
    kind: str | None
    form: Format
    fingerprint: str | None = None

    def load(self) -> Language:
        return load_model(self.model, self.device, "proto_structure")

    def start(self) -> Callable[[Task], Done | Failure]:
        from spacy_proto.runs.fingerprint import fingerprint

        collect_garbage_seldom()
        if self.fingerprint and self.fingerprint != fingerprint(self.model, self.device):
            raise RunError(
                f'the pipeline "{self.model}" or the version of spacy-proto is not the one that '
                "the run started with"
            )
        if self.form == Format.PARQUET:
            import_module("pyarrow.parquet")  # now, and not on the first document's clock
        try:
            nlp = self.load()
            warm_up(nlp)
            return partial(self._do, nlp)
        except typer.Exit as stop:
            # A worker's stderr is a buffer. The parent says the message, once for all workers.
            said = cast(StringIO, sys.stderr).getvalue()
            raise RunError(said.rpartition("spacy-proto: ")[2], stop.exit_code) from stop

    def _do(self, nlp: Language, task: Task) -> Done | Failure:
        began = time.monotonic()
        try:
            doc, record = analyze_bytes(
                task.data,
                task.source,
                self.kind,
                nlp,
                lambda doc, _: describe(self.form, doc),
            )
            if task.entry:
                from spacy_proto.runs.tables import table_files

                result = table_files(task.entry, record)
            else:
                result = piece(self.form, doc, record)
            return Done(result, tuple(doc._.warnings), time.monotonic() - began)
        except Exception as error:  # one document's fault must not cost the others
            return Failure(cause_of(error))
