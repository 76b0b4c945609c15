"""Read names listed together before their values: "BUN/creatinine 20/1.4"."""

from itertools import pairwise

from recipe.text.quantities.finder import Quantity, find_quantities
from recipe.text.quantities.grammar import grammar_for
from recipe.text.words import written_words


def listed_value(before: str, after: str, language: str) -> Quantity | None:
    """The value at the name's rank, with offsets into `after`; None unless names and values are both lists."""
    grammar = grammar_for(language)
    names = grammar.names_after.match(after)
    if not names and not (grammar.list_joint.search(before[-10:]) and grammar.name_before.search(before[-34:])):
        return None
    at = names.end() if names else 0
    values = find_quantities(after, language, at)
    if not values or not grammar.links.issuperset(written_words(grammar.when.sub(" ", after[at : values[0].start]))):
        return None
    count = 1
    for first, second in pairwise(values):
        if not grammar.list_joint.fullmatch(after, first.end, second.start):
            break
        count += 1
    later = len(grammar.list_joint.findall(names[0])) if names else 0
    earlier = count - 1 - later
    if count < 2 or earlier < 0 or earlier > len(grammar.list_joint.findall(before)):
        return None
    return values[earlier]._replace(is_in_pair=False)
