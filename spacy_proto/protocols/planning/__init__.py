"""Structures to plans: all that is decided about reading and building them."""
