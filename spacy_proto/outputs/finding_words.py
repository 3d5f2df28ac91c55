"""How the outputs of `vet` word a run's scope, a status, a change and a flag."""

from collections import Counter

from .columns import counted
from .record import Record

STATUSES = {
    "claimed": "claimed",
    "conflicting": "conflicting",
    "contradicted": "contradicted",
    "possible": "possible",
    "no_evidence": "no evidence found",
    "not_applicable": "not applicable",
}
FLAGS = {
    "quote_changed": "the quote has changed",
    "quote_gone": "the quote is gone",
    "requirement_changed": "the requirement's wording has changed",
    "requirement_gone": "the requirement is not in this run",
    "product_gone": "the product is not in this run",
}


def scope_text(record: Record) -> str:
    catalogue = record["catalogue"]
    component, level = catalogue["component"], catalogue.get("level")
    parts = [component and f"{component} component", level and f"security level {level}"]
    return ", ".join(filter(None, [catalogue["title"], *parts]))


def totals_text(record: Record) -> str:
    counts = Counter(finding["status"] for finding in record["findings"])
    return ", ".join(f"{counts[key]} {name}" for key, name in STATUSES.items() if counts[key])


def machine_status(finding: Record) -> str:
    return str(finding["machine_status"] or finding["status"])


def change_text(finding: Record) -> str | None:
    """Say how a cell differs from the earlier run's: "possible → claimed, 1 new quote"."""
    if not (change := finding["change"]):
        return None
    before, now = change["earlier_status"], machine_status(finding)
    parts = [
        before != now and f"{STATUSES.get(before, 'not assessed')} → {STATUSES[now]}",
        change["new_quotes"] and counted(len(change["new_quotes"]), "new quote"),
        change["gone_quotes"] and f"{counted(change['gone_quotes'], 'quote')} gone",
    ]
    return ", ".join(filter(None, parts))
