"""A value as someone typed it, in a registry or in a condition. A ValueError says what was expected."""

import re
from collections.abc import Mapping

from recipe.kinds.variables.settings import PRESENT, Variable
from recipe.text.fold import plain
from recipe.text.quantities import Measure, cell_value

EQUIVOCAL = "equivocal"
ABSENT = "no"  # of a presence that the notes do not affirm

_YES = ("yes", "y", "oui", "o", "true", "vrai", "present", "presente", "1", "+", "++", "+++")
_NO = ("no", "n", "non", "false", "faux", "absent", "absente", "0", "-")
_POSITIVE = ("positive", "positif", "positifs", "positives", "pos", *_YES)
_NEGATIVE = ("negative", "negatif", "negatifs", "negatives", "neg", *_NO)
_SPELLINGS = {
    "positive": _POSITIVE,
    "yes": _POSITIVE,
    "negative": _NEGATIVE,
    "no": _NEGATIVE,
    "female": ("f", "femme"),
    "male": ("m", "h", "homme"),
    EQUIVOCAL: ("equivoque", "douteux", "borderline"),
}
_UNKNOWN = {"unknown", "unk", "not known", "not available", "not done", "missing", "?", "."}
_UNKNOWN |= {"inconnu", "inconnue", "non connu", "non fait", "non renseigne", "manquant", "nd", "nr", "nc"}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_GRADE = re.compile(r"(?:(?:grade|sbr|g) ?)*(\d|i{1,3}|iv)")


def _key(typed: str) -> str:
    """Without case, accents or punctuation, but for a sign at the end, which tells HER2+ from HER2-."""
    folded = re.sub(r"^(\d+)[.,]0+$", r"\1", plain(typed).strip())
    return " ".join(re.findall(r"[a-z0-9]+|[<>=]+|[+-]+$", folded)) or folded


def is_unknown(typed: str) -> bool:
    return _key(typed) in _UNKNOWN


def categories_of(variable: Variable) -> list[str]:
    if variable.type == "presence":
        return [PRESENT, ABSENT]
    return list(dict.fromkeys([*variable.values, *filter(None, [variable.several])]))


def spellings_of(categories: list[str], variable: Variable | None = None) -> dict[str, str]:
    """Each category by its name, by the usual words for it, and by the recipe's own."""
    own = [
        (word, name)
        for name, choice in (variable.values if variable else {}).items()
        for word in choice.words + choice.terms
    ]
    usual = [(word, name) for name in categories for word in _SPELLINGS.get(name, ())]
    named = [(name, name) for name in categories]
    spellings = {_key(word): name for word, name in (*own, *usual, *named) if "{" not in word}
    return spellings | {_whole(name): name for name in categories}


def _whole(typed: str) -> str:
    """With every sign, for values that differ by nothing else: ER+/PR- and ER-/PR-."""
    return "#" + "".join(typed.lower().split())  # the mark keeps these apart from the looser keys


def read_category(typed: str, spellings: Mapping[str, str]) -> str:
    for key in (_whole(typed), _key(typed), _grade(typed)):
        if key and key in spellings:
            return spellings[key]
    raise ValueError(f"one of: {', '.join(sorted(set(spellings.values())))}")


def read_number(typed: str, unit: str) -> float:
    """In `unit`. A comma is a decimal point."""
    if not unit and (grade := _grade(typed)):
        return float(grade)
    found = cell_value(typed, "", Measure(unit), "fr")
    if found is None or found.comparator or found.low is not None or found.is_in_pair:
        raise ValueError(f"one exact number, in {unit}" if unit else "one exact number")
    return found.value


def _grade(typed: str) -> str | None:
    found = _GRADE.fullmatch(typed.lower())
    return _ROMAN.get(found[1], found[1]) if found else None
