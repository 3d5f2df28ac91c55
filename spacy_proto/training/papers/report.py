"""Writes a workflow's figures, tables and plots, and puts them into the page of the docs."""

import re
from pathlib import Path
from typing import Any

import srsly

from .hardware import hardware
from .plots import write_plots
from .tables import render

_FORMAT = 1
_SLOT = re.compile(r"(?s)(<!-- figures: (?P<name>[\w-]+) -->\n).*?(<!-- end -->)")


def report(name: str, result: dict[str, Any], folder: Path) -> None:
    """Writes NAME.json and NAME.md with its plots, and prints the tables."""
    figures = {"format": _FORMAT, **result, "hardware": hardware()}
    folder.mkdir(parents=True, exist_ok=True)
    srsly.write_json(folder / f"{name}.json", figures)
    page = folder / f"{name}.md"
    page.write_text(_section(name, figures, page, folder), encoding="utf-8")
    print(f"\n{render(name, figures)}Written to {page}, and as JSON beside it.")


def fill_page(page: Path, folder: Path) -> None:
    """A slot whose workflow has not been run keeps what it holds."""

    def filled(slot: re.Match[str]) -> str:
        source = folder / f"{slot['name']}.json"
        if not source.exists():
            print(f"warning: there is no {source}, so its part of {page} stays as it is")
            return slot[0]
        figures: Any = srsly.read_json(source)
        return slot[1] + _section(slot["name"], figures, page, page.with_suffix("")) + slot[3]

    page.with_suffix("").mkdir(exist_ok=True)
    page.write_text(_SLOT.sub(filled, page.read_text("utf-8")), encoding="utf-8")


def _section(name: str, figures: dict[str, Any], page: Path, plots: Path) -> str:
    images = (
        f"\n![{title}]({path.relative_to(page.parent).as_posix()})\n"
        for title, path in write_plots(name, figures, plots)
    )
    return render(name, figures) + "".join(images)
