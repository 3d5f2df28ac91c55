"""How processor time and memory grow at ten times the size. Linear time gives about x10.

    python benchmarks/growth.py MIRROR [MEASURE...]

shapes     long and repetitive files, through the readers, the tokenizer and the rule components
patterns   each regular expression, on its example with one word repeated
memory     `analyze --format json` on 1 MB and 10 MB of RFCs, under a cap of 4 GB

MIRROR is the folder of real documents. For PDFs, see reading.py.
"""

import gc
import os
import random
import re
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from measuring import parse_arguments, peak_megabytes, unpack_rfcs

import spacy_proto
from spacy_proto.text.regex import EXAMPLES

_RFC = "Network Working Group      A. Writer\nRequest for Comments: 9999\n\n\n1.  Lamps\n\n"
_BORDER = "   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+\n"
_FIGURE = (
    f"    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5\n{_BORDER}   |     Type      |    Length     |\n{_BORDER}"
)
_XML = "<rfc><front><title>Lamps</title></front><middle><section>@</section></middle></rfc>"
# A file's name, its text with "@" for the repeats, and what is repeated, with "#" for a number.
_SHAPES = [
    ("hex.txt", "The key is @.", "#:ab:"),
    ("json.txt", "Send [@] now.", '{"id":#,"at":[1.5,"a"]},'),
    ("signs.txt", "Lamps @ lit", "="),
    ("dots.txt", "Lamps @ 7", "."),
    ("spaces.txt", _RFC + "   Lamps @ lit", " "),
    ("sentences.txt", "@", "Lamp # is lit. "),
    ("items.txt", "The lamp has:\n\n@", "- wick #\n"),
    ("columns.txt", "Name    Size\n----    ----\n@", "wick    #\n"),
    ("section number.txt", _RFC + "   Name    Size\n   ----    ----\n   wick    1\n3.@  x", "1"),
    ("description.txt", _RFC + _FIGURE + "\n   Length: @!", "Wick"),
    ("figures.txt", _RFC + "@", f"2.#.  Wicks\n\n{_FIGURE}\n   Type: The wick.\n\n"),
    ("brackets.md", "Lamps @ lit", "[a]("),
    ("rows.md", "|Name|Size|\n|-|-|\n@", "|wick|#|\n"),
    ("stars.rst", "Lamps @ lit", "*a "),
    ("rows.html", "<html><table><tr><th>Name<th>Size@</table>", "<tr><td>wick<td>#"),
    ("paragraphs.xml", _XML, "<t>Lamp # is lit.</t>"),
]
_SMALL_SHAPE = 10_000  # characters
_REPEATED_IN_PATTERN = 300  # characters, on which only worse than the square takes long
_PATTERN_SECONDS = 0.1
_MEMORY_CAP = 4 * 10**9


def shapes() -> Iterator[str]:
    nlp, numbers = spacy_proto.load("sm"), random.Random(0)
    nlp.select_pipes(enable=["proto_structure", "proto_fields"])
    gc.freeze()  # one collection through PyTorch's objects would outweigh a small file

    def seconds(name: str, frame: str, unit: str, size: int) -> float:
        repeats = range(max(size // len(unit), 1))
        body = "".join(unit.replace("#", str(numbers.randrange(100))) for _ in repeats)
        start = time.process_time()
        nlp(spacy_proto.read(frame.replace("@", body).encode(), nlp, name=name))
        return time.process_time() - start

    for shape in _SHAPES:
        _warm_up, small, large = (seconds(*shape, n) for n in (1, _SMALL_SHAPE, 10 * _SMALL_SHAPE))
        yield f"{shape[0]:20} {small:.3f} to {large:.2f} s (x{large / small:.1f})"


def patterns() -> Iterator[str]:
    """Name those that are worse than quadratic. Callers cut the text for those that are."""
    package = Path(spacy_proto.__file__).parent
    for path in package.rglob("*patterns.py"):
        import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    slow = [pattern for pattern, example in EXAMPLES if _stalls(pattern, example)]
    yield f"{len(slow)} of {len(EXAMPLES)} patterns stall"
    yield from (f"    {pattern.pattern!r:.100}" for pattern in slow)


def _stalls(pattern: re.Pattern, example: str | bytes) -> bool:
    text = example if isinstance(example, str) else example.decode("latin-1")
    try:
        for word in re.finditer(r"(?s)[A-Za-z]+|.", text):
            long = text[: word.start()] + word[0] * (_REPEATED_IN_PATTERN // len(word[0])) + "\1"
            signal.setitimer(signal.ITIMER_VIRTUAL, _PATTERN_SECONDS)
            pattern.match(long if isinstance(example, str) else long.encode("latin-1"))
    except KeyboardInterrupt:
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return False


def memory(mirror: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        paths = unpack_rfcs(mirror, Path(folder))
        random.Random(0).shuffle(paths)
        text = "".join(path.read_text("utf-8", "replace") for path in paths[:400])
        for megabytes in (1, 10):
            (source := Path(folder, "joined.txt")).write_text(text[: megabytes * 10**6], "utf-8")
            child = subprocess.Popen(
                [sys.executable, "-m", "spacy_proto", "analyze", source, "--format", "json"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_CAP,) * 2),
            )
            _, status, usage = os.wait4(child.pid, 0)
            cost = f"{usage.ru_utime + usage.ru_stime:.0f} s, {peak_megabytes(usage):.0f} MB"
            yield f"{megabytes} MB of RFCs: {'failed' if status else cost}"


def main() -> None:
    # Memory goes first, since a child inherits the peak of this process.
    mirror, names = parse_arguments(__doc__, ["memory", "shapes", "patterns"])
    measures = {"memory": memory(mirror), "shapes": shapes(), "patterns": patterns()}
    for name in filter(names.__contains__, measures):
        for line in measures[name]:
            print(line, flush=True)


if __name__ == "__main__":
    main()
