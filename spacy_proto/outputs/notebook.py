"""An IPython extension that shows an annotated Doc as its report."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from spacy.tokens import Doc

from spacy_proto.pipeline import store

from .pages import analysis_page, report_record
from .record import document_record


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.formatters["text/html"]
    formatter.for_type(Doc, partial(_report_frame, formatter.for_type(Doc)))


def _report_frame(earlier_formatter: Callable[[Doc], Any] | None, doc: Doc) -> Any:
    if "sentences" not in store.get(doc) or "sentences" not in doc.spans:
        return earlier_formatter and earlier_formatter(doc)
    record = document_record(doc, doc.user_data.get("source", ""), "", "", report_record(doc))
    # Without allow-same-origin, the page can reach nothing of the notebook.
    return (
        '<iframe title="spacy-proto report" sandbox="allow-scripts" width="100%" height="720" '
        f'style="border:0;resize:vertical" srcdoc="{escape(analysis_page([record], []))}"></iframe>'
    )
