"""A protocol as YAML that people read and correct."""

SCHEMA = 1
