"""An encoder's network: loading all its weights or none, and keeping its lowest layers."""

import re
from pathlib import Path
from typing import Any

import torch
from torch import nn

from recipe.learn.library import import_transformers
from recipe_adapters.errors import RecipeError

# What DataParallel and torch.compile add to a weight's name, around the whole network or around a part of it.
_UNWRAPPING = {r"^(?:module\.|_orig_mod\.)+": "", r"\.(?:module\.|_orig_mod\.)+": "."}


def load_network(source: str | Path, local_files_only: bool = True, mapped: bool = True) -> Any:
    """Load a transformers model. Left to itself, the library fills each weight that it cannot find at random.

    With `mapped`, the weights stay in their file, which Windows then refuses to rename or delete.
    """

    def load(renaming: dict[str, str] | None) -> tuple[Any, dict[str, Any]]:
        network, report = import_transformers().AutoModel.from_pretrained(
            source,
            dtype=torch.float32,
            local_files_only=local_files_only,
            trust_remote_code=False,
            disable_mmap=not mapped,
            key_mapping=renaming,
            ignore_mismatched_sizes=True,  # so that they are in the report
            output_loading_info=True,
        )
        return network, report

    network, report = load(None)
    if missing := _without_pooler(report["missing_keys"]):
        network, report = load(_renaming(missing, report["unexpected_keys"]))
    _require_every_weight(source, report)
    if hasattr(network, "pooler"):  # unused, and random in checkpoints that lack it
        network.pooler = None
    return network


def save_network(network: Any, folder: Path) -> None:
    """Save under the network's own names, whatever they were in the checkpoint that it came from."""
    network.save_pretrained(folder, save_original_format=False)


def _without_pooler(names: Any) -> list[str]:
    return sorted(name for name in names if not name.startswith("pooler."))


def _renaming(missing: list[str], unexpected: set[str]) -> dict[str, str]:
    """Patterns that take off the wrappers' names, and the prefix under which the checkpoint has the missing weights."""
    renaming = dict(_UNWRAPPING)
    unwrapped = unexpected
    for pattern, replacement in _UNWRAPPING.items():
        unwrapped = {re.sub(pattern, replacement, name) for name in unwrapped}
    wanted = max(missing, key=len)
    prefixes = {name.removesuffix(wanted) for name in unwrapped if name.endswith(f".{wanted}")}
    if len(prefixes) == 1:  # with two, such as a teacher's and a student's, only the user knows which to take
        renaming["^" + re.escape(prefixes.pop())] = ""
    return renaming


def _require_every_weight(source: str | Path, report: dict[str, Any]) -> None:
    if missing := _without_pooler(report["missing_keys"]):
        raise RecipeError(
            f'The checkpoint of "{source}" lacks {len(missing)} of the weights that its config.json describes, such as '
            f"{missing[0]}, so they would be random. Their names do not match, or the files are of different models. "
            "Save the encoder again with `save_pretrained`."
        )
    if mismatched := _without_pooler(name for name, *_ in report["mismatched_keys"]):
        raise RecipeError(
            f'In the checkpoint of "{source}", {len(mismatched)} of the weights, such as {mismatched[0]}, have another '
            "shape than its config.json describes. Take the weights and config.json from the same model."
        )


def require_sound_weights(network: Any, source: str | Path) -> None:
    """Refuse what a diverged training or a broken copy leaves."""
    # Other tables can be empty in a healthy encoder, as RoBERTa's token types are.
    tables = [module.weight for module in network.modules() if isinstance(module, nn.Embedding)]
    may_be_zero = {id(table) for table in tables} - {id(network.get_input_embeddings().weight)}
    for name, weight in network.named_parameters():
        lowest, highest = weight.detach().aminmax()
        if not (lowest.isfinite() and highest.isfinite()):
            fault = "holds NaN or infinite values"
        elif weight.ndim > 1 and lowest == highest == 0 and id(weight) not in may_be_zero:
            fault = "is all zeros"
        else:
            continue
        raise RecipeError(f'The checkpoint of "{source}" is damaged: its weight {name} {fault}. Get another copy.')


def layer_stacks(network: Any) -> list[nn.ModuleList]:
    """The lists that have a module for each layer. Most networks have one; FlauBERT has four, side by side."""
    name, first = next((name, module) for name, module in network.named_modules() if isinstance(module, nn.ModuleList))
    owner = network.get_submodule(name.rpartition(".")[0])
    return [child for child in owner.children() if isinstance(child, nn.ModuleList) and len(child) == len(first)]


def keep_lowest_layers(network: Any, layers: int) -> None:
    """Cut the network and its configuration alike. One whose layers share weights, as ALBERT's do, stays whole."""
    config = network.config
    stacks = layer_stacks(network)
    total = len(stacks[0])
    if layers >= total or total != config.num_hidden_layers:
        return
    for stack in stacks:
        del stack[layers:]
    for name, setting in list(vars(config).items()):
        if isinstance(setting, list | tuple) and len(setting) == total:  # attention_window, layer_types...
            setattr(config, name, setting[:layers])
    config.num_hidden_layers = layers
    if hasattr(network, "n_layers"):  # FlauBERT and XLM count by a copy of their own
        network.n_layers = layers
