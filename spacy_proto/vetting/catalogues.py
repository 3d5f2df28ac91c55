"""Finds and reads a catalogue: a built-in one, an OSCAL file, or the user's own list."""

import json
from collections import Counter
from os import PathLike, fspath
from pathlib import Path

from spacy_proto.errors import ReadError, UnknownCatalogueError, naming
from spacy_proto.paths import DATA
from spacy_proto.readers import file_bytes

from . import patterns
from .oscal import read_oscal
from .requirement import Catalogue, Requirement
from .requirement_lists import read_requirement_list

DEFAULT = "iec62443-4-2"
BUILT_IN = (DEFAULT, "cra", "en303645")
_NAMES = dict(zip(("iec", "cra", "etsi"), BUILT_IN, strict=True))  # by the groups of BUILT_IN_NAME


def load_catalogue(name: str | PathLike[str] = DEFAULT) -> Catalogue:
    plain = "".join(each for each in fspath(name).lower() if each not in " _-.,")
    if found := patterns.BUILT_IN_NAME.fullmatch(plain.replace("isa/", "")):
        path = DATA / "catalogues" / f"{_NAMES[str(found.lastgroup)]}.json"
        saved = json.loads(path.read_bytes())
        requirements = tuple(
            Requirement(**each | {"topics": tuple(each.get("topics", ()))})
            for each in saved["requirements"]
        )
        return Catalogue(saved["title"], requirements, tuple(saved["notes"]), is_built_in=True)
    with naming(name):
        return _read_file(Path(name))


def _read_file(path: Path) -> Catalogue:
    if not path.exists():
        names = ", ".join(BUILT_IN)
        raise UnknownCatalogueError(f"is not a file, nor one of the catalogues {names}")
    data = file_bytes(path)
    catalogue = read_oscal(data, path) or read_requirement_list(data, path)
    if not catalogue.requirements:
        raise ReadError("has no requirements")
    [(commonest, count)] = Counter(each.id for each in catalogue.requirements).most_common(1)
    if count > 1:
        raise ReadError(f'{count} requirements have the id "{commonest}"')
    return catalogue
