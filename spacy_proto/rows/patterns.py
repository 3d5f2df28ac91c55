"""Patterns for the cells of workbooks."""

from spacy_proto.text.regex import pattern

# Literal text, then the digits before and after the point
PLAIN_NUMBER_FORMAT = pattern(r'((?:"[^"]*"|\\.|-)*)(0+)(?:\.(0+))?', '"R-"00.00')
