"""The transformer's fast path on a CPU: 8-bit integers, with static scales, in ONNX Runtime."""

from .encoder import Int8Encoder, open_int8

__all__ = ["Int8Encoder", "open_int8"]
