"""Tells diagrams, tables and code from prose, in plain text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from spacy_proto.model.document import Line

from . import patterns

_LONGEST_ARTWORK_LINE = 400

# Common in sentences, and rare in code, tables and labels.
_WORD_LIST = """the The a A an An of to is are was were be been in In on by as As at that this This
    these These it It its which when When with from for For and or not no has have can will may must
    should shall MUST SHOULD MAY SHALL if If then than but each Each all All any there There
    they their we We you only also such used into see See does do"""
_FUNCTION_WORDS = frozenset(_WORD_LIST.split())


def is_ruler(text: str) -> bool:
    """Whether a line only numbers the bits of a diagram: "0 1 2 3 4 5 6 7"."""
    return len(text) < _LONGEST_ARTWORK_LINE and bool(patterns.BIT_RULER.fullmatch(text.strip()))


def is_drawn(text: str) -> bool:
    """Whether a line is part of a picture, whatever its neighbours are."""
    text = text.strip()
    if len(text) > _LONGEST_ARTWORK_LINE:
        return False
    if text[0] == "|" or patterns.DRAWN_SIDES.match(text):
        return True
    if "--" in text or "- -" in text or patterns.DRAWING_CHARACTER.search(text):
        if patterns.BORDER.search(text):
            return True
        if text[-1] == "|" or " | " in text or patterns.STROKE.search(text):
            return _count_function_words(text.split()) < 2 or "    " in text
    return text[-1].isdigit() and len(text) > 12 and is_ruler(text)


def ends_sentence(text: str) -> bool:
    return patterns.SENTENCE_END.search(text[-3:]) is not None


def reads_as_prose(lines: Sequence[Line]) -> bool:
    """Whether lines are plainly sentences: a fifth of their words are such as "the" and "is"."""
    words = " ".join([line.text for line in lines]).split()
    return len(words) >= 8 and _count_function_words(words) >= 0.2 * len(words)


def split_artwork(lines: list[Line]) -> Iterator[tuple[bool, list[Line]]]:
    """Cut a run of lines where prose touches artwork. Each part says whether it is artwork."""
    texts = [line.text.strip() for line in lines]
    marks = list(map(is_drawn, texts))
    if texts[0] == "#" or "/*" in texts or (any(marks) and "*/" in "".join(texts)):
        yield True, lines
        return
    if not any(marks) or _only_mentions_signs(texts, marks):
        yield _is_code_or_table(texts), lines
        return
    position = 0
    for drawn, group in groupby(marks.copy()):
        end = position + len(list(group))
        if not drawn:
            marks[position:end] = _mark_beside_drawing(texts, position, end)
        position = end
    for drawn, part in groupby(zip(marks, lines, strict=True), key=lambda pair: pair[0]):
        yield drawn, [line for _, line in part]


def _count_function_words(words: list[str]) -> int:
    return sum(map(_FUNCTION_WORDS.__contains__, words))


def _only_mentions_signs(texts: list[str], marks: list[bool]) -> bool:
    """Whether the lines that look drawn are just a sentence with a bar or an arrow in it."""
    drawn = [text for text, mark in zip(texts, marks, strict=True) if mark]
    has_structure = any("    " in text or patterns.BORDER.search(text) for text in drawn)
    if has_structure or len(drawn) > len(texts) / 2:
        return False
    words = " ".join(texts).split()
    return (
        ends_sentence(texts[-1])
        and all(patterns.WORD.search(text) for text in drawn)
        and _count_function_words(words) >= 0.2 * len(words)
    )


def _mark_beside_drawing(texts: list[str], start: int, end: int) -> list[bool]:
    """Whether each of `texts[start:end]`, beside drawn lines, is a label and not a sentence."""
    wordy = [index for index in range(start, end) if _is_wordy(texts[index])]
    if start == 0 and not wordy and texts[0].endswith(":") and "   " not in texts[0]:
        return [False] + [True] * (end - 1)
    if not wordy or _is_code_or_table(texts[wordy[0] : wordy[-1] + 1]):
        return [True] * (end - start)
    first, last = wordy[0], wordy[-1]
    if last + 1 < end and not ends_sentence(texts[last]) and ends_sentence(texts[last + 1]):
        last += 1
    is_short_label = not any(map(ends_sentence, texts[start:end])) and last - first < 2
    is_inner_label = end < len(texts) and not (first < last and ends_sentence(texts[last]))
    # Rows under the rule of a table. A box, in contrast, has ended at its border.
    are_rows = "+" not in texts[start - 1] and "   " in texts[start] + texts[first]
    if start > 0 and (is_short_label or is_inner_label or are_rows):
        return [True] * (end - start)
    if start == 0 or (end == len(texts) and "   " not in texts[start]):
        first = start
    if end == len(texts):
        last = end - 1
    return [not first <= index <= last for index in range(start, end)]


def _is_wordy(text: str) -> bool:
    """Whether a line looks like part of a sentence."""
    words = text.split()
    needed = 1 if ends_sentence(text) else 2
    return len(words) >= 4 and _count_function_words(words) >= needed and text.count("    ") < 4


def is_code(text: str) -> bool:
    """Whether a line, taken alone and without its indentation, looks like a formal notation."""
    return len(text) < _LONGEST_ARTWORK_LINE and bool(
        patterns.CODE_START.match(text)
        or patterns.CODE_INSIDE.search(text)
        or (text[-1] == ";" and patterns.STATEMENT.match(text))
    )


def _is_code_or_table(texts: list[str]) -> bool:
    joined = " ".join(texts)
    words = joined.split()
    share = _count_function_words(words) / len(words)
    closed = ends_sentence(texts[-1])
    if closed and share >= 0.25 and not joined.startswith(("/*", "//", "-- ", ";")):
        return False
    code = sum(map(is_code, texts))
    if code == 1 and len(texts) > 1 and share >= 0.2:
        return False
    if code and share < 0.12 and not closed:
        return code >= len(texts) / 4 or is_code(texts[0])
    if code > len(texts) / 2 and (code > 1 or not closed):
        return True
    if not closed and code >= 2 and (code >= len(texts) / 3 or "::=" in joined):
        return True
    if "  " not in joined or (closed and share >= 0.12) or share >= 0.2:
        return False
    gaps = [len(patterns.COLUMN_GAP.findall(patterns.LOOSE_BULLET.sub("", text))) for text in texts]
    if len(texts) == 1:
        return gaps[0] >= 2 and not closed and "   " in joined and share < 0.1
    if max(gaps) == 1 and (share >= 0.1 or _are_definitions(texts)):
        return False
    return sum(map(bool, gaps)) >= max(2, len(texts) / 2)


def _are_definitions(texts: list[str]) -> bool:
    """Whether two columns are terms and their meanings, rather than names and numbers."""
    if sum(map(ends_sentence, texts)) >= len(texts) / 3:
        return True
    meanings = [text.partition("  ")[2] for text in texts if text[0].isalpha()]
    return sum(len(patterns.WORD.findall(meaning)) >= 3 for meaning in meanings) >= len(texts) / 2
