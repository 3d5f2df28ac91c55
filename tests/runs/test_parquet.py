"""The tables' columns, and the queries of the manual."""

import io
import json
import re
import shutil
from dataclasses import asdict, replace
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
from conftest import ROOT
from runs.driving import TABLES, rows

from spacy_proto import (
    Checksum,
    Condition,
    Count,
    Description,
    Extent,
    Field,
    GeneralFormat,
    Layout,
    Length,
    Stated,
    Value,
)
from spacy_proto.runs.tables import LedgerEntry, table_files

ENTRY = LedgerEntry("0" * 32, "a.txt", "/a.txt", "/a.txt")


def test_the_tables_agree_with_json_and_answer_the_manuals_queries(cli, examples):
    for name, folder in (("protocol.txt", "rfc"), ("gateway.pdf", "vendors/lantern")):
        Path("corpus", folder).mkdir(parents=True)
        shutil.copy(examples / f"lantern-{name}", Path("corpus", folder))
    rfc = Path("corpus/rfc/lantern-protocol.txt")
    rfc.write_text(
        rfc.read_text("utf-8")
        .replace("Sequence Number", "Header Checksum")
        .replace("One more than in", "The CRC of"),
        "utf-8",
    )
    Path("corpus/fake.pdf").write_text("plain words")
    Path("corpus/note.html").write_bytes(b"<head></head><p>It runs at up to 70 \xb0C.")
    result = cli("analyze", "corpus", "--format", "parquet", "-o", "out")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-2:] == [
        "out: 1 new warning, in the table documents",
        "out: 3 analysed, 0 up to date, 1 failed",
    ]
    for table in TABLES:
        schemas = [pq.read_schema(path) for path in Path("out", table).iterdir()]
        assert schemas == [schemas[0]] * 4

    for record in json.loads(cli("analyze", "corpus", "--format", "json").stdout):
        (document,), fields, sentences = (
            [row for row in rows("out", table) if row["source"] == record["source"]]
            for table in TABLES
        )
        assert record.keys() - document.keys() == {"layouts", "sentences"}
        assert all(record[key] == document[key] for key in record.keys() & document.keys())
        assert [(row["layout"], row["name"], row["score"]) for row in fields] == [
            (layout["name"], field["name"], field["score"])
            for layout in record["layouts"]
            for field in layout["fields"]
        ]
        assert list(map(as_sentence, sentences)) == record["sentences"]

    manual = (ROOT / "docs" / "corpus.md").read_text("utf-8")
    answers = [duckdb.sql(sql).fetchall() for sql in re.findall(r"```sql\n(.*?)```", manual, re.S)]
    checksums, failures, musts, claims, warnings = answers
    assert [row[3:5] for row in checksums] == [("Header Checksum", 16)]
    assert failures == [("corpus/fake.pdf", "error", "the file is not a PDF")]
    assert musts and all("MUST" in row[-1] for row in musts)
    assert [row[0] for row in claims] == ["lantern"]
    assert [row[:2] for row in warnings] == [("corpus/note.html", "damaged-file")]


def as_sentence(row):
    return {
        key: row[key]
        for key in ("text", "section", "page", "line", "lead_in", "cells", "modality", "modalities")
    } | {
        key: row[key] and {"label": row[key], "scores": dict(row[f"{key}_scores"])}
        for key in ("security", "claim")
    }


def field_row(field):
    layout = Layout(name="L", figure="1", section="2", page=3, first_line=4, last_line=5)
    layout = replace(layout, case_of=GeneralFormat(name="G", index=0, fields=(None,)))
    record = {"layouts": [asdict(layout) | {"fields": [asdict(field)]}], "sentences": []}
    (row,) = pq.read_table(io.BytesIO(table_files(ENTRY, record)["fields"])).to_pylist()
    return row


def test_every_fact_of_a_field_has_a_column():
    place = {"page": 6, "line": 7}
    field = Field(
        *("F", 8, 16, "length", 0.5, Description("Text.", **place)),
        constant=Value(4, "Four", **place),
        values=(Value(1, "One", **place),),
        length_from=Length(field="N", index=1, unit_bits=8, includes=(1, 2), **place),
        count_from=Count(field="C", index=2, **place),
        encoding="length8",
        present_if=Condition(text="if C", fields=("C",), indexes=(2,), value=1, **place),
        measures=Extent(includes=(0, 1), unit_bits=8, **place),
        checksum=Checksum(includes=(0,), pseudo_header="ip", protocol=17, **place),
        item_bits=Stated(16, **place),
        pads_to_bits=Stated(32, **place),
        value_type=Stated("flags", **place),
    )
    row = field_row(field)
    assert None not in row.values()
    assert [row[key] for key in ("layout", "page", "line", "last_line")] == ["L", 3, 4, 5]
    assert row["values"] == [{"value": 1, "digits": "1", "name": "One", **place}]
    for key, value in json.loads(json.dumps(asdict(field))).items():
        if isinstance(value, dict):
            assert {part: row.get(f"{key}_{part}", row[key]) for part in value} == value
        elif key != "values":
            assert row[key] == value


def test_odd_text_and_huge_numbers_fail_nothing():
    huge = Value(2**128, "\ud800")
    row = field_row(Field("a\0b", bits=2**70, constant=huge, values=(huge,), optional=True))
    assert (row["name"], row["bits"], row["optional"]) == ("a\0b", None, True)
    assert (row["constant"], row["constant_digits"]) == (None, str(2**128))
    assert row["values"][0]["name"] == row["constant_name"] == "\\ud800"
