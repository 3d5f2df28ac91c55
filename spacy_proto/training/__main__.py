"""The commands that project.yml calls, and some for a user's own data.

What needs the extra `train` is imported inside its command, so that the others run without it.
"""

import sys
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

import spacy
import srsly
import typer
from spacy.util import load_config

from spacy_proto import __version__
from spacy_proto.api import load
from spacy_proto.errors import ModelError, ReadError, UsageError
from spacy_proto.paths import KIND_WEIGHTS, LENGTH_WEIGHTS, SHIPPED, SHIPPED_NAMES, save_whole
from spacy_proto.pipeline.loading import with_summary
from spacy_proto.rows.files import read_rows
from spacy_proto.rows.tasks import TASKS

from .corpus.archive import fetch_specifications
from .corpus.assets import fetch_assets
from .corpus.build import build_corpus
from .corpus.gold import label_counts, labelled_docs, read_examples, read_labelled, write_docs
from .corpus.references import make_reference, write_references
from .matching.commands import app as matchers
from .papers.commands import app as papers
from .pipelines.calibration import calibrate_heads
from .pipelines.configs import training_config
from .pipelines.distil import write_distilled
from .pipelines.fit import fit_pipeline
from .project import PROJECT, ProjectError, read_json, write_json
from .sample import write_sample
from .terminal import Gpu

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(papers, name="papers")
app.add_typer(matchers, name="matchers")

_METRICS = Path("metrics")


@app.command()
def assets(mirror: str = "") -> None:
    """Fetch the manifest's documents, from their URLs or from a local mirror."""
    manifest = PROJECT.assets / "manifest.tsv"
    fetch_assets(manifest, PROJECT.documents, Path(mirror).expanduser() if mirror else None)


@app.command()
def specifications() -> None:
    """Fetch specifications from 3GPP's own archive, and find the labelled sentences in them."""
    fetch_specifications(PROJECT)


@app.command()
def sample(config: Path, folder: Path, mirror: str = "", gpu: int = -1) -> None:
    """Write a small copy of the project, in which every step takes seconds."""
    write_sample(PROJECT, config, folder, mirror, gpu)


@app.command()
def corpus(
    share: float = 1.0,
    reviewed: Annotated[str, typer.Option(help="Labels from `review`: a file or a folder.")] = "",
) -> None:
    """Rebuild the labelled texts, and split them into DocBins."""
    # project.yml names the project's own labels where there are no others.
    is_given = reviewed and Path(reviewed) != PROJECT.assets / "labels"
    build_corpus(PROJECT, share, Path(reviewed) if is_given else None)


