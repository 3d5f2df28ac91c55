"""The pretrained models that `summarize` may use as they are: an encoder, and a writer of text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy
from huggingface_hub.errors import HfHubHTTPError
from thinc.api import get_torch_default_device
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

from spacy_proto.errors import ModelError

from .batches import batch_by_length, padded_batch, split_windows
from .prediction import predict_floats
from .transformer import quiet_loading
from .weights import REVISIONS

_BATCH_TOKENS = 4096
_SENTENCE_WINDOW = 128
# T5 has no limit of its own, and was trained on this many.
_USUAL_WINDOW = 512
_LONGEST_WINDOW = 4096
_MOST_CHARACTERS_A_TOKEN = 20
_TOKENS_A_SENTENCE = 45
_MOST_NEW_TOKENS = 400


class SentenceEncoder:
    """Gives each sentence the mean of its tokens' vectors."""

    def __init__(self, name: str) -> None:
        self.tokenizer, self.transformer = _load(name, AutoModel, "an encoder")
        if self.transformer.config.is_encoder_decoder:
            raise ModelError(f'"{name}" writes text, and the extractive method needs an encoder.')

    def vectors(self, texts: Sequence[str]) -> numpy.ndarray:
        windows, _ = split_windows(self.tokenizer, texts, _SENTENCE_WINDOW, truncate=True)
        return predict_floats(self, _BATCH_TOKENS, True, windows, "mean")


class TextWriter:
    """A sequence-to-sequence model that was trained to sum up, such as BART or T5."""

    window: int

    def __init__(self, name: str) -> None:
        kind = "a sequence-to-sequence model"
        self._tokenizer, self._model = _load(name, AutoModelForSeq2SeqLM, kind)
        config = self._model.config
        tasks = getattr(config, "task_specific_params", None) or {}
        self._prefix = tasks.get("summarization", {}).get("prefix", "")
        positions = getattr(config, "max_position_embeddings", _USUAL_WINDOW)
        self.window = min(positions, _LONGEST_WINDOW)

    def fits(self, text: str) -> bool:
        if len(text) > _MOST_CHARACTERS_A_TOKEN * self.window:
            return False
        return len(self._pieces(text, self.window + 1)) <= self.window

    def write(self, texts: Sequence[str], sentences: int) -> list[str]:
        """Sum up each text, as far as it fits, with room for so many sentences."""
        windows = [self._pieces(text, self.window) for text in texts]
        written = [""] * len(texts)
        most = min(_TOKENS_A_SENTENCE * sentences, _MOST_NEW_TOKENS, self.window - 1)
        for batch in batch_by_length(list(map(len, windows)), _BATCH_TOKENS):
            padded = padded_batch([windows[index] for index in batch], self._tokenizer.pad_token_id)
            with quiet_loading(report=False):
                found = self._model.generate(
                    **padded.inputs_on(self._model.device),
                    max_length=most + 1,
                    # A model that is made to go on invents.
                    min_length=0,
                    do_sample=False,
                    num_beams=1,
                    # The usual ban on repeats makes it misspell a name at its second use.
                    no_repeat_ngram_size=0,
                )
            for index, pieces in zip(batch, found, strict=True):
                written[index] = self._text(pieces.tolist())
        return written

    def _text(self, pieces: list[int]) -> str:
        """Decode, with a mark for each unknown token: T5 has none for "<", and must not lose it."""
        tokenizer = self._tokenizer
        hidden = set(tokenizer.all_special_ids) - {tokenizer.unk_token_id}
        kept = [piece for piece in pieces if piece not in hidden]
        text: str = tokenizer.decode(kept, clean_up_tokenization_spaces=False)
        return text.replace(tokenizer.unk_token or "\ufffd", "\ufffd")

    def _pieces(self, text: str, most: int) -> list[int]:
        # Word's hyphen that does not break is a rare token or none, and comes out garbled.
        text = self._prefix + text.replace("\u2011", "-")
        return list(self._tokenizer(text, truncation=True, max_length=most)["input_ids"])


def load_once(kind: type, name: str) -> Any:
    """Keep the last two models, as a caller may sum up one span after another."""
    return _loaded(kind, name, get_torch_default_device())


@lru_cache(maxsize=2)
def _loaded(kind: type, name: str, device: object) -> Any:
    return kind(name)


def _load(name: str, architecture: Any, kind: str) -> tuple[Any, Any]:
    """Load a tokenizer and a model. Once they are in the cache, the network is not asked again."""
    revisions = dict.fromkeys([REVISIONS.get(name, "main"), "main"])
    for is_local, revision in product((True, False), revisions):
        options = {"revision": revision, "local_files_only": is_local, "trust_remote_code": False}
        try:
            with quiet_loading(report=False):
                model = architecture.from_pretrained(name, dtype="float32", **options)
                tokenizer = AutoTokenizer.from_pretrained(name, **options)
            return tokenizer, model.to(get_torch_default_device()).eval()
        except Exception as error:  # those of the hub, its client and the files share no base class
            failure = error
        # A mirror of the hub may refuse all but "main". Where nothing answers, it is no use asking.
        may_pass = is_local or isinstance(failure.__cause__, HfHubHTTPError)
        if Path(name).is_dir() or not may_pass:
            break
    cause = str(failure).split("\n")[0].rstrip(".")
    raise ModelError(
        f'"{name}" could not be loaded as {kind} from a folder or huggingface.co ({cause}). '
        'The method "builtin" needs no download.'
    ) from failure
