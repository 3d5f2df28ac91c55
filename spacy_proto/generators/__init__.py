"""Layouts to source code for Scapy, Wireshark, Kaitai Struct and boofuzz.

`planning` decides how each message is read and built, and a target's package writes that as code.
"""

import warnings
from collections.abc import Iterable

from spacy_proto.model.layout import Layout


class ExportWarning(UserWarning):
    """The document leaves something unknown, and the generated code takes the safe reading."""


def export(
    layouts: Layout | Iterable[Layout],
    to: str,
    *,
    line: int | None = None,
    figure: str | int | None = None,
    name: str | None = None,
    udp_port: int | None = None,
    tcp_port: int | None = None,
    ip_protocol: int | None = None,
) -> str:
    """Give source text for "scapy", "wireshark", "kaitai" or "boofuzz".

    `line` or `figure` picks one of the layouts; the others still help to explain it. `name` names
    the document in the output. A port or an IP protocol binds the one message to it.

    Each safe reading is an `ExportWarning`. Raises `ValueError` for an unknown target, a choice
    that leaves no layout, or a binding that cannot be made.
    """
    # Deferred, so that importing the package stays cheap.
    from .generate import ExportOptions, generate

    options = ExportOptions(to, line, figure, name, udp_port, tcp_port, ip_protocol)
    generated = generate([layouts] if isinstance(layouts, Layout) else list(layouts), options)
    for warning in generated.warnings:
        place = f"line {warning.line}: " if warning.line else ""
        page = f"page {warning.page}: " if warning.page else ""
        warnings.warn(f"{place or page}{warning.message}", ExportWarning, stacklevel=2)
    return generated.source
