"""A language's cues, arranged for reading."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from recipe.core.language import language_for
from recipe.core.wording.notation import spellings
from recipe.core.wording.qualifiers import ENDS_CLAUSE, ENDS_DENIAL, NEGATES_PHRASE, Cue, Rows
from recipe.text.qualifiers.shorthand import NO_BEFORE
from recipe.text.words import cue_token

Tree = dict[str, Any]  # a word leads to the tree of what may follow it, and "" to the cue that ends there
CuePhrase = tuple[Cue, list[str]]

# These signs mean the same in any language. A language's own rows come later, and so win.
_SIGNS: Rows = ((ENDS_CLAUSE, "; / . / $"), (NEGATES_PHRASE, NO_BEFORE))


class Cues:
    def __init__(self, language: str) -> None:
        self.language = language
        self.wording = wording = language_for(language).qualifiers
        self.token = cue_token(wording.signs)
        self.persons = {pronoun: person for person in reversed(wording.kinship.persons) for pronoun in person.pronouns}
        forward = list(cue_phrases(_SIGNS + wording.forward))
        backward = list(cue_phrases(wording.backward))
        # Whatever ends a forward cue's scope also ends a backward cue's.
        scope_ends = [(cue, phrase) for cue, phrase in forward if cue in (ENDS_CLAUSE, ENDS_DENIAL)]
        self.forward_tree = cue_tree(forward)
        self.backward_tree = cue_tree(scope_ends + backward)
        setting = [phrase for cue, phrase in forward + backward if cue.sets]
        self._words = wording.negation_opens | {phrase[0] for phrase in setting if len(phrase) == 1}
        self._pairs = {max(pairwise(phrase), key=_length) for phrase in setting if self._words.isdisjoint(phrase)}

    def may_be_in(self, tokens: list[str]) -> bool:
        """Whether they hold a word, or two words, of a cue that sets a flag. If not, they need no reading."""
        return not (self._words.isdisjoint(tokens) and self._pairs.isdisjoint(pairwise(tokens)))


@cache
def cues_for(language: str) -> Cues:
    return Cues(language)


def longest_cue(tree: Tree, tokens: list[str], place: int) -> tuple[Cue | None, int]:
    """The longest cue that starts at `place`, and the place after it."""
    cue, end = None, place + 1
    while place < len(tokens) and tokens[place] in tree:
        tree = tree[tokens[place]]
        place += 1
        if "" in tree:
            cue, end = tree[""], place
    return cue, end


def cue_phrases(rows: Rows) -> Iterator[CuePhrase]:
    for cue, listing in rows:
        for template in listing.split("/"):
            for phrase in spellings(template):
                yield cue, phrase.split()


def cue_tree(phrases: Iterable[CuePhrase]) -> Tree:
    root: Tree = {}
    for cue, phrase in phrases:
        node = root
        for word in phrase:
            node = node.setdefault(word, {})
        node[""] = cue
    return root


def _length(words: tuple[str, str]) -> int:
    return sum(map(len, words))
