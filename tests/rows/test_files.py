import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto import ReadError
from spacy_proto.rows.files import parse_rows

TEXTS = st.lists(st.text(alphabet='ab é,;\t"\n\u2028', min_size=1).filter(str.strip), min_size=1)


@given(
    TEXTS,
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig"]),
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
        (b"text\n70 \xb0C", "line 2 is not UTF-8"),
        (b'{"text": "a"}\n{"text": ', "line 2 is not JSON"),
        (b'{"text": ["a"]}', "must be text"),
        (b'[{"text": "a"},\n{"txt": "b"}]', "item 2 is not an object"),
        pytest.param(b'{"text": ' + b"[" * 100_000, "nested too deeply", id="deep"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_bad_rows_name_the_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        parse_rows(data, "", "text")
