"""Scores the layouts of a key of RFC diagrams without a pipeline: fields, descriptions, structure.

python benchmarks/layouts.py MIRROR [--key diagrams-fresh] [--split test] [--misses]
"""

import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from measuring import mirror_parser, unpack_rfcs

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Layout
from spacy_proto.model.results import DocWarning
from spacy_proto.readers import read_file
from spacy_proto.training.corpus.references import read_references
from spacy_proto.training.scoring.field_scores import has_right_description, score_cases
from spacy_proto.training.scoring.layout_cases import Case, case_of
from spacy_proto.training.scoring.structure_scores import is_wrong, score_structures, shapes

_LABELS = Path(__file__).parent.parent / "assets" / "labels"


@cache
def parse(path: Path) -> tuple[list[Layout], list[DocWarning]]:
    placed, warnings = find_layouts(read_file(path).blocks)
    return [each.layout for each in placed], warnings


def misses(case: Case) -> Iterator[str]:
    if is_wrong(case):
        wanted, found = shapes(case)
        yield f"structure{' (warned)' * case.is_warned}: {found}, where the key has {wanted}"
    for gold, field in case.matches():
        if (line := gold.get("description_line")) and not has_right_description(gold, field):
            given = field.description and field.description.line
            yield f"description of {field.name!r}: line {given}, where the key has {line}"


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--key", default="diagrams-fresh")
    parser.add_argument("--split", default="test")
    parser.add_argument("--misses", action="store_true", help="print what differs from the key")
    options = parser.parse_args()
    rows = read_references(_LABELS / f"{options.key}.jsonl")
    if not (rows := [row for row in rows if row["split"] == options.split]):
        parser.error(f"{options.key} has no rows in the split {options.split}")
    with tempfile.TemporaryDirectory() as folder:
        unpack_rfcs(options.mirror, Path(folder))
        cases = [case_of(row, *parse(Path(folder, Path(row["document"]).name))) for row in rows]
    for row, case in zip(rows, cases, strict=True) if options.misses else ():
        for miss in misses(case):
            print(f"{row['document']}:{row['lines'][0]}: {miss}")
    for name, value in (score_cases(cases) | score_structures(cases)).items():
        # Categories need a pipeline.
        if not name.startswith("category"):
            print(f"{name}: {round(value, 3)}")


if __name__ == "__main__":
    main()
