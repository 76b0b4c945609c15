"""Which words of a note are negated or someone else's.

`qualify` decides. It is too slow to ask about every word, so it is asked outwards from each cue until the scope ends,
and about the lines of forms, lists and family sections.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise

from recipe.core.language import language_for
from recipe.core.wording.qualifiers import FAMILY, NEGATED, NEGATES
from recipe.fulltext.words import STOPS, Words
from recipe.text.layout import stretches_to_judge
from recipe.text.qualifiers import qualify
from recipe.text.qualifiers.cues import Tree, cue_phrases, cue_tree, longest_cue

_SIGN = re.compile(
    r"-(?:(?<=[a-z0-9]-)(?![a-z0-9])|\)|(?<= -)(?= *(?:[,;.\n]|\Z)))"  # "HER2-", "(-)" and "nausea -"
    r"|(?<![^\s,;:/(])(?:[-°ø~]|0 ) ?(?=[a-z]{2})"  # "-fever", "0 fièvre", and "∅", which folds to "~"
)
_PATIENCE = 10  # words that count, in a row, after which a scope is taken to be over
_PATIENCE_BACK = 3


def is_set_aside(note: Words, first: int, last: int, language: str) -> bool:
    qualifiers = qualify(note.note.text, *note.span(first, last), language)
    return qualifiers.negated or qualifiers.family


def holds_cue(words: Sequence[str], language: str) -> bool:
    return any(_cue_places(list(words), tree) for tree in _trees(language))


def words_set_aside(note: Words, language: str) -> list[int]:
    """Their places in `note.words`. Linking words such as "of" are not judged."""
    words = note.words
    linking = language_for(language).qualifiers.dangling
    judged: dict[int, bool] = {}

    def is_acronym(place: int) -> bool:
        written = note.note.tidy[slice(*note.matches[place].span())]
        return len(written) > 1 and written.isupper()

    def walk(places: range, patience: int) -> None:
        left = patience
        for place in places:
            word = words[place]
            if word in STOPS:
                left = left if word == ";" or patience > _PATIENCE else 1
            elif word not in linking or is_acronym(place):
                if place not in judged:
                    judged[place] = is_set_aside(note, place, place, language)
                left = patience if judged[place] else left - 1
                if not left:
                    return

    forward, backward = (_cue_places(words, tree) for tree in _trees(language))
    for sign in _SIGN.finditer(note.folded):
        place = bisect_left(note.matches, sign.start(), key=re.Match.start)
        forward.append(place)
        backward.append(place - 1)
    # Each walk stops where the next one starts, which keeps the time linear.
    for start, stop in pairwise([*sorted(forward), len(words)]):
        walk(range(start, stop), _PATIENCE)
    for start, stop in pairwise([*sorted(backward, reverse=True), -1]):
        walk(range(start, stop, -1), _PATIENCE_BACK)
    for start, end in stretches_to_judge(note.note.text, language):
        first, last = (bisect_left(note.matches, note.note.in_tidy(edge), key=re.Match.start) for edge in (start, end))
        walk(range(first, last), last - first + _PATIENCE)
    return sorted(place for place, is_aside in judged.items() if is_aside)


def _cue_places(words: list[str], tree: Tree) -> list[int]:
    return [place for place, word in enumerate(words) if word in tree and longest_cue(tree, words, place)[0]]


@cache
def _trees(language: str) -> list[Tree]:
    """The cues that reach forward, and backward, each cut down to its longest run of plain words."""
    wording = language_for(language).qualifiers
    lone_words = [[word] for word in wording.kinship.relatives | wording.kinship.heading_words | wording.negation_opens]
    trees = []
    for rows in (wording.forward, wording.backward):
        phrases = [phrase for cue, phrase in cue_phrases(rows) if cue.sets & (NEGATED | FAMILY)]
        runs = filter(None, map(_longest_plain_run, phrases + lone_words))
        trees.append(cue_tree((NEGATES, run) for run in runs))
    return trees


def _longest_plain_run(phrase: list[str]) -> list[str]:
    parts = groupby((token.removeprefix("-") for token in phrase), str.isalpha)
    return max((list(run) for is_plain, run in parts if is_plain), key=len, default=[])
