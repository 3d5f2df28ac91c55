"""`spacy_proto.vet`: checks its arguments, and picks the matcher."""

import warnings
from collections.abc import Iterable
from os import PathLike

from spacy.language import Language
from spacy.tokens import Doc

from spacy_proto.model.document import LABELLED_KINDS
from spacy_proto.model.results import Finding
from spacy_proto.pipeline import store

from .catalogues import load_catalogue
from .decision_files import DecisionFile, read_decisions
from .matcher_files import SHIPPED, load_matcher, vetting_matcher
from .passages import Passage, passages_of
from .reruns import Rerun
from .tally import tally


def vet_docs(
    docs: Doc | Iterable[Doc],
    against: str | PathLike[str],
    component: str | None,
    level: int | None,
    min_score: float | None,
    nlp: Language | None,
    decisions: str | PathLike[str] | None,
    product: str | None,
) -> list[Finding]:
    catalogue = load_catalogue(against)
    catalogue.assessed(component, level)  # a wrong argument fails before the work
    if min_score is not None and not 0 <= min_score <= 1:
        raise ValueError(f"min_score must be from 0 to 1, not {min_score}.")
    given = None if decisions is None else read_decisions(decisions)
    name = given and _product_in(given, product)
    passages: list[Passage] = []
    families = set()
    for doc in docs if isinstance(docs, Iterable) and not isinstance(docs, Doc) else [docs]:
        if not isinstance(doc, Doc) or "sentences" not in store.get(doc):
            raise ValueError("`vet` takes Docs that a pipeline has run on: nlp(read(...)).")
        if doc._.kind not in LABELLED_KINDS["claim"]:
            advice = f'A Doc of kind "{doc._.kind}" has no claims. Read it with kind="vendor".'
            warnings.warn(advice, stacklevel=3)
        passages += passages_of(doc)
        families.add(store.get(doc).get("encoder"))
    if not families:
        raise ValueError("There is no Doc to vet.")
    for note in () if catalogue.is_built_in else catalogue.notes:
        warnings.warn(note, stacklevel=3)
    shipped = SHIPPED / ("trf" if "trf" in families else "sm")
    matcher = load_matcher(shipped) if nlp is None else vetting_matcher(nlp)
    findings = tally(passages, matcher, catalogue, component, level, min_score)
    if given and name:
        rerun = Rerun(given, [name], catalogue.is_built_in)
        findings = rerun.decide(name, findings, (each.quote for each in passages))
        if gone := ", ".join(dict.fromkeys(each.id for each in rerun.unplaced)):
            warnings.warn(f"The decisions on {gone} have no requirement here.", stacklevel=3)
        if given.additions:
            warnings.warn(f"Not read: {', '.join(given.additions)}.", stacklevel=3)
    return findings


def _product_in(given: DecisionFile, product: str | None) -> str:
    names = given.products
    if product is None and len(names) == 1:
        return names[0]
    if product is None or product not in names:
        raise ValueError(f"`product` must name one that the decisions are on: {', '.join(names)}.")
    return product
