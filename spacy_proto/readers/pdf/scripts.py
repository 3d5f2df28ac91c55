"""Sets raised and lowered text on its line: "2^16" is a power, and "AES-256 [1]" has a note."""

from dataclasses import replace
from itertools import pairwise

from ..common.grouping import grouped
from . import patterns
from .model import TextRun


def settle_scripts(runs: list[TextRun], page_height: float) -> list[TextRun]:
    """The runs, with superscripts, subscripts and bullets on the baseline of their line."""
    settled = list(runs)
    raised: list[tuple[int, TextRun]] = []  # each with the run that it follows
    for index, run in enumerate(runs):
        sign = patterns.BULLET.fullmatch(run.text.strip())
        for host in settled[max(index - 1, 0) : index] + runs[index + 1 : index + 2]:
            gap = max(run.left - host.right, host.left - run.right)
            lesser = sign or (run.size < 0.92 * host.size and gap < 0.75 * host.size)
            beside = -0.4 * host.size < gap < 3 * host.size
            level = abs(run.baseline - host.baseline) < 0.6 * host.size
            if lesser and beside and level and not patterns.BULLET.fullmatch(host.text.strip()):
                settled[index] = replace(run, baseline=host.baseline, size=host.size)
                is_small = run.size < 0.92 * host.size and gap < 0.5 * host.size
                if is_small and run.baseline < host.baseline - 0.2 * host.size:
                    raised.append((index, host))
                break
    notes = _note_marks(runs, raised, page_height) if raised else set()
    for parts in grouped(raised, lambda before, part: part[0] == before[-1][0] + 1):
        (first, host), (last, _) = parts[0], parts[-1]
        script = runs[first].text + "".join(
            " " * (run.left - before.right > 0.15 * run.size) + run.text
            for before, run in pairwise(runs[first : last + 1])
        )
        after = next(iter(runs[last + 1 : last + 2]), None)
        touches = after and abs(after.left - runs[last].right) < 0.1 * host.size
        if runs[first].left < host.left:
            text = script + " " if patterns.NOTE_MARK.fullmatch(script.strip()) else script
        elif (
            after and touches and (script[-1] + after.text[0]).isalnum() and host.text[-1].isalpha()
        ):
            text = script  # inside a name, as in "I2C"
        else:
            text = script.replace(script.strip(), _written(script.strip(), host.text, notes))
        for index in range(first, last + 1):
            settled[index] = replace(settled[index], text="")
        left = min(settled[first].left, host.right) if text[0] == "^" else settled[first].left
        settled[first] = replace(settled[first], text=text, left=left, right=runs[last].right)
    return [run for run in settled if run.text]


def _note_marks(
    runs: list[TextRun], raised: list[tuple[int, TextRun]], page_height: float
) -> set[str]:
    """The marks that the page's notes open with."""
    opening = (runs[index] for index, host in raised if runs[index].left < host.left)
    return {run.text.strip(" .()") for run in opening if run.baseline > page_height / 3}


def _written(script: str, before: str, notes: set[str]) -> str:
    """How to write raised text that follows `before`, so that it changes no word or number."""
    base = before.rstrip()[-20:]
    if script == "TM":
        return "™"
    if script in ("o", "O", "0") and base[-1:].isdigit() and not patterns.USUAL_BASE.search(base):
        return "°"
    if patterns.ORDINAL_ENDING.fullmatch(script) or not any(map(str.isalnum, script)):
        return script
    is_note = bool(patterns.NOTE_MARK.fullmatch(script))
    if is_note and not script.isalnum():
        return f" [{script}]" if script[-1].isalnum() else " " + script
    if script in "23" and patterns.SQUARED_UNIT.search(base):
        return "^" + script
    if patterns.USUAL_BASE.search(base):
        is_power = not (script in notes and len(script) == 1)
    else:
        is_base = patterns.POSSIBLE_BASE.search(base)
        is_power = bool(is_base and script not in notes and script != "1") or not is_note
    if not is_power:
        return f" [{script}]"
    if patterns.SIMPLE_EXPONENT.fullmatch(script):
        return "^" + script.replace("–", "-").replace("−", "-")
    return f"^({script})" if patterns.POSSIBLE_BASE.search(base) else " " + script
