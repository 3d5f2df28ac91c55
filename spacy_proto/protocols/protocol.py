"""The public `Protocol`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy_proto.model.decoded import DecodedMessage
    from spacy_proto.model.protocol import Structure

    from .decoder import Decoder
    from .plan import Message


@dataclass(frozen=True)
class Protocol:
    """Structures by id, linked to one another. A message starts with the one named `root`.

    Where the root was not named by a line or figure, `unlinked` has the documents' structures that
    it does not reach. They may hold those of `structures`, and are no part of the YAML.
    """

    name: str
    root: str
    structures: Mapping[str, Structure]
    unlinked: Mapping[str, Structure] = field(default_factory=dict, compare=False, repr=False)

    def decode(self, data: bytes) -> DecodedMessage:
        """Read one message. What does not fit is in its `problems`, and raises nothing."""
        return self._decoder.decode(bytes(data))

    def to_yaml(self) -> str:
        from .yaml_file.write import to_yaml

        return to_yaml(self)

    @staticmethod
    def from_yaml(text: str) -> Protocol:
        """Read what `to_yaml` wrote. Raises `ReadError`, with the line, for a wrong edit."""
        from .yaml_file.read import from_yaml

        return from_yaml(text)

    @cached_property
    def plan(self) -> Message:
        """How the root is read. It is shared, and is no part of the public surface."""
        from .planning.messages import plan_messages

        return plan_messages(self.structures, [self.root])[0]

    @cached_property
    def _decoder(self) -> Decoder:
        from .decoder import Decoder

        return Decoder(self.plan)
