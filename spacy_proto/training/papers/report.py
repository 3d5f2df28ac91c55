"""Writes a workflow's figures, tables and plots, and puts them into the page of the docs."""

import platform
import re
from pathlib import Path

import torch
from thinc.api import get_torch_default_device

from spacy_proto.ml.transformer import has_bfloat16

from .. import patterns
from ..project import read_json, write_json
from .experiment import Result
from .plots import write_plots
from .tables import render

_FORMAT = 1


def write_report(name: str, result: Result, folder: Path) -> None:
    """Write NAME.json and NAME.md with its plots, and print the tables."""
    figures = {"format": _FORMAT, **result, "hardware": _hardware()}
    write_json(folder / f"{name}.json", figures)
    page = folder / f"{name}.md"
    hardware = _hardware_line({name: figures})
    page.write_text(f"{_section(name, figures, page, folder)}\n{hardware}", encoding="utf-8")
    print(f"\n{render(name, figures)}\n{hardware}Written to {page}, and as JSON beside it.")


def fill_page(page: Path, folder: Path) -> None:
    """Fill the page's slots. One whose workflow has not been run keeps what it holds."""

    def filled(slot: re.Match[str]) -> str:
        if slot["name"] == "hardware":
            return slot["start"] + _hardware_line(results) + slot["end"] if results else slot[0]
        if slot["name"] not in results:
            source = folder / f"{slot['name']}.json"
            print(f"warning: there is no {source}, so its part of {page} stays as it is")
            return slot[0]
        figures = results[slot["name"]]
        return slot["start"] + _section(slot["name"], figures, page, plots) + slot["end"]

    text = page.read_text("utf-8")
    sources = (folder / f"{slot['name']}.json" for slot in patterns.FIGURES_SLOT.finditer(text))
    results = {source.stem: read_json(source) for source in sources if source.exists()}
    plots = page.with_suffix("")
    plots.mkdir(exist_ok=True)
    page.write_text(patterns.FIGURES_SLOT.sub(filled, text), encoding="utf-8")


def _section(name: str, figures: Result, page: Path, plots: Path) -> str:
    images = (
        f"\n![{title}]({path.relative_to(page.parent).as_posix()})\n"
        for title, path in write_plots(name, figures, plots)
    )
    return render(name, figures) + "".join(images)


def _hardware_line(results: dict[str, Result]) -> str:
    """Name each machine once, with the workflows that finished on it."""
    names: dict[str, list[str]] = {}
    for name, figures in results.items():
        names.setdefault(figures["hardware"], []).append(name)
    machines = (f"{machine} ({', '.join(each)})" for machine, each in names.items())
    return f"Hardware: {'; '.join(machines)}.\n"


def _hardware() -> str:
    device = get_torch_default_device()
    precision = "with" if has_bfloat16() else "without"
    if device.type == "cuda":
        return f"{torch.cuda.get_device_name(device)}, {precision} bfloat16"
    processor = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    threads = torch.get_num_threads()
    return f"{processor}, {threads} thread{'s' * (threads > 1)}, {precision} bfloat16"
