"""Writes the layers of a BERT or RoBERTa encoder as an ONNX graph with int8 matrices.

The graph takes the summed embeddings of windows of one length, so it needs no mask, and gives their
CLS vectors. Scales are fixed, so a window's vector depends on nothing else in its batch.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy
from onnx import NodeProto, TensorProto, helper, numpy_helper

from .calibration import Range

Weights = Mapping[str, numpy.ndarray]
Linear = tuple[numpy.ndarray, numpy.ndarray]

_OPSET, _IR_VERSION = 23, 11  # the first with Attention
_RUNTIME_DOMAIN = "com.microsoft"
# Room above what calibration saw: clipping costs far more than coarser steps do.
_HEADROOM = 1.1
# A few channels are ten times as large as the others, and would leave those only a few steps.
_USUAL_CHANNELS = 0.95
_USUAL_NEURONS = 0.98
_OUTLYING_NEURON = 1.5
_LOWEST_GELU = -0.17
_BLOCK = 16
_LARGEST_PAIR = 2**15 - 256  # with room for the rounding of its two weights


def build_graph(config: Any, weights: Weights, ranges: Mapping[str, Range], narrow: bool) -> bytes:
    """Serialize the graph. `narrow` is for a processor that adds each two products in 16 bits."""
    graph = _Graph(config, weights, ranges, narrow)
    states = graph.norm("embeddings", "embeddings")
    for number in range(config.num_hidden_layers):
        layer = f"encoder.layer.{number}"
        states = graph.attention(states, layer, number + 1 == config.num_hidden_layers)
        states = graph.feed_forward(states, layer)
    return graph.to_bytes(states)


class _Graph:
    """Builds the graph. Each method adds nodes, and returns the name of its result."""

    def __init__(
        self, config: Any, weights: Weights, ranges: Mapping[str, Range], narrow: bool
    ) -> None:
        self._config, self._weights, self._ranges = config, weights, ranges
        self._narrow = narrow
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def attention(self, states: str, layer: str, is_last: bool) -> str:
        query, key, value = (f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))
        keys, values, queries = self._project(
            states, key, [self._linear(name) for name in (key, value, query)], is_last
        )
        if is_last:
            states = self._first_token(states)
        heads = self._config.num_attention_heads
        mixed = self._op("Attention", queries, keys, values, q_num_heads=heads, kv_num_heads=heads)
        output = f"{layer}.attention.output"
        low, high = self._ranges[f"{output}.dense"]
        quantized = self._quantize(mixed, low.min() * _HEADROOM, high.max() * _HEADROOM)
        change = self._multiply(quantized, self._linear(f"{output}.dense"), high)
        return self.norm(self._op("Add", change, states), output)

    def feed_forward(self, states: str, layer: str) -> str:
        """Add the dense layers. An outlying neuron has copies, each shifted to carry one slice."""
        widening, narrowing = f"{layer}.intermediate.dense", f"{layer}.output.dense"
        highest = self._ranges[narrowing][1]
        cap = max(float(numpy.quantile(highest, _USUAL_NEURONS)), 1.0) * _HEADROOM
        is_outlier = highest > _OUTLYING_NEURON * cap
        copies = numpy.where(is_outlier, numpy.ceil(highest * _HEADROOM / cap), 1).astype(int)
        # The kernels want whole blocks. Spare copies go to the next largest neurons.
        copies[numpy.argsort(-highest, kind="stable")[: -copies.sum() % _BLOCK]] += 1
        neurons = numpy.repeat(numpy.arange(len(copies)), copies)
        shifts = cap * numpy.concatenate([numpy.arange(count) for count in copies])
        matrix, bias = self._linear(widening)
        (wide,) = self._project(states, widening, [(matrix[:, neurons], bias[neurons] - shifts)])
        active = self._quantize(self._op("Gelu", wide, domain=_RUNTIME_DOMAIN), _LOWEST_GELU, cap)
        matrix, bias = self._linear(narrowing)
        change = self._multiply(active, (matrix[neurons], bias), highest[neurons] - shifts)
        return self.norm(self._op("Add", change, states), f"{layer}.output")

    def norm(self, states: str, owner: str) -> str:
        scale, bias = (self._weights[f"{owner}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self._config.layer_norm_eps
        return self._op("LayerNormalization", states, scale, bias, epsilon=epsilon)

    def _project(
        self, states: str, name: str, linears: Sequence[Linear], last_for_cls: bool = False
    ) -> list[str]:
        """Apply linear layers. Outlying channels shrink first, and their rows grow to match."""
        low, high = self._ranges[name]
        sizes = numpy.maximum(-low, high)
        shrink = numpy.maximum(1, sizes / numpy.quantile(sizes, _USUAL_CHANNELS)).astype("float32")
        low, high, shrunk = low / shrink, high / shrink, self._op("Mul", states, 1 / shrink)
        quantized = self._quantize(shrunk, low.min() * _HEADROOM, high.max() * _HEADROOM)
        inputs = [quantized] * len(linears)
        if last_for_cls:
            inputs[-1] = (self._first_token(quantized[0]), *quantized[1:])
        return [
            self._multiply(each, (matrix * shrink[:, None], bias), high)
            for each, (matrix, bias) in zip(inputs, linears, strict=True)
        ]

    def _quantize(self, states: str, low: Any, high: Any) -> tuple[str, Any, Any]:
        low, high = min(low, 0), max(high, 0)
        step = numpy.float32((high - low) / 255)
        zero = numpy.uint8(round(-low / step))
        return self._op("QuantizeLinear", states, step, zero), step, zero

    def _multiply(self, quantized: tuple[str, Any, Any], linear: Linear, highest: Any) -> str:
        """Apply a linear layer. `highest` is what calibration saw in each channel of its input."""
        (states, step, zero), (matrix, bias) = quantized, linear
        steps = numpy.abs(matrix).max(axis=0).clip(min=1e-12) / 127
        if self._narrow:
            products = (highest / step + zero).clip(0, 255)[:, None] * matrix
            pairs = numpy.add.reduceat(products, range(0, len(matrix), 2))
            steps = numpy.maximum(steps, numpy.abs(pairs).max(axis=0) / _LARGEST_PAIR)
        steps = steps.astype("float32")
        rounded = (matrix / steps).round().astype("int8")
        inputs = states, rounded, step, steps, zero, numpy.int8(0), bias.astype("float32")
        return self._op("MatMulIntegerToFloat", *inputs, domain=_RUNTIME_DOMAIN)

    def _linear(self, name: str) -> Linear:
        return self._weights[f"{name}.weight"].T, self._weights[f"{name}.bias"]

    def _first_token(self, states: str) -> str:
        """Slice out CLS. Only it is read, so the other tokens can skip most of the last layer."""
        start, end, axis = numpy.array([[0], [1], [1]], dtype="int64")
        return self._op("Slice", states, start, end, axis)

    def _op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(numpy.asarray(value), name))
        return name

    def to_bytes(self, result: str) -> bytes:
        width = self._config.hidden_size
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, [None, None, width])],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, [None, 1, width])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        return bytes(model.SerializeToString())
