"""Has Jipsa's worker and onnxruntime embed the same passages in turns, and prints JSON.

Arguments: the folder of a ModernBERT's published files, the folder of its converted form, the
folder of texts, and the command that starts the worker.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 - It teaches numpy the published number format.
import numpy as np
import onnx
import onnxruntime
from safetensors.numpy import load_file
from tokenizers import Tokenizer

# In tokens: most passages are the openings of files.
LENGTHS = (100, 100, 100, 384)
# The best round of each contender counts.
ROUNDS = 3
QUESTION = "지난달에 집주인한테 보낸 월세 이체 내역이 어디 있더라?"
FUSED = "com.microsoft"


class ModernBert:
    """The encoder as an ONNX graph, from the tokens' embeddings to the first one's last state.

    It has onnxruntime's fused operators, and in int8 the cheapest quantization that keeps the
    cosine: one scale for a whole text, except before each layer's last matrix.
    """

    def __init__(self, config: dict[str, Any], weights: dict[str, Any], *, int8: bool) -> None:
        self.config, self.weights, self.int8 = config, weights, int8
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def model(self) -> Any:
        states = self.normalize("embeddings.norm", "words")
        for number in range(self.config["num_hidden_layers"]):
            states = self.feed_forward(f"layers.{number}", self.attend(number, states))
        output = self.normalize("final_norm", states)

        def floats(name: str, *shape: int | str) -> Any:
            return onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

        width = self.config["hidden_size"]
        inputs = [floats("words", 1, "tokens", width), floats("mask", 1, 1, "tokens", "tokens")]
        outputs = [floats(output, 1, 1, width)]
        graph = onnx.helper.make_graph(self.nodes, "encoder", inputs, outputs, self.constants)
        operators = [onnx.helper.make_opsetid("", 20), onnx.helper.make_opsetid(FUSED, 1)]
        return onnx.helper.make_model(graph, opset_imports=operators, ir_version=9)

    def attend(self, number: int, states: str) -> str:
        name, heads = f"layers.{number}", self.config["num_attention_heads"]
        kind = "local" if number % self.config["global_attn_every_n_layers"] else "global"
        normal = self.normalize(f"{name}.attn_norm", states) if number else states
        query, key, value = self.linears(f"{name}.attn.Wqkv", normal, 3)
        query, key = self.rotate(query, kind), self.rotate(key, kind)
        mask = "mask" if kind == "local" else ""
        if number + 1 == self.config["num_hidden_layers"]:
            query, states, mask = self.first(query), self.first(states), mask and self.first(mask)
        inputs = query, key, value, "", "", mask
        context = self.op("MultiHeadAttention", *inputs, num_heads=heads, domain=FUSED)
        return self.op("Add", states, *self.linears(f"{name}.attn.Wo", context))

    def feed_forward(self, name: str, states: str) -> str:
        signal, gate = self.linears(f"{name}.mlp.Wi", self.normalize(f"{name}.mlp_norm", states), 2)
        gated = self.op("Mul", self.op("Gelu", signal, domain=FUSED), gate)
        largest = self.op("ReduceMax", self.op("Abs", gated), np.array([-1]))
        [change] = self.linears(f"{name}.mlp.Wo", self.op("Div", gated, largest))
        return self.op("Add", states, self.op("Mul", change, largest))

    def linears(self, name: str, states: str, parts: int = 1) -> list[str]:
        matrices = np.split(self.weights[f"{name}.weight"].astype(np.float32).T, parts, axis=1)
        if not self.int8:
            return [self.op("MatMul", states, matrix) for matrix in matrices]
        quantized, scale, zero = self.node("DynamicQuantizeLinear", [states], 3)

        def product(matrix: Any) -> str:
            scales = np.abs(matrix).max(axis=0) / 63
            integers = np.round(matrix / scales).astype(np.int8)
            inputs = quantized, integers, scale, scales, zero
            return self.op("MatMulIntegerToFloat", *inputs, domain=FUSED)

        return [product(matrix) for matrix in matrices]

    def rotate(self, states: str, kind: str) -> str:
        pairs = self.config["hidden_size"] // self.config["num_attention_heads"] // 2
        speeds = self.config[f"{kind}_rope_theta"] ** (-np.arange(pairs) / pairs)
        angles = np.outer(np.arange(512), speeds)
        tables = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
        return self.op("RotaryEmbedding", states, np.array([0]), *tables, domain=FUSED)

    def first(self, rows: str) -> str:
        return self.op("Gather", rows, np.array([0]), axis=-2)

    def normalize(self, name: str, states: str) -> str:
        gains = self.weights[f"{name}.weight"].astype(np.float32)
        return self.op("LayerNormalization", states, gains, epsilon=self.config["norm_eps"])

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.node(kind, list(inputs), 1, **attributes)[0]

    def node(self, kind: str, inputs: list[Any], count: int, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"{kind}{len(self.nodes)}.{index}" for index in range(count)]
        self.nodes.append(onnx.helper.make_node(kind, names, outputs, **attributes))
        return outputs

    def constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(onnx.numpy_helper.from_array(np.asarray(value), name))
        return name


class Peer:
    """onnxruntime on one thread."""

    def __init__(self, model: Path, tokenizer: Tokenizer, *, int8: bool) -> None:
        config = json.loads((model / "config.json").read_bytes())
        weights = load_file(model / "model.safetensors")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        graph = ModernBert(config, weights, int8=int8).model().SerializeToString()
        self.session = onnxruntime.InferenceSession(graph, options)
        self.words = weights["embeddings.tok_embeddings.weight"]
        self.tokenizer = tokenizer
        distances = np.abs(np.subtract.outer(np.arange(512), np.arange(512)))
        self.mask = np.where(distances > config["local_attention"] // 2, -1e9, 0).astype(np.float32)

    def embed(self, texts: list[str]) -> Any:
        def state(ids: list[int]) -> Any:
            words = self.words[ids].astype(np.float32)[np.newaxis]
            mask = self.mask[np.newaxis, np.newaxis, : len(ids), : len(ids)]
            return self.session.run(None, {"words": words, "mask": mask})[0][0, 0]

        return np.array([state(self.tokenizer.encode(text).ids) for text in texts])


class Worker:
    """Jipsa's worker process, on some of the cores."""

    def __init__(self, command: list[str], model: Path, cores: str) -> None:
        pinned = ["taskset", "--cpu-list", cores, *command]
        self.process = subprocess.Popen(pinned, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ask({"folder": {"Unix": list(os.fsencode(model))}, "priority": "Interactive"})

    def ask(self, request: Any) -> Any:
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())["Ok"]

    def cpu_seconds(self) -> float:
        # This is how Linux names the clock of a process.
        return time.clock_gettime(~self.process.pid << 3 | 2)


