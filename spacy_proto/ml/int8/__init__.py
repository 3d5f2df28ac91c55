"""The transformer's fast path on a CPU: 8-bit integers, with static scales, in ONNX Runtime."""

import os

# The user's switch stands here, where reading it needs no PyTorch.
INT8_VARIABLE = "SPACY_PROTO_INT8"


def int8_is_off() -> bool:
    return os.environ.get(INT8_VARIABLE) == "0"
