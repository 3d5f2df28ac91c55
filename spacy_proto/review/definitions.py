"""What the page says of each task and label."""

from collections.abc import Mapping
from typing import Any

QUESTIONS = {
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
