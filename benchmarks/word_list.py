"""Writes the list of words by which the PDF reader mends words broken at the end of a line.

    python benchmarks/word_list.py MIRROR > spacy_proto/data/words.txt

MIRROR is the folder of real documents, of which the RFCs are read.
"""

import tarfile
from collections import Counter

from measuring import mirror_parser

_FEWEST_DOCUMENTS = 3
_FEWEST_IF_SHORT = 25  # three letters are often a name, or a piece of a broken word


def main() -> None:
    documents: Counter[str] = Counter()
    with tarfile.open(mirror_parser(__doc__).parse_args().mirror / "rfc" / "text.tar.xz") as tar:
        for stream in filter(None, map(tar.extractfile, tar)):
            # The rest of a broken word stays with its start, and so counts as no word.
            lines = (line.strip() for line in stream.read().decode("latin-1").split("\n"))
            tokens = set(" ".join(lines).replace("- ", "-").split())
            words = {token.strip('.,;:()"') for token in tokens}
            documents.update({word.lower() for word in words if word[1:].islower()})
    hyphenated: Counter[str] = Counter()
    for word, count in documents.items():
        if "-" in word:
            hyphenated[word.replace("-", "")] += count
    for word, count in sorted(documents.items()):
        fewest = _FEWEST_DOCUMENTS if len(word) > 3 else _FEWEST_IF_SHORT
        if word.isascii() and word.isalpha() and count >= max(fewest, 2 * hyphenated[word]):
            print(word)


if __name__ == "__main__":
    main()
