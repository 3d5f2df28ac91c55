"""Gives each product of a run the decisions that an earlier run has for it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace

from spacy_proto.model.results import Decision, Evidence, Finding
from spacy_proto.outputs.record import Record

from .decision_files import DecisionFile
from .decisions import apply_decisions, quote_keys

_SAME_PRODUCT = 0.5  # the share of its earlier quotes that a renamed product still has


class Rerun:
    """`names` are the products of the run. `notes` says which were taken for renamed ones."""

    def __init__(self, file: DecisionFile, names: Collection[str], is_built_in: bool) -> None:
        self.file, self.names, self.is_built_in = file, names, is_built_in
        self.unused = set(file.products)
        self.notes: list[str] = []
        self.unplaced: list[Decision] = []  # those whose requirement is gone

    def decide(
        self, name: str, findings: Sequence[Finding], passages: Iterable[Evidence]
    ) -> list[Finding]:
        """Give a product's findings as decided. `passages` are all that its documents say."""
        earlier = name if name in self.unused else self._earlier_name(findings)
        if earlier is None:
            self.notes.append(f"The earlier run has no product {name}.")
        elif earlier != name:
            self.notes.append(f"{name} is taken for the earlier run's {earlier}, by its quotes.")
        self.unused -= {earlier}
        own = [replace(x, product=name) for x in self.file.decisions if x.product == earlier]
        cells = {cell.id: cell for cell in self.file.cells if cell.product == earlier}
        decided, unplaced = apply_decisions(findings, own, cells, passages, self.is_built_in)
        self.unplaced += unplaced
        return decided

    def _earlier_name(self, findings: Sequence[Finding]) -> str | None:
        """Know a product whose folder, or whose first loose file, has another name now.

        One vendor's products share much, so where there are several, all quotes must be the same.
        """
        now, is_alone = quote_keys(findings), len(self.names) == len(self.file.products) == 1
        for name in sorted(self.unused.difference(self.names)):
            before = {
                key for cell in self.file.cells if cell.product == name for key in cell.quotes
            }
            is_like = is_alone and len(before & now) >= _SAME_PRODUCT * len(before)
            if before and (is_like or before == now):
                return name
        return None

    def carry_on(self, record: Record) -> None:
        """Put in a record what the file has on cells that this run lacks, for a later one."""
        absent = (each for each in self.file.decisions if each.product in self.unused)
        flagged = (replace(each, flag="product_gone", now=None) for each in absent)
        record["unplaced"] = [asdict(each) for each in (*self.unplaced, *flagged)]
        record["absent_cells"] = [asdict(x) for x in self.file.cells if x.product in self.unused]
