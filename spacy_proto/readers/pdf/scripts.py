"""Sets raised and lowered text on its line: "2^16" is a power, and "AES-256 [1]" has a note."""

from dataclasses import replace
from itertools import pairwise

from ..common.grouping import grouped
from ..common.superscripts import subscript_sign, write_raised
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
                elif is_small and run.baseline > host.baseline + 0.05 * host.size:
                    is_next = run.left > host.left and runs[index - 1].size >= host.size
                    joint = subscript_sign(host.text, run.text) if is_next else ""
                    settled[index] = replace(settled[index], text=joint + run.text)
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
            text = write_raised("", script, host.text)
        else:
            following = after.text if after and touches else ""
            text = write_raised(host.text.rstrip(), script.strip(), following, notes)
            text = script.replace(script.strip(), text)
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
