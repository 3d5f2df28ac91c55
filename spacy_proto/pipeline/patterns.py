"""The regular expressions of the tokenizer, the cues and the components."""

from spacy_proto.text.regex import pattern

WIDE_GAP = pattern(r"\s\s+", "end of a line\n   and the next")
WORD_GAP = pattern(r"\s(?=\S)", "two words")
LINE_GAP = pattern(r"\n\s{0,80}(?=\S)", "end of a line\n   and the next")
RUN = pattern(r"\S+", "00:1b:44")
PIECE_OF_RUN = pattern(r"\S{0,63}[\W_]|[^\W_]+", "00:1b:44")
LETTERS = pattern(r"[^\W\d_]+", "4.2 Timers")

BOX_BORDER = pattern(r"\+[-=]|[-=]\+", "+-+-+")
CELL_BAR = pattern(r"[|!]", "| Type |")
BAR_OR_CELL = pattern(r"[|!]|[^|!]+", "|U|A|P|")

# In the names of fields and entities. What a linker has learnt depends on the first two.
NAME_WORD = pattern(r"[^\W\d_]+\d*|\d+|#", "IPv4 Hop #2")
CAMEL_HUMP = pattern(r"(?<=[a-z]{2})(?=[A-Z])", "HopLimit")
BRACKETED = pattern(r"[(\[]([^()\[\]]*)[)\]]", "Hop Limit (HL)")
ITEM_NUMBER = pattern(r"(?:[ _#]{1,2}[nN]|[ _#]{0,2}(?<!\d)\d{1,2})$", "Cost #2")
