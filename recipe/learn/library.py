"""The transformers library, and the packages that it needs for some tokenizers only."""

import os
from importlib import import_module
from pathlib import Path
from typing import Any

from recipe_adapters.errors import RecipeError

_SENTENCEPIECE = {"sentencepiece": "sentencepiece", "protobuf": "google.protobuf"}
# For a word in the library's error: the packages to look for, and the module of each.
_NEEDED = {
    "sentencepiece": _SENTENCEPIECE,
    "protobuf": _SENTENCEPIECE,
    "tiktoken": _SENTENCEPIECE,  # what it tries next, when it cannot read a SentencePiece file
    "sacremoses": {"sacremoses": "sacremoses"},
    "fugashi": {"fugashi": "fugashi"},
    "rjieba": {"rjieba": "rjieba"},
}
_NO_USABLE_FILE = "instantiate the backend tokenizer"  # this error names sentencepiece even when no file is there


class MissingPackages(RecipeError):
    pass


def import_transformers() -> Any:
    """The library, imported late (it takes seconds), silent, and calling no service beyond the download."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    import huggingface_hub
    import transformers

    huggingface_hub.logging.set_verbosity_error()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def name_missing_packages(error: Exception, source: str | Path) -> None:
    """If a tokenizer failed for lack of a package, raise the error that says how to install it."""
    text = str(error).replace(str(source), "").lower()
    if _NO_USABLE_FILE in text and not any(Path(source).glob("*.model")):
        return
    needed = {name: module for word, packages in _NEEDED.items() if word in text for name, module in packages.items()}
    missing = [name for name, module in needed.items() if not _can_import(module)]
    if missing:
        raise MissingPackages(
            f'The tokenizer of "{source}" needs {" and ".join(missing)}, which this Python lacks. '
            f"Run `pip install {' '.join(missing)}`."
        ) from None
    if "protobuf" in needed and not _can_import("sentencepiece.sentencepiece_model_pb2"):
        raise MissingPackages(
            f'The tokenizer of "{source}" needs sentencepiece and protobuf, whose versions here do not work together. '
            "Run `pip install --upgrade protobuf` or, if Flower holds protobuf back, "
            '`pip install "sentencepiece<0.2.2"`.'
        ) from None


def _can_import(module: str) -> bool:
    try:
        import_module(module)
    except Exception:  # protobuf has its own error for a version that does not suit
        return False
    return True
