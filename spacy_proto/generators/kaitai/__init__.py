"""Writes a Kaitai Struct specification."""
