from importlib import import_module

from conftest import ROOT

from spacy_proto.text.regex import EXAMPLES

SOURCES = [path.relative_to(ROOT) for path in sorted((ROOT / "spacy_proto").rglob("*.py"))]
PATTERN_MODULES = [path for path in SOURCES if path.stem.endswith("patterns")]


def test_each_pattern_finds_something_in_its_example():
    for path in PATTERN_MODULES:
        import_module(".".join(path.with_suffix("").parts))
    assert len(EXAMPLES) >= len(PATTERN_MODULES)
    assert not [pair for pair in EXAMPLES if not (pair[1] and pair[0].search(pair[1]))]
