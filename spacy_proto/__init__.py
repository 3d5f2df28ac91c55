"""Message fields, security sentences and vendor claims from technical documents.

The names in `__all__`, the extensions and the registered factories are the public surface.
"""

from importlib import import_module as _import_module

from wrapt import register_post_import_hook as _when_imported

from .api import ExportWarning, export, knowledge_base, load, protocol, read, vet
from .errors import ModelError, ReadError
from .model.decoded import DecodedField, DecodedMessage, Problem
from .model.document import Block, Cell, Line
from .model.layout import (
    Checksum,
    Condition,
    Count,
    Description,
    Extent,
    Field,
    GeneralFormat,
    Group,
    Layout,
    Length,
    Stated,
    Value,
)
from .model.outline import Heading, Table
from .model.results import (
    Change,
    Decision,
    DocWarning,
    Evidence,
    Finding,
    Prediction,
    Summary,
    SummarySentence,
)
from .model.tables import Row, TableCell
from .protocols.protocol import Protocol

__version__ = "0.2.0"
__all__ = [
    "Block",
    "Cell",
    "Change",
    "Checksum",
    "Condition",
    "Count",
    "Decision",
    "DecodedField",
    "DecodedMessage",
    "Description",
    "DocWarning",
    "Evidence",
    "ExportWarning",
    "Extent",
    "Field",
    "Finding",
    "GeneralFormat",
    "Group",
    "Heading",
    "Layout",
    "Length",
    "Line",
    "ModelError",
    "Prediction",
    "Problem",
    "Protocol",
    "ReadError",
    "Row",
    "Stated",
    "Summary",
    "SummarySentence",
    "Table",
    "TableCell",
    "Value",
    "export",
    "knowledge_base",
    "load",
    "protocol",
    "read",
    "vet",
]

# Importing spaCy takes seconds, which `spacy-proto --help` must not pay. The extensions are
# registered now if spaCy is loaded, and otherwise as soon as anyone imports it.
_when_imported(lambda _spacy: _import_module("spacy_proto.pipeline.extensions"), "spacy")
