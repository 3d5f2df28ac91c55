"""The transformer's fast path on a CPU: 8-bit integers, with static scales, in ONNX Runtime."""
