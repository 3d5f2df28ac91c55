"""The functions that configs name. Saved pipelines name them too, so a version never changes.

The imports are deferred, so that a pipeline loads only the networks that it uses.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Literal

from spacy.kb import KnowledgeBase
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model

from . import api

_MAX_CHARACTERS = 100_000_000


@registry.architectures("spacy_proto.TransformerEncoder.v1")
def transformer_encoder(
    name: str = "sentence-transformers/all-MiniLM-L6-v2",
    adapter_rank: int = 32,
    window: int = 128,
    batch_tokens: int = 2048,
    mixed_precision: bool = True,
    dropout: float | None = None,
    truncate: bool = False,
    frozen_layers: int = 0,
    pooling: Literal["cls", "pooler", "mean", "last"] = "cls",
    layers: int = 0,
) -> Model:
    """Texts to vectors, by a Hugging Face model, or with `layers` above 0 by so many of its lowest.

    `pooling` takes the CLS vector, that through BERT's pooler layer, the mean of all vectors, or
    the last token's, which suits GPT-2.
    With `adapter_rank` above 0 only low-rank adapters, biases and norms are trained; with 0,
    everything is. The lowest `frozen_layers` get no adapters, which makes training faster.
    A text of more than `window` wordpieces gets the mean over its windows, or with `truncate`
    the first one.
    `mixed_precision` trains in bfloat16 where the device has it, and on a GPU predicts in float16.
    On a CPU, a model that was loaded and is not in training predicts in int8.
    `dropout` replaces the model's own rate in training; 0 is a third faster on a CPU.
    """
    from .ml.transformer import TransformerEncoder

    options = mixed_precision, dropout, truncate, frozen_layers, pooling, layers
    return TransformerEncoder(name, adapter_rank, window, batch_tokens, *options).build()


@registry.architectures("spacy_proto.HashEncoder.v1")
def hash_encoder(
    rows: int = 40_000, embed_width: int = 64, width: int = 192, dropout: float = 0.1
) -> Model:
    """Texts to vectors, by hashed word features, a convolution and pooling."""
    from .ml.hashed import HashEncoder
    from .ml.wrapper import wrap_encoder

    return wrap_encoder(partial(HashEncoder, rows, embed_width, width, dropout), width)


@registry.architectures("spacy_proto.FusedHead.v1")
def fused_head(
    rows: int = 8192,
    embed_width: int = 64,
    hidden_width: int = 64,
    max_words: int = 8,
    dropout: float = 0.3,
    ngram_weight: float = 0.0,
    context_rows: int = 0,
    domain: str = "bi-gru",
    domain_only: bool = False,
    reads_text: bool = False,
    embeddings: str | None = None,
) -> Model:
    """PEL-BERT's head: a domain model over the field's name, added to the description's vector.

    `domain` is "bi-gru", "cnn" or "bpnn". `domain_only` leaves the vector out. With `reads_text`
    the domain model reads the encoder's text, in place of the name. `embeddings` names a Hugging
    Face model whose word embeddings it takes, in place of `rows` new ones of `embed_width`.
    """
    from .ml.heads import DOMAIN_MODELS, FusedHead
    from .ml.wrapper import wrap_head

    if domain not in DOMAIN_MODELS:
        raise ValueError(f"FusedHead's domain is one of {DOMAIN_MODELS}, not {domain!r}.")
    sizes = rows, embed_width, hidden_width, max_words
    options = domain, domain_only, reads_text, embeddings
    build = partial(FusedHead, *sizes, dropout, ngram_weight, context_rows, *options)
    return wrap_head(build, reads_context=context_rows > 0)


@registry.architectures("spacy_proto.DenseHead.v1")
def dense_head(
    widths: list[int] = [64, 16],  # noqa: B006 - spaCy copies defaults into the config
    dropouts: list[float] = [0.5, 0.3],  # noqa: B006
    ngram_weight: float = 0.0,
    context_rows: int = 0,
    surroundings_width: int = 0,
    joins_surroundings: bool = False,
) -> Model:
    """Dense layers, each followed by dropout. The defaults are CyBERT's.

    With `surroundings_width` above 0, the encoder also reads a list item's lead-in and, in a
    vendor's document, the heading and the column headers. They pass a layer of that width.
    With `joins_surroundings` they follow the sentence in the encoder's input, which is slower.
    """
    from .ml.heads import DenseHead
    from .ml.wrapper import wrap_head

    if len(widths) != len(dropouts):
        raise ValueError(f"DenseHead needs a dropout for each width, got {widths} and {dropouts}.")
    if (surroundings_width or joins_surroundings) and not context_rows:
        raise ValueError("To read surroundings, DenseHead needs context_rows above 0.")
    build = partial(DenseHead, widths, dropouts, ngram_weight, context_rows, surroundings_width)
    return wrap_head(build, context_rows > 0, surroundings_width > 0, joins_surroundings)


@registry.architectures("spacy_proto.SummaryScorer.v1")
def summary_scorer(rows: int = 8192, hidden_width: int = 64, dropout: float = 0.5) -> Model:
    """Scores a passage's sentences by place and wording, and then the words of its summary."""
    from .ml.summary import SummaryScorer
    from .ml.wrapper import wrap_scorer
    from .summaries.features import MOST_REPEATS, SENTENCE_NUMBERS, WORD_NUMBERS

    sizes = SENTENCE_NUMBERS, WORD_NUMBERS, MOST_REPEATS
    return wrap_scorer(partial(SummaryScorer, rows, hidden_width, dropout, *sizes))


@registry.readers("spacy_proto.Corpus.v1")
def corpus(path: Path | None, limit: int = 0) -> Callable[[Language], Iterator[Example]]:
    """Examples from a DocBin, or a folder of them, with their tokens and blocks kept."""
    from .training.corpus.gold import read_examples

    if path is None:
        raise ValueError("spacy_proto.Corpus.v1 needs a path: set paths.train and paths.dev.")
    # Each head goes through the corpus twice as it initialises, and unpacking Docs is slow.
    read_once = cache(lambda nlp: list(read_examples(Path(path), limit, nlp)))
    return lambda nlp: iter(read_once(nlp))


@registry.misc("spacy_proto.KnowledgeBase.v1")
def knowledge_base(source: str) -> Callable[[Vocab], KnowledgeBase]:
    """A `kb_loader` of "concepts", "categories" or a JSON file."""
    return api.knowledge_base(source)


@registry.tokenizers("spacy_proto.Tokenizer.v1")
def tokenizer() -> Callable[[Language], Tokenizer]:
    """The tokens of `spacy.Tokenizer.v1`, several times as fast on long documents."""
    from .pipeline.tokenizer import primed_tokenizer

    return primed_tokenizer


@registry.callbacks("spacy_proto.long_documents.v1")
def long_documents() -> Callable[[Language], Language]:
    """Lifts `nlp.max_length`, which is not saved with a pipeline and is under the longest RFCs."""

    def lift_limit(nlp: Language) -> Language:
        nlp.max_length = _MAX_CHARACTERS
        return nlp

    return lift_limit


@registry.callbacks("spacy_proto.resumable.v1")
def resumable() -> Callable[[Language], Language]:
    """For `[training.before_to_disk]`: saves no warm-up, with which `nlp.update` cannot learn."""
    from .pipeline import loading

    return loading.resumable
