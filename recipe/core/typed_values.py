"""A value as someone typed it, in gold, in a review or in a condition. A ValueError says what was expected."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from recipe.core.language import installed_languages, typed_in_any_language
from recipe_adapters.cell_dates import parse_cell_date

EQUIVOCAL = "equivocal"


@cache
def _usual_spellings() -> dict[str, set[str]]:
    """By choice, in every installed language."""
    typed = typed_in_any_language()
    yes = {"1", "+", "++", "+++", *typed.present}.union(*(language.yes for language in installed_languages()))
    no = {"0", "-", *typed.absent}.union(*(language.no for language in installed_languages()))
    return {
        "positive": yes | typed.positive,
        "yes": yes | typed.positive,
        "met": yes,
        "negative": no | typed.negative,
        "no": no | typed.negative,
        "not met": no | typed.not_met,
        "female": set(typed.female),
        "male": set(typed.male),
        EQUIVOCAL: set(typed.equivocal),
    }


def is_unknown(typed: str) -> bool:
    """Exports also give the reason in square brackets, as in [Not Evaluated]."""
    key = _loose_key(typed)
    is_reason = re.fullmatch(r"\[[^\W\d]+( [^\W\d]+)*\]", typed) is not None
    return is_reason or key in ("?", ".", "--", "na", "n a") or key in typed_in_any_language().unknown


def spelling_key(value: str) -> str:
    """The same for the spellings of a value that differ only by letter case or spaces."""
    return "".join(value.casefold().split())


class Spellings:
    """One spelling for each value of an open question: the first that it is given."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], str] = {}

    def unify(self, question: str, value: str) -> str:
        return self._first.setdefault((question, spelling_key(value)), value)


def spellings_of(choices: Iterable[str], words: Iterable[tuple[str, str]] = ()) -> dict[str, str]:
    """Each choice by its name, by the usual words for it, and by the recipe's own `words`."""
    choices = list(choices)
    usual = [(word, choice) for choice in choices for word in _usual_spellings().get(choice, ())]
    named = [(choice, choice) for choice in choices]
    spellings = {_loose_key(word): choice for word, choice in (*words, *usual, *named)}
    return spellings | {_exact_key(choice): choice for choice in choices}


def read_choice(typed: str, spellings: Mapping[str, str]) -> str:
    """
    >>> read_choice("Oui", spellings_of(["met", "not met"]))
    'met'
    """
    for key in (_exact_key(typed), _loose_key(typed)):
        if key in spellings:
            return spellings[key]
    raise ValueError(f"one of: {', '.join(sorted(set(spellings.values())))}")


def read_date(typed: str, date_order: str) -> str:
    """
    >>> read_date("3/4/2020", "mdy")
    '2020-03-04'
    """
    if parsed := parse_cell_date(typed.strip(), date_order, None):
        return parsed.iso
    example = "31/03/2020" if date_order == "dmy" else "03/31/2020"
    raise ValueError(f"a date like {example}, 03/2020 or 2020")


def _loose_key(typed: str) -> str:
    """Without case, accents or punctuation, but for the signs that tell HER2+ from HER2-, and -1 or 1? from 1."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", typed))
    plain = re.sub("[\u2010-\u2015\u2212]", "-", unaccented).casefold().strip()
    plain = re.sub(r"^(\d+)[.,]0+$", r"\1", plain)
    return " ".join(re.findall(r"^-(?=\d)|[^\W_]+|[<>=≤≥]+|[+?-]+$", plain)) or plain


def _exact_key(typed: str) -> str:
    """With every sign, for values that differ by nothing else: ER+/PR- and ER-/PR-."""
    return "#" + spelling_key(typed)  # the mark keeps these apart from the looser keys
