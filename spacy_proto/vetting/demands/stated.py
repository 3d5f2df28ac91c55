"""Sets a demand against all that one product's passages state."""
# ruff: noqa: E501

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal, NamedTuple, Protocol

from . import patterns
from .demand import Demand, Named, Wish
from .figure_patterns import PORT_KINDS, QUANTITIES
from .figures import Figure, figures_in
from .names import FIRST_VERSIONS, NameList, Span, name_lists, plain

Verdict = Literal["meets", "partial", "falls_short", "violates", "lacks"]
Verdicts = dict[int, Verdict]

_GONE: dict[str, Verdict] = {"lacks": "meets", "off": "meets"}
_THERE = ("has", "always on", "on by default", "off by default", "switchable")
# What each stance on a thing means for each wish.
_VERDICTS: dict[Wish, dict[str, Verdict]] = {
    "present": {**dict.fromkeys(_THERE, "meets"), "lacks": "lacks"},
    "absent": {**dict.fromkeys(_THERE, "violates"), **_GONE},
    "off by default": {
        **_GONE, "off by default": "meets", "switchable": "partial", "on by default": "violates", "always on": "violates",
    },
    "switchable": {**_GONE, "off by default": "meets", "switchable": "meets", "always on": "violates"},
}  # fmt: skip
_ROUNDING = {"temperature": 0.6, "storage temperature": 0.6}  # as from Fahrenheit


class Text(Protocol):
    """What is read of a passage."""

    @property
    def text(self) -> str: ...
    @property
    def context(self) -> str: ...
    @property
    def answer(self) -> str | None: ...


class _Said(NamedTuple):
    passage: int
    stance: str
    versions: tuple[Span, ...] = ()
    is_exclusive: bool = False  # no other versions are there


class Stated:
    """The names and figures in one product's passages, read once for all demands."""

    def __init__(self, passages: Iterable[Text]) -> None:
        self._names: dict[str, list[_Said]] = defaultdict(list)
        self._figures: dict[str, list[tuple[int, Figure]]] = defaultdict(list)
        for index, passage in enumerate(passages):
            text = plain(passage.text)
            if passage.answer not in (None, "yes", "no") or (
                text.endswith("?") and not passage.answer
            ):
                continue
            for name, said in _said_in(index, text, passage.answer):
                self._names[name].append(said)
            if passage.answer != "no":
                for figure in figures_in(text, plain(passage.context)):
                    self._figures[figure.subject].append((index, figure))

    def judge(self, demand: Demand) -> Verdicts:
        """The verdict of each passage that settles something, by its index.

        Passages that together meet all conditions each "meet" the demand; else they are "partial".
        """
        conditions = [self._any_of(choices) for choices in demand.conditions]
        is_met = all("meets" in each.values() for each in conditions)
        good: Verdicts = {}
        bad: Verdicts = {}
        for limit in demand.limits:
            bad |= {index: v for index, v in self._named(limit).items() if v == "violates"}
        for verdicts in conditions:
            for index, verdict in verdicts.items():
                (good if verdict in ("meets", "partial") else bad)[index] = verdict
        # Evidence against a lone condition is a conflict, and takes nothing from that for it.
        if not is_met or (bad and len(conditions) + len(demand.limits) > 1):
            good = dict.fromkeys(good, "partial")
        return good | bad

    def _any_of(self, choices: tuple[Named | Figure, ...]) -> Verdicts:
        each = [self._named(x) if isinstance(x, Named) else self._figure(x) for x in choices]
        met = [verdicts for verdicts in each if "meets" in verdicts.values()]
        # To lack one of several choices is no fault.
        merged: Verdicts = {}
        for verdicts in met or (each if all(each) else []):
            merged |= {
                i: v for i, v in verdicts.items() if v == "meets" or len(choices) == 1 or not met
            }
        return merged

    def _named(self, wanted: Named) -> Verdicts:
        verdicts: Verdicts = {}
        lesser: Verdicts = {}
        low, high = wanted.versions or (-inf, inf)
        is_outdone = False
        for index, stance, versions, is_exclusive in self._names.get(wanted.name, ()):
            verdict = _VERDICTS[wanted.wish].get(stance)
            if (
                not versions
                and wanted.versions
                and stance != "lacks"
                and wanted.name in FIRST_VERSIONS
            ):
                versions = ((FIRST_VERSIONS[wanted.name],) * 2,)
            overlaps = any(start <= high and low <= end for start, end in versions)
            if stance in _GONE:
                # A lack of one version is no lack of the others.
                covers = not versions or any(
                    start <= low and high <= end for start, end in versions
                )
                if verdict and (covers or (overlaps and wanted.wish != "present")):
                    verdicts[index] = verdict
            elif overlaps or not wanted.versions:
                if verdict:
                    verdicts[index] = verdict
            elif versions and wanted.wish != "present":
                is_only = is_exclusive or versions[-1][1] == inf
                verdicts.setdefault(index, "meets" if is_only else "partial")
            elif versions and max(end for _, end in versions) < low:
                lesser[index] = "falls_short"
            elif versions:
                is_outdone = True
        if "violates" in verdicts.values():
            return {index: v for index, v in verdicts.items() if v != "partial"}
        return verdicts if is_outdone or "meets" in verdicts.values() else lesser | verdicts

    def _figure(self, wanted: Figure) -> Verdicts:
        stated = self._figures.get(wanted.subject, [])
        quantity = QUANTITIES.get(wanted.subject)
        if wanted.subject == PORT_KINDS[0][0]:
            stated = self._all_ports()
        elif not quantity and wanted.label:
            stated = [(i, each) for i, each in stated if each.label and each.label <= wanted.label]
        met: Verdicts = {}
        short: Verdicts = {}
        for index, figure in stated:
            is_enough = _is_enough(figure, wanted)
            if is_enough:
                met[index] = "meets"
            elif is_enough is not None and figure.is_firm:
                short[index] = "falls_short"
        # The greatest consumption or weight counts; else the best model or setting does.
        is_cost = quantity and quantity.better == "less" and not quantity.is_setting
        return (short or met) if is_cost else (met or short)

    def _all_ports(self) -> list[tuple[int, Figure]]:
        """Each count of Ethernet ports, with the most of every other kind added to it."""
        kinds = [[x for name in names for x in self._figures.get(name, ())] for names in PORT_KINDS]
        most = [max((_top(figure) for _, figure in kind), default=0) for kind in kinds]
        return [
            (index, figure._replace(low=sum(most), high=sum(most)))
            for kind, count in zip(kinds, most, strict=True)
            for index, figure in kind
            if _top(figure) == count
        ]


