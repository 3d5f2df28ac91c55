"""Makes a wheel of a trained pipeline, and the meta from which spaCy writes its model card."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
from spacy.cli.package import package
from spacy.language import Language

from spacy_proto import __version__
from spacy_proto.vetting.matcher_files import BUNDLED, shipped_matcher

from ..matching.saving import bundle
from ..project import ProjectError
from ..scoring.evaluate import Metrics, headline

_PURPOSE = (
    "Finds message fields in RFCs and 3GPP specifications and links them to 16 categories, marks "
    "security sentences, and finds claims in vendor documents."
)
_SOURCES = [
    {
        "name": "5GSC, from SPEC5G",
        "url": "https://github.com/Imtiazkarimik23/SPEC5G",
        "author": "labelled by the paper's experts",
        "license": "Apache-2.0",
    },
    {"name": "spacy-proto's model-labelled fields, claims and RFC sentences", "license": "MIT"},
]
_NOTES = """### Use

```python
import spacy, spacy_proto

nlp = spacy.load("en_proto_{name}")
doc = nlp(spacy_proto.read("manual.pdf", nlp))
```

### Limits

English only. A claim is the vendor's word, not proof of conformance.
The figures are on test splits by RFC or vendor; 5GSC, which names no documents, is split by
sentence. Every set but 5GSC is model-labelled. The baseline is TF-IDF with logistic regression,
and for diagrams, whatever stands between two bars.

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
    return {
        "lang": nlp.lang,
        "name": f"proto_{name}",
        "version": __version__,
        "description": f"{_PURPOSE} {encoder}",
        "license": "MIT",
        "sources": _SOURCES
        + ([{"name": base, "url": f"https://huggingface.co/{base}"}] * bool(base)),
        "notes": _NOTES.format(name=name, table=table),
        "performance": {key: round(value, 4) for key, value in figures.items()},
        # With no upper limit: later releases load what this one saved.
        "requirements": [f"spacy-proto>={__version__}"],
    }


def build_wheel(nlp: Language, meta: dict[str, Any], folder: Path) -> Path:
    nlp.meta.update(meta)
    with TemporaryDirectory() as scratch:
        pipeline = Path(scratch, "pipeline")
        nlp.to_disk(pipeline)
        # The words that training met are of no use to a user, and slow every load.
        srsly.write_json(pipeline / "vocab" / "strings.json", [])
        if (matcher := shipped_matcher(nlp)).name == "trf":
            bundle(matcher, pipeline / BUNDLED)
        package(pipeline, Path(scratch), create_sdist=False, create_wheel=True)
        wheels = list(Path(scratch).glob("*/dist/*.whl"))
        if not wheels:
            raise ProjectError(f"spacy package made no wheel of {meta['name']}")
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheels[0], folder))
