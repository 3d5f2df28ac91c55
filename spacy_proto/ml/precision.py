"""The user's switch between int8 and float32. It stands alone, so that it needs no PyTorch."""

import os

INT8_VARIABLE = "SPACY_PROTO_INT8"


def int8_is_off() -> bool:
    return os.environ.get(INT8_VARIABLE) == "0"
