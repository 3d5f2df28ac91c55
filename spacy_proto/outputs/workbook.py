"""Writes the grid of `vet` as a workbook that an assessor can edit, and `vet` can read back."""

import json
import textwrap
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import TextIO

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from .finding_words import STATUSES, scope_text, totals_text
from .record import Record
from .workbook_sheets import (
    CELL_LIMIT,
    DATA_SHEET,
    ID,
    WORKBOOK_FORMAT,
    Entry,
    SheetRow,
    cell_text,
    sheets,
)

_ADVICE = (
    "Change the columns with a blue header. You may sort and filter, but keep No. with its row. "
    "In Matrix, choose a status, or clear it to let it follow the evidence. In Evidence, choose "
    "what a quote counts as. Statuses and totals follow when you run vet with --decisions and "
    "this file. In Flagged, clear the decision and the remark to discard them."
)
_GOOD, _WARN, _BAD = ("14663A", "D9F2E2"), ("7A4B00", "FDF0CF"), ("A61F24", "FDE1DF")
_WEAK, _PLAIN = ("1F56C4", "E6EDFA"), ("566070", "EEF0F4")
# The colours of text and ground, as on the page.
_COLOURS = {
    **{"claimed": _GOOD, "conflicting": _WARN, "contradicted": _BAD, "possible": _WEAK},
    **{"claim": _GOOD, "contradiction": _BAD, "lead": _WEAK, "rejected": _PLAIN},
    STATUSES["not_applicable"]: _PLAIN,
}
# In characters, by the last word of a header.
_WIDTHS = {
    **{"no.": 6, "requirement": 34, "status": 18, "machine": 16, "remark": 30, "quote": 60},
    **{"now": 50, "wording": 90, "changed": 34, "group": 30, "under": 26, "source": 34},
    **{"feature": 18, "flag": 22, "product": 18, "score": 8, "page": 8, "line": 8, "columns": 20},
}
_USUAL_WIDTH, _LINE_HEIGHT, _MOST_LINES = 14, 15, 10


def write_vetting(records: Sequence[Record], stream: TextIO) -> None:
    book = Workbook()
    book.remove(book.active)
    _add_styles(book)
    for title, rows in sheets(records).items():
        _write_table(book.create_sheet(title), rows)
    _write_about(book.create_sheet("About"), records)
    hidden = book.create_sheet(DATA_SHEET)
    hidden.sheet_state = "hidden"
    hidden.append([WORKBOOK_FORMAT])
    packed = b64encode(zlib.compress(json.dumps(records).encode())).decode()
    for row, start in enumerate(range(0, len(packed), CELL_LIMIT), 2):
        _put(hidden.cell(row, 1), packed[start : start + CELL_LIMIT], "Text")
    book.save(saved := BytesIO())
    stream.buffer.write(saved.getvalue())


def _add_styles(book: Workbook) -> None:
    """With the format "@", what a user types stays text too, and is no date or formula."""
    line = Side("thin", color="D9DDE5")
    styles = {
        "Text": ("1A2029", False, None, "@"),
        "Figure": ("1A2029", False, None, "General"),
        "Machine": ("566070", False, None, "@"),
        "Decided": ("1A2029", True, None, "@"),
        "Column": ("FFFFFF", True, "566070", "@"),
        "Column to change": ("FFFFFF", True, "1F56C4", "@"),
    }
    for name, (ink, is_bold, ground, number_format) in styles.items():
        style = NamedStyle(name, Font("Calibri", 11, is_bold, color=ink))
        style.fill = PatternFill("solid", ground) if ground else PatternFill()
        style.alignment = Alignment("left", "top", wrap_text=True)
        style.border, style.number_format = Border(line, line, line, line), number_format
        book.add_named_style(style)


def _put(cell: Cell, value: str | float | None, style: str) -> None:
    cell.style = "Figure" if isinstance(value, int | float) else style
    cell.value = cell_text(value) or None if isinstance(value, str) else value
    if isinstance(cell.value, str):
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error


def _write_table(sheet: Worksheet, rows: Sequence[SheetRow]) -> None:
    headers = [name for name in rows[0] if any(row[name] for row in rows)]
    widths = [_WIDTHS.get(name.split()[-1].lower(), _USUAL_WIDTH) for name in headers]
    for column, (name, width) in enumerate(zip(headers, widths, strict=True), 1):
        top = sheet.cell(1, column)
        _put(top, name, "Column to change" if isinstance(rows[0][name], Entry) else "Column")
        sheet.column_dimensions[top.column_letter].width = width
        _write_column(sheet, top, [row[name] for row in rows])
    # Programs fit a row to its text unasked, which for a long quote fills the screen.
    for cells in sheet.iter_rows():
        texts = (str(cell.value or "")[: _MOST_LINES * max(widths)] for cell in cells)
        lines = max(map(_lines, texts, widths))
        sheet.row_dimensions[cells[0].row].height = _LINE_HEIGHT * min(lines, _MOST_LINES) + 2
    sheet.freeze_panes = sheet.cell(2, headers.index(ID) + 3)
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"


def _lines(text: str, width: int) -> int:
    return sum(len(textwrap.wrap(line, width - 1)) or 1 for line in text.split("\n"))


def _write_column(
    sheet: Worksheet, top: Cell, values: Iterable[Entry | str | float | None]
) -> None:
    style = "Machine" if top.value.endswith(": machine") else "Text"
    choices: dict[str, None] = {}
    for row, value in enumerate(values, 2):
        cell = sheet.cell(row, top.column)
        if isinstance(value, Entry):
            is_decided = value.choices and value.subject[value.key]
            _put(cell, value.shown, "Decided" if is_decided else style)
            choices |= dict.fromkeys((value.choices or {}).values())
        else:
            _put(cell, value, style)
    cells = f"{top.column_letter}2:{cell.coordinate}"
    if choices:
        listed = f'"{",".join(choices)}"'
        sheet.add_data_validation(
            DataValidation("list", listed, allow_blank=True, showErrorMessage=True, sqref=cells)
        )
    # As rules, the colours follow what the assessor chooses.
    for word, (ink, ground) in _COLOURS.items():
        if word in choices or top.value == "Found as":
            fill = PatternFill("solid", ground, ground)
            rule = CellIsRule("equal", [f'"{word}"'], font=Font(color=ink), fill=fill)
            sheet.conditional_formatting.add(cells, rule)


def _write_about(sheet: Worksheet, records: Sequence[Record]) -> None:
    rows = [("Catalogue", scope_text(records[0])), ("How to correct it", _ADVICE)]
    rows += [("Note", note) for note in records[0]["notes"]]
    for record in records:
        rows += [(record["product"], f"{totals_text(record)}; {record['model']}")]
        for each in record["documents"]:
            rows += [("Document", f"{each['source']} (SHA-256 {each['sha256']})")]
            rows += [("Warning", warning["message"]) for warning in each["warnings"]]
        rows += [("Not read", f"{x['source']}: {x['message']}") for x in record["unread"]]
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 24, 120
    for row, (name, text) in enumerate(rows, 1):
        _put(sheet.cell(row, 1), name, "Decided")
        _put(sheet.cell(row, 2), text, "Text")
