"""The steps of the workflow `matchers`."""

import shutil
from pathlib import Path
from typing import Any, Literal, get_args

import typer
from thinc.api import Config

from spacy_proto.api import load
from spacy_proto.vetting.matcher_files import SHIPPED, load_matcher, read_settings

from ..project import PROJECT, write_json
from ..terminal import Gpu
from .labelled_rows import ROWS, build_rows, other_catalogues
from .saving import save_net
from .scores import Metrics, read_statements, score_matcher
from .thresholds import fit_matcher
from .train import train_small, train_transformer

app = typer.Typer(help="Train and score the matchers of `vet`.", rich_markup_mode=None)

_TRAINED = Path("training", "matchers")
Name = Literal["trf", "sm"]


@app.command()
def rows() -> None:
    """Rebuild the labelled texts, and split them."""
    build_rows(PROJECT)


@app.command()
def train(config: Path, name: Name, gpu: Gpu = -1) -> None:
    """Train a matcher into training/matchers. That of sm learns from that of trf."""
    settings, training = _settings(config, name), PROJECT.load_rows(ROWS, "train")
    if name == "trf":
        net = train_transformer(training, settings)
    else:
        net = train_small(training, load_matcher(_TRAINED / "trf").net, settings)
    save_net(net, settings, _TRAINED / name)


@app.command()
def calibrate(config: Path, name: Name) -> None:
    """Fit a trained matcher's blend and thresholds to the validation rows."""
    folder, nlp, settings = _TRAINED / name, load(name), _settings(config, name)
    aims = settings["precisions"], settings["false_alarms"]
    validation, catalogues = PROJECT.load_rows(ROWS, "dev"), other_catalogues(PROJECT)
    matcher = fit_matcher(load_matcher(folder).net, nlp, validation, catalogues, *aims)
    metrics = score_matcher(matcher, nlp, validation, catalogues, [])
    rankings = [each["top1"] + each["top3"] for each in metrics.values() if "top1" in each]
    score = round(sum(rankings) / (2 * len(rankings)), 4)
    fitted = {"blend": matcher.blend, "thresholds": matcher.thresholds, "validation_score": score}
    write_json(folder / "matcher.json", read_settings(folder) | fitted)
    _show(metrics)


@app.command()
def score(name: Name, output: Path) -> None:
    """Score a shipped matcher on the test rows."""
    matcher = load_matcher(SHIPPED / name)
    statements = read_statements(PROJECT.documents / "requirements")
    test, catalogues = PROJECT.load_rows(ROWS, "test"), other_catalogues(PROJECT)
    metrics = score_matcher(matcher, load(name), test, catalogues, statements)
    write_json(output, metrics)
    _show(metrics)


@app.command()
def ship() -> None:
    """Replace the package's own matchers, where the validation score has risen."""
    for name in get_args(Name):
        new, old = (read_settings(each / name)["validation_score"] for each in (_TRAINED, SHIPPED))
        if new > old:
            shutil.copytree(_TRAINED / name, SHIPPED / name, dirs_exist_ok=True)
        print(f"{name}: {'shipped' if new > old else 'not shipped'}, with {new} against {old}")


def _settings(config: Path, name: str) -> dict[str, Any]:
    file = Config().from_disk(config)
    return {**file["defaults"], **file[name]}


def _show(metrics: Metrics) -> None:
    for name, figures in metrics.items():
        print(f"{name:24} {', '.join(f'{key} {value}' for key, value in figures.items())}")
