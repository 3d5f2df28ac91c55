"""Labels, summaries, warnings and findings. The attribute names are the keys of the JSON output."""

from dataclasses import asdict, dataclass
from typing import Any

from .tables import TableCell


@dataclass(frozen=True, slots=True)
class Prediction:
    """The best label, and the probability of each."""

    label: str
    scores: dict[str, float]


@dataclass(frozen=True, slots=True)
class SummarySentence:
    """A sentence of a summary, on one line, and its place in the document."""

    text: str
    section: str | None = None
    page: int | None = None
    line: int | None = None
    lead_in: str | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """Sentences in the document's order. `text`, which `str` gives too, is all of them joined.

    In `text`, an item of a list follows its lead-in. If `generated`, a model wrote the sentences:
    they are no quotations. If `shortened`, it read only as many chosen sentences as it takes.
    """

    text: str
    sentences: tuple[SummarySentence, ...] = ()
    generated: bool = False
    shortened: bool = False

    def __str__(self) -> str:
        return self.text

    def toDict(self) -> dict[str, Any]:  # the name that srsly's JSON writer calls
        return asdict(self)


@dataclass(frozen=True, slots=True)
class DocWarning:
    """A part of a document that could not be read, and its place."""

    code: str
    message: str
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence that bears on a requirement, and its place. `also` holds its near-duplicates.

    `feature` is the part that counts, in a row of many. `relation` is how it bears: "meets",
    "partial", "lacks", "falls_short", "violates", "planned", "duty" or "mentions".
    An assessor's `verdict` is what it counts as: "claim", "contradiction" or "rejected".
    """

    text: str
    score: float
    source: str | None = None
    section: str | None = None
    page: int | None = None
    line: int | None = None
    also: tuple["Evidence", ...] = ()
    lead_in: str | None = None
    cells: tuple[TableCell, ...] | None = None
    heading: str | None = None
    feature: str | None = None
    relation: str | None = None
    verdict: str | None = None
    remark: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """An assessor's verdict on a quote, or without `quote` the status that they gave a cell.

    `side` is what the machine took the quote for: "claim", "contradiction" or "lead".
    `flag` says why it does not apply to a run, and `now` is a changed quote's likely new wording.
    """

    product: str
    catalogue: str
    id: str
    requirement: str
    side: str | None = None
    quote: Evidence | None = None
    verdict: str | None = None
    remark: str | None = None
    flag: str | None = None
    now: str | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """How a cell differs from an earlier run's. `earlier_status` is the machine's."""

    earlier_status: str | None
    new_quotes: tuple[str, ...]
    gone_quotes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What a product's documents say of one requirement. A claim is no proof of conformance.

    `status` is "claimed", "contradicted", "conflicting" (both), "possible" (only `leads`, which are
    weaker evidence), "no_evidence" or "not_applicable", for which `reason` says why.
    `id` is the one for the type of component, and `general_id` the catalogue's own.
    With an assessor's decisions, `status` follows them, and the fields after `leads` are set.
    """

    id: str
    general_id: str
    title: str | None = None
    text: str
    group: str | None = None
    status: str
    reason: str | None = None
    claims: tuple[Evidence, ...] = ()
    contradictions: tuple[Evidence, ...] = ()
    leads: tuple[Evidence, ...] = ()
    machine_status: str | None = None
    assessor_status: str | None = None
    remark: str | None = None
    flagged: tuple[Decision, ...] = ()
    change: Change | None = None
