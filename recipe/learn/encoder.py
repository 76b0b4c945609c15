"""Loading a pretrained encoder, by name or from a folder."""

import hashlib
import os
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from recipe.learn.words import SpecialTokens, WordTokenizer
from recipe_adapters.errors import RecipeError


@dataclass(frozen=True)
class Encoder:
    network: Any  # a transformers model
    tokenizer: WordTokenizer
    weights_hash: str

    def copy(self) -> "Encoder":
        """For another model to train. The word embeddings are most of the size and never learn, so they are shared."""
        embeddings = self.network.get_input_embeddings().weight
        return replace(self, network=deepcopy(self.network, {id(embeddings): embeddings}))


def load_encoder(source: str | Path) -> Encoder:
    network, tokenizer = _fetch(source)
    special = SpecialTokens(
        tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.mask_token_id, tokenizer.pad_token_id
    )
    digest = hashlib.sha256()
    for _, tensor in sorted(network.state_dict().items()):
        digest.update(tensor.contiguous().numpy().data)
    return Encoder(network, WordTokenizer(tokenizer.backend_tokenizer.to_str(), special), digest.hexdigest())


def save_encoder(source: str | Path, folder: Path) -> None:
    """The weights as safetensors, their configuration and the tokenizer. It loads with the same hash."""
    for part in _fetch(source):
        part.save_pretrained(folder)


def _fetch(source: str | Path) -> tuple[Any, Any]:
    """A name is looked up in the local cache first, so a site without a network never waits for one."""
    try:
        try:
            network, tokenizer = _from_pretrained(source, local_files_only=True)
        except (OSError, ValueError):
            if isinstance(source, Path):
                raise
            _require_reachable(source)
            network, tokenizer = _from_pretrained(source, local_files_only=False)
    except Exception:  # the libraries' messages can quote a proxy's address and password
        raise RecipeError(_why_not_loaded(source)) from None
    if tokenizer.mask_token_id is None or network.config.is_encoder_decoder:
        raise RecipeError(f'"{source}" is not an encoder with a mask token. Choose a BERT-like model.')
    return network, tokenizer


def load_network(source: str | Path, local_files_only: bool = True) -> Any:
    network = _transformers().AutoModel.from_pretrained(
        source, dtype=torch.float32, local_files_only=local_files_only, trust_remote_code=False
    )
    if hasattr(network, "pooler"):  # unused, and random in checkpoints that lack it
        network.pooler = None
    return network


def _from_pretrained(source: str | Path, local_files_only: bool) -> tuple[Any, Any]:
    network = load_network(source, local_files_only)
    tokenizer = _transformers().AutoTokenizer.from_pretrained(
        source, local_files_only=local_files_only, trust_remote_code=False
    )
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # what transformers builds when the files are missing
        raise ValueError("no vocabulary")
    return network, tokenizer


def _require_reachable(name: str) -> None:
    """One try: without a network, the download would retry for half a minute before it gave up."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    get_hf_file_metadata(hf_hub_url(name, "config.json"))


def _transformers() -> Any:
    """The library, imported late (it takes seconds), silent, and calling no service beyond the download."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    import huggingface_hub
    import transformers

    huggingface_hub.logging.set_verbosity_error()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _why_not_loaded(source: str | Path) -> str:
    if isinstance(source, Path):
        return (
            f"{source} does not hold a whole encoder. It needs the config.json, weights and tokenizer files that "
            "`save_pretrained` writes."
        )
    return (
        f'The encoder "{source}" is not on this machine and could not be fetched from huggingface.co. Check its name, '
        "or copy its folder here and name that folder under resources.encoder in the site file."
    )
