"""Loading a pretrained encoder, by name or from a folder."""

import hashlib
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from recipe.core.checksums import PACK_CHECKSUMS, damaged_in_pack
from recipe.learn.network import load_network, require_sound_weights, save_network
from recipe.learn.passages import longest_passage
from recipe.learn.word_pieces import load_pretrained_tokenizer, word_pieces_of
from recipe.learn.words import SpecialTokens, WordTokenizer
from recipe_adapters.errors import RecipeError

_WHOLE = "It needs the config.json, weights and tokenizer files that `save_pretrained` writes"
_KNOWN = "undamaged and of an architecture that transformers has"
_USE_A_FOLDER = "copy its folder here and name that folder under resources.encoder in the site file"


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
    special = _special_tokens(tokenizer, source)
    _require_an_embedding_for_each_token(network, tokenizer, special, source)
    longest = longest_passage(getattr(network.config, "max_position_embeddings", None))
    digest = hashlib.sha256()
    for _, tensor in sorted(network.state_dict().items()):
        digest.update(tensor.contiguous().numpy().data)
    return Encoder(network, WordTokenizer(word_pieces_of(tokenizer), special, longest), digest.hexdigest())


def save_encoder(source: str | Path, folder: Path) -> None:
    """The weights as safetensors, their configuration and the tokenizer. It loads with the same hash."""
    network, tokenizer = _fetch(source)
    save_network(network, folder)
    tokenizer.save_pretrained(folder)


def _fetch(source: str | Path) -> tuple[Any, Any]:
    if isinstance(source, Path):
        network, tokenizer = _from_folder(source)
    else:
        network, tokenizer = _by_name(source)
    if tokenizer.mask_token_id is None or network.config.is_encoder_decoder:
        raise RecipeError(f'"{source}" is not an encoder with a mask token. Choose a BERT-like model.')
    require_sound_weights(network, source)
    return network, tokenizer


def _from_folder(folder: Path) -> tuple[Any, Any]:
    place = folder.resolve()
    pack = place.parent.parent
    if (pack / PACK_CHECKSUMS).is_file() and (damaged := damaged_in_pack(pack, place)):
        raise RecipeError(f"{damaged[0]} is damaged or missing, by the pack's {PACK_CHECKSUMS}. Copy the pack again.")
    if parts := _try_loading(folder, local_files_only=True):
        return parts
    raise RecipeError(f"{folder} does not hold a whole encoder. {_WHOLE}, {_KNOWN}.")


def _by_name(name: str) -> tuple[Any, Any]:
    """The local cache comes first, so a site without a network never waits for one."""
    if parts := _try_loading(name, local_files_only=True):
        return parts
    is_reachable = _is_reachable(name)
    if is_reachable and (parts := _try_loading(name, local_files_only=False)):
        return parts
    if is_reachable or _is_in_cache(name):
        raise RecipeError(
            f'The encoder "{name}" was found, but what this machine has of it cannot be loaded. {_WHOLE}, {_KNOWN}. '
            f"Delete it from the Hugging Face cache to fetch it again, or {_USE_A_FOLDER}."
        )
    raise RecipeError(
        f'The encoder "{name}" is not on this machine and could not be fetched from huggingface.co. Check its name, '
        f"or {_USE_A_FOLDER}."
    )


def _try_loading(source: str | Path, local_files_only: bool) -> tuple[Any, Any] | None:
    try:
        return load_network(source, local_files_only), load_pretrained_tokenizer(source, local_files_only)
    except RecipeError:
        raise
    except Exception:  # the libraries' messages can quote a proxy's address and password
        return None


def _is_reachable(name: str) -> bool:
    """One try: without a network, the download would retry for half a minute before it gave up."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        get_hf_file_metadata(hf_hub_url(name, "config.json"))
    except Exception:
        return False
    return True


def _is_in_cache(name: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    try:
        return isinstance(try_to_load_from_cache(name, "config.json"), str)
    except ValueError:  # not a possible name
        return False


def _special_tokens(tokenizer: Any, source: str | Path) -> SpecialTokens:
    """Padding is never attended to, so the last token can stand in for it."""
    openers = [tokenizer.cls_token_id, tokenizer.bos_token_id]
    closers = [tokenizer.sep_token_id, tokenizer.eos_token_id]
    if tokenizer.cls_token_id == tokenizer.sep_token_id:  # FlauBERT's is "</s>", and its texts open with "<s>"
        openers.reverse()
    others = [tokenizer.pad_token_id, tokenizer.unk_token_id]

    def first_of(*tokens: int | None) -> int:
        for token in tokens:
            if token is not None:
                return token
        raise RecipeError(f'The tokenizer of "{source}" has no token to start or end a text. Choose a BERT-like model.')

    return SpecialTokens(
        first=first_of(*openers, *closers, *others),
        last=first_of(*closers, *openers, *others),
        mask=tokenizer.mask_token_id,
        pad=first_of(tokenizer.pad_token_id, *closers, *openers, *others),
    )


def _require_an_embedding_for_each_token(
    network: Any, tokenizer: Any, special: SpecialTokens, source: str | Path
) -> None:
    never_written = {token for token, added in tokenizer.added_tokens_decoder.items() if added.special}
    of_text = set(tokenizer.get_vocab().values()) - never_written
    highest = max(*of_text, special.first, special.last, special.mask, special.pad)
    rows = len(network.get_input_embeddings().weight)
    if highest >= rows:
        raise RecipeError(
            f'The tokenizer of "{source}" has {highest + 1:,} tokens, and its weights have embeddings for {rows:,}. '
            "Take the tokenizer and the weights from the same model."
        )
