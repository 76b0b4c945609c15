"""A language: all its wording, its number formats, its folding and its default encoder."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Generic, TypeVar, cast

from recipe.core.wording.synonyms import SynonymWording
from recipe_adapters.installed_languages import ExportLanguage, export_language, language_codes

T = TypeVar("T")


class Piece(Generic[T]):
    """A field that takes a piece of wording, or its address as "module:NAME".

    An address is imported on first use, because patterns take a moment to compile. A piece that is left out is empty.
    """

    def __init__(self, empty: Callable[[], T]) -> None:
        self._empty = empty

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, language: object, piece: T | str) -> None:
        vars(language)[self._name] = piece

    def __get__(self, language: object, owner: type) -> T:
        if language is None:  # the dataclass asks for the field's default
            return self._empty()
        piece = vars(language)[self._name]
        if isinstance(piece, str):
            piece = vars(language)[self._name] = resolve_name(piece)
        return cast(T, piece)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Language(ExportLanguage):
    """Everything that siterecipe knows of one language. Each piece's type says what it holds."""

    synonyms: Piece[SynonymWording] = Piece(SynonymWording)


def language_for(code: str) -> Language:
    """The installed language with this code. Raises a ValueError that lists the codes.

    >>> language_for("fr").name
    'French'
    """
    return cast(Language, export_language(code))


def installed_languages() -> list[Language]:
    """Every installed language, in the order of their codes."""
    return [language_for(code) for code in language_codes()]
