"""Reads tables that have no box: their text is set in columns under an underlined header."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from spacy_proto.model.document import Line
from spacy_proto.text.answer_patterns import ANSWER_HEADER

from ...common.artwork import is_ruler, reads_as_prose
from ...common.headings import is_caption
from ...common.paragraphs import indent_of
from .. import patterns
from .rows import WIDEST_TABLE, Slot, TableLine, TextTable, are_adjacent, gather_rows
from .ruled import in_ascii

_MOST_HEADER_LINES = 3
_LINES_MEASURED = 60


def read_underlined_table(
    lines: Sequence[Line], earliest: int, rule: int
) -> tuple[int, TextTable] | None:
    """The table whose header `lines[rule]` underlines, after the index of its first line."""
    if rule == earliest or rule + 1 == len(lines) or not _is_rule(lines[rule]):
        return None
    start = _start_of_header(lines, earliest, rule)
    header = [in_ascii(line) for line in lines[start:rule] if not _is_rule(line)]
    underline = in_ascii(lines[rule])
    if not header or underline.lstrip()[0] in "+|" or _is_drawing(header):
        return None
    runs = _runs_from(lines, rule + 1)
    first = next(runs)
    options = (find_cuts(headings, first) for headings in _headings(header, underline))
    cuts = next((cuts for cuts in options if _fits(first, cuts, misfits=len(first) // 4)), None)
    if not cuts:
        return None
    # Under "Supported", any number of answers may be blank.
    names = cut_line(lines[rule - 1], cuts).texts
    asks = any(ANSWER_HEADER.fullmatch(name.lower()) for name in names[1:])
    if not asks and all(sum(map(bool, cut_line(line, cuts).texts)) < 2 for line in first[:2]):
        return None
    cuts = _with_unmarked_cuts(cuts, header, first)
    taken = [*lines[start : rule + 1], *first]
    for run in runs:
        if not _goes_on(taken, run, cuts, indent_of(first[0])):
            break
        taken += run
    rows = gather_rows([cut_line(line, cuts) for line in taken])
    filled = [sum(bool(cell.text) for cell in row.cells) for row in rows]
    is_sparse = 2 * sum(count > 1 for count in filled[1:]) < len(rows)
    if len(rows) < 2 or not all(filled) or (is_sparse and not asks):
        return None
    return start, TextTable(rows, 1 + next(n for n, r in enumerate(rows) if lines[rule] in r.lines))


def _is_rule(line: Line) -> bool:
    return len(line.text) < WIDEST_TABLE and bool(patterns.RULE.fullmatch(in_ascii(line)))


def _is_drawing(header: list[str]) -> bool:
    has_signs = any(is_ruler(text) or patterns.ARROW.search(text) for text in header)
    return has_signs or bool(patterns.SIDES.match(header[0]))


def _start_of_header(lines: Sequence[Line], earliest: int, rule: int) -> int:
    start = rule
    while start > max(earliest, rule - _MOST_HEADER_LINES):
        line = lines[start - 1]
        if not are_adjacent(line, lines[start]) or len(line.text) > WIDEST_TABLE:
            break
        if _is_rule(line):
            return start - 1 if start < rule else rule
        is_text = line.text.endswith((":", ".")) or reads_as_prose([line]) or is_caption([line])
        if is_text and (start < rule or "   " not in line.text.strip()):
            break
        if start < rule and _is_title(line, lines[start]):
            break
        start -= 1
    return start


def _is_title(line: Line, below: Line) -> bool:
    """Whether a line is one phrase that reaches over several headings."""
    start, text = indent_of(line), in_ascii(line)
    return "  " not in text.strip() and "  " in in_ascii(below)[start : len(text)].strip()


def _runs_from(lines: Sequence[Line], start: int) -> Iterator[list[Line]]:
    """The runs of lines from here. A caption, or a note under a rule, starts one of its own."""
    run = [lines[start]]
    for index in range(start + 1, len(lines)):
        line, above = lines[index], lines[index - 1]
        if not are_adjacent(above, line) or _is_rule(above) or is_caption([line]):
            yield run
            run = []
        run.append(line)
    yield run


def _headings(header: list[str], rule: str) -> Iterator[list[tuple[int, int]]]:
    """Where each column's heading may start and end. Bars, or a rule in pieces, show it best."""
    text = "".join(map(max, zip_longest(*header, fillvalue=" ")))
    if "|" in text:
        if any(map(str.isalnum, text.rstrip("|").rpartition("|")[2])):
            yield [found.span() for found in patterns.BETWEEN_BARS.finditer(text)]
        return
    pieces = [found.span() for found in patterns.STROKE.finditer(rule)]
    if len(pieces) > 1 and all(text[left:right].strip() for left, right in pieces):
        yield pieces
    yield [found.span() for found in patterns.PHRASE.finditer(text)]


