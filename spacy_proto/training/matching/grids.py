"""Scores whole products' grids against the key, beside a search for keywords."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy.language import Language

from spacy_proto.api import read
from spacy_proto.model.results import Finding
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import Matcher
from spacy_proto.vetting.passages import Passage, passages_of
from spacy_proto.vetting.requirement import Catalogue
from spacy_proto.vetting.tally import finding_for, threshold_group
from spacy_proto.vetting.verdicts import Verdicts, verdicts_on

from ..corpus.references import Row, read_references
from ..project import Project, read_json
from ..terminal import track

Figures = dict[str, float]
Thresholds = dict[str, dict[str, float]]

_STEPS = [step / 20 for step in range(5, 14)]
_LEAD_STEPS = [0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05]
_LEAST_PRECISION, _LEAST_RECALL = 0.86, 0.965
_SURE_CLAIM = 0.85


class Grid(NamedTuple):
    """One product against one catalogue. `key` has the ids that are claimed, and so on."""

    product: str
    name: str
    key: Mapping[str, Sequence[str]]
    catalogue: Catalogue
    passages: Sequence[Passage]
    cells: Sequence[Verdicts]

    def findings(self, thresholds: Thresholds) -> Iterator[Finding]:
        """Yield the findings that are scored: all but the borderline ones."""
        ids = [each.id for each in self.catalogue.requirements]
        for each in self.catalogue.assessed():
            if each.requirement.id not in self.key["borderline"]:
                cell = self.cells[ids.index(each.requirement.id)]
                yield finding_for(
                    each, cell, self.passages, thresholds[threshold_group(self.catalogue)]
                )


def read_products(
    project: Project, split: str, nlp: Language
) -> Iterator[tuple[Row, list[Passage]]]:
    absent = {entry.file for entry in project.manifest() if project.is_absent(entry)}
    listed = [row for row in read_references(project.label_file("grids")) if row["split"] == split]
    for row in track(listed, "Vetting"):
        if not absent.isdisjoint(row["documents"]):
            print(f"warning: {row['product']} is left out, as its documents are absent")
            continue
        docs = (nlp(read(project.documents / file, nlp, "vendor")) for file in row["documents"])
        yield row, [passage for doc in docs for passage in passages_of(doc)]


def judge_products(
    project: Project, products: Iterable[tuple[Row, list[Passage]]], matcher: Matcher
) -> list[Grid]:
    grids = []
    for row, passages in products:
        for name, key in row["cells"].items():
            own = project.assets / "labels" / f"{name}.csv"
            catalogue = load_catalogue(own if own.exists() else name)
            cells = verdicts_on(
                passages, catalogue, matcher.relate(passages, catalogue.requirements)
            )
            grids.append(Grid(row["product"], name, key, catalogue, passages, cells))
    return grids


def score_grids(grids: Iterable[Grid], thresholds: Thresholds) -> Figures:
    counts: Counter[str] = Counter()
    for grid in grids:
        for finding in grid.findings(thresholds):
            shown = {
                "claimed": finding.status in ("claimed", "conflicting"),
                "contradicted": finding.status in ("contradicted", "conflicting"),
            }
            for side, is_shown in shown.items():
                _count(counts, side, is_shown, finding.general_id in grid.key[side])
            is_lead = shown["claimed"] or finding.status == "possible"
            _count(counts, "possible", is_lead, finding.general_id in grid.key["claimed"])
            counts["lines"] += len(finding.claims + finding.contradictions + finding.leads)
    return _figures(counts, ("claimed", "possible", "contradicted"))


def score_search(project: Project, grids: Iterable[Grid]) -> Figures:
    """Take a requirement as claimed where a word opens with one of its search terms."""
    terms = read_json(project.assets / "labels" / "search-terms.json")
    counts: Counter[str] = Counter()
    for grid in grids:
        lines = {each.quote.text.lower() for each in grid.passages}
        for name, words in terms[grid.name].items():
            if name not in grid.key["borderline"]:
                # A short term, such as "CA", is searched for as a whole word.
                wanted = "|".join(re.escape(w.lower()) + r"\b" * (len(w) < 4) for w in words)
                hits = len(list(filter(re.compile(rf"\b(?:{wanted})").search, lines)))
                _count(counts, "claimed", hits > 0, name in grid.key["claimed"])
                counts["lines"] += hits
    return _figures(counts, ("claimed",))


def fit_thresholds(grids: Sequence[Grid]) -> Thresholds:
    """Choose for claims the lowest that is precise enough, for leads the highest that finds enough.

    Whole products tell of too few lacks to choose by, so one counts if likelier than not.
    """

    def with_claims(least: float) -> Thresholds:
        own = {"claims": least, "more": _SURE_CLAIM, "contradictions": 0.5, "leads": 1.0}
        return {group: dict(own) for group in ("iec", "other")}

    for least in _STEPS:
        chosen = with_claims(least)
        if score_grids(grids, chosen)["claimed_precision"] >= _LEAST_PRECISION:
            break
    for group, own in chosen.items():
        of_group = [grid for grid in grids if threshold_group(grid.catalogue) == group]
        for own["leads"] in _LEAD_STEPS:
            if score_grids(of_group, chosen)["possible_recall"] >= _LEAST_RECALL:
                break
    return chosen


def _count(counts: Counter[str], side: str, is_shown: bool, is_wanted: bool) -> None:
    counts[f"{side}_shown"] += is_shown
    counts[f"{side}_cells"] += is_wanted
    counts[f"{side}_right"] += is_shown and is_wanted


def _figures(counts: Counter[str], sides: Sequence[str]) -> Figures:
    figures: Figures = {"lines": counts["lines"]}
    for side in sides:
        shown, cells, right = (counts[f"{side}_{each}"] for each in ("shown", "cells", "right"))
        figures[f"{side}_cells"] = cells
        figures[f"{side}_precision"] = round(right / max(shown, 1), 3)
        figures[f"{side}_recall"] = round(right / max(cells, 1), 3)
        figures[f"{side}_f1"] = round(2 * right / max(shown + cells, 1), 3)
    return figures
