"""Serves a SmolLM2 model with llama.cpp on loopback, for benchmarks/teacher.py and the test with a real teacher.

llama.cpp reads only GGUF files, and its packages lack the converter, so the model is converted here.
"""

import json
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import gguf
import urllib3
from huggingface_hub import snapshot_download
from safetensors import safe_open

STARTING_SECONDS = 120


def convert(name, path):
    """Writes the model of this Hugging Face name as a GGUF file, with 8-bit weights."""
    folder = Path(snapshot_download(name, allow_patterns=["*.json", "model.safetensors"]))
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(path, "llama")
    add_sizes(writer, config)
    add_vocabulary(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def add_sizes(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def add_vocabulary(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def add_weights(writer, folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotated_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    eight_bits = gguf.GGMLQuantizationType.Q8_0
    with safe_open(folder / "model.safetensors", "pt") as file:
        for name in file.keys():  # noqa: SIM118
            weights = file.get_tensor(name).float().numpy()
            if heads := rotated_heads.get(name.split(".")[-2]):  # llama.cpp interleaves the two halves of a head
                weights = weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
            gguf_name = names.get_name(name, try_suffixes=[".weight"])
            if weights.ndim == 1:
                writer.add_tensor(gguf_name, weights)
            else:
                writer.add_tensor(gguf_name, gguf.quantize(weights, eight_bits), raw_dtype=eight_bits)


@contextmanager
def serving(model, context, threads=1):
    """Gives the server's address and its process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = {
        "model": model,
        "host": "127.0.0.1",
        "port": port,
        "ctx-size": context,
        "threads": threads,
        "parallel": 1,
    }
    command = ["llama-server", *(word for name, value in options.items() for word in (f"--{name}", str(value)))]
    with model.with_suffix(".log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            wait_for(f"http://127.0.0.1:{port}/health", process)
            yield f"http://127.0.0.1:{port}/v1", process
        finally:
            process.kill()


def wait_for(url, process):
    deadline = time.monotonic() + STARTING_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            if urllib3.request("GET", url, retries=False).status == 200:
                return
        except urllib3.exceptions.HTTPError:
            pass
        time.sleep(0.2)
    raise RuntimeError("llama-server did not start. Its log is beside the model.")
