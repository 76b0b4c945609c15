"""Numbers in words."""

import re

from recipe.text.quantities.grammar import QuantityGrammar
from recipe.text.words import plain_words, written_words

_REACH = 60  # characters after the name
_CLAUSE_END = re.compile(r"\s*(?:[,.;)\n]|\Z)")
_HUNDRED = 100
_TWENTY = 20


def in_digits(after: str, grammar: QuantityGrammar) -> str | None:
    """The text with its first number in words as digits, at the same offsets. None if it has none.

    Since "one" is also a pronoun and "un" an article, a unit or the end of the clause must follow.

    >>> from recipe.text.quantities.grammar import grammar_for
    >>> in_digits(" of fifty-five percent", grammar_for("en"))
    ' of         55 percent'
    >>> in_digits(" un peu bas", grammar_for("fr"))
    """
    if grammar.wording.numbers.keys().isdisjoint(plain_words(after[:_REACH])):
        return None
    spelled = grammar.spelled_number.search(after, 0, _REACH)
    if not spelled:
        return None
    at = spelled.end()
    word = grammar.next_word.match(after, at)
    is_in_prose = word and grammar.is_ordinary(word[1]) and not grammar.owner_after.match(after, at)
    digits = str(whole_number(spelled["whole"], grammar))
    has_unit = grammar.unit_at(after, at, len(after))[0] or grammar.after_factor.match(after, at)
    if not (has_unit or _CLAUSE_END.match(after, at) or (is_in_prose and digits != "1")):
        return None
    if spelled["decimals"]:
        digits += "." + _decimals(spelled["decimals"], grammar)
    return after[: spelled.start()] + digits.rjust(len(spelled[0])) + after[at:]


def _values(spelled: str, grammar: QuantityGrammar) -> list[int]:
    numbers = grammar.wording.numbers
    return [numbers[word] for word in written_words(spelled) if word in numbers]


def whole_number(spelled: str, grammar: QuantityGrammar) -> int:
    total = 0
    for value in _values(spelled, grammar):
        if value == _HUNDRED:
            total = max(total, 1) * _HUNDRED
        elif value == _TWENTY and total % _HUNDRED == 4:  # four twenties
            total += 76
        else:
            total += value
    return total


def _decimals(spelled: str, grammar: QuantityGrammar) -> str:
    """They are said one by one, or as one number."""
    values = _values(spelled, grammar)
    return "".join(map(str, values)) if max(values) < 10 else str(whole_number(spelled, grammar))
