"""The steps of the workflow `matchers`."""

import shutil
from pathlib import Path
from typing import Any, Literal, get_args

import typer
from thinc.api import Config

from spacy_proto.api import load
from spacy_proto.vetting.matcher_files import SHIPPED, load_matcher, read_settings

from ..project import PROJECT, UNLABELLED, write_json
from ..terminal import Gpu
from .blend import fit_blend
from .grids import fit_thresholds, judge_products, read_products, score_grids, score_search
from .judge import train_judge
from .labelled_rows import ROWS, build_rows, other_catalogues
from .saving import save_fitted, save_net
from .scores import Metrics, read_statements, score_ranking
from .train import train_small, train_transformer

app = typer.Typer(help="Train and score the matchers of `vet`.", rich_markup_mode=None)

_TRAINED = Path("training", "matchers")
Name = Literal["trf", "sm"]


@app.command()
def rows(decisions: str = "") -> None:
    """Rebuild the labelled texts, and split them. `decisions` is a file or folder from `vet`."""
    path = Path(decisions)
    build_rows(
        PROJECT, [] if not decisions else sorted(path.iterdir()) if path.is_dir() else [path]
    )


@app.command()
def train(config: Path, name: Name, gpu: Gpu = -1) -> None:
    """Train a matcher into training/matchers. That of sm learns from that of trf."""
    settings, training = _settings(config, name), PROJECT.load_rows(ROWS, "train")
    if name == "trf":
        net = train_transformer(training, settings)
    else:
        unlabelled, teacher = PROJECT.load_rows(ROWS, UNLABELLED), load_matcher(_TRAINED / "trf")
        net = train_small(training, unlabelled, teacher.net, settings)
    save_net(net, settings, _TRAINED / name)


@app.command()
def calibrate(config: Path, name: Name) -> None:
    """Train a matcher's pair model, and fit its blend and thresholds on the validation split."""
    folder, settings = _TRAINED / name, _settings(config, name)
    matcher, catalogues = load_matcher(folder), other_catalogues(PROJECT)
    training, unlabelled, validation = (
        PROJECT.load_rows(ROWS, each) for each in ("train", UNLABELLED, "dev")
    )
    matcher.blend = fit_blend(matcher, validation, catalogues)
    matcher.judge = train_judge(matcher.net, training, unlabelled, settings)
    grids = judge_products(PROJECT, read_products(PROJECT, "dev", load(name)), matcher)
    matcher.judge.thresholds = fit_thresholds(grids)
    figures = score_grids(grids, matcher.judge.thresholds)
    save_fitted(matcher, settings, figures["claimed_f1"], folder)
    _show({"grids": figures} | score_ranking(matcher, validation, catalogues, []))


@app.command()
def score(name: Name, output: Path) -> None:
    """Score a shipped matcher on the test products and rows."""
    matcher = load_matcher(SHIPPED / name)
    assert matcher.judge
    grids = judge_products(PROJECT, read_products(PROJECT, "test", load(name)), matcher)
    metrics = {}
    for catalogue in dict.fromkeys(grid.name for grid in grids):
        chosen = [grid for grid in grids if grid.name == catalogue]
        metrics[catalogue] = score_grids(chosen, matcher.judge.thresholds)
        metrics[f"{catalogue}, search"] = score_search(PROJECT, chosen)
    metrics["all catalogues"] = score_grids(grids, matcher.judge.thresholds)
    statements = read_statements(PROJECT.documents / "requirements")
    test, catalogues = PROJECT.load_rows(ROWS, "test"), other_catalogues(PROJECT)
    metrics |= score_ranking(matcher, test, catalogues, statements)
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
