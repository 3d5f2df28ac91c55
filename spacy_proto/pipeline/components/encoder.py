"""`proto_encoder`: the one network that turns texts into vectors for all the heads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer
from thinc.types import Floats2d

from spacy_proto.ml.wrapper import torch_module

from .. import store
from .trainable import GetExamples, VersionedPipe

# Characters given to the model at once: enough to fill its batches, few enough to bound memory.
_CPU_CHUNK = 60_000
_GPU_CHUNK = 1_000_000
# Vectors take about a kilobyte each. Those of a longer document are not kept for the next head.
_MOST_KEPT = 20_000


class Encoder(VersionedPipe):
    """Gives each Doc that passes an `Encoding`, from which the heads after it draw vectors.

    A text is encoded when a head first asks for it, so artwork, repeats and the sentences of
    heads that are absent cost nothing.

    The heads are its listeners, in spaCy's terms: a pipeline shows them to it whenever it is
    loaded or changed. Each keeps the `identity` of the weights that it was trained over.
    """

    def __init__(self, vocab: Vocab, model: Model, name: str, learn_rate_scale: float) -> None:
        super().__init__(vocab, model, name)
        self._learn_rate_scale = learn_rate_scale
        # Called with the texts done and the texts to do, for the command line's progress bar.
        self.on_progress: Callable[[int, int], None] | None = None
        # Its own heads, in any pipeline that shares it; and what follows it in the latest one.
        self.listeners: list[Any] = []
        self.listener_map: dict[str, list[Any]] = {}
        self._has_learnt = self._has_gradient = False

    def initialize(
        self, get_examples: GetExamples, *, nlp: Language | None = None, weights: str | None = None
    ) -> None:
        """`weights` names a pipeline with the same architecture, such as "sm", to start from."""
        self.model.initialize()
        self.cfg.pop("identity", None)
        if weights:
            from ..loading import load_pipeline

            source: Any = load_pipeline(weights).get_pipe("proto_encoder")
            torch_module(self.model).load_state_dict(torch_module(source.model).state_dict())

    @property
    def identity(self) -> str | None:
        """A digest of the weights. It is saved, so that rounding them to ship changes nothing."""
        if "identity" not in self.cfg and (module := torch_module(self.model)) is not None:
            # Every training changes the biases and norms, which are few.
            vectors = (each for _, each in sorted(module.named_parameters()) if each.ndim == 1)
            data = b"".join(each.detach().float().cpu().numpy().tobytes() for each in vectors)
            self.cfg["identity"] = sha256(data).hexdigest()[:16]
        return self.cfg.get("identity")

    @property
    def listening_components(self) -> list[str]:
        return [name for name, heads in self.listener_map.items() if heads]

    def find_listeners(self, component: Any) -> None:
        """Take each head up to the next encoder, which stands in the map with no heads."""
        if isinstance(component, Encoder):
            self.listener_map[component.name] = []
        elif hasattr(component, "peers") and all(self.listener_map.values()):
            self.listener_map[component.name] = [component]
            component.peers = self.listener_map
            self.add_listener(component, component.name)

    def add_listener(self, listener: Any, component_name: str) -> None:
        """Take a head that is its own. One that names no encoder was saved beside this one."""
        has_weights = torch_module(listener.model) is not None and self.identity
        is_own = has_weights and listener.cfg.setdefault("encoder", self.identity) == self.identity
        if is_own and listener not in self.listeners:
            self.listeners.append(listener)

    def remove_listener(self, listener: Any, component_name: str) -> bool:
        self.listeners = [head for head in self.listeners if head is not listener]
        return self.listener_map.pop(component_name, None) is not None

    def _own_heads(self) -> list[Any]:
        return [head for head in self.listeners if head.cfg.get("encoder") == self.identity]

    def note_gradient(self) -> None:
        """At the first, mark each head as outdated, until it learns too."""
        for head in () if self._has_learnt else self._own_heads():
            head.cfg["outdated"] = True
        self._has_learnt = self._has_gradient = True

    @property
    def family(self) -> str:
        """The shipped pipeline that this encoder is like, whose matcher `vet` then takes."""
        return "trf" if self.model.name == "proto_transformer" else "sm"

    def predict(self, docs: Iterable[Doc]) -> "Encoding":
        self._require_weights()
        return Encoding(self)

    @property
    def on_gpu(self) -> bool:
        return self.model.ops.device_type == "gpu"

    @property
    def works_ahead(self) -> bool:
        """Whether other threads can encode one Doc while the next is read and parsed."""
        return "start" in self.model.attrs and not self.on_gpu and torch.get_num_threads() > 1

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        return super().pipe(stream, batch_size=1 if self.works_ahead else batch_size)

    def set_annotations(self, docs: Iterable[Doc], shared: "Encoding") -> None:
        for doc in docs:
            data = store.get(doc)
            # The last bits of a sum depend on its batch, so on a CPU each document has its own.
            encoding = shared if self.on_gpu or data.get("given") else Encoding(self)
            earlier = _ENCODINGS.get(doc)
            # An encoder that is both trained and annotating must still get its gradients.
            if earlier is not None and earlier.encoder is self:
                encoding.losses = earlier.losses
            _ENCODINGS[doc] = encoding
            if data:
                data["encoder"] = self.family

    def _backprop(self, examples: list[Example], losses: dict[str, float]) -> bool:
        """Give the batch an `Encoding` that learns. Each head then backpropagates through it."""
        encoding = Encoding(self, losses)
        for example in examples:
            _ENCODINGS[example.predicted] = encoding
        return True

    def finish_update(self, sgd: Optimizer) -> None:
        # A pretrained transformer needs far smaller steps than the new heads above it.
        self.model.finish_update(partial(sgd, lr_scale=self._learn_rate_scale))
        if self._has_gradient:
            heads, self._has_gradient = self._own_heads(), False
            self.cfg.pop("identity", None)
            for head in heads:
                head.cfg["encoder"] = self.identity


class Encoding:
    """The vectors of a Doc, or of a batch. With `losses`, gradients flow back to the encoder."""

    def __init__(self, encoder: Encoder, losses: dict[str, float] | None = None) -> None:
        self.encoder = encoder
        self.losses = losses
        self._known: dict[str, Any] = {}
        self._done = self._expected = 0

    def encode(self, texts: Iterable[str]) -> None:
        """Prepare for `vectors` to be asked for these texts, at once or in batches."""
        new = self._unknown(texts)
        self._done, self._expected = 0, len(new)
        if len(new) <= _MOST_KEPT:
            self._known.update(self._predict(new))

    def start(self, texts: list[str]) -> None:
        if texts:
            self.encoder.model.attrs["start"](self.encoder.model, texts)

    def vectors(self, texts: Sequence[str]) -> Floats2d:
        fresh = dict(self._predict(self._unknown(texts)))
        if self._expected <= _MOST_KEPT:
            self._known.update(fresh)
        rows = [fresh[text] if text in fresh else self._known[text] for text in texts]
        return self.encoder.model.ops.xp.stack(rows)

    def _unknown(self, texts: Iterable[str]) -> list[str]:
        return sorted((text for text in dict.fromkeys(texts) if text not in self._known), key=len)

    def _predict(self, texts: list[str]) -> Iterator[tuple[str, Any]]:
        model, report = self.encoder.model, self.encoder.on_progress
        size = _GPU_CHUNK if self.encoder.on_gpu else _CPU_CHUNK
        for chunk in minibatch_by_words(texts, size, tolerance=0):
            yield from zip(chunk, model.predict(chunk), strict=True)
            self._done += len(chunk)
            if report:
                report(self._done, max(self._done, self._expected))

    def exact_vectors(self, texts: list[str]) -> Floats2d | None:
        """The vectors in float32, where `vectors` works in int8. Otherwise None."""
        model = self.encoder.model
        predict = model.attrs.get("predict_exactly")
        return predict(model, texts) if predict else None

    def begin_update(self, texts: list[str]) -> tuple[Floats2d, Callable[[Floats2d], None]]:
        losses = self.losses
        if losses is None:
            return self.vectors(texts), lambda gradient: None
        vectors, backprop = self.encoder.model.begin_update(texts)

        def learn(gradient: Any) -> None:
            losses[self.encoder.name] += float((gradient**2).sum())
            backprop(gradient)
            self.encoder.note_gradient()

        return vectors, learn


# Beside the Doc and not in it: vectors would be most of every saved Doc.
_ENCODINGS: WeakKeyDictionary[Doc, Encoding] = WeakKeyDictionary()


def is_encoded(doc: Doc) -> bool:
    return doc in _ENCODINGS


def encoding_of(docs: Sequence[Doc], component: str) -> Encoding:
    """The encoding for a batch: the first Doc's, as any can encode the texts of the others."""
    if not all(map(is_encoded, docs)):
        raise store.missing(component, "proto_encoder")
    return _ENCODINGS[docs[0]]
