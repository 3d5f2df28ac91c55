"""The page on which a person labels rows."""

import json
from collections.abc import Mapping, Sequence
from hashlib import blake2b

from spacy_proto.outputs.pages.page import html_page
from spacy_proto.rows.files import Row

from .definitions import QUESTIONS
from .row_identity import SCHEMA, row_id


def review_page(task: str, rows: Sequence[Row], definitions: Mapping[str, str]) -> str:
    """Make the page's HTML, without the model's guesses, so that they cannot sway anyone."""
    ids = [row_id(task, row) for row in rows]
    # All local files may share one storage. The same rows, picked again, find their answers.
    content = json.dumps([task, sorted(definitions), sorted(ids)])
    data = {
        "schema": SCHEMA,
        "id": blake2b(content.encode(), digest_size=6).hexdigest(),
        "task": task,
        "question": QUESTIONS[task],
        "labels": [{"name": name, "definition": text} for name, text in definitions.items()],
        "rows": [{"id": identity, "row": row} for identity, row in zip(ids, rows, strict=True)],
    }
    scripts = ["dom.js", "review-answers.js", "review-files.js", "review.js"]
    return html_page(f"Review: {task}", data, ["base.css", "review.css"], scripts)
