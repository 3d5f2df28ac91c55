"""PDFs, scanned or not.

Each page goes from runs of characters (`_extract`, or `_ocr` for a picture) to lines (`_lines`),
loses its running headers (`_furniture`), is cut into regions in reading order (`_columns`), and
each region into table rows (`_tables`, `_rows`) and prose (`_prose`). An RFC or a 3GPP
specification has one column, from which `_specification` takes headings, bit tables and figures
first. `_outline` then joins and labels over the whole document.
"""

from .extract import plain_pages
from .reader import read_pdf

__all__ = ["plain_pages", "read_pdf"]
