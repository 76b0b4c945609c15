"""Every way in which text is split into words.

They differ in what a word may hold, because their readers do:

- `WORD`, `letters_only` and `plain_words` keep letters alone, since a cue may touch a number: "le3 mars".
- `words_only` and `term_words` keep digits and "+" too, which are part of a term: "HER2", "CD4+".
- `INDEX_WORD` sets "+" apart, so that a search for HER2 finds "HER2+", and keeps the stops that end a phrase.
- `cue_token` keeps the signs that open and close a cue's scope.
- `WRITTEN_WORD` reads text that is not folded, for quantities, whose units need their case.
"""

import re
import unicodedata
from functools import lru_cache

from recipe.core.wording.notation import LETTERS, Regex
from recipe.text.fold import FOLD_TABLE, plain

WORD = re.compile(f"[{LETTERS}]+")
INDEX_WORD = re.compile(rf"[{LETTERS}0-9]+|[+;]|[.!?](?<=[{LETTERS}0-9)]{{3}}.)(?=\s)")
WRITTEN_WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*")


def _table_that_keeps(characters: str) -> bytes:
    """For `bytes.translate`. Every other character becomes a space."""
    return re.sub(f"[^{characters}]", " ", bytes(range(256)).decode("latin-1")).encode("latin-1")


_KEEP_LETTERS = _table_that_keeps(LETTERS)
_KEEP_TERM_WORDS = _table_that_keeps(LETTERS + "0-9+")
_FOLD_TO_LETTERS = FOLD_TABLE.translate(_KEEP_LETTERS)


def letters_only(folded: str) -> str:
    """A space around the text and in place of all but its letters: a scan then stops only where words start."""
    return f" {folded} ".encode("latin-1").translate(_KEEP_LETTERS).decode("latin-1")


def plain_words(text: str) -> list[str]:
    """The folded words of a short text."""
    try:
        return text.encode("latin-1").translate(_FOLD_TO_LETTERS).decode("latin-1").split()
    except UnicodeEncodeError:
        return WORD.findall(plain(text))


def words_only(folded: bytes) -> bytes:
    """A space around the text, and in place of all but letters, digits and "+"."""
    return b" " + folded.translate(_KEEP_TERM_WORDS) + b" "


def split_words(folded: bytes) -> list[str]:
    return folded.translate(_KEEP_TERM_WORDS).decode("latin-1").split()


def term_words(text: str) -> list[str]:
    """The folded words of a term.

    >>> term_words("Gefäßinvasion, CD4+")
    ['gefaßinvasion', 'cd4+']
    """
    return split_words(plain(text).encode("latin-1"))


def cue_token(signs: str) -> Regex:
    """The words and signs of a folded sentence in which "#" marks a span. `signs` are those of its language."""
    letter = f"[{LETTERS}]"
    return re.compile(
        rf"{letter}+|\d+(?:[.,]\d+)?|\([-+]\)|{signs}|[#,;:()+$<>]|\?(?:(?<!{letter}\?)|(?!{letter}))"
        r"|-(?:(?<= -)(?= )|(?<=#-)(?=[,;/).]|\s*\Z| \w+[-+]))"  # a dash between spaces, and "HER2-"
        rf"|\.(?:(?<=[{LETTERS}#]{{3}}\.)(?=[{LETTERS}#])|(?<=#\.)(?={letter}))"  # a stop with no space after it
    )


@lru_cache(maxsize=8192)
def plain_word(written: str) -> str:
    """One `WRITTEN_WORD`, folded. One in another script stays as it is."""
    return "".join(WORD.findall(plain(unicodedata.normalize("NFKC", written)))) or written


def written_words(text: str) -> list[str]:
    return [plain_word(word) for word in WRITTEN_WORD.findall(text)]
