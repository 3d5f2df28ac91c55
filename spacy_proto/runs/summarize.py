"""The work of `summarize`: a summary of a document, or of each of its sections."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning, Summary
from spacy_proto.outputs.record import Record, summary_record
from spacy_proto.pipeline import store
from spacy_proto.summaries.methods import Method

from .model import load_model, pipe_names

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from spacy_proto.summaries.passage import SummaryPassage

_NOTHING = DocWarning("no-summary", "there is no sentence to make a summary of")


class SummaryJob(NamedTuple):
    """The options of `summarize`. `model` is the method's pretrained one, and not the pipeline."""

    most: int
    by_section: bool
    section: str | None
    method: Method
    model: str | None
    on_progress: Callable[[str, int, int], None]

    def load(self, pipeline: str, device: str) -> Language:
        """The pipeline with only `proto_structure` enabled, as `describe` calls the summariser."""
        from spacy_proto.pipeline.components.summary import load_summarizer

        nlp = load_model(pipeline, device, "proto_summary")
        nlp.select_pipes(enable=pipe_names(nlp, "proto_structure"))
        load_summarizer(self.method, self.model)  # so that its failure is not each document's
        return nlp

    def describe(self, doc: Doc, nlp: Language) -> Record:
        """The keys of a document's record."""
        found = self._summaries(doc, nlp.get_pipe(pipe_names(nlp, "proto_summary")[0]))
        sentences = tuple(sentence for _, summary in found for sentence in summary.sentences)
        warnings = [_shortening(part, doc) for part, summary in found if summary.shortened]
        store.put_warnings(doc, "summary", warnings if sentences else [_NOTHING])
        text = " ".join(each.text for each in sentences)
        is_generated = any(summary.generated for _, summary in found)
        record = summary_record(Summary(text, sentences, is_generated, bool(warnings)))
        record |= {"method": self.method, "summary_model": self.model}
        if self.by_section:
            record["sections"] = [
                {"section": part.sentences[0].section, "title": part.title or None}
                | summary_record(summary)
                for part, summary in found
                if summary.sentences
            ]
        return record

    def _summaries(self, doc: Doc, summarizer: Any) -> list[tuple[SummaryPassage, Summary]]:
        from spacy_proto.pipeline.components.summary import placed

        passage = summarizer.passage_of(doc)
        if self.section is not None:
            passage = passage.section(self.section.strip().rstrip("."))
            if not passage.sentences:
                raise ReadError(f"has no text in a section {self.section}")
        parts = passage.sections() if self.by_section else [passage]
        drafts = summarizer.drafts(parts, self.most, self.method, self.model)
        found = []
        for part, draft in zip(parts, drafts, strict=True):
            found.append((part, placed(draft, part, doc)))
            if self.by_section:
                self.on_progress("sections", len(found), len(parts))
        return found


def _shortening(passage: SummaryPassage, doc: Doc) -> DocWarning:
    place = store.place_at(store.get(doc), passage.sentences[0].start)
    what = f'"{passage.title}"' if passage.title else "the text"
    message = f"{what} is too long for the summary's model, which read only a choice of sentences"
    return DocWarning("summary-shortened", message, place["page"], place["line"])
