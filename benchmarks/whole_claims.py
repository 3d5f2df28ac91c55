"""How many labelled claims the readers give within one sentence or row, and how many they splice.

python benchmarks/whole_claims.py MIRROR [--misses] [--splices]
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import pymupdf
import srsly
from measuring import mirror_parser

from spacy_proto.model.document import Block
from spacy_proto.readers import read_file
from spacy_proto.text.sentences import split_sentences
from spacy_proto.training.corpus.references import squash

# The labelled texts were cut by cruder rules, and some hold several sentences or bullets.
_SENTENCE_BREAK = re.compile(r"[.!?] +[A-Z\u2013]")
_TWO_WORDS_IN_LOWER_CASE = re.compile(r"[a-z]{2,}[,.]? +\w")

Wrap = tuple[int, str, str]  # a page, a line on it, and the line that its sentence goes on in


@cache
def blocks_of(path: Path) -> Sequence[Block]:
    return read_file(path).blocks


@cache
def sentences(path: Path) -> list[str]:
    return [squash(each.text) for block in blocks_of(path) for each in split_sentences(block)]


@cache
def rows_backwards(path: Path) -> list[str]:
    """Labelled texts follow the order of drawing, and some PDFs draw a value before its name."""
    rows = (block.row.cells for block in blocks_of(path) if block.row)
    return [squash("".join(cell.text for cell in reversed(cells))) for cells in rows]


def wraps_in(path: Path) -> Iterator[Wrap]:
    """Where a sentence plainly wraps, by MuPDF's own lines and none of the reader's work.

    The second line is drawn next, stands right under the first, and starts in lower case.
    """
    with pymupdf.open(path) as pdf:
        for number, page in enumerate(pdf, 1):
            lines = [
                (text, pymupdf.Rect(line["bbox"]))
                for block in page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)["blocks"]
                for line in block["lines"]
                if (text := "".join(span["text"] for span in line["spans"]).strip())
            ]
            for (above, upper), (below, lower) in pairwise(lines):
                is_open = len(above.split()) > 2 and above[-1] not in ".!?:;"
                is_next = 0.5 < (lower.y0 - upper.y0) / max(upper.height, 1) < 1.8
                is_under = is_next and lower.x0 < upper.x1 and upper.x0 < lower.x1
                if is_open and is_under and _TWO_WORDS_IN_LOWER_CASE.match(below):
                    yield number, above, below


def spliced(wraps: Sequence[Wrap], blocks: Sequence[Block]) -> dict[str, Wrap]:
    """The blocks in which other text follows a wrap's first line, or precedes its second."""
    pages = defaultdict(list)
    for block in blocks:
        if block.kind not in ("artwork", "matter"):
            for page in {line.page for line in block.lines}:
                pages[page].append((squash(block.text), block.text))
    found: dict[str, Wrap] = {}
    for page, above, below in wraps:
        first, second = squash(above), squash(below)
        if any(first[-12:] + second[:8] in letters for letters, _ in pages[page]):
            continue
        for line, at_edge in ((first, str.endswith), (second, str.startswith)):
            holders = [each for each in pages[page] if len(line) > 11 and line in each[0]]
            if holders and not any(at_edge(letters, line) for letters, _ in holders):
                found.setdefault(holders[0][1], (page, above, below))
    return found


def measure_claims(mirror: Path, print_misses: bool) -> None:
    labels: Any = srsly.read_jsonl(mirror / "labels" / "claims.jsonl")
    results = defaultdict(list)
    for row in labels:
        path, letters = mirror / row["document"], squash(row["text"])
        is_pdf, is_security = path.suffix == ".pdf", row["label"] == "cybersecurity"
        if row["label"] == "none" or not (is_pdf or is_security):
            continue
        is_whole = any(letters in sentence for sentence in sentences(path))
        in_any_order = is_whole or any(letters in text for text in rows_backwards(path))
        if is_security:
            for group in ("all", "PDF" if is_pdf else "text"):
                results[group].append(is_whole)
            if not _SENTENCE_BREAK.search(row["text"]):
                results["labelled as one sentence"].append(is_whole)
            if is_pdf:
                results["PDF, a row's cells in either order"].append(in_any_order)
        if is_pdf:
            results["PDF, claims of every label"].append(is_whole)
            results["PDF, claims of every label, cells in either order"].append(in_any_order)
        if print_misses and not is_whole:
            print(f"{row['document']} ({row['label']}): {row['text']!r}")
    for group, found in sorted(results.items()):
        print(f"{group}: {sum(found)} of {len(found)}, {sum(found) / len(found):.3f}")


def measure_splices(mirror: Path, print_splices: bool) -> None:
    wrap_count = splice_count = 0
    for path in sorted(mirror.glob("vendor/pdf/*.pdf")):
        wraps = list(wraps_in(path))
        found = spliced(wraps, blocks_of(path)) if wraps else {}
        wrap_count, splice_count = wrap_count + len(wraps), splice_count + len(found)
        for text, (page, above, below) in found.items() if print_splices else ():
            print(f"{path.name}, page {page}: {above!r} goes on {below!r}, but we give {text!r}")
    print(f"spliced paragraphs and rows: {splice_count}, at {wrap_count} wrapped lines")


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--misses", action="store_true", help="print the claims that are split")
    parser.add_argument("--splices", action="store_true", help="print the spliced text")
    options = parser.parse_args()
    measure_claims(options.mirror, options.misses)
    measure_splices(options.mirror, options.splices)


if __name__ == "__main__":
    main()
