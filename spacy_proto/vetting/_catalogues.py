"""Finds and reads a catalogue: the built-in one, an OSCAL file, or the user's own rows."""

import json
import re
from collections import Counter
from os import PathLike, fspath
from pathlib import Path

from .._errors import ReadError, UnknownCatalogueError
from .._row_files import parse_rows
from ..readers import file_bytes
from ._oscal import read_oscal
from ._requirement import Catalogue, Requirement

DEFAULT = "iec62443-4-2"
_BUILT_IN = Path(__file__).parent.parent / "data" / "catalogues" / f"{DEFAULT}.json"


def load_catalogue(name: str | PathLike[str] = DEFAULT) -> Catalogue:
    path = Path(name)
    if re.fullmatch(r"iec[ _-]?62443[ _-]4[ _-]2", fspath(name), re.IGNORECASE):
        return _built_in()
    if not path.exists():
        raise UnknownCatalogueError(f'is not "{DEFAULT}", an OSCAL catalogue or a CSV file')
    data = file_bytes(path)
    catalogue = read_oscal(data, path) or _from_rows(data, path)
    if not catalogue.requirements:
        raise ReadError("has no requirements")
    [(commonest, count)] = Counter(each.id for each in catalogue.requirements).most_common(1)
    if count > 1:
        raise ReadError(f'{count} requirements have the id "{commonest}"')
    return catalogue


def _built_in() -> Catalogue:
    saved = json.loads(_BUILT_IN.read_bytes())
    requirements = tuple(Requirement(**each) for each in saved["requirements"])
    return Catalogue(saved["title"], requirements, tuple(saved["notes"]), is_built_in=True)


def _from_rows(data: bytes, path: Path) -> Catalogue:
    requirements = []
    for number, row in enumerate(parse_rows(data, path.suffix, "text"), 1):
        cells = {
            key.lower(): "" if value is None else " ".join(str(value).split())
            for key, value in row.items()
        }
        if "id" not in cells:
            raise ReadError('no column "id": a catalogue has the columns "id" and "text"')
        title, group = cells.get("title") or None, cells.get("group") or None
        if not cells["id"] or not (cells["text"] or title):
            raise ReadError(f"row {number} has no {'text' if cells['id'] else 'id'}")
        requirements.append(Requirement(cells["id"], cells["text"], title, group))
    return Catalogue(path.name, tuple(requirements))
