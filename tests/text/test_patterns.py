import ast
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


def fixed_patterns_in(path):
    """Calls such as `re.search(r"...", text)`. One that is built from a variable is not fixed."""
    for call in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        match call:
            case ast.Call(func=ast.Attribute(value=ast.Name(id="re"), attr=name), args=[first, *_]):
                names = [node.id for node in ast.walk(first) if isinstance(node, ast.Name)]
                if name != "escape" and all(each.isupper() for each in names):
                    yield f"{path}:{call.lineno}"


def test_no_fixed_pattern_stands_among_logic():
    # The model imports nothing else of ours.
    logic = [path for path in SOURCES if path.parent.name != "model"]
    assert not [place for path in logic for place in fixed_patterns_in(path)]
