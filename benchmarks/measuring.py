"""What the benchmarks share: fresh processes, peaks of memory, and the mirror's documents."""

import argparse
import multiprocessing
import resource
import shutil
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")


def mirror_parser(description: str) -> argparse.ArgumentParser:
    formatter = argparse.RawTextHelpFormatter
    parser = argparse.ArgumentParser(description=description, formatter_class=formatter)
    parser.add_argument("mirror", type=Path, help="the folder of real documents")
    return parser


def parse_arguments(description: str, measures: list[str]) -> tuple[Path, list[str]]:
    """The mirror, and the measures that were asked for."""
    parser = mirror_parser(description)
    parser.add_argument("names", nargs="*", metavar="MEASURE", help="by default all")
    options = parser.parse_args()
    if unknown := set(options.names) - set(measures):
        parser.error(f"no measure is called {', '.join(unknown)}")
    if not (options.mirror / "rfc" / "text.tar.xz").exists():
        parser.error(f"{options.mirror} has no rfc/text.tar.xz")
    return options.mirror, options.names or measures


def in_new_process(work: Callable[[], _Result]) -> _Result:
    """Run `work` in a new process: a peak of memory never falls, and children inherit it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work).result()


def peak_megabytes(usage: resource.struct_rusage | None = None) -> float:
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def unpack_rfcs(mirror: Path, folder: Path) -> list[Path]:
    """Unpack the mirror's RFCs, and return them in order of number."""
    shutil.unpack_archive(mirror / "rfc" / "text.tar.xz", folder)
    return sorted(folder.glob("rfc*.txt"), key=lambda path: int(path.stem.removeprefix("rfc")))


def evenly_spaced(paths: Sequence[Path], count: int) -> list[Path]:
    """Pick `count` paths from all over the series."""
    return [paths[(2 * n + 1) * len(paths) // (2 * count)] for n in range(count)]
