"""A requirement, and a catalogue of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

Component = Literal["embedded", "host", "network", "software"]
COMPONENTS = get_args(Component)


@dataclass(frozen=True)
class Requirement:
    """One entry of a catalogue. `enhances` is the id of the control that it stands under.

    With `components`, it holds only for those types, each under an identifier of its own.
    """

    id: str
    text: str
    title: str | None = None
    group: str | None = None
    enhances: str | None = None
    components: Mapping[str, str] = field(default_factory=dict)

    @property
    def wording(self) -> str:
        return ". ".join(filter(None, [self.title, self.text]))

    def id_for(self, component: str | None) -> str:
        return self.components.get(component or "", self.id)

    def applies_to(self, component: str | None) -> bool:
        return component is None or not self.components or component in self.components


@dataclass(frozen=True)
class Catalogue:
    title: str
    requirements: tuple[Requirement, ...]
    notes: tuple[str, ...] = ()
    is_built_in: bool = False

    def check_component(self, component: str | None) -> None:
        if component is not None and component not in COMPONENTS:
            raise ValueError(f'"{component}" is not a type of component: {", ".join(COMPONENTS)}.')
        if component and not any(each.components for each in self.requirements):
            raise ValueError(f"{self.title} has no types of component; only IEC 62443-4-2 has.")
