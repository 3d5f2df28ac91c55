"""What a target is asked to write."""

from dataclasses import dataclass

from spacy_proto.protocols.plan import Message


@dataclass(frozen=True)
class OutputFile:
    """What one generated file holds. `name` is an identifier, and `origin` names the document."""

    messages: list[Message]
    name: str
    origin: str
    udp_port: int | None = None
    tcp_port: int | None = None
    ip_protocol: int | None = None
