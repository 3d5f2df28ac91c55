"""How fast documents are read, and how time and memory grow with their size.

    python benchmarks/reading.py MIRROR [--pages 40] [--small-pdf 300]

MIRROR is the folder of real documents. The comparison needs `pip install pymupdf4llm`.
Times are CPU seconds, of child processes too.
"""

import resource
import tarfile
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path

import pymupdf
from measuring import in_new_process, mirror_parser, peak_megabytes

from spacy_proto.readers import read_bytes, read_file

_PAGES_A_FILE = 4


def cpu_seconds(work: Callable[[], object]) -> float:
    def used() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    start = used()
    work()
    return used() - start


def text_pdfs(mirror: Path) -> list[Path]:
    def has_text(path: Path) -> bool:
        with pymupdf.open(path) as pdf:
            return bool(pdf[pdf.page_count // 2].get_text().strip())

    return [path for path in sorted(mirror.glob("*/pdf/*.pdf")) if has_text(path)]


def excerpt(path: Path, pages: int) -> pymupdf.Document:
    """Pages from the middle, where a document is most like itself."""
    result = pymupdf.open()
    with pymupdf.open(path) as pdf:
        first = max((pdf.page_count - pages) // 2, 0)
        last = min(first + pages, pdf.page_count) - 1
        result.insert_pdf(pdf, from_page=first, to_page=last, links=False)
    return result


def compare(paths: list[Path], pages: int) -> str:
    import pymupdf4llm

    def theirs(data: bytes) -> object:
        # Its OCR of the pictures on a page would flatter the ratio.
        return pymupdf4llm.to_markdown(pymupdf.open(stream=data), use_ocr=False)

    count = min(max(pages // _PAGES_A_FILE, 1), len(paths))
    chosen = [excerpt(paths[n * len(paths) // count], pages // count) for n in range(count)]
    files = [pdf.tobytes() for pdf in chosen]
    warm_up = excerpt(paths[0], 1).tobytes()
    times = []
    for read in (read_bytes, theirs):
        read(warm_up)
        times.append(sum(cpu_seconds(partial(read, data)) for data in files))
    return (
        f"{sum(pdf.page_count for pdf in chosen)} pages of {count} PDFs: {times[0]:.2f} s, "
        f"pymupdf4llm {times[1]:.1f} s, {times[1] / times[0]:.0f} times as fast"
    )


def write_pdfs(paths: list[Path], pages: int, small: Path, large: Path) -> None:
    """Write a PDF of so many pages, and one that has them ten times, as objects of their own."""
    once, tenfold = pymupdf.open(), pymupdf.open()
    for path in cycle(paths):
        if once.page_count == pages:
            break
        once.insert_pdf(excerpt(path, min(pages // len(paths) + 1, pages - once.page_count)))
    once.save(small)
    for _ in range(10):
        tenfold.insert_pdf(pymupdf.open(small))
    tenfold.save(large)


def measure(path: Path) -> tuple[float, float]:
    """Seconds, and the peak of the whole process in MB."""
    seconds = cpu_seconds(partial(read_file, path))
    return seconds, peak_megabytes()


def growth(name: str, small: Path, large: Path) -> str:
    (time, peak), (time_10, peak_10) = (
        in_new_process(partial(measure, path)) for path in (small, large)
    )
    return (
        f"{name}, and ten times that: {time:.2f} to {time_10:.2f} s (x{time_10 / time:.1f}), "
        f"{peak:.0f} to {peak_10:.0f} MB (x{peak_10 / peak:.1f})"
    )


def texts(mirror: Path) -> dict[str, bytes]:
    with tarfile.open(mirror / "rfc" / "text.tar.xz") as archive:
        member = next(each for each in archive if each.size > 300_000)
        stream = archive.extractfile(member)
        assert stream is not None
        rfc = stream.read()
    markdown = b"\n".join(path.read_bytes() for path in sorted(mirror.glob("3gpp/md/*.md")))
    return {"RFC text.txt": rfc, "Markdown.md": markdown}


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--pages", type=int, default=40, help="pages for pymupdf4llm; 0 for none")
    parser.add_argument("--small-pdf", type=int, default=300, help="pages of the smaller PDF")
    options = parser.parse_args()
    paths = in_new_process(partial(text_pdfs, options.mirror))
    if not paths:
        parser.error(f"{options.mirror} has no PDFs in */pdf/")
    if options.pages and not find_spec("pymupdf4llm"):
        parser.error("install pymupdf4llm, or give --pages 0")
    if options.pages:
        print(in_new_process(partial(compare, paths, options.pages)), flush=True)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.pdf"), Path(folder, "large.pdf")
        in_new_process(partial(write_pdfs, paths, options.small_pdf, small, large))
        print(growth(f"PDF of {options.small_pdf} pages", small, large), flush=True)
        for name, data in in_new_process(partial(texts, options.mirror)).items():
            small, large = Path(folder, name), Path(folder, f"large {name}")
            small.write_bytes(data)
            large.write_bytes(data * 10)
            print(growth(f"{small.stem} of {len(data) // 1000} kB", small, large), flush=True)


if __name__ == "__main__":
    main()
