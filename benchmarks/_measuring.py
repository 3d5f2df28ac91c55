"""What the benchmarks share: fresh processes, peaks of memory, and the mirror's documents."""

import multiprocessing
import resource
import sys
import tarfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

_Result = TypeVar("_Result")


def apart(work: Callable[[], _Result]) -> _Result:
    """Work in a new process. A peak of memory never falls, and children inherit it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work).result()


def peak_megabytes(usage: resource.struct_rusage | None = None) -> float:
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def unpack_rfcs(mirror: Path, folder: Path) -> list[Path]:
    """In order of number."""
    with tarfile.open(mirror / "rfc" / "text.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return sorted(folder.glob("rfc*.txt"), key=lambda path: int(path.stem.removeprefix("rfc")))
