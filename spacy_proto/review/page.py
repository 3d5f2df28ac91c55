"""The page on which a person labels rows, and what it says of each task and label."""

import json
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

from spacy_proto.outputs.pages import html_page
from spacy_proto.rows.files import Row

from .row_identity import SCHEMA, row_id

_QUESTIONS = {
    "fields": "What does this field's value do on the wire?",
    "claims": "What does this text claim about the product?",
    "security": "Is this sentence about security?",
}

# A field's categories are defined by the pipeline's knowledge base.
SENTENCE_LABELS = {
    "claims": {
        "cybersecurity": (
            "It has a cybersecurity capability or meets such a standard: authentication, "
            "encryption, secure boot, a firewall, security logs."
        ),
        "device": (
            "It has another feature or figure that can be checked. Functional safety and "
            "redundancy belong here."
        ),
        "generic": "Praise with nothing that can be checked, vague talk of security included.",
        "none": (
            "No claim: an instruction, advice, background, legal text, a heading, or that the "
            "product lacks something."
        ),
    },
    "security": {
        "security": (
            "It tells of an operation that could be risky or exploited, or guards against that."
        ),
        "non_security": "It tells of no such risk or guard.",
        "undefined": "The sentence itself has too little context for anyone to say.",
    },
}
_EXAMPLES = 3


def definitions(task: str, settings: Mapping[str, Any]) -> dict[str, str]:
    """Define each label in a head's `cfg`. A user's own sentence labels get an empty text."""
    known = dict(SENTENCE_LABELS.get(task, {}))
    for entity in settings["entities"] if task == "fields" else ():
        examples = ", ".join(entity.get("aliases", ())[:_EXAMPLES])
        known[entity["id"]] = entity.get("description", "") + f" ({examples})" * bool(examples)
    return {label: known.get(label, "") for label in settings["labels"]}


def review_page(task: str, rows: Sequence[Row], labels: Mapping[str, str]) -> str:
    """Make the page's HTML, without the model's guesses, so that they cannot sway anyone."""
    ids = [row_id(task, row) for row in rows]
    # All local files may share one storage. The same rows, picked again, find their answers.
    content = json.dumps([task, sorted(labels), sorted(ids)])
    data = {
        "schema": SCHEMA,
        "id": blake2b(content.encode(), digest_size=6).hexdigest(),
        "task": task,
        "question": _QUESTIONS[task],
        "labels": [{"name": name, "definition": text} for name, text in labels.items()],
        "rows": [{"id": identity, "row": row} for identity, row in zip(ids, rows, strict=True)],
    }
    scripts = ["dom.js", "review-answers.js", "review-files.js", "review.js"]
    return html_page(f"Review: {task}", data, ["base.css", "review.css", *scripts])
