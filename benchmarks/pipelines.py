"""How fast the pipelines are in one process, each beside a baseline on the same documents.

    python benchmarks/pipelines.py MIRROR [sm] [trf] [trf-3gpp] [trf-vendor] [stock]

MIRROR is the folder of real documents. OMP_NUM_THREADS sets the threads of both sides. Loading
is not timed, each side warms up on other documents, and the sides take turns. One thread is
timed by the processor, and several by the clock.
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import spacy
import torch
from measuring import evenly_spaced, in_new_process, parse_arguments, peak_megabytes, unpack_rfcs
from spacy.util import minibatch

import spacy_proto

_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH, _MOST_TOKENS = 32, 128
_DOCUMENTS_A_TURN = 5
_EXAMPLE = Path(spacy_proto.__file__).parent / "data" / "examples" / "lantern-gateway.pdf"
# The stock pipeline takes gigabytes for more.
_STOCK_CHARACTERS = 100_000


def now() -> float:
    return time.process_time() if torch.get_num_threads() == 1 else time.perf_counter()


def seconds(work: Callable[[], object]) -> float:
    start = now()
    work()
    return now() - start


def read_texts(paths: Sequence[Path], count: int) -> list[str]:
    """The texts of a warm-up document, and then of `count` from all over the series."""
    chosen = [paths[1], *evenly_spaced(paths, count)]
    return [path.read_text("utf-8", errors="replace") for path in chosen]


def compare_sm(paths: Sequence[Path], count: int) -> str:
    warm_up, *texts = read_texts(paths, count)
    ours, blank = spacy_proto.load("sm"), spacy.blank("en")
    blank.max_length = ours.max_length
    ours(warm_up), blank(warm_up)
    turns = [[seconds(partial(nlp, text)) for nlp in (ours, blank)] for text in texts]
    own, bare = map(sum, zip(*turns, strict=True))
    words = sum(len(text.split()) for text in texts)
    return (
        f"sm on {count} RFCs: {words / own:,.0f} words a second, spacy.blank {words / bare:,.0f}: "
        f"{bare / own:.0%} of its speed"
    )


def plain_minilm() -> Callable[[list[str]], None]:
    from transformers import AutoModel, AutoTokenizer

    tokenizer: Any = AutoTokenizer.from_pretrained(_MINILM)
    model = AutoModel.from_pretrained(_MINILM, dtype=torch.float32).eval()

    @torch.inference_mode()
    def encode(sentences: list[str]) -> None:
        pieces = tokenizer(sentences, truncation=True, max_length=_MOST_TOKENS)["input_ids"]
        pieces.sort(key=len)
        for start in range(0, len(pieces), _BATCH):
            batch = {"input_ids": pieces[start : start + _BATCH]}
            model(**tokenizer.pad(batch, return_tensors="pt"))

    return encode


def compare_trf(paths: Sequence[Path], count: int) -> str:
    warm_up, *texts = read_texts(paths, count)
    return f"trf on {count} RFCs: {time_trf(warm_up, texts, lambda nlp, text: text)}"


def compare_trf_on_files(mirror: Path, pattern: str) -> str:
    """Reading the files is timed too."""
    paths = sorted(mirror.glob(pattern))
    result = time_trf(_EXAMPLE, paths, lambda nlp, path: spacy_proto.read(path, nlp))
    return f"trf on {pattern} ({len(paths)}): {result}"


def time_trf(warm_up: Any, sources: Sequence[Any], prepare: Callable[[Any, Any], Any]) -> str:
    """Time trf beside plain MiniLM, which gets the sentences ready made, and no descriptions."""
    ours, plain = spacy_proto.load("trf"), plain_minilm()
    figures = []
    for turn in [[warm_up], *minibatch(sources, _DOCUMENTS_A_TURN)]:
        start = now()
        docs = list(ours.pipe(prepare(ours, source) for source in turn))
        own = now() - start
        sentences = [span._.clean_text for doc in docs for span in doc.spans["sentences"]]
        figures.append((len(sentences), own, seconds(partial(plain, sentences))))
    count, own, theirs = map(sum, zip(*figures[1:], strict=True))
    return (
        f"{count / own:,.0f} sentences a second, plain MiniLM {count / theirs:,.0f}: "
        f"{theirs / own:.2f} times as fast"
    )


def stock_pipeline() -> spacy.language.Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    spans = {"@span_getters": "spacy-transformers.sent_spans.v1"}
    nlp.add_pipe("transformer", config={"model": {"name": _MINILM, "get_spans": spans}})
    nlp.initialize()
    return nlp


def cost(load: Callable[[], Any], text: str) -> tuple[float, float]:
    nlp = load()
    nlp("A first text builds what is built once.")
    return seconds(partial(nlp, text)), peak_megabytes()


def compare_stock(path: Path) -> str:
    text = path.read_text("utf-8")[:_STOCK_CHARACTERS]
    loads = partial(spacy_proto.load, "trf"), stock_pipeline
    (own, own_peak), (stock, stock_peak) = (
        in_new_process(partial(cost, load, text)) for load in loads
    )
    return (
        f"{len(text) // 1000} kB of {path.name}: trf {own:.1f} s and {own_peak:,.0f} MB, stock "
        f"spacy-transformers {stock:.0f} s and {stock_peak:,.0f} MB"
    )


def main() -> None:
    mirror, names = parse_arguments(__doc__, ["sm", "trf", "trf-3gpp", "trf-vendor", "stock"])
    print(f"threads: {torch.get_num_threads()}")
    with tempfile.TemporaryDirectory() as folder:
        rfcs = unpack_rfcs(mirror, Path(folder))
        comparisons: dict[str, Callable[[], str]] = {
            "sm": partial(compare_sm, rfcs, 100),
            "trf": partial(compare_trf, rfcs, 10),
            "trf-3gpp": partial(compare_trf_on_files, mirror, "3gpp/docx/29281-i30.docx"),
            "trf-vendor": partial(compare_trf_on_files, mirror, "vendor/pdf/*-datasheet.pdf"),
            "stock": partial(compare_stock, Path(folder, "rfc9293.txt")),
        }
        for name in names:
            print(in_new_process(comparisons[name]), flush=True)


if __name__ == "__main__":
    main()
