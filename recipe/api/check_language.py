"""The check that the author of a language runs in their own tests."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

import pyarrow as pa

from recipe.core.language import Language, installed_languages, language_for
from recipe.core.wording.qualifiers import NEGATES
from recipe.core.wording.sections import SECTION_NAMES
from recipe.text.dates import find_dates
from recipe.text.fold import plain
from recipe.text.qualifiers import qualify
from recipe.text.qualifiers.cues import cue_phrases
from recipe.text.quantities import find_quantities
from recipe_adapters.errors import RecipeError
from recipe_adapters.installed_languages import ENTRY_POINT_GROUP, language_codes
from recipe_adapters.languages import note_languages

# These hold words as they are written. All other words are compared with folded text.
_AS_WRITTEN = {"acronym_months", "at_most", "at_least", "less_than", "more_than", "durations", "operators"}
_FINDING = "xxxx"  # a word of no language


def check_language(language: Language | str) -> list[str]:
    """Load all of an installed language, or of the one with this code, and try it. Names the pieces that it leaves out.

    Raises RecipeError, with every fault.

    >>> check_language("en")
    []
    """
    code = language if isinstance(language, str) else language.code
    if code not in language_codes():
        raise RecipeError(f'No installed package has the entry point "{code}" in the group {ENTRY_POINT_GROUP}.')
    language = language_for(code)
    if not isinstance(language, Language) or language.code != code:
        raise RecipeError(f'The entry point "{code}" must name a recipe.Language whose code is "{code}".')
    empty = {field.name: field.default for field in fields(language) if is_dataclass(field.default)}
    try:
        pieces = {name: getattr(language, name) for name in empty}
        faults = [
            f"{name} must be a {type(empty[name]).__name__}."
            for name, piece in pieces.items()
            if not isinstance(piece, type(empty[name]))
        ]
        faults = faults or [*_wording_faults(language, pieces), *_reading_faults(language), *_clashes(language)]
    except (ImportError, AttributeError, KeyError, ValueError, re.error) as error:  # no note has been read
        raise RecipeError(f"{language.name}: its wording cannot be loaded: {error!r}") from error
    if faults:
        raise RecipeError("\n".join(f"{language.name}: {fault}" for fault in faults))
    return [name for name, piece in pieces.items() if vars(piece) == vars(empty[name])]


def _wording_faults(language: Language, pieces: Mapping[str, object]) -> Iterator[str]:
    qualifiers = language.qualifiers
    listed = {
        f"{name}.{field}": words
        for name, piece in {**pieces, "qualifiers.kinship": qualifiers.kinship}.items()
        for field, words in vars(piece).items()
        if isinstance(words, frozenset | dict) and field not in _AS_WRITTEN
    }
    cues = cue_phrases(qualifiers.forward + qualifiers.backward)
    listed["a cue"] = frozenset(word for _, phrase in cues for word in phrase)
    for place, words in listed.items():
        for word in sorted(word for word in words if plain(word) != word):
            yield f'{place} holds "{word}", which can never match. Write "{plain(word)}".'
    for name in sorted(language.sections.titles.keys() - set(SECTION_NAMES)):
        yield f'sections.titles has "{name}", which is none of: {", ".join(SECTION_NAMES)}.'


def _reading_faults(language: Language) -> Iterator[str]:
    """What every run needs: month names, negation, and notes that are not taken for another language's."""
    code = language.code
    find_quantities("1", code)  # compiles their patterns
    months = language.month_names.split()
    if len(months) != 12:
        yield "month_names must hold the twelve months."
    for number, month in enumerate(months, 1):
        if [date.value for date in find_dates(f"15 {month} 2020", code)] != [f"2020-{number:02}-15"]:
            yield f'"15 {month} 2020" is not read as a date of month {number}. Check dates.months.'
    if not language.common_words:
        yield "common_words is empty, so no note can be told to be in this language."
    cues = [" ".join(phrase) for cue, phrase in cue_phrases(language.qualifiers.forward) if cue == NEGATES]
    denials = [f"{cue} {_FINDING}" for cue in cues]
    denials = [text for text in denials if qualify(text, text.index(_FINDING), len(text), code).negated]
    if not denials:
        yield "no cue in qualifiers.forward negates, so what a note denies would count."
    for denial, other in zip(denials, note_languages(pa.array(denials, pa.string()), code).to_pylist(), strict=True):
        if other != code:
            yield f'"{denial}" would be read as {language_for(other).name}. Add its cue to cue_words.'


def _clashes(language: Language) -> Iterator[str]:
    """Tables and answers are read with the words of every language, so none may mean the opposite in another."""
    for other in installed_languages():
        opposites = [
            (language.yes, other.no),
            (language.no, other.yes),
            (language.typed.female, other.typed.male),
            (language.typed.male, other.typed.female),
        ]
        for word in sorted(word for ours, theirs in opposites for word in ours & theirs):
            yield f'"{word}" means the opposite in {other.name}. Leave it out.'
