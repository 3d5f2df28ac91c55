"""Joins the structures of one or several documents into a protocol."""
