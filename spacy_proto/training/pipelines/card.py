"""The meta of a finished pipeline, from which spaCy writes its model card."""

from typing import Any

from spacy.language import Language

from spacy_proto import __version__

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


def describe(nlp: Language, name: str, metrics: Metrics, baseline: Metrics) -> dict[str, Any]:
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