def seconds(clock: Callable[[], float], work: Callable[[], Any]) -> float:
    started = clock()
    work()
    return clock() - started


def cosines(vectors: Any, exact: Any, dimensions: int) -> Any:
    a, b = np.array(vectors)[:, :dimensions], exact[:, :dimensions]
    return (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)


def main(published: Path, converted: Path, folder: Path, command: list[str]) -> None:
    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(str(published / "tokenizer.json"))

    def opening(file: Path, length: int) -> str:
        text = " ".join(file.read_text(encoding="utf-8").split())
        return text[: tokenizer.encode(text).offsets[:length][-1][1]].strip()

    texts = list(map(opening, sorted(folder.iterdir()), cycle(LENGTHS)))
    tokens = sum(len(tokenizer.encode(text).ids) for text in texts)
    exact = Peer(published, tokenizer, int8=False).embed(texts)
    peer = Peer(published, tokenizer, int8=True)
    one, two, asked = (Worker(command, converted, cores) for cores in ("0", "0,1", "0,1"))

    vectors = one.ask(texts)
    ours, theirs = (cosines(it, exact, len(vectors[0])) for it in (vectors, peer.embed(texts)))
    asked.ask(texts[:4])
    clock = time.perf_counter
    timed: dict[str, tuple[Callable[[], float], Callable[[], Any]]] = {
        "ours": (one.cpu_seconds, lambda: one.ask(texts)),
        "theirs": (time.process_time, lambda: peer.embed(texts)),
        "one_core": (clock, lambda: one.ask(texts)),
        "two_cores": (clock, lambda: two.ask(texts)),
        "warm_question": (clock, lambda: asked.ask([QUESTION])),
        "cold_question": (clock, lambda: Worker(command, converted, "0,1").ask([QUESTION])),
    }
    rounds = [{name: seconds(*how) for name, how in timed.items()} for _ in range(ROUNDS)]
    report = {
        "tokens": tokens,
        "seconds": {name: min(times[name] for times in rounds) for name in timed},
        "mean_cosines": [float(ours.mean()), float(theirs.mean())],
        "worst_cosines": [float(ours.min()), float(theirs.min())],
    }
    print(json.dumps(report))


main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])
