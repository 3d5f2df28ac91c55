"""Reads what each row of a table answers, by the headers of its columns."""

from collections import Counter
from collections.abc import Iterator, Sequence

from spacy_proto.model.tables import Row, TableCell

from . import answer_patterns as patterns
from .answers import Stance, Statement, Surroundings, marked_statements, word_stance
from .marks import CROSSES, EMPTY_BOXES

_LONGEST_ANSWER = 400
_MOST_SUBJECT_CELLS = 4
# Beside discs, a ring says "optional" or "no". Alone, it may say yes.
_DOTS: dict[str, Stance] = {"●": "has", "○": "no-claim"}


class TableAnswers:
    """Finds the columns that answer: those whose header asks, or else those full of answers."""

    def __init__(self, rows: Sequence[Row], around: Surroundings) -> None:
        self._around = around
        body = [row for row in rows if len(row.cells) > 1 and not row.is_header]
        cells = [cell for row in body for cell in row.cells]
        self._dots = _DOTS if {cell.text for cell in cells} >= set(_DOTS) else {}
        headers = {cell.column: _header(cell) for cell in cells}
        filled = Counter(cell.column for cell in cells if _is_filled(cell))
        answered = Counter(cell.column for cell in cells if self._says_yes_or_no(cell))
        # A "Status" or "Response" may be anything.
        prose = {cell.column for cell in cells if len(cell.text) > 3} - set(answered)
        prose -= {cell.column for cell in cells if patterns.SHORT_NO.fullmatch(cell.text.lower())}
        self._ignored = {
            column
            for column, header in headers.items()
            if patterns.OTHER_QUESTION.search(header) and not _asks(header)
        }
        # "Yes | No | N/A", with a mark under one of them.
        # "No." numbers the rows.
        numbered = {cell.column for cell in cells if patterns.ROW_NUMBER.fullmatch(cell.text)}
        self._choices: dict[int, Stance] = {
            column: stance
            for column, header in headers.items()
            if (stance := word_stance(header)) and column not in numbered and header != "no."
        }
        if "lacks" not in self._choices.values():
            self._choices = {}
        self._asked = {column for column, header in headers.items() if _asks(header)} - prose
        usual = {column for column in answered if 2 * answered[column] >= filled[column]}
        self._answering = {*self._asked, *self._choices} or usual - self._ignored

    def _says_yes_or_no(self, cell: TableCell) -> bool:
        if cell.text in ("Y", "N"):
            return True
        return any(not subject and stance != "no-claim" for subject, stance in self._read(cell))

    def _read(self, cell: TableCell) -> list[Statement]:
        text = cell.text[:_LONGEST_ANSWER]
        if found := marked_statements(text, self._around):
            return found
        stance = word_stance(text) or self._dots.get(text)
        return [Statement("", stance)] if stance else []

    def statements(self, row: Row) -> list[Statement]:
        """What a row says outright. Where its columns disagree, as for two models, it says both."""
        if len(row.cells) < 2:
            return []
        read = {cell: self._read(cell) for cell in row.cells}
        words = [cell for cell in row.cells if cell.text and not self._is_answer(cell, read[cell])]
        subject = " ".join(cell.text for cell in words if cell.column not in self._choices)
        if self._choices:
            return list(dict.fromkeys(self._chosen(row, subject))) or [
                Statement(subject, "no-claim")
            ]
        boxes = [cell.text for cell in row.cells if _is_labelled_box(cell.text)]
        if len(boxes) > 1 and not any(cell.header for cell in row.cells if cell.text in boxes):
            return [Statement(subject, marked_statements(" ".join(boxes), self._around)[0].stance)]
        is_product = not self._asked and patterns.PRODUCT_HEADER.fullmatch(_header(row.cells[0]))
        found = [
            each
            for cell in row.cells
            for each in self._answers(cell, read[cell], (is_product and cell.header) or subject)
        ]
        said = [each for each in dict.fromkeys(found) if each.stance != "no-claim"]
        if not said and any(patterns.DENIAL.fullmatch(cell.text.lower()) for cell in row.cells):
            return [Statement(subject, "lacks")]
        # In a row of many facts, as of a register, an unasked "No" is about one of them.
        most_words = _MOST_SUBJECT_CELLS if self._answering else _MOST_SUBJECT_CELLS // 2
        is_detail = len(words) > most_words and not self._asked
        if said and (not is_detail or patterns.IEC_REQUIREMENT.search(subject)):
            return said
        if said and all(each.stance == "has" for each in said):
            return []
        is_bare = len(words) == 1 and not any(map(_is_filled, row.cells[1:]))
        is_denied = any(each.stance == "lacks" for own in read.values() for each in own)
        is_dashed = is_bare and any(cell.text for cell in row.cells[1:])
        is_blank = self._is_left_blank(row, words)
        is_open = any(cell.column in self._answering and cell in words for cell in row.cells)
        if said or (not is_open and (found or is_denied or is_dashed or is_blank)):
            return [Statement(subject, "no-claim")]
        return []

    def _is_left_blank(self, row: Row, words: Sequence[TableCell]) -> bool:
        """Whether a row has only its question, perhaps with a number, under "Feature | Details"."""
        if not words or not patterns.QUESTION_HEADER.search(_header(words[-1])):
            return False
        later = [cell for cell in row.cells if cell.column > words[-1].column]
        return any(cell.header and cell.column not in self._ignored for cell in later)

    def _is_answer(self, cell: TableCell, read: Sequence[Statement]) -> bool:
        if read:
            return not any(subject for subject, _ in read)
        is_short = cell.column in self._answering and self._short_answer(cell)
        return bool(is_short) or not _is_filled(cell)

    def _answers(self, cell: TableCell, read: list[Statement], subject: str) -> list[Statement]:
        if cell.column in self._ignored:
            return []
        is_answering = cell.column in self._answering
        if read and not is_answering and self._asked:
            return [each for each in read if each.subject]
        if read:
            # "Signed images ✗" names its own feature, but "✓ Since 2.0" is an answer.
            is_remark = is_answering and len(read) == 1
            return [
                Statement(subject if is_remark else own or subject, stance) for own, stance in read
            ]
        stance = self._short_answer(cell) if is_answering else None
        return [Statement(subject, stance)] if stance else []

    def _short_answer(self, cell: TableCell) -> Stance | None:
        text = cell.text.lower()
        if text == "x":  # a no beside ticks; on its own, some mean yes by it and some no
            return "lacks" if self._around[0].ticks else "no-claim"
        if patterns.SHORT_NO.fullmatch(text):
            return "lacks"
        if patterns.SHORT_YES.fullmatch(text):
            return "has"
        return None if _is_filled(cell) else "no-claim"

    def _chosen(self, row: Row, subject: str) -> Iterator[Statement]:
        """Read columns such as "Yes" and "No", which hold a mark, or else the features' names."""
        for cell in row.cells:
            stance = self._choices.get(cell.column)
            if not stance or not _is_filled(cell) or cell.text in (*EMPTY_BOXES, "[ ]"):
                continue
            word = word_stance(cell.text)
            if stance == "has" and (word == "lacks" or cell.text[0] in CROSSES):
                yield Statement(subject, "lacks")
            elif word in (None, "has"):
                is_name = word is None and len(cell.text) > 2 and cell.text[0] != "["
                yield Statement(f"{subject} {cell.text}".strip() if is_name else subject, stance)


def _header(cell: TableCell) -> str:
    """The lowest of a cell's stacked headers, in lower case."""
    header = (cell.header or "").lower()
    return header if _asks(header) else header.rpartition(" / ")[2]


def _asks(header: str) -> bool:
    return bool(patterns.ANSWER_HEADER.fullmatch(header))


def _is_filled(cell: TableCell) -> bool:
    return not patterns.NOTHING.fullmatch(cell.text.lower())


def _is_labelled_box(text: str) -> bool:
    """Whether it is one choice of several that have a cell each: "☐ Yes"."""
    pieces = patterns.MARK.split(text[:_LONGEST_ANSWER])
    return len(pieces) == 2 and word_stance("".join(pieces)) is not None
