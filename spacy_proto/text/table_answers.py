"""Reads what each row of a table answers, by the headers of its columns."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from spacy_proto.model.tables import Row, TableCell

from . import answer_patterns as patterns
from .answers import (
    Stance,
    Statement,
    Surroundings,
    after_answer,
    asked_stance,
    asks,
    marked_statements,
    word_stance,
)
from .marks import CROSSES, EMPTY_BOXES, TICKS

_LONGEST_ANSWER = 400
_MOST_SUBJECT_CELLS, _MOST_DETAIL_WORDS = 4, 6
# Beside discs, a ring says "optional" or "no". Alone, it may say yes.
_DOTS: dict[str, Stance] = {"●": "has", "○": "no-claim"}


class TableAnswers:
    """Finds the columns that answer: those whose header asks, or else those full of answers."""

    def __init__(
        self, rows: Sequence[Row], around: Surroundings, legend: Mapping[str, Stance]
    ) -> None:
        self._around = around
        body = [row for row in rows if len(row.cells) > 1 and not row.is_header]
        cells = [cell for row in body for cell in row.cells]
        headers = {cell.column: _header(cell) for cell in cells}
        self._ignored = {
            column
            for column, header in headers.items()
            if patterns.OTHER_QUESTION.search(header) and not asks(header)
        }
        self._choices = _choices(headers, cells)
        self._codes = {**(_DOTS if {cell.text for cell in cells} >= set(_DOTS) else {}), **legend}
        self._checked = _checklist_columns(body) - self._ignored - set(self._choices)
        filled = Counter(cell.column for cell in cells if _is_filled(cell))
        answered = Counter(cell.column for cell in cells if self._is_plain_answer(cell))
        self._asked = self._asked_columns(headers, cells) - set(self._choices)
        self._levels = set() if self._asked else self._answering_levels(headers, body)
        self._asked |= self._levels
        self._ignored -= self._levels
        usual = {column for column in answered if 2 * answered[column] >= filled[column]}
        self._answering = {*self._asked, *self._choices} or usual - self._ignored

    def _asked_columns(self, headers: Mapping[int, str], cells: Sequence[TableCell]) -> set[int]:
        """A "Status" or "Response" may hold anything, and asks only if it holds an answer."""
        own = [cell for cell in cells if asks(headers[cell.column])]
        answered = {cell.column for cell in own if self._read(cell) or asked_stance(cell.text)}
        prose = {cell.column for cell in own if len(cell.text) > 3} - answered
        found = {cell.column for cell in own} - prose
        return {n for n in found if not patterns.VAGUE_HEADER.fullmatch(headers[n])} or found

    def _answering_levels(self, headers: Mapping[int, str], body: Sequence[Row]) -> set[int]:
        """Columns such as "SL 1" mostly say what each level requires.

        A higher level never requires less, so they are answers if some row ends in a no.
        """
        levels = {n for n, header in headers.items() if patterns.LEVEL_HEADER.fullmatch(header)}
        for row in body:
            said = [x.stance for c in row.cells if c.column in levels for x in self._read(c)]
            if said and said[-1] not in ("has", "no-claim"):
                return levels
        return set()

    def _is_plain_answer(self, cell: TableCell) -> bool:
        if cell.text in ("Y", "N"):
            return True
        return any(not each.subject and each.stance != "no-claim" for each in self._read(cell))

    def _read(self, cell: TableCell) -> list[Statement]:
        text = cell.text[:_LONGEST_ANSWER]
        if text in self._codes:
            return [Statement("", self._codes[text])]
        if text and cell.column in self._checked:
            return [Statement("", "has" if _is_filled(cell) else "lacks")]
        if not patterns.PARTIAL.match(text) and (found := marked_statements(text, self._around)):
            return found
        is_list = patterns.LABELLED_LIST.match(text) and not asks(_header(cell))
        stance = None if is_list else word_stance(text)
        return [Statement("", stance, after_answer(cell.text))] if stance else []

    def statements(self, row: Row) -> list[Statement]:
        """What a row says outright. Where its columns disagree, as for two models, it says both."""
        if len(row.cells) < 2:
            return []
        read = {cell: self._read(cell) for cell in row.cells}
        words = [cell for cell in row.cells if cell.text and not self._is_answer(cell, read[cell])]
        subject, remark = self._subject_and_remark(row, words)
        if self._choices:
            return list(dict.fromkeys(self._chosen(row, subject, remark))) or [
                Statement(subject, "no-claim")
            ]
        boxes = [cell.text for cell in row.cells if _is_labelled_box(cell.text)]
        if len(boxes) > 1 and not any(cell.header for cell in row.cells if cell.text in boxes):
            return [Statement(subject, marked_statements(" ".join(boxes), self._around)[0].stance)]
        is_product = not self._asked and patterns.PRODUCT_HEADER.fullmatch(_header(row.cells[0]))
        found = [
            each._replace(remark="; ".join(filter(None, [each.remark, remark])))
            for cell in row.cells
            for each in self._answers(cell, read[cell], (is_product and cell.header) or subject)
        ]
        said = [each for each in dict.fromkeys(found) if each.stance != "no-claim"]
        if self._levels:  # a requirement is met if it is at the lowest level that has it
            said = said[:1]
        elif len(said) == 1 and said[0].stance == "lacks" and not (self._asked or is_product):
            # "VPN | IPsec | No": another model has it.
            others = [cell.text for cell in words[1:] if cell.column in self._answering]
            said += [Statement(f"{subject}: {text}", "has") for text in others[:1]]
        if not said and any(patterns.DENIAL.fullmatch(cell.text.lower()) for cell in row.cells):
            return [Statement(subject, "lacks")]
        # In a row of many facts, as of a register, an unasked "No" is about one of them.
        most_words = _MOST_SUBJECT_CELLS if self._answering else _MOST_SUBJECT_CELLS // 2
        is_detail = len(words) > most_words and not self._asked
        if said and (not is_detail or patterns.REQUIREMENT.search(subject)):
            return said
        is_prose = any(len(cell.text.split()) > _MOST_DETAIL_WORDS for cell in words[1:])
        if said and (is_prose or all(each.stance == "has" for each in said)):
            return []
        is_bare = len(words) == 1 and not any(map(_is_filled, row.cells[1:]))
        is_denied = any(each.stance == "lacks" for own in read.values() for each in own)
        is_dashed = is_bare and any(cell.text for cell in row.cells[1:])
        is_blank = self._is_left_blank(row, words)
        is_open = any(cell.column in self._answering and cell in words for cell in row.cells)
        if said or (not is_open and (found or is_denied or is_dashed or is_blank)):
            return [Statement(subject, "no-claim")]
        return []

    def _subject_and_remark(self, row: Row, words: Sequence[TableCell]) -> tuple[str, str]:
        """Part a row's words. A remark stands after the answer, unless a header says otherwise."""
        words = [cell for cell in words if cell.column not in self._choices]
        columns = {cell.column for cell in words}
        answers = (
            cell.column
            for cell in row.cells
            if words
            and cell.column > words[0].column
            and (cell.column in self._answering or (cell.text and cell.column not in columns))
        )
        first_answer = next(answers, None)
        parts: dict[bool, list[str]] = {False: [], True: []}
        for cell in words:
            is_after = first_answer is not None and cell.column >= first_answer
            is_title = patterns.TITLE_HEADER.fullmatch(_header(cell))
            is_remark = patterns.REMARK_HEADER.search(_header(cell)) or (is_after and not is_title)
            parts[bool(is_remark and parts[False])].append(cell.text)
        return " ".join(parts[False]), "; ".join(parts[True])

    def _is_left_blank(self, row: Row, words: Sequence[TableCell]) -> bool:
        """Whether a row has only its question, perhaps with a number, under "Feature | Details"."""
        if not words or not patterns.QUESTION_HEADER.search(_header(words[-1])):
            return False
        later = [cell for cell in row.cells if cell.column > words[-1].column]
        return any(cell.header and cell.column not in self._ignored for cell in later)

    def _is_answer(self, cell: TableCell, read: Sequence[Statement]) -> bool:
        if read:
            is_remark = cell.column in self._answering and len(read) == 1  # "✓ Since 2.0"
            return is_remark or not any(each.subject for each in read)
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
            if is_answering and len(read) == 1:
                return [Statement(subject, read[0].stance, read[0].subject or read[0].remark)]
            return [each._replace(subject=each.subject or subject) for each in read]
        stance = self._short_answer(cell) if is_answering else None
        return [Statement(subject, stance, after_answer(cell.text))] if stance else []

    def _short_answer(self, cell: TableCell) -> Stance | None:
        text = cell.text.lower()
        if text == "x":  # a no beside ticks; on its own, some mean yes by it and some no
            return "lacks" if self._around[0].ticks else "no-claim"
        return asked_stance(text) or (None if _is_filled(cell) else "no-claim")

    def _chosen(self, row: Row, subject: str, remark: str) -> Iterator[Statement]:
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
                own = f"{subject} {cell.text}".strip() if is_name else subject
                yield Statement(own, stance, remark)


