"""What must hold for the blocks of any document, and short views of them."""

from hypothesis import strategies as st

from spacy_proto.model.document import PROSE_KINDS
from spacy_proto.text.sentences import split_sentences

_FRAGMENTS = [
    *("\n", "\n", "\n\n", "\r\n", "\f", "\ufeff", "\0", "\t", " ", "   ", "\xa0", "\x1c", "²"),
    *("1.", "2.1. ", "A.", "o ", "- ", "|", "|  ", "+-+-+", "---", "===", "# ", "> ", "```", "0 1"),
    *("Lamp", "the wick is in the lamp", ".", ":", " = ", "Figure 1: ", "[Page 2]", "Abstract"),
    *("RFC 9999", "Appendix ", "<td>", "<p>", "<![", "<!--", "!!! note", "<CODE BEGINS>"),
]
untidy_text = st.lists(st.sampled_from(_FRAGMENTS), max_size=40).map("".join)


def check_blocks(document):
    position = 0
    for block in document.blocks:
        assert block.lines
        for line in block.lines:
            assert line.start >= position
            assert document.text[line.start : line.end] == line.text
            assert line.text.strip()
            assert "\n" not in line.text
            position = line.end


def outline(document):
    return [(block.kind, block.text) for block in document.blocks]


def rows_of(document):
    """Each row as "#Header|#Header", or as "Header=text|Header=^text from above"."""

    def shown(cell, row):
        header = "#" if row.is_header else f"{cell.header}=" if cell.header else ""
        return header + "^" * cell.from_above + cell.text

    rows = [block.row for block in document.blocks if block.row]
    return ["|".join(shown(cell, row) for cell in row.cells) for row in rows]


def sentences_of(document):
    prose = [block for block in document.blocks if block.kind in PROSE_KINDS]
    return [sentence.text for block in prose for sentence in split_sentences(block)]
