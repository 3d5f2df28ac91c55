import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto import ReadError
from spacy_proto.rows.files import parse_rows

CELLS = st.text(alphabet='ab é,;\t"\n\u2028', min_size=1).filter(str.strip)
# In TSV, a cell with a tab and a line break can be two rows just as well.
TEXTS = st.lists(CELLS.filter(lambda cell: not {"\t", "\n"} <= set(cell)), min_size=1)


@given(
    TEXTS,
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_csv_reads_back_however_it_was_saved(texts, delimiter, newline, encoding, has_title):
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=delimiter, lineterminator=newline)
    writer.writerows([["Some text to review", ""], []] * has_title)
    writer.writerow([" Id", "Text "])
    for number, text in enumerate(texts):
        writer.writerows([[number, text], ["", ""]])
    rows = parse_rows(saved.getvalue().encode(encoding), ".csv", "text")
    assert rows == [{"Id": str(number), "text": text} for number, text in enumerate(texts)]


@given(TEXTS)
def test_json_lines_read_back(texts):
    rows = [{"text": text} for text in texts]
    saved = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    assert parse_rows(saved.encode("utf-8-sig"), "", "text") == rows


@pytest.mark.parametrize(
    "data",
    [
        b'text\n"Small, light"\nCheap; fast',
        b'Text\r\nSmall, light\r\n"Cheap; fast"',
        b'id, "text"\n1, "Small, light"\n2, Cheap; fast',
        b'sep=;\nid;text\n1;Small, light\n2;"Cheap; fast"',
        b'[\n {"text": "Small, light"},\n {"text": "Cheap; fast"}\n]',
        b'{"text": "Small, light"}\r{"text": "Cheap; fast"}',
    ],
)
def test_rows_read_as_they_were_meant(data):
    assert [row["text"] for row in parse_rows(data, "", "text")] == ["Small, light", "Cheap; fast"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"sentence\nHello", 'no header with the column "text"'),
        (b"Sentence,Kind\nHello,text\nBye,text", "no header"),
        (b"id,text\n1,one, two", "line 2: more cells"),
        (b'text\n"open\nnext', "line 3"),
        (b"text,Text\na,b", "same name"),
        (b"text\n70 \xc2\xb0C\n80 \xb0C", "line 2 is UTF-8, but other lines are not"),
        (b'{"text": "a"}\n{"text": ', "line 2 is not JSON"),
        (b'{"text": ["a"]}', "must be text"),
        (b'[{"text": "a"},\n{"txt": "b"}]', "item 2 is not an object"),
        pytest.param(b'{"text": ' + b"[" * 100_000, "nested too deeply", id="deep"),
        (b"PK\x03\x04", "truncated or damaged"),
        (b"\xd0\xcf\x11\xe0", "save the sheet as .xlsx or CSV"),
    ],
)
def test_bad_rows_name_the_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        parse_rows(data, "", "text")


@pytest.mark.parametrize("header", ["text", "text\tid"])
def test_a_tsv_cell_may_open_with_a_quotation_mark(header):
    texts = ['"Secure" boot is on', '"Never closed', "Plain", 'It fits a rack of 19"']
    ending = "\t1\n" if "\t" in header else "\n"
    data = f"{header}\n" + "".join(text + ending for text in texts)
    assert [row["text"] for row in parse_rows(data.encode(), ".tsv", "text")] == texts


def test_a_workbook_gives_the_rows_of_its_visible_sheets():
    book = openpyxl.Workbook()
    book.active.append(["Cover"])
    sheets = {
        "First": [["Our claims"], [], [None, "Id", "Text"], [None, 1, "–25 °C"], [], [None, 2.5]],
        "Hidden": [["text"], ["An old row"]],
        "Second": [["text"], ["Small", "no header above"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["Hidden"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())
    assert parse_rows(saved.getvalue(), ".xlsx", "text") == [
        {"Id": "1", "text": "–25 °C"},
        {"Id": "2.5", "text": ""},
        {"text": "Small", "column 2": "no header above"},
    ]
    with pytest.raises(ReadError, match='no sheet has a header with the column "name"'):
        parse_rows(saved.getvalue(), ".xlsx", "name")
