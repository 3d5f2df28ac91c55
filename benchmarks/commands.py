"""What whole commands cost, start-up included: a cold start, two jobs, and memory.

    python benchmarks/commands.py MIRROR [cold] [jobs] [peak] [flat]

MIRROR is the folder of real documents. `jobs` needs two idle cores.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measuring import evenly_spaced, parse_arguments, peak_megabytes, unpack_rfcs

_ANALYZE = (sys.executable, "-m", "spacy_proto", "analyze")
_MODELS = ("sm", "trf")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(*command: str | Path, **settings: str) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=errors, env=os.environ | settings
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read().decode(errors="replace"))
    return Cost(time.perf_counter() - start, peak_megabytes(usage))


def cold_start(path: Path) -> Iterator[str]:
    """Time start-up: the median of seven turns, after one that fills the system's file cache."""
    commands = [[*_ANALYZE, str(path)], [sys.executable, "-c", "import spacy"]]
    turns = [[run(*command).seconds for command in commands] for _ in range(8)][1:]
    own, bare = map(median, zip(*turns, strict=True))
    yield f"analyze {path.name}: {own:.2f} s, import spacy {bare:.2f} s: {own / bare:.2f} times"


def two_jobs(paths: Sequence[Path]) -> Iterator[str]:
    """Time one job and two: the median of three turns."""
    command = (*_ANALYZE, *map(str, paths), "--format", "jsonl", "--jobs")
    turns = [[run(*command, n, OMP_NUM_THREADS="1").seconds for n in "12"] for _ in range(3)]
    one, two = map(median, zip(*turns, strict=True))
    yield f"{len(paths)} RFCs: one job {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast"


def peak_memory(paths: Sequence[Path]) -> Iterator[str]:
    """Measure with an empty cache, so that trf builds its graph too."""
    for path in paths:
        for model in _MODELS:
            with tempfile.TemporaryDirectory() as cache:
                command = (*_ANALYZE, path, "--model", model, "--format", "jsonl")
                cost = run(*command, SPACY_PROTO_CACHE=cache)
            yield f"{path.name}, {model}: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"


def memory_growth(paths: Sequence[Path]) -> Iterator[str]:
    """Compare 100 RFCs with 1,000. A peak follows the largest, so both runs open with it."""
    largest = max(paths, key=lambda path: path.stat().st_size)
    others = [path for path in paths if path != largest]
    for model in _MODELS:
        peaks = []
        for count in (100, 1000):
            sources = [largest, *evenly_spaced(others, count - 1)]
            cost = run(*_ANALYZE, *sources, "--model", model, "--format", "jsonl")
            peaks.append(f"{count:,} RFCs {cost.megabytes:,.0f} MB")
        yield f"{model}: {', '.join(peaks)}"


def main() -> None:
    mirror, names = parse_arguments(__doc__, ["cold", "jobs", "peak", "flat"])
    with tempfile.TemporaryDirectory() as folder:
        rfcs = unpack_rfcs(mirror, Path(folder))
        longest = Path(folder, "rfc8881.txt")
        measures = {
            "cold": cold_start(Path(folder, "rfc768.txt")),
            "jobs": two_jobs(evenly_spaced(rfcs, 200)),
            "peak": peak_memory([longest, mirror / "3gpp" / "docx" / "24501-f60.docx"]),
            # Its peak would hide any growth below it.
            "flat": memory_growth([path for path in rfcs if path != longest]),
        }
        for name in names:
            for line in measures[name]:
                print(line, flush=True)


if __name__ == "__main__":
    main()
