"""What a target is asked to write."""

from dataclasses import dataclass

from spacy_proto.protocols.plan import Message


@dataclass(frozen=True)
class OutputFile:
    """What one generated file holds. `name` is an identifier, and `origin` names the document.

    For a protocol, `messages` has the root, and then any structures that nothing links to it.
    `reachable` gives the rest. A port or an IP protocol binds only the first message.
    """

    messages: list[Message]
    name: str
    origin: str
    udp_port: int | None = None
    tcp_port: int | None = None
    ip_protocol: int | None = None
    is_protocol: bool = False  # and not plain layouts, each of which stands alone
