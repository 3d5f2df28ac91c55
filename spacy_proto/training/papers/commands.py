"""The commands of the papers' workflows. Each writes its figures to metrics/papers.

What needs the extra `train` is imported inside its command.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_proto.api import load
from spacy_proto.summaries.methods import DEFAULT_MODELS, Method

from ..project import PROJECT, ProjectError
from ..terminal import Gpu
from .abstracts import abstracts_of, train_on_abstracts
from .experiment import Result, SavedRuns, read_experiment
from .pretraining_corpus import held_out_texts, write_corpus

app = typer.Typer(help="Rerun the experiments of the three papers.", rich_markup_mode=None)

_METRICS = Path("metrics/papers")
_TRAININGS = Path("training/papers")

Encoder = Annotated[str, typer.Option(help="One of the config's [encoders].")]
Runs = Annotated[str, typer.Option(help="Some of the config's [runs], with commas between.")]
# Not a Path, because project.yml gives an empty text for a variable that is not set.
Data = Annotated[str, typer.Option(help="Your own labelled rows, as JSON Lines or CSV.")]


@app.command()
def clean(folder: Path, output: Path, data: Data = "") -> None:
    """Write the text of a folder's documents to pretrain on, without any text that is tested."""
    if not folder.is_dir():
        raise ProjectError(f"{folder} is not a folder")
    _report("cleaning", write_corpus(folder, output, held_out_texts(PROJECT, data)))


@app.command()
def pretrain(config: Path, corpus: Path, output: Path, gpu: Gpu = -1) -> None:
    """Pretrain an encoder into OUTPUT/encoder. A run that was stopped goes on."""
    from .pretrain import pretrain

    _report("pretraining", pretrain(config, corpus, output))


@app.command()
def spec5g(
    config: Path,
    pretrained: Path,
    encoder: Encoder = "minilm",
    runs: Runs = "",
    data: Data = "",
    gpu: Gpu = -1,
) -> None:
    """Compare an encoder with its pretrained form on security sentences, in five folds."""
    from .spec5g import OPTIONS, run_spec5g, security_rows

    chosen = read_experiment(config, encoder, OPTIONS, runs)
    run = partial(run_spec5g, chosen, security_rows(data, PROJECT), pretrained)
    _run_experiment("spec5g", run, encoder, data or "5GSC")


@app.command()
def train_summary(config: Path, output: Path) -> None:
    """Train proto_summary on the abstracts of the training RFCs."""
    output.mkdir(parents=True, exist_ok=True)
    train_on_abstracts(config, PROJECT).to_disk(output)


@app.command()
def summaries(
    pipeline: str,
    data: Annotated[str, typer.Option(help="CSV with Paragraph and Simplification.")] = "",
    sentences: Annotated[int | None, typer.Option(min=1, help="4, and 3 for clauses.")] = None,
    writers: Annotated[
        str, typer.Option(help="Abstractive models, with commas between.")
    ] = DEFAULT_MODELS["abstractive"],
    split: Literal["dev", "test"] = "test",
) -> None:
    """Score summaries of 3GPP clauses and RFCs, or of 5GSum, beside lead and TextRank."""
    from .clauses import clauses_of
    from .summary_scores import read_5gsum, score_summaries

    nlp = load(pipeline)
    models: list[tuple[Method, str]] = [("extractive", DEFAULT_MODELS["extractive"])]
    models += [("abstractive", name.strip()) for name in writers.split(",") if name.strip()]
    score = partial(score_summaries, nlp, wanted=sentences or 4, has_published=bool(data))
    if data:
        _report("5gsum", {**score(read_5gsum(Path(data)), pretrained=models), "data": data})
        return
    if clauses := clauses_of(PROJECT, split, nlp):
        result = score(clauses, wanted=sentences or 3, pretrained=models)
        _report("summaries-3gpp", {**result, "data": f"3GPP clauses ({split})"})
    rfcs = abstracts_of(PROJECT, split)
    _report("summaries", {**score(rfcs), "data": f"RFCs ({split})"})
    # The pretrained models take seconds for each.
    result = score(rfcs[::10], pretrained=models)
    _report("summaries-sample", {**result, "data": f"every tenth RFC ({split})"})


@app.command()
def pel_bert(
    config: Path, encoder: Encoder = "minilm", runs: Runs = "", data: Data = "", gpu: Gpu = -1
) -> None:
    """Cross-validate PEL-BERT's models on its authors' splits, and on splits by RFC."""
    from .pel_bert import OPTIONS, run_pel_bert

    chosen = read_experiment(config, encoder, OPTIONS, runs)
    run = partial(run_pel_bert, chosen, Path(data or PROJECT.documents / "pel-bert"), PROJECT)
    _run_experiment("pel-bert", run, encoder, data or "PEL-BERT")


@app.command()
def cybert(
    config: Path,
    encoder: Encoder = "minilm",
    runs: Runs = "",
    data: Data = "",
    seeds: Annotated[int, typer.Option(min=1, help="Trainings for the spread over seeds.")] = 5,
    gpu: Gpu = -1,
) -> None:
    """Train and score CyBERT's models on a 70/10/20 split."""
    from .cybert import OPTIONS, claim_rows, run_cybert

    chosen = read_experiment(config, encoder, OPTIONS, runs)
    rows = claim_rows(data, PROJECT, chosen[0].options["project_rows"])
    run = partial(run_cybert, chosen, rows, seeds)
    _run_experiment("cybert", run, encoder, data or "the project's claims")


@app.command()
def page(path: Path) -> None:
    """Put the tables and plots of the workflows that have run into a Markdown page."""
    from .report import fill_page

    fill_page(path, _METRICS)


def _run_experiment(name: str, run: Callable[[SavedRuns], Result], encoder: str, data: str) -> None:
    saved = SavedRuns(_TRAININGS)
    result = run(saved)
    _report(name, {**result, "encoder": encoder, "data": data, "seconds": round(saved.seconds)})


def _report(name: str, result: Result) -> None:
    from .report import write_report

    write_report(name, result, _METRICS)