def _said_in(index: int, text: str, answer: str | None) -> Iterator[tuple[str, _Said]]:
    described = {}
    for name, (has, lacks) in patterns.DESCRIBED.items():
        described[name] = "lacks" if lacks.search(text) else "has" if has.search(text) else None
        if (stance := described[name]) and answer != "no":
            yield name, _Said(index, stance)
    for names in name_lists(text):
        stance = _answered(names) if answer == "no" else names.stance
        is_exclusive = names.is_exclusive
        for mention in names.mentions if stance else ():
            is_vague = mention.is_implied if stance in _GONE else mention.name in described
            if stance and not is_vague:
                yield mention.name, _Said(index, stance, mention.versions, is_exclusive)


def _answered(names: NameList) -> str | None:
    """The stance of a row whose answer is no. "SSH key login: No" is no lack of SSH."""
    is_alone = patterns.ROW_LABEL.fullmatch(names.before) and patterns.UNQUALIFIED.match(
        names.after
    )
    if is_alone or names.stance == "lacks":
        return "lacks"
    opposites = {
        "switchable": "always on",
        "on by default": "off by default",
        "off by default": "on by default",
    }
    return opposites.get(names.stance or "")


def _top(figure: Figure) -> float:
    return figure.low if figure.high == inf else figure.high


def _is_enough(stated: Figure, wanted: Figure) -> bool | None:
    """Whether a stated figure meets a wanted one. None if it does not tell."""
    quantity = QUANTITIES.get(wanted.subject)
    better = quantity.better if quantity else "more"
    slack = _ROUNDING.get(wanted.subject, 1e-9)
    if wanted.current and stated.current and wanted.current != stated.current:
        return False
    if better == "wider" or (wanted.low != wanted.high and inf not in (-wanted.low, wanted.high)):
        ends = [end for end in wanted[1:3] if abs(end) != inf]
        if stated.low == stated.high and (
            wanted.subject != "supply" or ends[0] <= stated.low <= ends[-1]
        ):
            # A nominal value tells nothing of the range around it.
            return ends[0] == ends[-1] == stated.low or None
        if not all(stated.low - slack <= end <= stated.high + slack for end in ends):
            return False
        return (
            wanted.subject == "humidity"
            or inf not in (-stated.low, stated.high)
            or (ends[0] == ends[-1] and ends[0] in stated[1:3])
            or None
        )
    if wanted.low == -inf and not (quantity and better == "more"):
        better = "less"
    elif wanted.high == inf:
        better = "more"
    if better == "more":
        return _top(stated) >= _top(wanted) - slack
    is_adjustable = quantity and quantity.is_setting and stated.low != -inf
    return (stated.low if is_adjustable else _top(stated)) <= _top(wanted) + slack
