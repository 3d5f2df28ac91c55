"""The option --decisions of `vet`, and the guard that keeps -o from losing an assessor's work."""

from collections.abc import Sequence
from pathlib import Path

import typer

from spacy_proto.errors import ReadError
from spacy_proto.model.results import Decision
from spacy_proto.outputs.columns import counted
from spacy_proto.outputs.decision_file import flagged_in
from spacy_proto.outputs.record import Record
from spacy_proto.vetting.decision_files import DecisionFile, read_decisions
from spacy_proto.vetting.reruns import Rerun

from .messages import say

_MOST_NAMED = 3


def given_decisions(path: Path | None) -> DecisionFile | None:
    given = read_decisions(path) if path else None
    if given and given.additions:
        say(f"{path}: warning: not read: {_additions(given)}")
    return given


def protect_decisions(
    output: Path | None, form: str, path: Path | None, given: DecisionFile | None
) -> None:
    """Refuse an output that holds something of a user's which the new one would lack."""
    if not output or not output.is_file() or not output.stat().st_size:
        return
    is_given = _is_same_file(output, path)
    try:
        held = given if given and is_given else read_decisions(output)
    except ReadError as error:
        if form != "xlsx":
            return
        cause = f"{error}. It is kept: give another name."
        raise typer.BadParameter(cause, param_hint="-o") from error
    if held.additions:
        cause = f"has what a new workbook would lack: {_additions(held)}. Give another name."
    elif is_given and form in ("table", "csv"):
        cause = "is also an input."
    elif given and (held.source or _said(held.decisions) <= _said(given.decisions)):
        return
    elif held.decisions:
        cause = f"holds decisions, and is kept. Use --decisions {output}, or give another name."
    else:
        return
    raise typer.BadParameter(f"{output} {cause}", param_hint="-o")


def report_rerun(records: Sequence[Record], rerun: Rerun, path: Path, output: Path | None) -> None:
    """Add to the records what became of the decisions, and say it."""
    rerun.carry_on(records[0])
    # A file that is written over itself is the only one that has its decisions.
    records[0]["decisions_from"] = None if _is_same_file(path, output) else str(path)
    flagged = sum(len(flagged_in(record)) for record in records)
    changed = sum(bool(each["change"]) for record in records for each in record["findings"])
    applied = counted(len(rerun.file.decisions) - flagged, "decision")
    outcome = f"{applied} applied, {flagged} flagged; {counted(changed, 'cell')} changed since."
    notes = [f"From {path.name}: {outcome}", *rerun.notes]
    say(f"spacy-proto: {' '.join(notes)}")
    for record in records:
        record["notes"] = [*record["notes"], *notes]


def _is_same_file(path: Path, other: Path | None) -> bool:
    return other is not None and other.exists() and path.samefile(other)


def _additions(file: DecisionFile) -> str:
    more = len(file.additions[_MOST_NAMED:])
    return ", ".join(file.additions[:_MOST_NAMED]) + (f" and {more} more" if more else "")


def _said(decisions: Sequence[Decision]) -> set[tuple[object, ...]]:
    return {(x.product, x.id, x.quote and x.quote.text, x.verdict, x.remark) for x in decisions}
