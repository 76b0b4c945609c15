"""A word's token ids, from either kind of pretrained tokenizer, and that tokenizer's files in a model's folder."""

import json
from pathlib import Path
from typing import Any, Protocol

from tokenizers import Tokenizer

from recipe.learn.library import import_transformers, name_missing_packages

_FAST_FILE = "tokenizer.json"
_SLOW_FOLDER = "tokenizer"


class WordPieces(Protocol):
    def split(self, words: list[str]) -> list[list[int]]:
        """Each word's ids. A "[MASK]" typed in a note is ordinary text."""

    def vocabulary(self) -> Any:
        """JSON values that tell this tokenizer from another."""

    def save(self, model: Path) -> None: ...


class FastPieces:
    """A tokenizer of the tokenizers library. It loads without transformers."""

    def __init__(self, definition: bytes) -> None:
        self._definition = definition
        self._tokenizer = Tokenizer.from_buffer(definition)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True

    def split(self, words: list[str]) -> list[list[int]]:
        spaced = [" " + word for word in words]  # byte-level vocabularies mark a word's start this way
        return [encoding.ids for encoding in self._tokenizer.encode_batch_fast(spaced, add_special_tokens=False)]

    def vocabulary(self) -> Any:
        return json.loads(self._definition)["model"]["vocab"]

    def save(self, model: Path) -> None:
        (model / _FAST_FILE).write_bytes(self._definition)


class SlowPieces:
    """A tokenizer that transformers has in Python only, such as FlauBERT's."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer

    def split(self, words: list[str]) -> list[list[int]]:
        pieces = [self._tokenizer.tokenize(" " + word, split_special_tokens=True) for word in words]
        return [self._tokenizer.convert_tokens_to_ids(of_word) for of_word in pieces]

    def vocabulary(self) -> Any:
        return self._tokenizer.get_vocab()

    def save(self, model: Path) -> None:
        self._tokenizer.save_pretrained(model / _SLOW_FOLDER)


def word_pieces_of(tokenizer: Any) -> WordPieces:
    if hasattr(tokenizer, "backend_tokenizer"):
        return FastPieces(tokenizer.backend_tokenizer.to_str().encode())
    return SlowPieces(tokenizer)


def load_word_pieces(model: Path) -> WordPieces:
    if (model / _FAST_FILE).exists():
        return FastPieces((model / _FAST_FILE).read_bytes())
    return word_pieces_of(load_pretrained_tokenizer(model / _SLOW_FOLDER))


def load_pretrained_tokenizer(source: str | Path, local_files_only: bool = True) -> Any:
    try:
        tokenizer = import_transformers().AutoTokenizer.from_pretrained(
            source, local_files_only=local_files_only, trust_remote_code=False
        )
    except Exception as error:
        name_missing_packages(error, source)
        raise
    # Without the files, transformers builds a tokenizer that has its special tokens and at most a word's start.
    added = {token.content for token in tokenizer.added_tokens_decoder.values()}
    if len(tokenizer.get_vocab().keys() - added) <= 1:
        raise ValueError("no vocabulary")
    return tokenizer
