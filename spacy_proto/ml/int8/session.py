"""Opens a graph in ONNX Runtime. This is the one module that imports it."""

import os
from typing import Any

# Unless this is set when it starts, ONNX Runtime reports its use to Microsoft.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


def open_session(graph: bytes | str) -> Any:
    """Open a session with no threads: small batches run better side by side, and forks are safe."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # It would fuse Add and LayerNormalization into an operator that is five times as slow.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # It would keep a plan of memory for every shape of batch.
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