def find_cuts(headings: Sequence[tuple[int, int]], lines: Sequence[Line]) -> list[int]:
    """Between each two headings, the place that the least text crosses."""
    texts = [in_ascii(line) for line in lines[:_LINES_MEASURED] if not _is_rule(line)]

    def crossings(place: int) -> int:
        around = [text[place - 1 : place + 2].replace("|", " ").ljust(3) for text in texts]
        return sum(3 * (each[1] != " ") or (each[0] != " " != each[2]) for each in around)

    return [
        min(range(max(start - 1, end), end - 1, -1), key=crossings)
        for (_, end), (start, _) in pairwise(headings)
    ]


def _with_unmarked_cuts(cuts: list[int], header: list[str], lines: list[Line]) -> list[int]:
    """Add the gaps that run down through the rows, where two columns share a heading or a box."""
    texts = [in_ascii(line).replace("|", " ") for line in lines[:_LINES_MEASURED]]
    starts = Counter(gap.end() for text in texts for gap in patterns.GAP.finditer(text))
    for start in sorted(start for start, count in starts.items() if count > max(len(texts) / 2, 2)):
        cut = start - 1
        left = max((each for each in cuts if each <= cut), default=0)
        is_clear = not any(text[cut - 1 : cut + 1].strip() for text in texts)
        is_new = sum(bool(text[left:cut].strip()) for text in texts) > len(texts) / 2
        if is_clear and is_new and not any(text[cut - 1 : cut + 1].strip() for text in header):
            cuts = sorted([*cuts, cut])
    return cuts


def cut_line(line: Line, cuts: Sequence[int]) -> TableLine:
    """Cut a line into its columns. A word that crosses a cut goes to the side with most of it."""
    if _is_rule(line):
        return TableLine(line, rule="-")
    text = in_ascii(line)
    places = [0]
    for cut in cuts:
        if _crosses(text, cut):
            left, right = text.rfind(" ", 0, cut) + 1, f"{text} ".find(" ", cut)
            cut = left if cut - left < right - cut and text[places[-1] : left].strip() else right
        places.append(max(cut, places[-1]))
    parts = [text[left:right].strip(" |") for left, right in pairwise([*places, len(text)])]
    return TableLine(line, [Slot(part, column) for column, part in enumerate(parts)])


def _crosses(text: str, cut: int) -> bool:
    return text[cut : cut + 1] not in " |"


def _fits(lines: Sequence[Line], cuts: Sequence[int], misfits: int) -> bool:
    """Whether lines keep to the columns, and draw nothing."""
    texts = [in_ascii(line) for line in lines if not _is_rule(line)]
    if any(len(text) > WIDEST_TABLE or patterns.ARROW.search(text) for text in texts):
        return False
    if sum("|" in "".join(cut_line(line, cuts).texts) for line in lines) > misfits:
        return False
    return sum(any(_crosses(text, cut) for cut in cuts) for text in texts) <= misfits


def _goes_on(taken: list[Line], run: list[Line], cuts: Sequence[int], indent: int) -> bool:
    """Whether the lines after a gap or a rule are more rows, and not the text after the table."""
    first = run[0]
    if is_caption([first]) or not _fits(run, cuts, misfits=len(run) // 8):
        return False
    if _is_rule(first):
        return len(run) == 1 and indent_of(first) <= indent and not _is_rule(taken[-1])
    is_next_page = first.page != taken[-1].page
    if len(run) > 1 and patterns.PIECES_OF_RULE.fullmatch(run[-1].text):
        return is_next_page and first.text == taken[0].text  # else another table's header
    if len(run) == 2 and _is_rule(run[-1]) and not are_adjacent(taken[-1], first):
        return is_next_page and first.text == taken[0].text
    text, texts = in_ascii(first), cut_line(first, cuts).texts
    if sum(map(bool, texts)) < 2 and "|" not in text:
        if not texts[0]:
            return is_next_page or indent_of(first) == indent_of(taken[-1])
        is_title = len(run) > 1 and indent_of(first) == indent and not text.endswith((":", "."))
        return is_title and sum(map(bool, cut_line(run[1], cuts).texts)) > 1
    has_gap = any("  " in text[max(cut - 1, 0) : cut + 2].replace("|", " ") for cut in cuts)
    is_outdented = indent_of(first) < min(indent, indent_of(taken[0])) - 4 or not indent_of(first)
    return has_gap and not (is_outdented and indent > 0) and not patterns.SECTION.match(text)
