import json
import re
import unicodedata
from collections import Counter

import pymupdf
import pytest

from spacy_proto.errors import ReadError
from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import PROSE_KINDS
from spacy_proto.readers import read_file
from spacy_proto.readers.pdf import read_pdf
from spacy_proto.text.sentences import split_sentences


def letters(text):
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKC", text).lower())


def read(mirror, pattern):
    (path,) = mirror.glob(pattern)
    return read_pdf(path.read_bytes())


@pytest.mark.parametrize(
    ("name", "least_share"),
    [("moxa__eds", 0.98), ("milesight__ug56", 0.9), ("national-instruments__", 0.9)],
)
def test_labelled_claims_lie_inside_small_prose_blocks(mirror, name, least_share):
    document = read(mirror, f"vendor/pdf/{name}*")
    with (mirror / "labels" / "claims.jsonl").open(encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if name in row["document"]]
    claims = [letters(row["text"]) for row in rows if row["label"] != "none"]
    blocks = [letters(block.text) for block in document.blocks if block.kind in PROSE_KINDS]
    whole = sum(any(claim in block for block in blocks) for claim in claims)
    assert whole >= least_share * len(claims) > 0
    assert max(map(len, blocks)) < 1000
    assert (document.kind, document.warnings) == ("vendor", ())


@pytest.mark.parametrize("name", ["rfc791.txt.pdf", "rfc8754.pdf"])
def test_an_rfc_keeps_its_diagrams_and_loses_its_footers(mirror, name):
    document = read(mirror, f"rfc/pdf/{name}")
    artwork = [line.text for b in document.blocks if b.kind == "artwork" for line in b.lines]
    assert document.kind == "rfc"
    assert sum(text.strip() == "+-" * 32 + "+" for text in artwork) > 8
    assert not re.search(r"Page \d", document.text)


def test_an_etsi_specification_has_clauses(mirror):
    document = read(mirror, "3gpp/pdf/ts_137324*")
    sections = [block.section for block in document.blocks if block.kind == "heading"]
    assert document.kind == "3gpp"
    assert [section for section in sections if section][:5] == ["1", "2", "3", "3.1", "3.2"]


def test_a_list_of_drawn_boxes_keeps_which_are_crossed(mirror):
    pdf = pymupdf.open(next(mirror.glob("vendor/pdf/siemens__siprotec*")))
    pdf.select([18])
    marks = re.findall("[☒☐]", read_pdf(pdf.tobytes()).text)
    assert "".join(marks) == "☒☐" + "☒" * 7 + "☐☒☐" + "☒" * 7 + "☐" * 4


def test_a_scan_is_refused_without_tesseract(mirror, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ReadError, match="no text layer"):
        read(mirror, "vendor/pdf/pentek__*")


def sentences(document):
    prose = (block for block in document.blocks if block.kind in PROSE_KINDS)
    return Counter((block.section, each.text) for block in prose for each in split_sentences(block))


def layouts(document):
    return [
        [
            (f.name, f.bits, f.description and f.description.text.replace(" | ", " "))
            for f in placed.layout.fields
        ]
        for placed in find_layouts(document.blocks)[0]
    ]


def test_an_rfc_reads_as_its_plain_text_does(mirror, rfcs):
    pdf, text = read(mirror, "rfc/pdf/rfc9293.pdf"), read_file(rfcs / "rfc9293.txt")
    assert (pdf.title, pdf.warnings) == (text.title, ())
    assert layouts(pdf)[0] == layouts(text)[0]
    assert len(layouts(pdf)[0]) == 19
    ours, theirs = sentences(pdf), sentences(text)
    assert (ours & theirs).total() > 0.96 * max(ours.total(), theirs.total())


@pytest.mark.parametrize("name", ["rfc8754", "rfc9293"])
def test_an_rfc_has_the_tables_of_its_plain_text(mirror, rfcs, name):
    def cells(document):
        rows = [block.row for block in document.blocks if block.row and block.row.cells[1:]]
        return [[(cell.header, letters(cell.text)) for cell in row.cells] for row in rows]

    ours = cells(read(mirror, f"rfc/pdf/{name}.pdf"))
    assert len(ours) > 10
    assert ours == cells(read_file(rfcs / f"{name}.txt"))


@pytest.mark.parametrize(("name", "pictures"), [("ts_137324", 7), ("ts_138323", 26)])
def test_etsi_prose_has_clauses_and_pictures_are_named(mirror, name, pictures):
    document = read(mirror, f"3gpp/pdf/{name}*")
    clauses = {section for section, _ in sentences(document)}
    assert {"1", "6.3.3", "6.3.5"} <= clauses
    assert not clauses & {None, "2", "3.2"}
    assert [each.code for each in document.warnings] == ["picture-figure"] * pictures
    assert all(" in clause " in each.message for each in document.warnings)
