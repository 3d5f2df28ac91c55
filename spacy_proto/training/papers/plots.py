"""A workflow's plots, as SVG files that are the same for the same figures."""

from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .experiment import Result

# So that the curves differ by more than their colours.
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 3)))


def write_plots(name: str, figures: Result, folder: Path) -> Iterator[tuple[str, Path]]:
    """Draw a workflow's plots, and yield the title and file of each."""
    for stem, title, draw in _PLOTS.get(name, ()):
        path = folder / f"{stem}.svg"
        figure = Figure(figsize=(6.4, 4.0), layout="constrained")
        axes = figure.subplots()
        draw(axes, figures)
        if not axes.lines:
            path.unlink(missing_ok=True)
            continue
        axes.set_title(title)
        axes.grid(alpha=0.3)
        with matplotlib.rc_context({"svg.hashsalt": stem, "svg.fonttype": "none"}):
            figure.savefig(path, metadata={"Date": None, "Creator": None})
        yield title, path


def _pretraining(axes: Axes, figures: Result) -> None:
    history = figures["history"]
    axes.plot([each["step"] for each in history], [each["validation_loss"] for each in history])
    axes.set(xlabel="step", ylabel="validation loss")


def _range_test(axes: Axes, figures: Result) -> None:
    for run, dashes in zip(figures["runs"], cycle(_DASHES)):
        if curve := run["range_test"]:
            rates = curve["rates"]
            chosen = min(range(len(rates)), key=lambda index: abs(rates[index] - curve["chosen"]))
            style = {"linestyle": dashes, "marker": "o", "markevery": [chosen]}
            axes.semilogx(rates, curve["losses"], label=run["title"], **style)
    axes.set(xlabel="learning rate; a dot is the one chosen", ylabel="smoothed training loss")
    if axes.lines:
        axes.legend()


def _roc(axes: Axes, figures: Result) -> None:
    for run, dashes in zip(figures["runs"], cycle(_DASHES)):
        first = run["repeats"][0]
        label = f"{run['title']}: AUC {first['test']['auc']:.3f}"
        axes.plot(*first["roc"], label=label, linestyle=dashes, linewidth=1.2)
    axes.plot([0, 1], [0, 1], color="grey", linewidth=0.5)
    axes.set(xlabel="false positive rate", ylabel="true positive rate")
    axes.legend(loc="lower right")


_PLOTS: dict[str, list[tuple[str, str, Callable[[Axes, Result], None]]]] = {
    "pretraining": [("pretraining", "Masked-language-model pretraining", _pretraining)],
    "cybert": [
        ("cybert-range-test", "Learning-rate range test", _range_test),
        ("cybert-roc", "ROC on the test split", _roc),
    ],
}
