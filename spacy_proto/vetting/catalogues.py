"""Finds and reads a catalogue: a built-in one, an OSCAL file, or the user's own rows."""

import json
from collections import Counter
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path

from spacy_proto.errors import MissingColumnError, ReadError, UnknownCatalogueError, naming
from spacy_proto.paths import DATA
from spacy_proto.readers import file_bytes
from spacy_proto.rows.files import Row, one_line, parse_rows

from . import patterns
from .oscal import read_oscal
from .requirement import Catalogue, Requirement

DEFAULT = "iec62443-4-2"
_BUILT_IN = {"iec": DEFAULT, "cra": "cra", "etsi": "en303645"}  # by the groups of BUILT_IN_NAME
_COLUMNS_HINT = 'a catalogue has the columns "id", and "text" or "title"'


def load_catalogue(name: str | PathLike[str] = DEFAULT) -> Catalogue:
    plain = "".join(each for each in fspath(name).lower() if each not in " _-.,")
    if found := patterns.BUILT_IN_NAME.fullmatch(plain.replace("isa/", "")):
        path = DATA / "catalogues" / f"{_BUILT_IN[str(found.lastgroup)]}.json"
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
        names = ", ".join(_BUILT_IN.values())
        raise UnknownCatalogueError(f"is not a file, nor one of the catalogues {names}")
    data = file_bytes(path)
    catalogue = read_oscal(data, path) or _from_rows(data, path)
    if not catalogue.requirements:
        raise ReadError("has no requirements")
    [(commonest, count)] = Counter(each.id for each in catalogue.requirements).most_common(1)
    if count > 1:
        raise ReadError(f'{count} requirements have the id "{commonest}"')
    return catalogue


def _from_rows(data: bytes, path: Path) -> Catalogue:
    requirements: list[Requirement] = []
    for row in _rows(data, path.suffix):
        cells = {key.lower(): one_line(value) for key, value in row.items()}
        if "id" not in cells:
            raise ReadError(f'no column "id" among {", ".join(row)}; {_COLUMNS_HINT}')
        text, title = cells.get("text", ""), cells.get("title") or None
        if not cells["id"]:
            raise ReadError(f'"{text or title}" has no id')
        if not (text or title):
            raise ReadError(f"{cells['id']} has no text")
        requirements.append(Requirement(cells["id"], text, title, cells.get("group") or None))
    return Catalogue(path.name, tuple(requirements))


def _rows(data: bytes, suffix: str) -> list[Row]:
    for column in ("text", "title"):
        with suppress(MissingColumnError):
            return parse_rows(data, suffix, column)
    raise ReadError(f'no column "text"; {_COLUMNS_HINT}')
