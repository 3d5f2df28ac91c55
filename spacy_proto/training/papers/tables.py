"""A workflow's figures as Markdown, which reads in a terminal too."""

from collections.abc import Callable, Iterator, Sequence
from statistics import mean, stdev

from spacy_proto.outputs.escaping import printable

from .experiment import Result


def render(name: str, figures: Result) -> str:
    seconds = figures.get("seconds")
    time = [] if seconds is None else [f"Processor time: {seconds / 60:.0f} minutes."]
    return "\n\n".join([*_RENDERERS[name](figures), *time]) + "\n"


def _cleaning(figures: Result) -> Iterator[str]:
    kept = figures["kept"]
    yield (
        f"Kept: {kept['sentences']:,} sentences with {kept['words']:,} words, of "
        f"{kept['documents']:,} documents. Files that could not be read: {len(figures['unread'])}."
    )
    effects = ("removed", "rewritten")
    rows = [[rule, each, f"{count:,}"] for each in effects for rule, count in figures[each].items()]
    yield _table(["Rule", "Effect", "Sentences or blocks"], rows)


def _pretraining(figures: Result) -> Iterator[str]:
    first, last = figures["history"][0], figures["history"][-1]
    yield (
        f"`{figures['encoder']}`: {last['step']:,} steps over {figures['sentences']:,} "
        f"sentences, in {last['seconds'] / 60:.0f} minutes. The validation loss went from "
        f"{first['validation_loss']:.2f} to {last['validation_loss']:.2f}."
    )


def _spec5g(figures: Result) -> Iterator[str]:
    yield f"{_setting(figures)} {figures['rows']:,} distinct sentences."
    names = ("accuracy", "macro_f")
    rows = []
    for run in figures["runs"]:
        ours = [_interval(run["scores"], name) for name in names]
        rows.append([run["title"], run["seeds"], *ours, *_numbers(run["published"], *names)])
        if gain := run["gain"]:
            rows.append(["Its gain", "", *(_interval(gain, n, "+") for n in names), "", ""])
    header = ["Model", "Seeds", "Accuracy", "Macro F1", "Published accuracy", "Published F1"]
    yield _table(header, rows)


def _summaries(figures: Result) -> Iterator[str]:
    yield (
        f"Data: {printable(figures['data'])}, {figures['rows']:,} references. "
        f"Sentences in a summary: {figures['sentences']}."
    )
    names = ("rouge1", "rouge2", "rougeL")
    rows = [
        [run["title"], *(_interval(run["scores"], n) for n in names)] for run in figures["runs"]
    ]
    yield _table(["Method", "ROUGE-1", "ROUGE-2", "ROUGE-L"], rows)


def _pel_bert(figures: Result) -> Iterator[str]:
    counts = f"{figures['rows']:,} rows, of which {figures['distinct_rows']:,} are distinct."
    yield f"{_setting(figures)} {counts}"
    for split in ("authors", "clean"):
        runs = [run for run in figures["runs"] if split in run["scores"]]
        if not runs:
            continue
        header = ["Model", "Accuracy", "Macro P", "Macro R", "Macro F1"]
        rows = []
        for run in runs:
            macro = _numbers(run["scores"][split], "precision", "recall", "macro_f")
            rows.append([run["title"], _interval(run["scores"][split], "accuracy"), *macro])
        if split == "clean":
            yield "On distinct rows, split by document:"
        else:
            leaked = figures["leaked_share"]
            yield f"On the given splits, where {leaked:.0%} of the test rows are training rows too:"
            header += ["Published accuracy", "Published F1"]
            for row, run in zip(rows, runs, strict=True):
                row.extend(_numbers(run["published"], "accuracy", "macro_f"))
        yield _table(header, rows)


def _cybert(figures: Result) -> Iterator[str]:
    train, validation, test = figures["rows"]
    yield (
        f"{_setting(figures)} {train:,} rows to train, {validation:,} to validate and "
        f"{test:,} to test; "
        f"{figures['claim_share']:.0%} of the test rows are claims."
    )
    rows = []
    for run in figures["runs"]:
        first = run["repeats"][0]
        rates = [f"{epoch['rate']:.1e}" for epoch in first["history"]]
        schedule = " to ".join(dict.fromkeys(rates[:1] + rates[-1:])), len(rates) or ""
        scores = first["test"]
        ours = _interval(scores, "accuracy"), *_numbers(scores, "weighted_f", "auc")
        published = _numbers(run["published"], "accuracy", "weighted_f", "auc")
        rows.append([run["title"], *schedule, *ours, *published])
    header = ["Model", "Rate", "Epochs", "Accuracy", "Weighted F1", "AUC"]
    header += ["Published accuracy", "Published F1", "Published AUC"]
    yield _table(header, rows)
    for run in figures["runs"]:
        if len(run["repeats"]) > 1:
            yield f"{run['title']}, over {len(run['repeats'])} seeds:"
            header = ["Accuracy", "Mean", "Deviation", "Lowest", "Highest"]
            header += ["Published mean", "Published deviation"]
            yield _table(header, [_over_seeds(run, split) for split in ("validation", "test")])
            best = max(run["repeats"], key=lambda repeat: repeat["validation"]["accuracy"])
            yield (
                "The paper chooses the seed that validates best. "
                f"Its test accuracy is {_interval(best['test'], 'accuracy')}."
            )


def _over_seeds(run: Result, split: str) -> list[str]:
    values = [repeat[split]["accuracy"] for repeat in run["repeats"]]
    published = _numbers(run["published"], f"{split}_mean", f"{split}_deviation")
    ours = [_number(measure(values)) for measure in (mean, stdev, min, max)]
    return [split, *ours, *published]


def _setting(figures: Result) -> str:
    return f"Encoder: {figures['encoder']}. Data: {printable(figures['data'])}."


def _number(value: float | None, sign: str = "") -> str:
    return "" if value is None else f"{value:{sign}.3f}"


def _numbers(scores: Result, *names: str) -> list[str]:
    return [_number(scores.get(name)) for name in names]


def _interval(scores: Result, name: str, sign: str = "") -> str:
    value = _number(scores[name], sign)
    if "intervals" not in scores:
        return value
    low, high = (_number(bound, sign) for bound in scores["intervals"][name])
    return f"{value} ({low} to {high})"


def _table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    cells = [[str(cell).replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


_RENDERERS: dict[str, Callable[[Result], Iterator[str]]] = {
    "cleaning": _cleaning,
    "pretraining": _pretraining,
    "spec5g": _spec5g,
    "summaries": _summaries,
    "summaries-3gpp": _summaries,
    "summaries-sample": _summaries,
    "5gsum": _summaries,
    "pel-bert": _pel_bert,
    "cybert": _cybert,
}
