"""Word-processor tables that draw bits, as 3GPP uses them."""

from .find import find_bit_tables

__all__ = ["find_bit_tables"]