@app.command()
def train(
    config: Path,
    rows: Path,
    dev: Path,
    output: Path,
    start: Annotated[str, typer.Option(help="A pipeline whose weights to go on from.")] = "",
    steps: Annotated[int, typer.Option(help="In place of the config's number.")] = 0,
    rate_share: Annotated[float, typer.Option(help="Of the config's learning rate.")] = 1.0,
    gpu: Gpu = -1,
) -> None:
    """Train and calibrate a config into OUTPUT/model-best. A run that was cut off resumes."""
    settings = load_config(config, {"paths.train": str(rows), "paths.dev": str(dev)})
    schedule = settings["training"]["optimizer"]["learn_rate"]
    if steps:
        schedule["warmup_steps"] = min(schedule["warmup_steps"], steps // 10)
        settings["training"]["max_steps"] = schedule["total_steps"] = steps
    if rate_share != 1:
        schedule["initial_rate"] *= rate_share
    fit_pipeline(settings, output, load(start) if start else None, gpu)


@app.command()
def calibrate(pipeline: Path, gold: Path, gpu: Gpu = -1) -> None:
    """Fit the scores of a pipeline's folder to a validation DocBin or a folder of them."""
    nlp = load(str(pipeline.resolve()))
    for name, temperature in calibrate_heads(nlp, list(read_examples(gold, 0, nlp))).items():
        nlp.get_pipe(name).to_disk(pipeline / name, exclude=["vocab", "model"])  # type: ignore[attr-defined]
        print(f"{name}: temperature {temperature}")


@app.command()
def distil(teacher: str, large: str, output: Path, share: float = 1.0, gpu: Gpu = -1) -> None:
    """Label the training documents with a teacher, and the claims that it doubts with another."""
    write_distilled(load(teacher), load(large), PROJECT, output, share)


@app.command()
def evaluate(pipeline: str, output: Path, split: str = "test", gpu: Gpu = -1) -> None:
    """Score a pipeline, or "baseline", and write the figures as JSON."""
    from .scoring.evaluate import evaluate_baseline, evaluate_pipeline

    if pipeline == "baseline":
        metrics = evaluate_baseline(PROJECT, split)
    else:
        metrics = evaluate_pipeline(load(pipeline), PROJECT, split)
    _report(metrics, output)


@app.command()
def folds(trf_config: Path, sm_config: Path, output: Path, gpu: Gpu = -1) -> None:
    """Score both configs and the baseline on 5GSC in five folds, and write the figures as JSON."""
    from .scoring.evaluate import score_security_folds

    _report(score_security_folds(PROJECT, {"trf": trf_config, "sm": sm_config}, gpu), output)


@app.command()
def lengths(output: Path = LENGTH_WEIGHTS) -> None:
    """Cross-validate the models of lengths in layouts, and then train and write them."""
    from . import lengths as training

    _fit_weights(training, output)


@app.command()
def kinds(output: Path = KIND_WEIGHTS) -> None:
    """Cross-validate the weights for a diagram's kind, and then train and write them."""
    from . import kinds as training

    _fit_weights(training, output)


@app.command()
def package(pipeline: str, name: str, output: Path) -> None:
    """Build the wheel en_proto_NAME, with a model card from metrics/NAME.json."""
    from .pipelines.publish import build_wheel

    nlp = with_summary(load(pipeline))
    print(build_wheel(nlp, _meta(nlp, name), output))


@app.command()
def wheels(output: Path, names: list[str]) -> None:
    """Build the wheel en_proto_NAME of each shipped pipeline, with its model card."""
    from .pipelines.publish import build_wheel

    if not set(names) <= set(SHIPPED_NAMES):
        raise typer.BadParameter(f"choose from {', '.join(SHIPPED_NAMES)}", param_hint="NAMES")
    for name in names:
        print(build_wheel(load(name), {}, output))


@app.command()
def ship(pipeline: str, name: str, force: bool = False) -> None:
    """Replace the package's own weights, if the validation score has risen."""
    from .pipelines.publish import write_shipped

    # A folder's config is shipped as it was trained: `load` leaves out the warm-up.
    nlp = spacy.load(pipeline) if Path(pipeline).is_dir() else load(pipeline)
    weights = nlp.config["training"]["score_weights"]
    parts = (nlp.meta["performance"][key] * weight for key, weight in weights.items() if weight)
    score = round(sum(parts), 4)
    current = SHIPPED / name / "meta.json"
    to_beat = read_json(current)["validation_score"] if current.exists() and not force else 0.0
    if score > to_beat:
        write_shipped(nlp, {**_meta(nlp, name), "validation_score": score}, SHIPPED / name)
        print(f"{name}: shipped, with a validation score of {score:.4f}")
    else:
        print(f"{name}: not shipped, because {score:.4f} does not beat {to_beat:.4f}")


@app.command()
def config(
    tasks: Annotated[list[str], typer.Argument(help="fields, claims, security; or summary alone.")],
    output: Annotated[Path, typer.Option("-o", "--output")] = Path("config.cfg"),
    model: Annotated[Literal["sm", "trf"], typer.Option(help="The pipeline to start from.")] = "sm",
    steps: Annotated[int, typer.Option(min=1, help="Each takes about 100 rows.")] = 400,
) -> None:
    """Write a config for `spacy train`, for your own labels."""
    if tasks == ["summary"]:
        made = spacy.util.load_config(SHIPPED / "summary" / "config.cfg")
    elif set(tasks) <= set(TASKS):
        made = training_config(model, tasks, steps)
    else:
        raise typer.BadParameter(f"choose from {', '.join(TASKS)}", param_hint="TASKS")
    if output.exists():
        raise ProjectError(f"{output} exists: delete it, or give another name with -o")
    made["training"]["before_to_disk"] = {"@callbacks": "spacy_proto.resumable.v1"}
    save_whole(made.to_bytes(), output)
    print(f"python -m spacy train {output} --paths.train TRAIN --paths.dev DEV --output FOLDER")


@app.command()
def convert(task: str, rows: Path, output: Path) -> None:
    """Make a gold DocBin of labelled rows. TASK is fields, claims or security."""
    if task not in TASKS:
        raise typer.BadParameter(f"choose from {', '.join(TASKS)}", param_hint="TASK")
    read = read_labelled(rows, task)
    write_docs(output, labelled_docs(spacy.blank("en"), task, read))
    print(f"{output}: {label_counts(read)}")


@app.command()
def score(pipeline: str, gold: Path, gpu: Gpu = -1) -> None:
    """Score a pipeline on a gold DocBin or a folder of them, and print the figures as JSON."""
    nlp = load(pipeline)
    scores = nlp.evaluate(read_examples(gold, 0, nlp))
    ours = [key for key in scores if not key.startswith(("token_", "speed", "cats_"))]
    print(srsly.json_dumps({key: scores[key] for key in ours if scores[key] is not None}, indent=2))


@app.command()
def reference(rows: Path, output: Path, column: str = "text") -> None:
    """Replace the text of labelled rows by references into the manifest's documents."""
    found = [make_reference(row, column, PROJECT.documents) for row in read_rows(rows, column)]
    write_references(output, found)


def _fit_weights(training: ModuleType, output: Path) -> None:
    figures = training.read_labelled(PROJECT)
    print(srsly.json_dumps(training.cross_validate(figures), indent=2))
    write_json(output, training.train(figures))


def _report(metrics: dict[str, Any], output: Path) -> None:
    from .scoring.evaluate import headline

    write_json(output, metrics)
    for name, value in headline(metrics).items():
        print(f"{name:48} {value:.3f}")


def _meta(nlp: spacy.Language, name: str) -> dict[str, Any]:
    from .pipelines.publish import model_card

    if "proto_encoder" not in nlp.pipe_factories.values():
        return {"lang": nlp.lang, "name": f"proto_{name}", "version": __version__}
    metrics, baseline = (read_json(_METRICS / f"{stem}.json") for stem in (name, "baseline"))
    return model_card(nlp, name, metrics, baseline)


if __name__ == "__main__":
    try:
        app()
    except (ProjectError, ModelError, ReadError, UsageError, FileNotFoundError) as error:
        sys.exit(f"error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"error: {error}. This step needs the extra 'train': pip install '.[train]'")
