"""The work of `analyze` in a worker: load the pipeline once, then turn bytes into pieces."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from spacy_proto.errors import RunError
from spacy_proto.outputs.record import Record

from .batch import Success, analyze_bytes, failure_of
from .fingerprint import fingerprint
from .model import collect_garbage_seldom, load_model, warm_up
from .pieces import Format, describe, piece
from .work import Failure

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from .tables import LedgerEntry


class DocumentTask(NamedTuple):
    """A document for a worker. With an `entry`, the result is its Parquet files."""

    source: str
    data: bytes
    entry: LedgerEntry | None = None


class Job(NamedTuple):
    """The settings of `analyze`. With a `fingerprint`, a worker refuses any other pipeline."""

    model: str
    device: str
    kind: str | None
    form: Format
    fingerprint: str = ""

    def load(self) -> Language:
        return load_model(self.model, self.device, "proto_structure")

    def describe(self, doc: Doc, nlp: Language) -> Record:
        return describe(self.form, doc)

    def start(self) -> Callable[[DocumentTask], Success | Failure]:
        collect_garbage_seldom()
        if self.fingerprint and self.fingerprint != fingerprint(self.model, self.device):
            raise RunError(
                f'the pipeline "{self.model}" or the version of spacy-proto is not the one that '
                "the run started with"
            )
        if self.form == "parquet":
            import_module("pyarrow.parquet")  # or it would count against a document's timeout
        nlp = self.load()
        warm_up(nlp)
        return partial(self._do, nlp)

    def _do(self, nlp: Language, task: DocumentTask) -> Success | Failure:
        began = time.monotonic()
        try:
            doc, record = analyze_bytes(task.data, task.source, self.kind, nlp, self.describe)
            if task.entry:
                from .tables import table_files

                value = table_files(task.entry, record)
            else:
                value = piece(self.form, doc, record)
            return Success(value, doc._.warnings, time.monotonic() - began)
        except Exception as error:
            return failure_of(error)
