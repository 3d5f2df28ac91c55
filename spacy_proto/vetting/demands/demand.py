"""Reads what a requirement demands: names, versions and figures, and what it forbids."""
# ruff: noqa: E501

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from . import patterns
from .figure_patterns import QUANTITIES
from .figures import Figure, figures_in
from .names import (
    CLEARTEXT,
    FIRST_VERSIONS,
    FORERUNNERS,
    GRADED,
    STEP,
    NameList,
    Span,
    name_lists,
    plain,
)

Wish = Literal["present", "absent", "off by default", "switchable"]


class Named(NamedTuple):
    """A wish for a named thing, in any of a span of versions if one is given."""

    name: str
    wish: Wish
    versions: Span | None = None


@dataclass(frozen=True, slots=True)
class Demand:
    """What plain rules can read of a requirement.

    Each of the `conditions` must be met, by any one of its choices. The `limits` need no evidence, but
    must not be broken: "only TLS 1.3" is met by TLS 1.3, unless there is TLS 1.2 as well.

    It `forbids` if the product must not have or use something. A protection, as in "shall not
    accept unsigned firmware", and an upper bound are no bans. If it `is_exact`, it must be met as
    written, and likeness of topic is not enough.
    """

    conditions: tuple[tuple[Named | Figure, ...], ...] = ()
    limits: tuple[Named, ...] = ()
    forbids: bool = False
    is_exact: bool = False


def read_demand(requirement: str) -> Demand:
    conditions: list[tuple[Named | Figure, ...]] = []
    limits: list[Named] = []
    forbids = is_exact = False
    for clause in patterns.CLAUSES.split(plain(requirement)):
        figures = list(_figure_conditions(clause))
        wish = "present" if figures else _wish(clause)
        counted = " ".join(figure.words for choices in figures for figure in choices)
        named = []
        for names in name_lists(clause):
            if clause[names.mentions[0].start : names.mentions[-1].end] not in counted:
                named += _name_conditions(clause, names, wish, limits)
        conditions += figures + named
        is_exact |= bool(figures) or (bool(named) and not patterns.EXAMPLE.search(clause))
        if wish == "absent" and patterns.BAN.search(clause):
            forbids = True
            if patterns.DEFAULT_PASSWORD.search(clause):
                conditions.append((Named("defaultpassword", wish),))
            elif patterns.DESCRIBED["fan"][1].search(clause):
                conditions.append((Named("fan", wish),))
        forbids |= any(choices[0].wish == "absent" for choices in named)
    return Demand(tuple(dict.fromkeys(conditions)), tuple(limits), forbids, is_exact)


def _wish(clause: str) -> Wish:
    if patterns.SWITCHABLE.search(clause):
        return "switchable"
    if patterns.OFF_BY_DEFAULT.search(clause):
        return "off by default"
    return "absent" if patterns.BAN.search(clause) or patterns.REFUSAL.search(clause) else "present"


def _figure_conditions(clause: str) -> Iterator[tuple[Figure, ...]]:
    subjects: dict[str, list[Figure]] = {}
    for figure in figures_in(clause):
        if figure.subject in ("dust", "water") or figure.subject in QUANTITIES:
            subjects.setdefault(figure.subject, []).append(figure)
        elif figure.low != figure.high:
            words = frozenset(patterns.WORD.findall(clause.lower()))
            subjects.setdefault(figure.subject, []).append(figure._replace(label=words))
    for figures in subjects.values():
        if " and " in clause and not patterns.OR.search(clause):
            yield from ((figure,) for figure in figures)
        else:
            yield tuple(figures)


def _name_conditions(
    clause: str, names: NameList, wish: Wish, limits: list[Named]
) -> list[tuple[Named, ...]]:
    """The conditions that a list of names sets. Adds to `limits` what an "only" rules out."""
    mentions = [each for each in names.mentions if not each.is_implied]
    start, end = mentions[0].start, mentions[-1].end
    if wish == "present" and names.stance == "lacks":
        wish = "absent"
    elif not _is_demanded(clause, names, wish):
        return []
    choices = []
    for mention in mentions:
        name, spans = mention.name, list[Span | None](mention.versions)
        if wish == "present":
            spans = [(span[0], inf) if span and name in GRADED else span for span in spans]
        elif not spans and name in FIRST_VERSIONS:
            spans = [(FIRST_VERSIONS[name],) * 2]
        elif not spans and clause[mention.start : mention.end].lower() in FORERUNNERS:
            spans = [(0, 0.9)]
        elif name not in CLEARTEXT and not spans and patterns.UNPROTECTED.search(names.before):
            continue
        choices += [Named(name, wish, span) for span in spans or [None]]
    if (
        wish == "present"
        and names.is_exclusive
        and (lows := [each.versions[0] for each in choices if each.versions])
    ):
        limits.append(Named(choices[0].name, "absent", (-inf, min(lows) - STEP)))
    # "TLS (version 1.2)" and "VLAN (802.1Q)" name one thing twice.
    listed = patterns.OR_LATER.sub("", clause[start:end])
    is_choice = patterns.OR.search(listed) or patterns.EXAMPLE.search(clause)
    is_choice = is_choice or ("/" in listed and not any(each.versions for each in choices))
    if wish == "present" and is_choice:
        return [tuple(choices)]
    return [(choice,) for choice in choices]


def _is_demanded(clause: str, names: NameList, wish: Wish) -> bool:
    """Whether the names are what is asked for. SSH is not in "SSH logins shall be recorded"."""
    start = names.mentions[0].start
    if patterns.EXCEPTION.search(names.before) or patterns.CONDITION.search(names.before):
        return False
    if any(mention.versions for mention in names.mentions):
        return True
    if not patterns.ENDS_NAME.match(names.after):
        return False
    if wish != "present":
        return not patterns.PURPOSE.search(names.before)
    modal = patterns.MODAL.search(clause)
    if modal and start < modal.start():
        return bool(patterns.IS_PRESENT.match(clause, modal.start()))
    is_known = any(mention.is_known for mention in names.mentions)
    return not patterns.NEGATION.search(clause) and (
        is_known or not modal or bool(patterns.ASKS_FOR.search(names.before))
    )
