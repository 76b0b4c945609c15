"""A language: all its wording, its number formats, its folding and its default encoder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar, cast

from recipe.core.wording.dates import DateWording
from recipe.core.wording.layout import LayoutWording
from recipe.core.wording.qualifiers import QualifierWording
from recipe.core.wording.quantities import QuantityWording
from recipe.core.wording.results import ResultWording
from recipe.core.wording.sections import SectionWording
from recipe.core.wording.sentences import SentenceWording
from recipe.core.wording.specimens import SpecimenWording
from recipe.core.wording.synonyms import SynonymWording
from recipe.core.wording.timing import TimingWording
from recipe.core.wording.typed import TypedWording
from recipe.core.wording.words import SearchPlurals, WordForms
from recipe_adapters.installed_languages import ExportLanguage, export_language, language_codes

T = TypeVar("T")

MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Piece(Generic[T]):
    """A field that takes a piece of wording, or its address as "module:NAME".

    An address is imported on first use, because patterns take a moment to compile. A piece that is left out is empty.
    One that `is_borrowed` also holds the words of the languages in `borrows_from`.
    """

    def __init__(self, empty: Callable[[], T], is_borrowed: bool = False) -> None:
        self._empty = empty
        self._is_borrowed = is_borrowed

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, language: "Language", piece: T | str) -> None:
        vars(language)[f"_given_{self._name}"] = piece

    def __get__(self, language: "Language | None", owner: type) -> T:
        if language is None:  # the dataclass asks for the field's default
            return self._empty()
        loaded: dict[str, T] = vars(language)
        if self._name not in loaded:
            lenders = map(language_for, language.borrows_from if self._is_borrowed else ())
            loaded[self._name] = pooled(map(self._given, (language, *lenders)))
        return loaded[self._name]

    def _given(self, language: "Language") -> T:
        piece = vars(language)[f"_given_{self._name}"]
        return cast(T, resolve_name(piece) if isinstance(piece, str) else piece)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Language(ExportLanguage):
    """Everything that siterecipe knows of one language. Each piece's type says what it holds."""

    encoder: str = MULTILINGUAL_ENCODER  # unless the recipe names one
    borrows_from: tuple[str, ...] = ()  # codes of the languages whose small words turn up in its notes

    words: Piece[WordForms] = Piece(WordForms, is_borrowed=True)
    sentences: Piece[SentenceWording] = Piece(SentenceWording, is_borrowed=True)
    quantities: Piece[QuantityWording] = Piece(QuantityWording, is_borrowed=True)
    timing: Piece[TimingWording] = Piece(TimingWording, is_borrowed=True)
    typed: Piece[TypedWording] = Piece(TypedWording, is_borrowed=True)
    search_plurals: Piece[SearchPlurals] = Piece(SearchPlurals)
    dates: Piece[DateWording] = Piece(DateWording)
    qualifiers: Piece[QualifierWording] = Piece(QualifierWording)
    layout: Piece[LayoutWording] = Piece(LayoutWording)
    sections: Piece[SectionWording] = Piece(SectionWording)
    results: Piece[ResultWording] = Piece(ResultWording, is_borrowed=True)
    specimens: Piece[SpecimenWording] = Piece(SpecimenWording, is_borrowed=True)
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


@cache
def typed_in_any_language() -> TypedWording:
    """For recipes, tables and answers, which are often not in the language of the notes."""
    return pooled(language.typed for language in installed_languages())


def pooled(pieces: Iterable[T]) -> T:
    """One piece that holds the words of several. Where they cannot be added up, the first wins.

    >>> sorted(pooled(language_for(code).synonyms for code in ("en", "fr")).links & {"of", "de"})
    ['de', 'of']
    """
    first, *others = pieces
    for other in others:
        first = type(first)(**{name: _added(value, getattr(other, name)) for name, value in vars(first).items()})
    return first


def _added(first: Any, second: Any) -> Any:
    if isinstance(first, dict):
        return second | first
    if isinstance(first, frozenset):
        return first | second
    if isinstance(first, str):  # a piece of a pattern
        return f"{first}|{second}"
    return first
