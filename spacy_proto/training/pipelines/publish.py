"""Publishes a trained pipeline with its model card: as a wheel, or inside this package."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
from build import BuildBackendException, ProjectBuilder
from pyproject_hooks import quiet_subprocess_runner
from spacy.cli.package import package
from spacy.language import Language
from spacy.util import registry
from torch import Tensor

from spacy_proto import __version__
from spacy_proto.ml.adapters import extract_changes
from spacy_proto.ml.weights import describe_base, write_weights
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.paths import SHIPPED_BASES
from spacy_proto.pipeline.components.trainable import VersionedPipe
from spacy_proto.vetting.matcher_files import BUNDLED, shipped_matcher

from ..matching.saving import bundle
from ..project import ProjectError, write_json
from ..scoring.evaluate import Metrics, headline

# With no upper limit: later releases load what this one saved.
_RELEASE = {"version": __version__, "requirements": [f"spacy-proto>={__version__}"]}
_PURPOSE = (
    "Finds message fields in RFCs and 3GPP specifications and links them to 16 categories, marks "
    "security sentences, and finds claims in vendor documents."
)
_LABELS = {"name": "spacy-proto's model-labelled fields, claims and sentences", "license": "MIT"}
_NOTES = """### Use

```python
import spacy, spacy_proto

nlp = spacy.load("en_proto_{name}")
doc = nlp(spacy_proto.read("manual.pdf", nlp))
```

### Limits

English only. A claim is the vendor's word, not proof of conformance.
The figures are on test splits by RFC, specification or vendor. Every set is model-labelled.
The baseline is TF-IDF with logistic regression, and for diagrams, whatever stands between two bars.

### Beside the baseline

| Set and measure | This pipeline | Baseline |
| --- | --- | --- |
{table}
"""


def model_card(nlp: Language, name: str, metrics: Metrics, baseline: Metrics) -> dict[str, Any]:
    figures, floor = headline(metrics), headline(baseline)
    table = "\n".join(
        f"| `{key}` | {figures[key]:.3f} | {floor[key]:.3f} |" for key in figures if key in floor
    )
    base = nlp.config["components"]["proto_encoder"]["model"].get("name")
    encoder = f"The encoder is {base}, fine-tuned." if base else "The encoder is a small CNN."
    if name in SHIPPED_BASES:
        encoder = f"Claims are read by {base}, and all else as in en_proto_{SHIPPED_BASES[name]}."
    pretrained = {"name": base, "url": f"https://huggingface.co/{base}"}
    return {
        "lang": nlp.lang,
        "name": f"proto_{name}",
        "description": f"{_PURPOSE} {encoder}",
        "license": "MIT",
        "sources": [_LABELS, pretrained] if base else [_LABELS],
        "notes": _NOTES.format(name=name, table=table),
        "performance": {key: round(value, 4) for key, value in figures.items()},
        **_RELEASE,
    }


def build_wheel(nlp: Language, meta: dict[str, Any], folder: Path) -> Path:
    """Build a wheel that needs no network, with `meta` laid over the pipeline's own."""
    # However old the weights, they are saved in this release's formats.
    nlp.meta.update(meta | _RELEASE)
    with TemporaryDirectory() as scratch:
        pipeline, sources = Path(scratch, "pipeline"), Path(scratch, "sources")
        nlp.to_disk(pipeline)
        # The words that training met are of no use to a user, and slow every load.
        srsly.write_json(pipeline / "vocab" / "strings.json", [])
        if (matcher := shipped_matcher(nlp)).name != "sm":
            bundle(matcher, pipeline / BUNDLED)
        sources.mkdir()
        # spaCy's own build would download setuptools into a new environment for each wheel.
        package(pipeline, sources, create_sdist=False, create_wheel=False)
        builder = ProjectBuilder(next(sources.iterdir()), runner=quiet_subprocess_runner)
        try:
            wheel = Path(builder.build("wheel", Path(scratch, "dist")))
        except BuildBackendException as error:
            output = (getattr(error.exception, "output", None) or b"").decode(errors="replace")
            raise ProjectError(f"no wheel of {nlp.meta['name']}: {error}\n{output}") from error
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheel, folder))


def write_shipped(nlp: Language, meta: dict[str, Any], folder: Path) -> None:
    """Write the compact form that `spacy_proto.load` reads from the package."""
    config = nlp.config.copy()
    config["paths"].update(train=None, dev=None)
    components = {}
    weights: dict[str, Tensor] = {}
    for name, pipe in nlp.pipeline:
        if not isinstance(pipe, VersionedPipe):
            continue
        settings = config["components"][name]["model"]
        tensors = torch_module(pipe.model).state_dict()
        saved: dict[str, Any] = {"cfg": pipe.cfg}
        if "adapter_rank" in settings:
            saved["base"] = describe_base(settings["name"])
            tensors = _adapter_weights(tensors, settings)
        else:
            saved["dimensions"] = {key: pipe.model.get_dim(key) for key in pipe.model.dim_names}
        components[name] = saved
        weights |= {f"{name}/{key}": value for key, value in tensors.items()}
    write_json(folder / "meta.json", meta)
    write_json(folder / "components.json", components)
    config.to_disk(folder / "config.cfg")
    write_weights(weights, folder)


def _adapter_weights(trained: dict[str, Tensor], settings: dict[str, Any]) -> dict[str, Tensor]:
    if not settings["adapter_rank"]:
        raise ProjectError("a transformer that was trained in full is too large to ship")
    base = registry.resolve({"model": settings})["model"].initialize()
    return extract_changes(trained, torch_module(base).state_dict(), settings["adapter_rank"])
