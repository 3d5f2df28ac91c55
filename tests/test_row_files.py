import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto import ReadError
from spacy_proto._row_files import parse_rows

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
    writer.writerow(["Id", " Text"])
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
    ],
)
def test_bad_rows_name_the_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        parse_rows(data, "", "text")
