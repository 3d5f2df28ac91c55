"""Masked-language-model pretraining of an encoder, which can be stopped and resumed."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count, islice
from math import ceil
from pathlib import Path
from random import Random
from typing import Any

import torch
from spacy.util import minibatch
from thinc.api import Config
from torch import Tensor
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from spacy_proto.ml.masked import MaskedModel
from spacy_proto.ml.optimizing import take_step
from spacy_proto.ml.transformer import bfloat16_autocast, quiet_loading
from spacy_proto.ml.weights import pinned
from spacy_proto.paths import file_digest, whole_file

from ..project import ProjectError


@dataclass(frozen=True)
class PretrainSettings:
    """The [pretrain] section of a config. With `steps` 0, `epochs` decides the length."""

    name: str
    adapter_rank: int
    dropout: float | None
    window: int
    mixed_precision: bool
    masked_share: float
    batch_size: int
    steps: int
    epochs: int
    learn_rate: float
    warmup_share: float
    validation_share: float
    eval_frequency: int
    seed: int


def pretrain(config: Path, corpus: Path, output: Path) -> dict[str, Any]:
    """Write `output/encoder`, a Hugging Face folder, and return the validation losses."""
    try:
        settings = PretrainSettings(**Config().from_disk(config).get("pretrain", {}))
    except TypeError as error:
        raise ProjectError(f"{config}: its [pretrain] section is wrong: {error}") from error
    training, validation = _split(corpus, settings)
    steps = settings.steps or ceil(settings.epochs * len(training) / settings.batch_size)
    torch.manual_seed(settings.seed)
    tokenizer = AutoTokenizer.from_pretrained(pinned(settings.name))
    model = MaskedModel(settings.name, tokenizer, settings.adapter_rank, settings.dropout)

    def encode(texts: Sequence[str]) -> list[list[int]]:
        return list(tokenizer(texts, truncation=True, max_length=settings.window)["input_ids"])

    model.start_at_frequencies(encode(training[:20_000]))
    trained = {name: each for name, each in model.named_parameters() if each.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), settings.learn_rate, eps=1e-8)
    schedule = get_linear_schedule_with_warmup(optimizer, int(steps * settings.warmup_share), steps)

    def loss_of(texts: Sequence[str], seed: int) -> Tensor:
        # What is masked and dropped depends on the step alone, so a resumed run is the same run.
        torch.manual_seed(settings.seed * 2**32 + seed)
        with bfloat16_autocast(settings.mixed_precision):
            return model(encode(texts), settings.masked_share)

    @torch.no_grad()
    def validate() -> float:
        model.eval()
        starts = range(0, len(validation), settings.batch_size)
        losses = [float(loss_of(validation[i : i + settings.batch_size], i)) for i in starts]
        model.train()
        return round(sum(losses) / len(losses), 4)

    run = {**asdict(settings), "corpus": file_digest(corpus)}
    checkpoint = output / "checkpoint.pt"
    if checkpoint.exists():
        saved = _load(checkpoint, run)
        with torch.no_grad():
            for name, parameter in trained.items():
                parameter.copy_(saved["weights"][name])
        optimizer.load_state_dict(saved["optimizer"])
        schedule.load_state_dict(saved["schedule"])
        history = saved["history"]
        print(f"resuming after step {history[-1]['step']} of {steps}")
    else:
        history = [{"step": 0, "seconds": 0, "validation_loss": validate()}]
    done, started = history[-1]["step"], time.monotonic() - history[-1]["seconds"]
    model.train()
    for step, texts in enumerate(islice(_batches(training, settings), done, steps), done + 1):
        take_step(loss_of(texts, step), trained.values(), schedule)
        if step % settings.eval_frequency == 0 or step == steps:
            loss, seconds = validate(), round(time.monotonic() - started)
            history.append({"step": step, "seconds": seconds, "validation_loss": loss})
            states = {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
            progress = {"format": 1, "run": run, "history": history, "weights": trained}
            with whole_file(checkpoint) as partial:  # so that a kill leaves the last one whole
                torch.save(progress | states, partial)
            print(f"step {step} of {steps}: validation loss {loss:.3f}")
    # Loaded anew for its pooler, which the masked model lacks and `AutoModel` expects.
    with quiet_loading():
        encoder = AutoModel.from_pretrained(pinned(settings.name))
        encoder.load_state_dict(model.encoder.state_dict(), strict=False)
        encoder.save_pretrained(output / "encoder")
    tokenizer.save_pretrained(output / "encoder")
    return {"encoder": settings.name, "sentences": steps * settings.batch_size, "history": history}


def _split(corpus: Path, settings: PretrainSettings) -> tuple[list[str], list[str]]:
    with corpus.open(encoding="utf-8-sig") as file:
        sentences = [line.strip() for line in file if line.strip()]
    Random(settings.seed).shuffle(sentences)
    held = ceil(len(sentences) * settings.validation_share)
    if not 0 < held < len(sentences):
        raise ProjectError(f"{corpus} has too few sentences to train and validate on")
    return sentences[held:], sentences[:held]


def _batches(sentences: list[str], settings: PretrainSettings) -> Iterator[list[str]]:
    for epoch in count():
        order = Random(f"{settings.seed} {epoch}").sample(sentences, len(sentences))
        yield from minibatch(order, settings.batch_size)


def _load(path: Path, run: dict[str, Any]) -> dict[str, Any]:
    """Read a checkpoint, which must be of a run with the same settings and corpus."""
    saved: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    if changed := [key for key in run if saved["run"].get(key) != run[key]]:
        raise ProjectError(
            f"{path} is of a run with another {', '.join(changed)}. Delete it to start again."
        )
    return saved
