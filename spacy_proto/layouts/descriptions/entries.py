"""Recognises the line that opens an entry in a list of fields, such as "Length: 16 bits"."""

import re
from collections.abc import Sequence

from ..common.names import spellings
from ..common.sheet import SheetLine
from . import patterns

_HEAD_WORDS = 8
_LONGEST_LINE = 200
_SHORT_LINE = 50
_NARROWEST_COLUMN = 10


def without_marker(line: SheetLine) -> str:
    """The text of a line without its bullet or number."""
    text = line.text.strip()
    marker = patterns.LIST_MARKER.match(text)
    return text[marker.end() :] if marker else text


def continues_paragraph(sheet: Sequence[SheetLine], index: int) -> bool:
    """Whether a line is in the same paragraph as the one before it."""
    if not 0 < index < len(sheet):
        return False
    line = sheet[index]
    if not line.after_gap:
        return not line.opens_item
    runs_over_page = line.after_page_break and not line.opens_block
    return runs_over_page and not sheet[index - 1].text.endswith(".")


def is_tabular(line: SheetLine) -> bool:
    """Whether wide gaps part the line into three or more columns."""
    return len(patterns.COLUMN_GAP.findall(line.text)) > 1


def has_marker(line: SheetLine) -> bool:
    """Whether the line starts with a bullet, a number or "Bit 3:"."""
    text = line.text.lstrip()
    marker = patterns.LIST_MARKER.match(text) or patterns.BIT_ENTRY.match(text)
    return line.opens_item or bool(marker)


def entry_head(sheet: Sequence[SheetLine], index: int) -> str | None:
    """The words before an entry's colon, dash, size or column gap. None if it opens no entry."""
    line = sheet[index]
    text = _unjustified(_with_column_gap(sheet, index)[:_LONGEST_LINE])
    if bit_numbers := patterns.BIT_NUMBERS.match(text) or patterns.NUMBER_COLUMN.match(text):
        text = text[bit_numbers.end() :]
    # The second try is for a remark that is closed only on the next line.
    found = patterns.HEAD.match(text) or patterns.HEAD.match(text.partition(" (")[0] + ":")
    if not found:
        return None
    is_inside = continues_paragraph(sheet, index) and not (is_tabular(line) or has_marker(line))
    if is_inside and not _breaks_paragraph(sheet, index, found):
        return None
    head = found["head"].strip()
    if head.endswith("+"):
        head = text  # The size was part of the name.
    bare = next(iter(spellings(head)), "")
    if len(bare.split()) > _HEAD_WORDS or patterns.VERB.search(bare):
        return None
    if patterns.PROSE_HEAD.fullmatch(bare) or patterns.ARTICLE_AND_SIZE.match(text):
        return None
    if patterns.SENTENCE_OPENING.fullmatch(bare) and not text[: found.end()].endswith((":", " - ")):
        return None
    if patterns.SOURCE_CODE.search(text) or wrapped_name(sheet, index - 1):
        return None
    wrapped = wrapped_name(sheet, index)
    return f"{head} {wrapped[0]}" if wrapped else head


def _unjustified(text: str) -> str:
    """Remove the spaces that only fill a justified line, lest they be taken for columns."""
    is_justified = text.count("  ") > 1 and len(patterns.JUSTIFYING_GAP.findall(text)) > 1
    return patterns.DOUBLE_SPACE.sub(" ", text) if is_justified else text


def _with_column_gap(sheet: Sequence[SheetLine], index: int) -> str:
    """Widen the one space that a long name may leave before the column of its text."""
    line, text = sheet[index], without_marker(sheet[index])
    column = sheet[index + 1].indent if continues_paragraph(sheet, index + 1) else 0
    cut = len(text) - len(line.text[column:])
    is_one_word = cut > 1 and text[: cut - 1].isalpha() and cut >= _NARROWEST_COLUMN - 2
    is_name = cut >= _NARROWEST_COLUMN or is_one_word
    is_at_column = is_name and patterns.SPACE_BEFORE_CAPITAL.match(text[cut - 2 :])
    return f"{text[:cut]} {text[cut:]}" if is_at_column else text


def wrapped_name(sheet: Sequence[SheetLine], index: int) -> tuple[str, str] | None:
    """If a name in a left column wraps, return its second line and the text beside that."""
    if index < 0 or not continues_paragraph(sheet, index + 1):
        return None
    if "  " not in sheet[index].text.lstrip() or sheet[index + 1].indent > sheet[index].indent + 2:
        return None
    upper, lower = (patterns.TWO_COLUMNS.fullmatch(line.text) for line in sheet[index : index + 2])
    if not (upper and lower and upper[2]) or lower.end(1) >= upper.start(2):
        return None
    if upper[1].endswith((".", ":")) or not patterns.START_OF_NAME.match(lower[1]):
        return None
    if lower[2] is None:
        return (lower[1], "") if not lower[1].endswith((".", ":")) else None
    runs_on = lower[2][0].islower() and not upper[2][0].islower() and not upper[2].endswith(".")
    is_full = len(sheet[index].text) > _SHORT_LINE
    is_aligned = lower.start(2) == upper.start(2)
    return (lower[1], lower[2]) if runs_on and is_full and is_aligned else None


def _breaks_paragraph(sheet: Sequence[SheetLine], index: int, head: re.Match[str]) -> bool:
    """Whether an entry starts here with no blank line: it sticks out, or the last one has ended."""
    before, line = sheet[index - 1], sheet[index]
    if line.indent < before.indent or wrapped_name(sheet, index - 2):
        return True
    if patterns.LAST_WORD_RUNS_ON.search(before.text) and line.indent == before.indent:
        return False
    if head["end"] is not None and not before.text.endswith("."):
        return False
    if continues_paragraph(sheet, index + 1) and sheet[index + 1].indent > line.indent:
        return True
    if not _is_set_off(head):
        return False
    if line.after_page_break and patterns.NAME_AND_COLON.match(without_marker(line)):
        return True
    if before.text.endswith((".", ":", "+")) or len(before.text) < _SHORT_LINE:
        return True
    found = patterns.HEAD.match(_unjustified(without_marker(before)[:_LONGEST_LINE]))
    if not found or not _is_set_off(found):
        return False
    # The entries of one list start alike, so a small letter after a capital only wraps the line.
    if head["head"][0].islower() and found["head"][0].isupper() and _is_phrase(head):
        return False
    return before.indent == line.indent and not patterns.VERB.search(found["head"])


def _is_set_off(head: re.Match[str]) -> bool:
    """Whether a colon, dash or gap ends the head, and not a full stop or the end of the line."""
    return head["end"] is None and head["stop"] is None


def _is_phrase(head: re.Match[str]) -> bool:
    """Whether the head has several words, and no dash after it."""
    return " " in head["head"].strip() and " -" not in head[0]
