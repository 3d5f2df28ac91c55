"""How many labelled `cybersecurity` claims the readers give within one sentence or row.

python benchmarks/whole_claims.py MIRROR [--misses]
"""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import srsly
from measuring import mirror_parser

from spacy_proto.readers import read_file
from spacy_proto.text.sentences import split_sentences
from spacy_proto.training.corpus.references import squash

# The labelled texts were cut by cruder rules, and some hold several sentences or bullets.
_SENTENCE_BREAK = re.compile(r"[.!?] +[A-Z\u2013]")


@cache
def sentences(path: Path) -> list[str]:
    blocks = read_file(path).blocks
    return [squash(each.text) for block in blocks for each in split_sentences(block)]


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--misses", action="store_true", help="print the claims that are split")
    options = parser.parse_args()
    labels: Any = srsly.read_jsonl(options.mirror / "labels" / "claims.jsonl")
    results = defaultdict(list)
    for row in labels:
        if row["label"] != "cybersecurity":
            continue
        path, letters = options.mirror / row["document"], squash(row["text"])
        is_whole = any(letters in sentence for sentence in sentences(path))
        for group in ("all", "PDF" if path.suffix == ".pdf" else "text"):
            results[group].append(is_whole)
        if not _SENTENCE_BREAK.search(row["text"]):
            results["labelled as one sentence"].append(is_whole)
        if options.misses and not is_whole:
            print(f"{row['document']}: {row['text']!r}")
    for group, found in results.items():
        print(f"{group}: {sum(found)} of {len(found)}, {sum(found) / len(found):.3f}")


if __name__ == "__main__":
    main()
