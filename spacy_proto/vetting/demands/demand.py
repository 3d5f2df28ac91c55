"""Reads what a requirement demands: names, versions and figures, and what it forbids."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from . import demand_patterns as forms
from . import patterns
from .figure_patterns import QUANTITIES, USUAL_SUBJECTS
from .figures import Figure, figures_in
from .names import (
    CLEARTEXT,
    FIRST_VERSIONS,
    FORERUNNERS,
    GRADED,
    NEAR,
    STEP,
    NameList,
    Span,
    name_lists,
    plain,
)

Wish = Literal["present", "absent", "off by default", "switchable"]
_LONGEST_SUBJECT = 400


class Named(NamedTuple):
    """A wish for a named thing, in any of a span of versions if one is given."""

    name: str
    wish: Wish
    versions: Span | None = None


# The last choice of "a TPM or comparable hardware". No passage meets it, and none rules it out.
_ANY_OTHER = Named("", "present")


@dataclass(frozen=True, slots=True)
class Demand:
    """What plain rules can read of a requirement.

    Each of the `conditions` must be met, by any one of its choices. The `limits` need no evidence,
    but must not be broken: "only TLS 1.3" is met by TLS 1.3, unless there is TLS 1.2 as well.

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
    clauses = forms.CLAUSES.split(patterns.KEY_SIZE_APART.sub(r"\1-\3\2", plain(requirement)))
    for clause in clauses:
        figures = list(_figure_conditions(clause))
        wish = "present" if figures else _wish(clause)
        named: list[tuple[Named, ...]] = []
        for names in name_lists(clause):
            # Beside a figure, an unknown acronym is mostly its unit or its method of test.
            if not figures or any(mention.is_known for mention in names.mentions):
                named += _name_conditions(clause, names, wish, limits)
        closed = [choices for choices in named if _ANY_OTHER not in choices]
        examples = tuple(each for choices in named if _ANY_OTHER in choices for each in choices)
        conditions += filter(None, [*figures, *closed, examples])
        is_exact |= bool(figures or (closed and not forms.EXAMPLE.search(clause)))
        forbids |= any(choices[0].wish == "absent" for choices in named)
        if wish == "absent" and not named and forms.BAN.search(clause):
            # One ban among many duties does not make the whole a prohibition.
            forbids |= len(clauses) <= 2 and not forms.BANNED_ACT.search(clause)
            described = patterns.DESCRIBED.items()
            conditions += [(Named(name, wish),) for name, x in described if x[0].search(clause)]
    return Demand(tuple(dict.fromkeys(conditions)), tuple(limits), forbids, is_exact)


def _wish(clause: str) -> Wish:
    if forms.SWITCHABLE.search(clause):
        return "switchable"
    if forms.OFF_BY_DEFAULT.search(clause):
        return "off by default"
    return "absent" if forms.BAN.search(clause) or forms.REFUSAL.search(clause) else "present"


def _figure_conditions(clause: str) -> Iterator[tuple[Figure, ...]]:
    subjects: dict[str, list[Figure]] = {}
    words = frozenset(patterns.WORD.findall(clause.lower()))
    for figure in figures_in(clause, USUAL_SUBJECTS):
        if figure.subject in ("dust", "water", *QUANTITIES):
            subjects.setdefault(figure.subject, []).append(figure._replace(label=frozenset()))
        elif figure.low != figure.high:
            subjects.setdefault(figure.subject, []).append(figure._replace(label=words))
    is_choice = " and " not in clause or forms.OR.search(clause)
    for figures in subjects.values():
        yield from [tuple(figures)] if is_choice else ((figure,) for figure in figures)


def _name_conditions(
    clause: str, names: NameList, wish: Wish, limits: list[Named]
) -> list[tuple[Named, ...]]:
    """The conditions that a list of names sets. Adds to `limits` what an "only" rules out."""
    is_only = names.is_exclusive
    if wish == "present" and names.stance == "lacks":
        wish = "absent"
    elif wish == "absent" and forms.OTHER_THAN.search(names.before):
        wish, is_only = "present", True
    elif not _is_demanded(clause, names, wish):
        return []
    choices = list(_choices(clause, names, wish))
    if wish != "present":
        return [(choice,) for choice in choices]
    if is_only and (lows := [each.versions[0] for each in choices if each.versions]):
        limits.append(Named(choices[0].name, "absent", (-inf, min(lows) - STEP)))
    listed = patterns.OR_LATER.sub("", clause[names.mentions[0].start : names.mentions[-1].end])
    is_open = bool(forms.OR_BEFORE.search(names.before) or forms.OR_AFTER.match(names.after))
    is_open |= names.before.endswith(", ") and " or " in listed
    if is_open or forms.EXAMPLE.search(names.before + names.after):
        return [(*choices, _ANY_OTHER)]
    # "RADIUS/TACACS+" is a choice, but "SNMP v1/v3" is none. "VLAN (802.1Q)" is one thing.
    is_slashed = "/" in listed and " and " not in listed and not any(x.versions for x in choices)
    return [tuple(choices)] if is_slashed or forms.OR.search(listed) else [(x,) for x in choices]


def _choices(clause: str, names: NameList, wish: Wish) -> Iterator[Named]:
    versioned = {mention.name for mention in names.mentions if mention.versions}
    for name, start, end, spans, _, is_implied in names.mentions:
        if is_implied:
            continue
        if spans:
            is_floor = wish == "present" and name in GRADED
            yield from (Named(name, wish, (low, inf if is_floor else high)) for low, high in spans)
        elif wish == "present":
            if name not in versioned:
                yield Named(name, wish)
        elif name in FIRST_VERSIONS:
            yield Named(name, wish, (FIRST_VERSIONS[name],) * 2)
        elif clause[start:end].lower() in FORERUNNERS:
            yield Named(name, wish, (0, 1 - STEP))
        # To have MQTT is not to have "unencrypted MQTT".
        elif name in CLEARTEXT or not forms.UNPROTECTED.search(f"{names.before}\n{names.after}"):
            yield Named(name, wish)


def _is_demanded(clause: str, names: NameList, wish: Wish) -> bool:
    """Whether the names are what is asked for. SSH is not in "SSH logins shall be recorded"."""
    if forms.EXCEPTION.search(names.before) or patterns.CONDITION.search(names.before):
        return False
    if any(mention.versions for mention in names.mentions):
        return True
    if not forms.ENDS_NAME.match(names.after):
        return False
    if wish != "present":
        return not forms.PURPOSE.search(names.before)
    modal = forms.MODAL.search(clause, 0, _LONGEST_SUBJECT)
    if modal and names.mentions[0].start < modal.start():
        return bool(forms.IS_PRESENT.match(clause, modal.start()))
    is_known = any(mention.is_known for mention in names.mentions)
    is_asked_for = (
        is_known or (not modal and len(clause) < NEAR) or forms.ASKS_FOR.search(names.before)
    )
    return bool(is_asked_for) and not patterns.NEGATION.search(names.before)
