"""Signs that stand for "no": "-fever", "Ø rash", "0 vomiting", "cough (-)"."""

import re

from recipe.core.wording.qualifiers import QualifierWording

NO_BEFORE = "ø"  # denies only what follows it
NO_AFTER = "-"
_EITHER_WAY = "(-)"
_SIGNS = ("(-)", "(+)")
_ITEM_STARTS = ("^", ",", ";", ":", "$", "(")

_MAY_HOLD_A_SIGN = re.compile(r"[-−–0∅⌀⊘°øØ](?<!\w[-−–0°])")
_MAY_HOLD_A_CIRCLE = re.compile("[∅⌀⊘°øØ]")
_EMPTY_SET = re.compile(r"[∅⌀⊘]|(?<![^\s,;:])(?<!\d )°(?=#|[^\W\d]{3})")
_DIAMETER = re.compile(r"(?i:ø(?=[ :=]*\d)|(?<=[cm]m )ø|(?<=[cm]m \w\w )ø)")
_ZERO = re.compile(r"(?:\A|(?<=[;:(])|(?<=\D,)) *0 +(?=#|[^\W\d]{2})(?![^,;]{0,25}[:\d])")
_MINUS = re.compile(r"[-−–](?:(?<![^\s,;:/(].)|(?<=[,;] .) )(?=#|[^\W\d]{3})")
_PLUS = re.compile(r"\+(?:(?<![^\s,;:/(].)|(?<=[,;:] .) )(?=#|[^\W\d]{3})")
_MINUS_AFTER = re.compile(r"[-−–](?<=[#\w] .)(?= *(?:[,;.]|\Z))")
_SIGN_AFTER = re.compile(r"[-−–+](?<=[^\W\d] .)\+* *(?:[,;.\n]|\Z)")


def spell_signs(marked: str, window: str, wording: QualifierWording) -> str:
    """The sentence with one sign for "no", and "(+)" for "yes".

    A dash is also a bullet. It means "no" only if the `window` around the sentence shows that signs are in use.

    >>> spell_signs("+cough, -#", "+cough, -fever", QualifierWording()).split()
    [',', '(+)', 'cough,', 'ø', '#']
    >>> spell_signs("-cough, -#", "-cough, -fever", QualifierWording())
    '-cough, -#'
    """
    if not _MAY_HOLD_A_SIGN.search(marked):
        return marked
    if _MAY_HOLD_A_CIRCLE.search(marked):
        marked = _EMPTY_SET.sub(f" {NO_BEFORE} ", marked)
        marked = _DIAMETER.sub(" ", marked)
    if "0 " in marked:
        marked = _ZERO.sub(f" {NO_BEFORE} ", marked)
    if _MINUS_AFTER.search(marked) and len(_SIGN_AFTER.findall(window)) > 1:  # "pain +, nausea -"
        marked = _MINUS_AFTER.sub("(-)", marked)
    if _MINUS.search(marked) and (_PLUS.search(window) or wording.signed_list.search(marked)):
        marked = _PLUS.sub(" , (+) ", _MINUS.sub(f" {NO_BEFORE} ", marked))
    return marked


def point_signs(tokens: list[str], markers: frozenset[str]) -> None:
    """Make each "(-)" deny only the word before it, or only the word after, where the sentence shows which."""
    signs = [place for place, token in enumerate(tokens) if token in _SIGNS]
    signs_lead = tokens[signs[0] - 1] in _ITEM_STARTS
    signs_trail = not _is_a_word(tokens[signs[-1] + 1])
    for place in signs:
        if tokens[place] != _EITHER_WAY or tokens[place - 1] in _ITEM_STARTS:
            continue
        follows_a_marker = tokens[place - 1] in markers or tokens[place - 1] == "#number"
        if signs_trail or follows_a_marker or not _is_a_word(tokens[place + 1]):
            tokens[place] = NO_AFTER
        elif signs_lead:
            tokens[place] = NO_BEFORE


def _is_a_word(token: str) -> bool:
    return token.isalpha() or token == "#"
