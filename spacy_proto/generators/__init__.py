"""A protocol or layouts to source code for Scapy, Wireshark, Kaitai Struct and boofuzz.

`planning` decides how each message is read and built, and a target's package writes that as code.
"""

import warnings
from collections.abc import Iterable

from spacy_proto.model.layout import Layout
from spacy_proto.protocols.protocol import Protocol


class ExportWarning(UserWarning):
    """The document leaves something unknown, and the generated code takes the safe reading."""


def export(
    layouts: Protocol | Layout | Iterable[Layout],
    to: str,
    *,
    line: int | None = None,
    figure: str | int | None = None,
    name: str | None = None,
    udp_port: int | None = None,
    tcp_port: int | None = None,
    ip_protocol: int | None = None,
) -> str:
    """Give source text for "scapy", "wireshark", "kaitai" or "boofuzz", or YAML for "protocol".

    A `Protocol` gives code for whole messages; plain layouts each stand alone. `line` or `figure`
    picks one of them, or another first header. `name` names the document in the output. A port or
    an IP protocol binds the first header, or the one layout, to it.

    Safe readings are `ExportWarning`s. Raises `ValueError` for an unknown target, a choice that
    leaves no layout, or a binding that cannot be made.
    """
    # Deferred, so that importing the package stays cheap.
    from .generate import ExportOptions, generate

    options = ExportOptions(to, line, figure, name, udp_port, tcp_port, ip_protocol)
    given = [layouts] if isinstance(layouts, Layout) else layouts
    generated = generate(given if isinstance(given, Protocol) else list(given), options)
    for warning in (reading.warning for reading in generated.readings):
        place = f"line {warning.line}: " if warning.line else ""
        page = f"page {warning.page}: " if warning.page else ""
        warnings.warn(f"{place or page}{warning.message}", ExportWarning, stacklevel=2)
    return generated.source
