"""Errors that name the component which should have run first."""

from spacy.tokens import Doc

from .. import store


def missing(component: str, upstream: str) -> ValueError:
    return ValueError(
        f"{component} needs {upstream} to run before it. Add {upstream} earlier in the pipeline. "
        "If it is there and this is training, list it under annotating_components "
        "(`annotates` in nlp.update)."
    )


def require(doc: Doc, key: str, component: str) -> store.Record:
    """The Doc's data. Raises if `key`, "sentences" or "layouts", has not been set yet."""
    data = store.get(doc)
    if key not in data:
        raise missing(component, {"sentences": "proto_structure", "layouts": "proto_fields"}[key])
    return data