def _checklist_columns(body: Sequence[Row]) -> set[int]:
    """In a list of requirements, find columns with only "x" or a tick for yes, and a dash for no.

    If no row ends in a dash, they may say which profile requires what, unless a header asks.
    """
    named = [row for row in body if any(patterns.REQUIREMENT.match(x.text) for x in row.cells)]
    texts = defaultdict(set)
    for cell in (cell for row in body for cell in row.cells) if len(named) > 1 else ():
        texts[cell.column].add(cell.text.lower() if _is_filled(cell) else "")
    found = {n for n, own in texts.items() if len(own - {""}) == 1 and own & {"x", *TICKS}}
    lasts = [[cell for cell in row.cells if cell.column in found][-1:] for row in body]
    ends_in_dash = any(cell.text and not _is_filled(cell) for last in lasts for cell in last)
    is_asked = any(not cell.text and asks(_header(cell)) for last in lasts for cell in last)
    return found if ends_in_dash or is_asked else set()


def _choices(headers: Mapping[int, str], cells: Sequence[TableCell]) -> dict[int, Stance]:
    """Find columns such as "Yes | No | N/A" or "Device | Customer", with a mark under one."""
    numbered = {cell.column for cell in cells if patterns.ROW_NUMBER.fullmatch(cell.text)}
    worded = {cell.column for cell in cells if len(cell.text) > 3}
    found = {
        column: stance
        for column, header in headers.items()
        if column not in numbered and header != "no."  # "No." numbers the rows
        if (stance := word_stance(header) or (column not in worded and asked_stance(header)))
    }
    is_owned = {"has", "duty"} <= set(found.values())
    return found if is_owned or "lacks" in found.values() else {}


def _header(cell: TableCell) -> str:
    """The lowest of a cell's stacked headers, in lower case."""
    header = (cell.header or "").lower()
    return header if asks(header) else header.rpartition(" / ")[2]


def _is_filled(cell: TableCell) -> bool:
    return not patterns.NOTHING.fullmatch(cell.text.lower())


def _is_labelled_box(text: str) -> bool:
    """Whether it is one choice of several that have a cell each: "☐ Yes"."""
    pieces = patterns.MARK.split(text[:_LONGEST_ANSWER])
    return len(pieces) == 2 and word_stance("".join(pieces)) is not None
