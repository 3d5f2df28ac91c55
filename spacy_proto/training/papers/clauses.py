"""3GPP clauses with model-written summaries, on which the summarisers are scored."""

from spacy.language import Language

from spacy_proto.api import read

from ..corpus.references import digest, document_lines, read_references, squash
from ..project import Project, ProjectError
from .abstracts import SummaryCase, summarizer_of


def clauses_of(project: Project, split: str, nlp: Language) -> list[SummaryCase]:
    """Read the clauses as `summarize` would. Those of absent documents are left out."""
    listed = [r for r in read_references(project.label_file("summaries")) if r["split"] == split]
    rows = [row for row in listed if (project.documents / row["document"]).exists()]
    if absent := len(listed) - len(rows):
        print(f"warning: summaries: {absent} clauses are of optional documents that are absent")
    pipe = summarizer_of(nlp)
    cases = []
    for row in rows:
        # `recover` would put the clause on one line, and its lists and heading would be lost.
        first, last = row["lines"]
        lines = document_lines(project.documents / row["document"], row["spec"])
        text = "\n\n".join(lines[first - 1 : last])
        if digest(squash(text)) != row["digest"]:
            raise ProjectError(f"summaries: {row['digest']} is not in {row['document']}")
        doc = nlp.get_pipe("proto_structure")(read(text.encode(), nlp, "3gpp"))
        passage = pipe.passage_of(doc).within(0, len(doc.text))  # with its heading as the title
        cases.append(SummaryCase(passage, row["summary"]))
    return cases
