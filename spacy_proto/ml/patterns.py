"""How the networks cut texts into words. Saved weights depend on these, so they never change."""

from spacy_proto.text.regex import pattern

ENCODER_WORD = pattern(r"[^\W\d_]+|\d+|\S", "AES256, twice")
NGRAM_WORD = pattern(r"\w+|[^\w\s]", "keys rotate, daily")
NUMBER = pattern(r"\d+", "port 443")
# Parts "HdrExtLen", "option-len" and "IPv4" into words, and keeps "#" and "*", which mean things.
NAME_WORD = pattern(r"0x[0-9A-Fa-f]+|[A-Z]{2,}(?![a-z]{2})|[A-Z]?[a-z]+|\d+|[^\s_/()-]", "HdrLen")
