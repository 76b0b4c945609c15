"""A note, prepared once for all the terms and patterns that search it."""

from functools import cached_property

from recipe.text.fold import Tidied, fold, plain
from recipe.text.words import words_only

Span = tuple[int, int]


def folded(text: str) -> bytes:
    """A short text as terms and patterns see it."""
    return plain(text).encode("latin-1")


class Note:
    """`tidy` and `folded` have the same offsets. Whatever is found in them goes through `original`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tidied = Tidied(text).tighten_line_breaks()
        self.tidy = self._tidied.text
        self.folded = fold(self.tidy).encode("latin-1")

    @cached_property
    def words(self) -> bytes:
        return words_only(self.folded)

    def original(self, start: int, end: int) -> Span:
        return self._tidied.original(start), self._tidied.original(end)

    def in_tidy(self, offset: int) -> int:
        """Where an offset of the untouched text falls in `tidy`."""
        return self._tidied.tidied(offset)
