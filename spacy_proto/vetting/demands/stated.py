"""Sets a demand against all that one product's passages state."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal, NamedTuple, Protocol

from . import patterns
from .demand import Demand, Named, Wish
from .figure_patterns import PORT_KINDS, QUANTITIES, SETTINGS
from .figures import Figure, figures_in
from .names import FIRST_VERSIONS, NameList, Span, name_lists, plain

Verdict = Literal["meets", "partial", "falls_short", "violates", "lacks"]
Verdicts = dict[int, Verdict]

_GOOD: tuple[Verdict, Verdict] = ("meets", "partial")
_GONE: dict[str, Verdict] = {"lacks": "meets", "off": "meets"}
_OFF: dict[str, Verdict] = {**_GONE, "off by default": "meets", "always on": "violates"}
_THERE = ("has", "always on", "on by default", "off by default", "switchable")
# What each stance on a thing means for each wish.
_VERDICTS: dict[Wish, dict[str, Verdict]] = {
    "present": {**dict.fromkeys(_THERE, "meets"), "lacks": "lacks"},
    "absent": {**dict.fromkeys(_THERE, "violates"), **_GONE},
    "switchable": {**_OFF, "switchable": "meets"},
    "off by default": {**_OFF, "switchable": "partial", "on by default": "violates"},
}
_OUTVOTING = 3  # times as many passages that have a thing show that a lack of it is of some part
_VAGUE = {"time", "max", "maximum", "min", "minimum", "range"}  # as a label
_MAINS_SPREAD = 0.1  # 230 V and 240 V are the same mains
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
        self._partial: set[int] = set()
        for index, passage in enumerate(passages):
            text, context, answer = plain(passage.text), plain(passage.context), passage.answer
            is_open = answer in ("planned", "blank") or (text.endswith("?") and not answer)
            if is_open or patterns.NOT_THE_PRODUCT.search(context):
                continue
            if answer == "partial":
                self._partial.add(index)
            for name, said in _said_in(index, text, answer):
                self._names[name].append(said)
            for figure in figures_in(text, context) if answer != "no" else ():
                self._figures[figure.subject].append((index, figure))

    def judge(self, demand: Demand) -> Verdicts:
        """The verdict of each passage that settles something, by its index.

        Passages that together meet all conditions each "meet" the demand; else they are "partial".
        """
        conditions = [self._any_of(choices) for choices in demand.conditions]
        limits = [self._named(limit) for limit in demand.limits]
        bad = {i: v for each in conditions + limits for i, v in each.items() if v not in _GOOD}
        met = [{i for i, v in each.items() if v == "meets"} - self._partial for each in conditions]
        # Evidence against a lone condition is a conflict, and takes nothing from that for it.
        if met and all(met) and (not bad or len(conditions + limits) == 1):
            return dict.fromkeys(sorted(set.intersection(*met) or set.union(*met)), _GOOD[0]) | bad
        return dict.fromkeys((index for each in conditions for index in each), _GOOD[1]) | bad

    def _any_of(self, choices: tuple[Named | Figure, ...]) -> Verdicts:
        each = [self._named(x) if isinstance(x, Named) else self._figure(x) for x in choices]
        if len(each) == 1:
            return each[0]
        # To lack some of several choices is no fault.
        met: Verdicts = {i: v for verdicts in each for i, v in verdicts.items() if v == "meets"}
        return met or {index: v for verdicts in each if all(each) for index, v in verdicts.items()}

    def _named(self, wanted: Named) -> Verdicts:
        verdicts: Verdicts = {}
        lesser: Verdicts = {}
        low, high = wanted.versions or (-inf, inf)
        is_outdone = False
        for index, stance, versions, is_exclusive in self._names.get(wanted.name, ()):
            verdict = _VERDICTS[wanted.wish].get(stance)
            if wanted.name in FIRST_VERSIONS and not versions and stance not in _GONE:
                versions = ((FIRST_VERSIONS[wanted.name],) * 2,)
            overlaps = any(start <= high and low <= end for start, end in versions)
            if stance in _GONE:
                # A lack of one version is no lack of the others.
                covers = not versions or any(x <= low and high <= y for x, y in versions)
                if verdict and (covers or (overlaps and wanted.wish != "present")):
                    verdicts[index] = verdict
            elif overlaps or not wanted.versions:
                if verdict:
                    verdicts[index] = verdict
            elif versions and wanted.wish != "present":
                is_only = is_exclusive or versions[-1][1] == inf
                verdicts.setdefault(index, "meets" if is_only else "partial")
            elif versions and (newest := max(end for _, end in versions)) >= 1:
                lesser[index] = "falls_short"
                is_outdone |= newest > high
        counts = Counter(verdicts.values())
        moot = "partial" if counts["violates"] else ""
        moot = "lacks" if counts["meets"] >= _OUTVOTING * counts["lacks"] > 0 else moot
        verdicts = {index: verdict for index, verdict in verdicts.items() if verdict != moot}
        return verdicts if is_outdone or counts["meets"] else lesser | verdicts

    def _figure(self, wanted: Figure) -> Verdicts:
        met: Verdicts = {}
        short: Verdicts = {}
        for index, figure in self._figures_for(wanted):
            is_enough = _is_enough(figure, wanted)
            if is_enough:
                met[index] = "meets"
            elif is_enough is not None and figure.is_firm:
                short[index] = "falls_short"
        # The greatest consumption or weight counts; else the best model or setting does.
        quantity = QUANTITIES.get(wanted.subject)
        is_cost = quantity and quantity.better == "less" and wanted.subject not in SETTINGS
        return (short or met) if is_cost else (met or short)

    def _figures_for(self, wanted: Figure) -> list[tuple[int, Figure]]:
        stated = self._figures[wanted.subject]
        if wanted.label:
            return [
                (i, each)
                for i, each in stated
                if each.label - _VAGUE and each.label <= wanted.label
            ]
        if wanted.subject == PORT_KINDS[0][0]:
            return self._ethernet_ports()
        if wanted.subject.endswith("ports") and sum(x.top for _, x in stated) >= wanted.top:
            # "1 x RS-232, 1 x RS-485" may be two ports, or one that is told of twice.
            return [(index, figure._replace(is_firm=False)) for index, figure in stated]
        if wanted.subject == "temperature" and not any(each.is_range for _, each in stated):
            # A datasheet's only range of temperatures is for operation, even if its label is lost.
            bare = [
                (i, x) for i, x in self._figures["°C"] if x.is_range and not x.label and x.low <= 0
            ]
            return stated + (bare if len({round(each.high) for _, each in bare}) == 1 else [])
        return stated

    def _ethernet_ports(self) -> list[tuple[int, Figure]]:
        """The largest count of each kind of port, which stands for the sum of them all."""
        kinds = [[x for name in names for x in self._figures[name]] for names in PORT_KINDS]
        most = [max((figure.top for _, figure in kind), default=0) for kind in kinds]
        # Two counts in one row may be of different ports.
        is_whole = len(dict(kinds[0])) == len(kinds[0])
        return [
            (index, Figure(figure.subject, sum(most), sum(most), figure.is_firm and is_whole))
            for kind, count in zip(kinds, most, strict=True)
            for index, figure in kind
            if figure.top == count and kinds[0]
        ]


def _said_in(index: int, text: str, answer: str | None) -> Iterator[tuple[str, _Said]]:
    for name, (_, has, lacks) in patterns.DESCRIBED.items():
        if answer != "no" and ((is_lacking := lacks.search(text)) or has.search(text)):
            yield name, _Said(index, "lacks" if is_lacking else "has")
    for names in name_lists(text):
        stance = _answered(names) if answer == "no" else names.stance
        is_exclusive = names.is_exclusive
        for mention in names.mentions:
            # To lack Modbus TCP is not to lack Modbus, and to speak of a fan is not to have one.
            is_vague = mention.is_implied if stance in _GONE else mention.name in patterns.DESCRIBED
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


def _is_enough(stated: Figure, wanted: Figure) -> bool | None:
    """Whether a stated figure meets a wanted one. None if it does not tell."""
    quantity = QUANTITIES.get(wanted.subject)
    better = quantity.better if quantity else "less" if wanted.low == -inf else "more"
    slack = (
        _MAINS_SPREAD * wanted.top if wanted.current == "A" else _ROUNDING.get(wanted.subject, 1e-9)
    )
    if wanted.current and stated.current and wanted.current != stated.current:
        return False
    if better == "wider" or wanted.is_range:
        ends = [end for end in (wanted.low, wanted.high) if abs(end) != inf]
        covers = all(stated.low - slack <= end <= stated.high + slack for end in ends)
        if stated.low == stated.high:
            # A nominal value tells nothing of the range around it.
            is_other = wanted.subject == "supply" and not ends[0] <= stated.low <= ends[-1]
            return covers or (False if is_other else None)
        if not covers:
            return False
        # "Up to 70 °C" does not tell how cold it may be.
        return stated.is_range or wanted.subject == "humidity" or ends == [stated.top] or None
    if better == "more" or wanted.high == inf:
        # The longest password that is allowed is not the shortest.
        is_ceiling = stated.low == -inf and wanted.subject in SETTINGS
        return None if is_ceiling else stated.top >= wanted.top - slack
    is_adjustable = wanted.subject in SETTINGS and stated.is_range
    return (stated.low if is_adjustable else stated.top) <= wanted.top + slack
