"""Which words of a note are negated or someone else's.

`qualify` decides. It is too slow to ask about every word, so it is asked outwards from each cue until the scope ends.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise

from recipe.core.wording.notation import spellings
from recipe.fulltext.words import STOPS, Words
from recipe.text.qualifiers import qualify
from recipe.text.qualifiers.cues import FAMILY, NEGATED, NEGATES, Tree, longest_cue
from recipe.text.qualifiers.languages import cues_for

_MINUS = re.compile(r"-(?:(?<=[a-z0-9]-)(?![a-z0-9])|\))")  # "HER2-" and "(-)"
_FAMILY_HEADINGS = ("family", "familial", "familiale", "familiales", "familiaux", "famille", "fh", "fhx")
_PATIENCE, _PATIENCE_BACK = 10, 3  # words that count, in a row, after which a scope is taken to be over


def is_set_aside(note: Words, first: int, last: int, language: str) -> bool:
    found = qualify(note.note.text, *note.span(first, last), language)
    return found.negated or found.family


def holds_cue(words: Sequence[str], language: str) -> bool:
    return any(_cue_places(list(words), tree) for tree in _trees(language))


def words_set_aside(note: Words, language: str) -> list[int]:
    """Their places in `note.words`. Linking words such as "of" are not judged."""
    words, linking = note.words, cues_for(language).dangling
    judged: dict[int, bool] = {}

    def is_acronym(place: int) -> bool:
        written = note.note.tidy[slice(*note.matches[place].span())]
        return len(written) > 1 and written.isupper()

    def walk(places: range, patience: int) -> None:
        left = patience
        for place in places:
            word = words[place]
            if word in STOPS:
                left = left if word == ";" else 1
            elif word not in linking or is_acronym(place):
                if place not in judged:
                    judged[place] = is_set_aside(note, place, place, language)
                left = patience if judged[place] else left - 1
                if not left:
                    return

    forward, backward = (_cue_places(words, tree) for tree in _trees(language))
    for sign in _MINUS.finditer(note.folded):
        place = bisect_left(note.matches, sign.start(), key=re.Match.start)
        forward.append(place)
        backward.append(place - 1)
    # Each walk stops where the next one starts, which keeps the time linear.
    for start, stop in pairwise([*sorted(forward), len(words)]):
        walk(range(start, stop), _PATIENCE)
    for start, stop in pairwise([*sorted(backward, reverse=True), -1]):
        walk(range(start, stop, -1), _PATIENCE_BACK)
    return sorted(place for place, is_aside in judged.items() if is_aside)


def _cue_places(words: list[str], tree: Tree) -> list[int]:
    return [place for place, word in enumerate(words) if word in tree and longest_cue(tree, words, place)[0]]


@cache
def _trees(language: str) -> tuple[Tree, Tree]:
    """The cues that reach forward, and backward, each cut down to its longest run of plain words."""
    cues = cues_for(language)
    trees: tuple[Tree, Tree] = {}, {}
    for tree, rows in zip(trees, (cues.forward, cues.backward), strict=True):
        templates = (part for cue, listing in rows if cue.sets & (NEGATED | FAMILY) for part in listing.split("/"))
        phrases = [phrase for template in templates for phrase in spellings(template)]
        for phrase in (*phrases, *cues.kinship.relatives, *cues.negation_opens, *_FAMILY_HEADINGS):
            parts = groupby(phrase.replace("-ve", "ve").split(), str.isalpha)
            if runs := [list(run) for is_plain, run in parts if is_plain]:
                node = tree
                for word in max(runs, key=len):
                    node = node.setdefault(word, {})
                node[""] = NEGATES
    return trees
