"""How fast the pipelines are in one process, each beside a baseline on the same documents.

    python benchmarks/pipelines.py MIRROR [sm] [trf] [stock]

MIRROR is the folder of real documents. OMP_NUM_THREADS sets the threads of both sides. Loading
is not timed, each side warms up on other documents, and the sides take turns, a document at a time.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import spacy
import torch
from _measuring import apart, peak_megabytes, unpack_rfcs

import spacy_proto

_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH, _MOST_TOKENS = 32, 128
# The stock pipeline takes gigabytes for more.
_STOCK_CHARACTERS = 100_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(paths: Sequence[Path], count: int) -> list[str]:
    """The texts of a warm-up document, and then of `count` from all over the series."""
    chosen = [paths[3], *(paths[(2 * n + 1) * len(paths) // (2 * count)] for n in range(count))]
    return [path.read_text("utf-8", errors="replace") for path in chosen]


def compare_sm(paths: Sequence[Path], count: int) -> str:
    warm_up, *texts = spread(paths, count)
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
    """The baseline gets each document's sentences ready made, and no field descriptions."""
    ours, plain = spacy_proto.load("trf"), plain_minilm()
    turns: list[tuple[float, float]] = []
    sentence_count = 0
    for text in spread(paths, count):
        start = time.perf_counter()
        doc = ours(text)
        own = time.perf_counter() - start
        sentences = [span._.clean_text for span in doc.spans["sentences"]]
        sentence_count += len(sentences) if turns else 0
        turns.append((own, seconds(partial(plain, sentences))))
    own, theirs = map(sum, zip(*turns[1:], strict=True))
    return (
        f"trf on {count} RFCs: {sentence_count / own:,.0f} sentences a second, plain MiniLM "
        f"{sentence_count / theirs:,.0f}: {theirs / own:.2f} times as fast"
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


def compare_stock(paths: Sequence[Path], count: int) -> str:
    text = (paths[0].parent / "rfc9293.txt").read_text("utf-8")[:_STOCK_CHARACTERS]
    loads = partial(spacy_proto.load, "trf"), stock_pipeline
    (own, own_peak), (stock, stock_peak) = (apart(partial(cost, load, text)) for load in loads)
    return (
        f"{len(text) // 1000} kB of RFC 9293: trf {own:.1f} s and {own_peak:,.0f} MB, stock "
        f"spacy-transformers {stock:.0f} s and {stock_peak:,.0f} MB: {stock / own:.0f}x the time"
    )


_COMPARISONS = {"sm": (compare_sm, 200), "trf": (compare_trf, 30), "stock": (compare_stock, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("mirror", type=Path)
    parser.add_argument("names", nargs="*", metavar="COMPARISON", help="by default all")
    parser.add_argument("--documents", type=int, help="RFCs in place of 200 for sm, 30 for trf")
    options = parser.parse_args()
    if unknown := set(options.names) - set(_COMPARISONS):
        parser.error(f"no comparison is called {', '.join(unknown)}")
    print(f"threads: {torch.get_num_threads()}")
    with tempfile.TemporaryDirectory() as folder:
        paths = unpack_rfcs(options.mirror, Path(folder))
        for name in options.names or _COMPARISONS:
            compare, count = _COMPARISONS[name]
            print(apart(partial(compare, paths, options.documents or count)), flush=True)


if __name__ == "__main__":
    main()
