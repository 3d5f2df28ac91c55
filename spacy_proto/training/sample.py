"""A small copy of the project, which proves its steps together in minutes.

The copy has the same project.yml. Only its manifest, labels and trainings are shorter.
"""

import shutil
from pathlib import Path
from typing import Any

import srsly
from thinc.api import Config

from .corpus.assets import is_present
from .project import Project, ProjectError

_MARK = ".sample"


def write_sample(project: Project, config: Path, folder: Path, mirror: str, gpu: int) -> None:
    """Write the copy anew, so that no step is skipped. Only fetched documents are kept."""
    settings = Config().from_disk(config)["sample"]
    files = set(settings["documents"])
    entries = [entry for entry in project.manifest() if entry.file in files]
    if unknown := files - {entry.file for entry in entries}:
        raise ProjectError(f"{config}: the manifest has no {', '.join(sorted(unknown))}")
    _empty(folder)
    _write_assets(project.assets, folder / "assets", files, settings["written_rows"])
    _write_configs(config.parent, folder / "configs", settings["steps"], settings["encoder"])
    if not mirror and all(is_present(entry, project.documents) for entry in entries):
        mirror = str(project.documents)
    steps: Any = srsly.read_yaml("project.yml")
    steps["vars"].update(
        mirror=mirror and Path(mirror).expanduser().resolve().as_posix(),
        gpu=gpu,
        distil_share=settings["distil_share"],
    )
    for command in steps["commands"]:
        # The package's own files are not copied.
        command["deps"] = [d for d in command.get("deps", ()) if not d.startswith("spacy_proto/")]
    srsly.write_yaml(folder / "project.yml", steps)
    print(f"{folder}: {len(entries)} documents, {settings['steps']} steps a training")


def _empty(folder: Path) -> None:
    found = [path for path in folder.glob("*") if path.name != "documents"]
    if found and not (folder / _MARK).exists():
        raise ProjectError(f"{folder} is not empty, and is no sample of the project")
    for path in found:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()


def _write_assets(source: Path, folder: Path, files: set[str], written_rows: int) -> None:
    (folder / "labels").mkdir(parents=True)
    header, *lines = (source / "manifest.tsv").read_text("utf-8").splitlines(keepends=True)
    kept = [line for line in lines if line.split("\t")[0] in files]
    (folder / "manifest.tsv").write_text("".join([header, *kept]), "utf-8")
    for path in (source / "labels").glob("*.jsonl"):
        rows: list[Any] = list(srsly.read_jsonl(path))
        placed = [row for row in rows if row.get("document") in files]
        # A file's header is its first row without a document, and so is kept.
        others = [row for row in rows if "document" not in row]
        written = others[:: max(1, len(others) // written_rows)]
        srsly.write_jsonl(folder / "labels" / path.name, [*written, *placed])


def _write_configs(source: Path, folder: Path, steps: int, encoder: str) -> None:
    folder.mkdir()
    for path in source.glob("*.cfg"):
        config = Config().from_disk(path, interpolate=False)
        if "proto_encoder" in config.get("components", ()):
            if "name" in (model := config["components"]["proto_encoder"]["model"]):
                model["name"] = encoder
            training = config["training"]
            training.update(max_steps=steps, eval_frequency=steps)
            training["optimizer"]["learn_rate"].update(warmup_steps=1, total_steps=steps)
        config.to_disk(folder / path.name, interpolate=False)
