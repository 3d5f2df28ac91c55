"""Reads the cells of an .xlsx workbook as a spreadsheet shows them."""

import io
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from spacy_proto.errors import ReadError
from spacy_proto.readers.common.zip_files import open_zip

from . import patterns

# "merged" continues the cell above; "unknown" is a formula that failed or has no saved result.
Mark = Literal["hidden", "struck", "bold", "merged", "unknown"]


class SheetLine(NamedTuple):
    """A row, with what is special about some of its cells, by their index."""

    number: int
    cells: list[str]
    marks: Mapping[int, Mark] = {}


class Sheet(NamedTuple):
    title: str
    lines: list[SheetLine]
    is_hidden: bool = False


def read_workbook(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    with open_zip(data, "the workbook") as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ReadError("the file is not rows: save the sheet as .xlsx or CSV")
    try:
        # openpyxl warns of styles and extensions that it passes over, which hold no values.
        with warnings.catch_warnings(action="ignore"):
            # Only the first way gives formulas' results, and only the second merges and hiding.
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            written = load_workbook(io.BytesIO(data), rich_text=True)
            return [
                Sheet(each.title.strip(), list(_lines(each, whole)), each.sheet_state != "visible")
                for each, whole in zip(values.worksheets, written.worksheets, strict=True)
            ]
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise ReadError("the workbook is damaged") from error


def _lines(values: Any, written: Any) -> Iterator[SheetLine]:
    values.reset_dimensions()  # some programs record a wrong size
    merged = {place for each in written.merged_cells.ranges for place in each.left[1:]}
    filters = [written.auto_filter, *(each.autoFilter for each in written.tables.values())]
    is_filtered = any(each is not None and each.filterColumn for each in filters)
    for number, row in enumerate(values.iter_rows(), 1):
        # A filter or a folded outline hides rows only from view.
        shape = written.row_dimensions.get(number)
        is_hidden = shape is not None and shape.hidden and not (is_filtered or shape.outlineLevel)
        cells, marks = [""] * len(row), dict[int, Mark]()
        for index, cell in enumerate(row):
            if (number, index + 1) in merged:
                marks[index] = "merged"
            elif hasattr(cell, "row"):  # the others only fill gaps
                source = written.cell(number, index + 1)
                cells[index], mark = _shown(cell, source)
                if mark := "hidden" if is_hidden else mark:
                    marks[index] = mark
        if row:
            yield SheetLine(number, cells, marks)


def _shown(cell: Any, source: Any) -> tuple[str, Mark | None]:
    value = cell.value
    if cell.data_type == "e" or (
        source.data_type == "f" and cell.data_type == "n" and value is None
    ):
        return value or "", "unknown"
    if isinstance(source.value, list):  # runs of text, of which those struck out are deleted
        is_struck = (
            run.font.strike if hasattr(run, "font") else source.font.strike for run in source.value
        )
        kept = "".join(
            str(run) for run, gone in zip(source.value, is_struck, strict=True) if not gone
        )
        return (kept, None) if kept.strip() else (value or "", "struck")
    if value is None:
        return "", None
    text = _number(value, cell.number_format) if type(value) in (int, float) else str(value)
    return text, "struck" if source.font.strike else "bold" if source.font.bold else None


def _number(value: float, form: str) -> str:
    """Spell a number with its format's zeros, but never round it: 1.1 in "0.00" is "1.10"."""
    if found := patterns.PLAIN_NUMBER_FORMAT.fullmatch(form):
        prefix, _, decimals = found.groups("")
        if round(value, len(decimals)) == round(value, 12):
            prefix = prefix.replace('"', "").replace("\\", "")
            return f"{prefix}{value:0{len(form) - found.start(2)}.{len(decimals)}f}"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
