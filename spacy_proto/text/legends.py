"""Reads the codes that a document defines for its answers: "C = Compliant, PC = Partly"."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.model.tables import Row

from . import answer_patterns as patterns
from .answers import Stance, asked_stance

_LONGEST_LEGEND = 600


class Legend:
    """The codes of a document. They count in a table that has two of them in one column."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        defined = {index: _codes_of(block) for index, block in enumerate(blocks)}
        self._defined = {index: codes for index, codes in defined.items() if codes}
        # The first meaning holds.
        self._codes = {k: v for codes in reversed(self._defined.values()) for k, v in codes.items()}
        self._is_used = False

    def codes_in(self, rows: Mapping[int, Row]) -> dict[str, Stance]:
        """The meanings of the codes that a table uses, given its rows by their blocks' indexes."""
        columns = defaultdict(set)
        for index, row in rows.items():
            for cell in () if index in self._defined else row.cells:
                if cell.text in self._codes:
                    columns[cell.column].add(cell.text)
        if all(len(codes) < 2 for codes in columns.values()):
            return {}
        self._is_used = True
        # A box means what its tick does, also in "☐ Yes".
        used = (code for codes in columns.values() for code in codes)
        return {code: self._codes[code] for code in used if not patterns.MARK.match(code)}

    def used_blocks(self) -> list[int]:
        """The indexes of the blocks that define codes, if a table has used any."""
        return list(self._defined) if self._is_used else []


def _codes_of(block: Block) -> dict[str, Stance]:
    if block.kind not in (*PROSE_KINDS, "caption") or block.end - block.start > _LONGEST_LEGEND:
        return {}
    text = block.text
    if block.row:
        text = " = ".join([cell.text for cell in block.row.cells if cell.text][:2])
    if patterns.ONLY_AN_ANSWER.fullmatch(text):
        return {}
    before, *parts = patterns.CODE_BEFORE.split(text)
    entries = [(code, meaning) for meaning, code in patterns.CODE_AFTER.findall(text)]
    if parts and patterns.LEGEND_LABEL.fullmatch(before):
        triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        entries = [(letters or sign, meaning) for letters, sign, meaning in triples]
    return {
        code: stance
        for code, meaning in entries
        if (stance := asked_stance(patterns.MEANING_OPENER.sub("", meaning.strip(" ,;").lower())))
    }
