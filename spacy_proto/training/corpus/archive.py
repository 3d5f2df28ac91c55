"""3GPP's own archive, which stands in for the extracted text that we cannot publish.

Labels name lines of that text, so in the archive's files they are found by their digests alone.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

import srsly

from spacy_proto.errors import ReadError
from spacy_proto.paths import save_whole
from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.rows.files import read_rows

from ..project import Project
from ..terminal import track
from .downloads import Downloader, fail_on
from .reading import document_rows
from .references import Row, digest, read_references, squash

# Outside 3gpp/, which is pretrained on.
_FOUND = "3gpp-labelled.jsonl"


def fetch_specifications(project: Project) -> None:
    """Fetch the listed ZIP files that are absent, and find the labelled sentences in them."""
    listed = read_rows(project.assets / "specifications.tsv", "url")
    references = read_references(project.label_file("3gpp-security"))
    found: list[Row] = []
    failures = []
    with Downloader() as downloader:
        for row in track(listed, "Fetching and reading"):
            path = project.documents / "3gpp" / "archive" / Path(row["url"]).name
            try:
                if not path.exists():
                    # We know no checksums for these files.
                    if not is_zipfile(BytesIO(data := downloader.fetch(row["url"]))):
                        raise OSError("the answer is not a ZIP file")
                    save_whole(data, path)
                if own := [each for each in references if each["spec"] == row["spec"]]:
                    found += find_sentences(own, document_rows(path, "3gpp").sentences)
            except (OSError, ReadError) as error:
                failures.append(f"{row['url']}: {error}")
    if found:
        srsly.write_jsonl(project.documents / _FOUND, found)
    print(
        f"{len(listed) - len(failures)} of {len(listed)} specifications, "
        f"with {len(found):,} of the {len(references):,} labelled sentences"
    )
    fail_on(failures)


def find_sentences(references: Sequence[Row], sentences: Sequence[Row]) -> Iterator[Row]:
    """Find each reference's text as a run of words, since sentences were split otherwise there."""
    words = [(word, each[CONTEXT]) for each in sentences for word in each["text"].split()]
    squashed = [squash(word) for word, _ in words]
    letters, starts = "".join(squashed), [0, *accumulate(map(len, squashed))]
    ends, lengths = set(starts), {each["length"] for each in references}
    wanted = {each["digest"]: each["spec"] for each in references}
    for first, start in enumerate(starts[:-1]):
        for end in ends.intersection(start + each for each in lengths) if squashed[first] else ():
            if spec := wanted.pop(key := digest(letters[start:end]), None):
                text = " ".join(word for word, _ in words[first : bisect_right(starts, end - 1)])
                yield {"spec": spec, "digest": key, "text": text, CONTEXT: words[first][1]}


def archived_rows(project: Project, references: Sequence[Row]) -> list[Row]:
    """The rows of those references whose text `fetch_specifications` has found."""
    path = project.documents / _FOUND
    saved: Any = srsly.read_jsonl(path) if path.exists() else ()
    found = {(row["spec"], row["digest"]): row for row in saved}
    # With `spec`, a row would be looked for in the extracted text.
    return [
        {name: value for name, value in (reference | row).items() if name != "spec"}
        for reference in references
        if (row := found.get((reference.get("spec"), reference["digest"])))
    ]
