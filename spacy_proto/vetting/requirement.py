"""A requirement, a catalogue of them, and which of them are asked of a product."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from spacy_proto.model.results import Finding

Component = Literal["embedded", "host", "network", "software"]
COMPONENTS = get_args(Component)
LEVELS = (1, 2, 3, 4)

_FOR_SYSTEM = "The standard asks this of the whole system, not of a component."


@dataclass(frozen=True)
class Requirement:
    """One entry of a catalogue. `enhances` is the id of the control that it stands under.

    With `components`, it holds only for those types, each under an identifier of its own. `level`
    is the lowest security level that asks for it. `topics` name the capabilities that are evidence
    for it. One that `is_for_system` is no gap in a product that lacks it.
    """

    id: str
    text: str
    title: str | None = None
    group: str | None = None
    enhances: str | None = None
    components: Mapping[str, str] = field(default_factory=dict)
    level: int | None = None
    topics: tuple[str, ...] = ()
    is_for_system: bool = False
    is_recommended: bool = False

    @property
    def wording(self) -> str:
        return ". ".join(filter(None, [self.title, self.text]))


@dataclass(frozen=True)
class Assessed:
    """A requirement as it is reported for a product of some type and security level."""

    requirement: Requirement
    component: str | None = None
    level: int | None = None

    @property
    def exemption(self) -> str | None:
        """Why the requirement is not asked of the product, whatever its documents say."""
        types, lowest = self.requirement.components, self.requirement.level
        if self.component and types and self.component not in types:
            return f"It is only for these types of component: {', '.join(types)}."
        if self.level and lowest and self.level < lowest:
            return f"It is asked from security level {lowest}."
        return None

    def finding(self, status: str, **quotes: Any) -> Finding:
        """Make the finding from the status that the evidence gives, and `Finding`'s quotes."""
        each, reason = self.requirement, self.exemption
        if each.is_for_system and status not in ("claimed", "conflicting"):
            reason = _FOR_SYSTEM
        return Finding(
            id=each.components.get(self.component or "", each.id),
            general_id=each.id,
            title=f"{each.title} (recommended)" if each.is_recommended else each.title,
            text=each.text,
            group=each.group,
            status="not_applicable" if reason else status,
            reason=reason,
            **quotes,
        )


@dataclass(frozen=True)
class Catalogue:
    title: str
    requirements: tuple[Requirement, ...]
    notes: tuple[str, ...] = ()
    is_built_in: bool = False

    @property
    def is_iec(self) -> bool:
        """Whether this is IEC 62443-4-2, which alone has levels and types of component."""
        return any(each.level for each in self.requirements)

    @property
    def basic(self) -> "Catalogue":
        """The catalogue without the enhancements that only a security level asks for."""
        kept = (each for each in self.requirements if not (each.enhances and each.level))
        return replace(self, requirements=tuple(kept))

    def assessed(self, component: str | None = None, level: int | None = None) -> list[Assessed]:
        """The requirements to report, in order. Raises `ValueError` for a wrong argument."""
        if component is not None and component not in COMPONENTS:
            raise ValueError(f'"{component}" is not a type of component: {", ".join(COMPONENTS)}.')
        if level is not None and level not in LEVELS:
            raise ValueError(f"{level!r} is not a security level: 1, 2, 3 or 4.")
        if (component or level) and not self.is_iec:
            lacked = "types of component" if component else "security levels"
            raise ValueError(f"{self.title} has no {lacked}; only IEC 62443-4-2 has.")
        reported = (self if level else self.basic).requirements
        return [Assessed(each, component, level) for each in reported]
