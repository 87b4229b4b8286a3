"""Embeds a folder's files with onnxruntime on one thread, and prints the tokens per CPU-second.

Arguments: the folder of a BERT model's published files, and the folder of texts. The graph is
quantized to int8 by onnxruntime's own tool, and kept in the working folder.
"""

import json
import logging
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnxruntime.quantization import quantize_dynamic
from safetensors.numpy import load_file
from tokenizers import Tokenizer

GRAPH = Path("encoder.int8.onnx")
# The model's window, less its two special tokens.
WINDOW = 126


class Bert:
    """The encoder as an ONNX graph, from the tokens' summed embeddings to their last states."""

    def __init__(self, config: dict[str, Any], weights: dict[str, Any]) -> None:
        self.config, self.weights = config, weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def model(self) -> Any:
        states = self.normalize("embeddings", "input")
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            context = self.attend(f"{layer}.attention.self", states)
            states = self.merge(f"{layer}.attention.output", context, states)
            widened = self.op("Gelu", self.linear(f"{layer}.intermediate.dense", states))
            states = self.merge(f"{layer}.output", widened, states)
        shape = [1, "tokens", self.config["hidden_size"]]
        ends = [
            [onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)]
            for name in ("input", states)
        ]
        graph = onnx.helper.make_graph(self.nodes, "bert", *ends, self.constants)
        operators = [onnx.helper.make_opsetid("", 20)]
        return onnx.helper.make_model(graph, opset_imports=operators, ir_version=9)

    def attend(self, name: str, states: str) -> str:
        width, heads = self.config["hidden_size"], self.config["num_attention_heads"]

        def by_head(role: str, *order: int) -> str:
            shape = np.array([1, -1, heads, width // heads])
            split = self.op("Reshape", self.linear(f"{name}.{role}", states), shape)
            return self.op("Transpose", split, perm=order)

        scores = self.op("MatMul", by_head("query", 0, 2, 1, 3), by_head("key", 0, 2, 3, 1))
        scores = self.op("Div", scores, np.sqrt(np.float32(width // heads)))
        context = self.op("MatMul", self.op("Softmax", scores), by_head("value", 0, 2, 1, 3))
        context = self.op("Transpose", context, perm=[0, 2, 1, 3])
        return self.op("Reshape", context, np.array([1, -1, width]))

    def merge(self, name: str, states: str, residual: str) -> str:
        return self.normalize(name, self.op("Add", self.linear(f"{name}.dense", states), residual))

    def linear(self, name: str, states: str) -> str:
        product = self.op("MatMul", states, self.weights[f"{name}.weight"].T)
        return self.op("Add", product, self.weights[f"{name}.bias"])

    def normalize(self, name: str, states: str) -> str:
        terms = [self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")]
        return self.op("LayerNormalization", states, *terms, epsilon=self.config["layer_norm_eps"])

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(onnx.helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        return name


def main(model: Path, texts: Path) -> None:
    weights = load_file(model / "model.safetensors")
    if not GRAPH.exists():
        logging.disable(logging.WARNING)
        floats = Bert(json.loads((model / "config.json").read_bytes()), weights).model()
        quantize_dynamic(floats, GRAPH, per_channel=True, reduce_range=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    onnxruntime.disable_telemetry_events()
    session = onnxruntime.InferenceSession(GRAPH, options)
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json"))
    tokenizer.no_truncation()
    words, places, segments = (
        weights[f"embeddings.{kind}_embeddings.weight"]
        for kind in ("word", "position", "token_type")
    )

    tokens, started = 0, time.process_time()
    for file in texts.iterdir():
        first, *ids, last = tokenizer.encode(file.read_text(encoding="utf-8")).ids
        tokens += len(ids)
        for start in range(0, len(ids), WINDOW):
            window = [first, *ids[start : start + WINDOW], last]
            summed = words[window] + places[: len(window)] + segments[0]
            session.run(None, {"input": summed[np.newaxis]})
    print(tokens / (time.process_time() - started))


main(*map(Path, sys.argv[1:]))
