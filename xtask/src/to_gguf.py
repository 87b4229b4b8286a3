"""Downloads a SmolLM2 model and writes it as GGUF: `to_gguf.py REPOSITORY FILE`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy
from huggingface_hub import hf_hub_download

Json = dict[str, Any]


def tensors(file: Path) -> Iterator[tuple[str, Any]]:
    """Reads BF16 safetensors, which numpy has no type for."""
    data = file.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = (start + offset for offset in entry["data_offsets"])
            halves = numpy.frombuffer(data[first:last], numpy.uint16)
            floats = (halves.astype(numpy.uint32) << 16).view(numpy.float32)
            yield name, floats.reshape(entry["shape"])


def add_shape(writer: Any, config: Json) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_tokenizer(writer: Any, tokenizer: Json, template: str) -> None:
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([3 if token in special else 1 for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(1)
    writer.add_eos_token_id(2)
    writer.add_add_bos_token(False)
    writer.add_chat_template(template)


def main(repository: str, target: Path) -> None:
    def fetch(name: str) -> Path:
        return Path(hf_hub_download(repository, name))

    def read(name: str) -> Any:
        return json.loads(fetch(name).read_bytes())

    config = read("config.json")
    unfinished = target.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, "llama")
    add_shape(writer, config)
    template = read("tokenizer_config.json")["chat_template"]
    add_tokenizer(writer, read("tokenizer.json"), template)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {
        "q_proj": config["num_attention_heads"],
        "k_proj": config["num_key_value_heads"],
    }
    for name, tensor in tensors(fetch("model.safetensors")):
        # llama.cpp rotates neighbouring values, where the original rotates two halves.
        if count := heads.get(name.split(".")[-2]):
            split = tensor.reshape(count, 2, -1, tensor.shape[1])
            tensor = split.swapaxes(1, 2).reshape(tensor.shape)
        kind = numpy.float16 if tensor.ndim == 2 else numpy.float32
        writer.add_tensor(names.get_name(name, (".weight",)), tensor.astype(kind))

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.rename(target)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
