"""The regular expressions of the tokenizer, the cues and the components."""

from spacy_proto.text.regex import pattern

WIDE_GAP = pattern(r"\s\s+", "end of a line\n   and the next")
LETTERS = pattern(r"[^\W\d_]+", "4.2 Timers")

BOX_BORDER = pattern(r"\+[-=]|[-=]\+", "+-+-+")
CELL_BAR = pattern(r"[|!]", "| Type |")
BAR_OR_CELL = pattern(r"[|!]|[^|!]+", "|U|A|P|")
