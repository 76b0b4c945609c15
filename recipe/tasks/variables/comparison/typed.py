"""A value as someone typed it, in a registry or in a condition. A ValueError says what was expected."""

import re
from collections.abc import Sequence

from recipe.text.fold import plain_words
from recipe.text.quantities import Measure, cell_value

EQUIVOCAL = "equivocal"

_YES = ("yes", "y", "oui", "o", "true", "vrai", "present", "presente", "1", "+", "++", "+++")
_NO = ("no", "n", "non", "false", "faux", "absent", "absente", "0", "-", "\u2212", "\u2013")
_POSITIVE = ("positive", "positif", "positifs", "positives", "pos", *_YES)
_NEGATIVE = ("negative", "negatif", "negatifs", "negatives", "neg", *_NO)
_SPELLINGS = {
    "positive": _POSITIVE,
    "yes": _POSITIVE,
    "negative": _NEGATIVE,
    "no": _NEGATIVE,
    EQUIVOCAL: ("equivoque", "douteux", "borderline"),
}
_UNKNOWN = {"unknown", "unk", "not known", "not available", "not done", "missing", "?", "."}
_UNKNOWN |= {"inconnu", "inconnue", "non connu", "non fait", "non renseigne", "manquant", "nd", "nr", "nc"}
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4}
_GRADE = re.compile(r"(?:(?:grade|sbr|g) ?)*(\d|i{1,3}|iv)")


def plain(typed: str) -> str:
    """Without case, accents or punctuation, but for a sign at the end, which tells HER2+ from HER2-."""
    typed = re.sub(r"^(\d+)[.,]0+$", r"\1", typed.strip())
    tail = typed[len(typed.rstrip("+-\u2212\u2013")) :]
    return " ".join(plain_words(typed)) + tail or typed


def is_unknown(typed: str) -> bool:
    return plain(typed) in _UNKNOWN


def read_category(typed: str, categories: Sequence[str]) -> str:
    spelt = {spelling: name for name in categories for spelling in _SPELLINGS.get(name, ())}
    spelt |= {plain(name): name for name in categories}
    if plain(typed) not in spelt:
        raise ValueError(f"one of: {', '.join(categories)}")
    return spelt[plain(typed)]


def read_number(typed: str, unit: str) -> float:
    """In `unit`. A comma is a decimal point."""
    if not unit and (grade := _GRADE.fullmatch(typed.lower())):
        return float(_ROMAN.get(grade[1]) or grade[1])
    found = cell_value(typed, "", Measure(unit), "fr")
    if found is None or found.comparator or found.low is not None or found.is_in_pair:
        raise ValueError(f"one exact number, in {unit}" if unit else "one exact number")
    return found.value
