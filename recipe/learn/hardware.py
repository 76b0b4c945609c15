"""Which device and which precision to compute with."""

import ctypes
import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from recipe_adapters.errors import RecipeError

# oneDNN keeps a compiled kernel for each shape that it meets. Batches have many shapes, and that came to 3 GB.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
os.environ.setdefault("LRU_CACHE_CAPACITY", "1")


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise RecipeError("resources.device is cuda, but torch sees no GPU. Set it to auto or cpu.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


class quick_linear_layers(TorchFunctionMode):
    """For inference in float32 on a CPU: oneDNN's matrix product, twice as fast as the default one on AMD's."""

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function is functional.linear and args[0].is_cpu and torch.backends.mkldnn.is_available():
            return function(args[0].to_mkldnn(), *args[1:], **kwargs or {}).to_dense()
        return function(*args, **kwargs or {})


@contextmanager
def threads_for(part: torch.nn.Module) -> Iterator[None]:
    """A part that `is_small` gets one thread: its operations are so short that waking a second costs more."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1 if getattr(part, "is_small", False) else threads)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def release_memory() -> None:
    """glibc keeps what each thread has freed, which adds up when several threads train in turn."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def device_of(module: torch.nn.Module) -> torch.device:
    return next(module.parameters()).device
