"""ROUGE of the summarisers and of the usual baselines."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy
from rouge_score.rouge_scorer import RougeScorer
from sklearn.feature_extraction.text import TfidfVectorizer
from spacy.language import Language

from spacy_proto.readers import parse_text
from spacy_proto.rows.files import read_rows
from spacy_proto.summaries.methods import Draft, Method
from spacy_proto.summaries.passage import PassageSentence, SummaryPassage
from spacy_proto.summaries.words import stems

from ..project import ProjectError
from ..scoring.bootstrap import mean_with_interval
from .abstracts import SummaryCase, introduction, passage_of, summarizer_of

_MEASURES = ("rouge1", "rouge2", "rougeL")
_PUBLISHED = {
    "BERT-base": (0.484, 0.341, 0.415),
    "BERT5G": (0.543, 0.382, 0.472),
    "BART-base": (0.357, 0.231, 0.311),
    "T5": (0.444, 0.285, 0.363),
}
_DAMPING = 0.85
_ROUNDS = 50


def read_5gsum(path: Path) -> list[SummaryCase]:
    cases = []
    for number, row in enumerate(read_rows(path, "paragraph"), 1):
        reference = {key.lower(): cell for key, cell in row.items()}.get("simplification")
        if reference is None:
            raise ProjectError(f'{path} has no column "Simplification"')
        passage = passage_of(list(parse_text(str(row["paragraph"]), "text").blocks), None)
        if passage.sentences and str(reference).strip():
            cases.append(SummaryCase(passage, str(reference)))
        else:
            print(f"warning: {path}: row {number} lacks a paragraph or its simplification")
    if not cases:
        raise ProjectError(f"{path} has no row to score")
    return cases


def score_summaries(
    nlp: Language,
    cases: Sequence[SummaryCase],
    wanted: int,
    has_published: bool,
    pretrained: Sequence[tuple[Method, str]] = (),
) -> dict[str, Any]:
    """Find each method's mean ROUGE F-measures, with stemming, for `wanted` sentences.

    Each run keeps its summaries, since only reading tells whether a generated one is true.
    """
    pipe = summarizer_of(nlp)
    passages = [case.passage for case in cases]
    leads = {"Lead": [each.sentences for each in passages]}
    if any(map(introduction, passages)):
        leads["Lead of the introduction"] = [introduction(p) or p.sentences for p in passages]
    drafts: dict[str, Iterable[Draft]] = {
        **{title: [Draft(each[:wanted]) for each in own] for title, own in leads.items()},
        "TextRank": (Draft(text_rank(each, wanted)) for each in passages),
        "proto_summary": pipe.drafts(passages, wanted, "builtin", None),
    }
    for method, name in pretrained:
        drafts[f"{method.capitalize()}, {name}"] = pipe.drafts(passages, wanted, method, name)
    scorer = RougeScorer(_MEASURES, use_stemmer=True)
    runs = []
    for title, own in drafts.items():
        texts = [each.text for each in own]
        scores = [scorer.score(c.reference, text) for c, text in zip(cases, texts, strict=True)]
        values = {name: [each[name].fmeasure for each in scores] for name in _MEASURES}
        runs.append({"title": title, "scores": mean_with_interval(values), "summaries": texts})
    published = [
        {"title": f"{title}, published", "scores": dict(zip(_MEASURES, figures, strict=True))}
        for title, figures in _PUBLISHED.items()
    ]
    return {"rows": len(cases), "sentences": wanted, "runs": runs + published * has_published}


def text_rank(passage: SummaryPassage, wanted: int) -> list[PassageSentence]:
    """PageRank over the sentences, with their TF-IDF cosines as the links."""
    sentences = passage.sentences
    if len(sentences) <= wanted:
        return list(sentences)
    vectors = TfidfVectorizer(analyzer=stems).fit_transform([each.text for each in sentences])
    own = numpy.asarray(vectors.multiply(vectors).sum(1)).ravel()

    def spread(weights: Any) -> Any:
        # The matrix of all cosines would not fit for the longest RFCs.
        return vectors @ (vectors.T @ weights) - own * weights

    ranks = numpy.ones(len(sentences))
    totals = numpy.maximum(spread(ranks), 1e-9)
    for _ in range(_ROUNDS):
        ranks = 1 - _DAMPING + _DAMPING * spread(ranks / totals)
    return [sentences[index] for index in sorted(numpy.argsort(-ranks, kind="stable")[:wanted])]
