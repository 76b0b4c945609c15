"""Read names listed together before their values: "BUN/creatinine 20/1.4"."""

import re
from itertools import pairwise

from recipe.text.quantities.finder import Quantity, find_quantities
from recipe.text.quantities.wording import LINKS, WHEN, WORD, plain

_NAME = r"[^\W\d_][\w\u0300-\u036f]{0,24}+"
_ARTICLE = r"(?:the |la |le |l['’])?"
_LAST_JOINT = rf"(?: ?[/&] ?|,?\s(?:and|et)\s){_ARTICLE}"
_NAMES_AFTER = re.compile(rf"(?:(?:, |/){_ARTICLE}{_NAME}){{0,3}}{_LAST_JOINT}{_NAME}")
_NAME_BEFORE = re.compile(rf"\b{_NAME}{_LAST_JOINT}\Z")
_JOINT = re.compile(r",?\s(?:and|et)\s(?:de |à )?| ?[/&] ?|,\s")


def listed_value(before: str, after: str, language: str) -> Quantity | None:
    """The value at the name's rank, with offsets into `after`; None unless names and values are both lists."""
    names = _NAMES_AFTER.match(after)
    if not names and not (_JOINT.search(before[-10:]) and _NAME_BEFORE.search(before[-34:])):
        return None
    at = names.end() if names else 0
    found = find_quantities(after, language, at)
    if not found or not LINKS.issuperset(map(plain, WORD.findall(WHEN.sub(" ", after[at : found[0].start])))):
        return None
    count = 1
    for first, second in pairwise(found):
        if not _JOINT.fullmatch(after, first.end, second.start):
            break
        count += 1
    later = len(_JOINT.findall(names[0])) if names else 0
    earlier = count - 1 - later
    if count < 2 or earlier < 0 or earlier > len(_JOINT.findall(before)):
        return None
    return found[earlier]._replace(is_in_pair=False)
