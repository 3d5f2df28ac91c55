"""Makes a wheel of a trained pipeline."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import srsly
from spacy.cli.package import package
from spacy.language import Language

from spacy_proto.vetting.matcher_files import BUNDLED, shipped_matcher

from ..corpus.manifest import ProjectError
from ..matching.saving import bundle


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
