"""The work of `summarize`: a summary of a document, or of each of its sections."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning, Summary
from spacy_proto.outputs.record import Record, summary_record
from spacy_proto.pipeline import store

from .model import load_model, pipe_names

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_NOTHING = DocWarning("no-summary", "there is no sentence to make a summary of")


def load_for_summaries(model: str, device: str) -> Language:
    """The pipeline with only `proto_structure` enabled, since `summaries` calls the summariser."""
    nlp = load_model(model, device, "proto_summary")
    nlp.select_pipes(enable=pipe_names(nlp, "proto_structure"))
    return nlp


def summaries(most: int, by_section: bool, section: str | None, doc: Doc, nlp: Language) -> Record:
    """The keys of a document's record, with up to `most` sentences in each summary."""
    summarizer: Any = nlp.get_pipe(pipe_names(nlp, "proto_summary")[0])
    passage = summarizer.passage_of(doc)
    if section is not None:
        passage = passage.section(section.strip().rstrip("."))
        if not passage.sentences:
            raise ReadError(f"has no text in a section {section}")
    parts = passage.sections() if by_section else [passage]
    found = [(part, summarizer.summarize_passage(doc, part, most)) for part in parts]
    sentences = tuple(sentence for _, summary in found for sentence in summary.sentences)
    if not sentences:
        store.put_warnings(doc, "summary", [_NOTHING])
    record = summary_record(Summary(" ".join(each.text for each in sentences), sentences))
    if by_section:
        record["sections"] = [
            {"section": part.sentences[0].section, "title": part.title or None}
            | summary_record(summary)
            for part, summary in found
            if summary.sentences
        ]
    return record
