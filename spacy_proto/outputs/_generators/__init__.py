"""Layouts to source code for Scapy, Wireshark, Kaitai Struct and boofuzz."""

from collections.abc import Iterable

from ..._results import Layout


class ExportWarning(UserWarning):
    """The document leaves something unknown, and the generated code takes the safe reading."""


def export(layouts: Iterable[Layout], to: str) -> str:
    """Give the source text of a parser or fuzzer for the layouts."""
    raise NotImplementedError
