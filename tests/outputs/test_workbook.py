"""The workbook of `vet`: written, edited and read back."""

import shutil
import subprocess
from dataclasses import replace

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_findings import finding, product, quote
from openpyxl import Workbook, load_workbook

from spacy_proto import Decision, ReadError
from spacy_proto.cli.decisions import protect_decisions
from spacy_proto.outputs.workbook import write_vetting
from spacy_proto.vetting.decision_files import read_decisions

AWKWARD = ["=1+1", "#N/A", "1.10", "bell\x07 \ud800 \uffff", "_x0041_", "😀" * 20_000]
REMARK = " =A1 _x0041_\x07\r\nsecond line"
GONE = Decision(
    **{"product": "alpha", "catalogue": "House rules", "id": "R0", "requirement": "Needs part 0."},
    **{"side": "claim", "quote": quote("Gone"), "verdict": "claim", "flag": "quote_gone"},
)
CELLS = [
    finding(0, "claimed", claims=tuple(map(quote, AWKWARD)), remark=REMARK, flagged=(GONE,)),
    finding(1, "claimed", leads=(quote("RADIUS", verdict="claim"),), machine_status="possible"),
    replace(finding(2, "claimed", assessor_status="claimed"), id="1.10"),
]
WRITTEN = {
    *(("R0", None, None, REMARK), ("R0", "Gone", "claim", None)),
    *(("R1", "RADIUS", "claim", None), ("R2", None, "claimed", None)),
}


@pytest.fixture
def path(tmp_path):
    with (tmp_path / "grid.xlsx").open("w") as stream:
        write_vetting([product("alpha", CELLS) | {"decisions_from": "earlier.json"}], stream)
    return tmp_path / "grid.xlsx"


def column(sheet, header):
    return next(cells[1:] for cells in sheet.iter_cols() if cells[0].value == header)


def said(path):
    decisions = read_decisions(path).decisions
    return {(x.id, x.quote and x.quote.text, x.verdict, x.remark) for x in decisions}


def test_text_stays_text_and_an_untouched_workbook_gives_back_its_decisions(path):
    book = load_workbook(path)
    quotes = column(book["Evidence"], "Quote")
    assert {cell.data_type for cell in quotes} == {"s"}
    assert [cell.value for cell in quotes[:4]] == [*AWKWARD[:3], "bell� � �"]
    assert len(quotes[5].value.encode("utf-16-le")) <= 2 * 32_767
    assert column(book["Matrix"], "alpha: machine")[1].value == "possible"
    assert book["Matrix"].freeze_panes == "D2"
    (choices,) = book["Evidence"].data_validations.dataValidation
    assert choices.formula1 == '"claim,contradiction,rejected"'
    assert (said(path), read_decisions(path).source) == (WRITTEN, "earlier.json")


@settings(max_examples=15)
@given(st.lists(st.text(min_size=1), min_size=1, max_size=20))
def test_any_text_comes_back_as_it_was(tmp_path_factory, texts):
    leads = tuple(quote(text, remark=text) for text in texts)
    path = tmp_path_factory.mktemp("grid") / "grid.xlsx"
    with path.open("w") as stream:
        write_vetting(
            [product(texts[0], [finding(0, "possible", leads=leads, id=texts[0])])], stream
        )
    assert said(path) == {("R0", text, None, text) for text in texts}
    assert not read_decisions(path).additions


@pytest.mark.parametrize("program", [None, "soffice"])
def test_edits_are_read_after_sorting_deleting_and_saving(path, program):
    book = load_workbook(path)
    matrix, evidence = book["Matrix"], book["Evidence"]
    column(matrix, "alpha: status")[0].value = "No evidence"
    column(matrix, "alpha: status")[2].value = None
    column(matrix, "alpha: remark")[2].value = 42
    column(evidence, "Decision")[5].value = "rejected"
    column(book["Flagged"], "Decision")[0].value = None
    evidence.delete_rows(8)
    evidence.move_range("A2:Z2", rows=6)
    book.save(path)
    if program:
        if not shutil.which("localc"):
            pytest.skip("LibreOffice Calc is not installed")
        profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved"]
        subprocess.run([*command, path], cwd=path.parent, check=True, capture_output=True)
        path = path.parent / "saved" / path.name
    assert said(path) == {
        *(("R0", None, "no_evidence", REMARK), ("R0", AWKWARD[5], "rejected", None)),
        *(("R1", "RADIUS", "claim", None), ("R2", None, None, "42")),
    }
    assert (read_decisions(path).source, read_decisions(path).additions) == (None, ())


@pytest.mark.parametrize(
    ("place", "typed", "cause"),
    [("D3", "fine", 'row 3: "fine" is not one of'), ("A2", 3, "whole rows"), ("A1", "N", "lost")],
)
def test_an_edit_that_cannot_be_placed_is_refused(path, place, typed, cause):
    book = load_workbook(path)
    book["Matrix"][place] = typed
    book.save(path)
    with pytest.raises(ReadError, match=cause):
        read_decisions(path)


def test_a_users_own_cells_and_workbooks_are_not_written_over(path):
    protect_decisions(path, "xlsx", path, read_decisions(path))
    book = load_workbook(path)
    book["Matrix"]["M2"] = book["Matrix"]["B9"] = book.create_sheet("Costs")["A1"] = "mine"
    book.save(path)
    assert said(path) == WRITTEN
    with pytest.raises(typer.BadParameter, match=r'row 9 of "Matrix", column 13 .* "Costs"'):
        protect_decisions(path, "xlsx", path, read_decisions(path))
    book["Matrix"]["E2"] = "possible"
    book.save(path)
    assert 'the change to "alpha: machine" in row 2 of "Matrix"' in read_decisions(path).additions
    Workbook().save(path)
    with pytest.raises(typer.BadParameter, match="is kept"):
        protect_decisions(path, "xlsx", None, None)
