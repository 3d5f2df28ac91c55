"""Training configs for a user's own labels, made from those of the shipped pipelines."""

from collections.abc import Collection

from spacy.util import load_config
from thinc.api import Config

from spacy_proto.paths import SHIPPED
from spacy_proto.rows.tasks import TASKS

# About a hundred rows, however many of them a Doc holds.
_WORDS_A_STEP = 2000
_EVALUATIONS = 10
_WARMUP_SHARE = 0.1


def training_config(model: str, tasks: Collection[str], steps: int) -> Config:
    """New heads for the tasks, over an encoder that starts from the shipped `model`'s weights."""
    config = load_config(SHIPPED / model / "config.cfg")
    unused = {task.component for name, task in TASKS.items() if name not in tasks}
    names = config["nlp"]["pipeline"] = [n for n in config["nlp"]["pipeline"] if n not in unused]
    config["components"] = {name: config["components"][name] for name in names}
    config["initialize"]["components"] = {"proto_encoder": {"weights": model}}
    training = config["training"]
    training.update(max_steps=steps, eval_frequency=max(steps // _EVALUATIONS, 1))
    schedule = {"warmup_steps": int(steps * _WARMUP_SHARE), "total_steps": steps}
    training["optimizer"]["learn_rate"].update(schedule)
    training["batcher"] = {
        "@batchers": "spacy.batch_by_words.v1",
        "size": _WORDS_A_STEP,
        "tolerance": 0.2,
        "discard_oversize": False,
        "get_length": None,
    }
    # The binary score exists only with a negative label.
    training["score_weights"] = {"claim_binary_acc": None} if "claims" in tasks else {}
    return config
