"""How much of the code that `export` writes for the mirror's RFCs works in the real tools.

python benchmarks/export_corpus.py MIRROR [--cache FOLDER] [--sample 300] [--seed 0]
"""

import logging
import pickle
import random
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from measuring import mirror_parser, unpack_rfcs

import spacy_proto
from spacy_proto import Layout

# The tests' ways of running the four tools.
sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from generators import readings, tools

_MUTANTS_OF_A_FIELD = 3


class Choice(NamedTuple):
    """One layout, as `export` is asked for it."""

    place: str
    layouts: Sequence[Layout]
    line: int | None

    def source(self, target: str) -> str:
        return tools.quietly(self.layouts, target, line=self.line)


class Tally:
    def __init__(self) -> None:
        self._passed: dict[str, list[bool]] = defaultdict(list)

    @contextmanager
    def check(self, measure: str, place: str) -> Iterator[None]:
        """Count the block as one check, which any exception fails."""
        try:
            yield
        except Exception as error:
            print(f"{measure}: {place}: {error!r:.200}", file=sys.stderr)
            self._passed[measure].append(False)
        else:
            self._passed[measure].append(True)

    def show(self) -> None:
        for measure, passed in self._passed.items():
            print(f"{measure}: {sum(passed)} of {len(passed)}")


@cache
def pipeline() -> Any:
    nlp = spacy_proto.load()
    nlp.select_pipes(disable=["proto_claims", "proto_security", "proto_summary"])
    return nlp


def read_rfcs(mirror: Path, kept: Path) -> Iterator[tuple[str, Sequence[Layout]]]:
    kept.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for path in sorted(unpack_rfcs(mirror, Path(folder))):
            if not (saved := kept / f"{path.stem}.pkl").exists():
                doc = pipeline()(spacy_proto.read(path, pipeline()))
                saved.write_bytes(pickle.dumps(list(doc._.layouts)))
            yield path.stem, pickle.loads(saved.read_bytes())


def choice_of(name: str, layouts: Sequence[Layout], layout: Layout) -> Choice:
    """Name a layout by its line, or give it alone where another figure shares that line."""
    line = layout.first_line or 0
    sharing = [each for each in layouts if (each.first_line or 0) <= line <= (each.last_line or 0)]
    return Choice(f"{name}:{line}", layouts if len(sharing) == 1 else [layout], line)


def check_scapy(name: str, layouts: Sequence[Layout], tally: Tally) -> None:
    module = cache(lambda: tools.exported(tools.quietly(layouts, "scapy", name=name)))
    for number, layout in enumerate(layouts):
        with tally.check("Scapy, imports and round-trips", f"{name}:{layout.first_line}"):
            layer = module()[number]
            assert len(layer.fields_desc) == len(layout.fields)
            built = bytes(layer())
            assert tools.rebuilt(layer(built)) == built
            assert not layer(built).payload


def check_sample(sample: Sequence[Choice], tally: Tally) -> None:
    """Have Scapy, Kaitai and Wireshark read boofuzz's message, which has an item in each list."""
    layers = [tools.exported(choice.source("scapy"))[0] for choice in sample]
    messages = [b""] * len(sample)
    for number, (choice, layer) in enumerate(zip(sample, layers, strict=True)):
        with tally.check("boofuzz, loads and renders", choice.place):
            (request,) = tools.exported(choice.source("boofuzz"))
            messages[number] = request.render()
        with tally.check("boofuzz, mutants have Scapy's sizes and checksums", choice.place):
            readings.assert_mutants_stay_valid(request, layer, _MUTANTS_OF_A_FIELD)
    cases = list(zip(sample, layers, messages, strict=True))

    results = tools.kaitai_results(choice.source("kaitai") for choice in sample)
    for (choice, layer, octets), result in zip(cases, results, strict=True):
        with tally.check("Kaitai, compiles and imports", choice.place):
            tools.kaitai_class(result)
        with tally.check("Kaitai, reads Scapy's values", choice.place):
            struct = tools.kaitai_class(result).from_bytes(octets)
            readings.assert_same_in_kaitai(struct, readings.by_scapy(layer(octets)))

    # One run of tshark loads them all, and raises if it refuses any.
    with tempfile.TemporaryDirectory() as folder:
        plugins = [(choice.layouts, choice.line, [octets]) for choice, _, octets in cases]
        trees = readings.by_wireshark(Path(folder), plugins)
    for (choice, layer, octets), (read,) in zip(cases, trees, strict=True):
        with tally.check("Wireshark, loads and dissects", choice.place):
            assert not read.faults, read.faults
        with tally.check("Wireshark, reads Scapy's values", choice.place):
            readings.assert_same_in_wireshark(read, readings.by_scapy(layer(octets)))


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--cache", type=Path, help="a folder that keeps the layouts between runs")
    parser.add_argument("--sample", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    logging.getLogger("scapy").setLevel(logging.ERROR)
    tally, choices = Tally(), []
    with tempfile.TemporaryDirectory() as folder:
        for name, layouts in read_rfcs(options.mirror, options.cache or Path(folder)):
            check_scapy(name, layouts, tally)
            choices += [choice_of(name, layouts, layout) for layout in layouts]
    check_sample(random.Random(options.seed).sample(choices, options.sample), tally)
    tally.show()


if __name__ == "__main__":
    main()
