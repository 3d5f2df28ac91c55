"""The spaCy factories.

spaCy imports this module whenever anyone makes any pipeline. It stands outside the package, and
imports a component only when asked for it, so that other programs pay nothing for it and keep
extension names such as `title` and `page` for themselves.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model


@Language.factory(
    "proto_structure",
    assigns=["doc.spans", "doc._.kind", "doc._.title", "token.is_sent_start"],
    retokenizes=True,
    default_config={"kind": None},
    default_score_weights={"proto_sentences_f": None},
)
def make_structure(nlp: Language, name: str, kind: str | None) -> Any:
    from spacy_proto.pipeline.components.structure import Structure

    return Structure(name, kind)


@Language.factory(
    "proto_fields",
    assigns=["doc.spans", "doc._.layouts", "span._.field"],
    requires=["doc._.kind"],
    default_config={"annotate_ents": False},
    default_score_weights={"proto_fields_f": None},
)
def make_fields(nlp: Language, name: str, annotate_ents: bool) -> Any:
    from spacy_proto.pipeline.components.fields import Fields

    return Fields(name, annotate_ents)


@Language.factory(
    "proto_encoder",
    default_config={
        "model": {"@architectures": "spacy_proto.HashEncoder.v1"},
        "learn_rate_scale": 1.0,
    },
)
def make_encoder(nlp: Language, name: str, model: Model, learn_rate_scale: float) -> Any:
    from spacy_proto.pipeline.components.encoder import Encoder

    return Encoder(nlp.vocab, model, name, learn_rate_scale)


@Language.factory(
    "proto_linker",
    assigns=["span._.field", "span._.kb_ents", "token.ent_kb_id"],
    requires=["doc._.layouts"],
    default_config={
        "model": {"@architectures": "spacy_proto.FusedHead.v1"},
        "balance": 0.0,
        "encode_name": True,
        "spans": None,
        "threshold": None,
        "overwrite": True,
        "labels_discard": [],
        "generate_empty_kb": None,
    },
    default_score_weights={"link_acc": 1.0, "link_macro_f": 0.0, "link_per_type": None},
)
def make_linker(
    nlp: Language,
    name: str,
    model: Model,
    balance: float,
    encode_name: bool,
    spans: list[str] | None,
    threshold: float | None,
    overwrite: bool,
    labels_discard: list[str],
    generate_empty_kb: Callable | None,
) -> Any:
    from spacy_proto.pipeline.components.linker import Linker

    return Linker(
        nlp.vocab,
        model,
        name,
        balance=balance,
        encode_name=encode_name,
        spans=spans,
        threshold=threshold,
        overwrite=overwrite,
        labels_discard=labels_discard,
        generate_empty_kb=generate_empty_kb,
    )


@Language.factory(
    "proto_claims",
    assigns=["span._.claim", "doc.cats"],
    requires=["doc._.kind"],
    default_config={"model": {"@architectures": "spacy_proto.DenseHead.v1"}, "balance": 0.0},
    default_score_weights={
        "claim_acc": 0.0,
        "claim_binary_acc": 0.5,
        "claim_macro_f": 0.5,
        "claim_per_type": None,
    },
)
def make_claims(nlp: Language, name: str, model: Model, balance: float) -> Any:
    from spacy_proto.pipeline.components.sentence_heads import Claims

    return Claims(nlp.vocab, model, name, balance)


@Language.factory(
    "proto_security",
    assigns=["span._.security", "doc.cats"],
    requires=["doc._.kind"],
    default_config={
        "model": {"@architectures": "spacy_proto.DenseHead.v1", "widths": [], "dropouts": []},
        "balance": 0.0,
    },
    default_score_weights={"security_acc": 0.0, "security_macro_f": 1.0, "security_per_type": None},
)
def make_security(nlp: Language, name: str, model: Model, balance: float) -> Any:
    from spacy_proto.pipeline.components.sentence_heads import Security

    return Security(nlp.vocab, model, name, balance)


@Language.factory(
    "proto_summary",
    assigns=["doc._.summary"],
    requires=["doc._.kind"],
    default_config={"model": {"@architectures": "spacy_proto.SummaryScorer.v1"}, "sentences": 4},
    default_score_weights={"summary_f": 1.0},
)
def make_summary(nlp: Language, name: str, model: Model, sentences: int) -> Any:
    from spacy_proto.pipeline.components.summary import Summarizer

    return Summarizer(nlp.vocab, model, name, sentences)
