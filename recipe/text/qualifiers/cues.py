"""What a cue does, and the shape of a language's wording.

Cues are written folded and split as `tokens.py` splits text, so "r/o" is "r o". A slash separates templates, and in a
template "|" separates the choices for one word (a trailing "|" makes it optional). "^" is the start of the sentence,
"$" the end of a line, "#number" and "#year" stand for digits.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from recipe.core.wording.notation import spellings
from recipe.text.qualifiers.family import Kinship

NEGATED, UNCERTAIN, FAMILY, HISTORICAL = 1, 2, 4, 8
WORD, PHRASE, CLAUSE = range(3)  # a cue reaches the next word, the next comma, or the end of a list


class Cue(NamedTuple):
    sets: int = 0
    clears: int = 0
    reach: int = CLAUSE
    is_answer: bool = False  # counts only as the whole value of a label: "fever: no"


NOTHING = Cue()  # hides a shorter cue: "not only"
NEGATES = Cue(NEGATED)
NEGATES_PHRASE = Cue(NEGATED, reach=PHRASE)
NEGATES_WORD = Cue(NEGATED, reach=WORD)
ANSWERS_NO = Cue(NEGATED, reach=PHRASE, is_answer=True)
DENIES_PAST = Cue(NEGATED | HISTORICAL, reach=PHRASE)
DENIES_PAST_LIST = Cue(NEGATED | HISTORICAL)
DENIES_FAMILY = Cue(NEGATED | FAMILY | HISTORICAL)
DOUBTS = Cue(UNCERTAIN)
DOUBTS_PHRASE = Cue(UNCERTAIN, reach=PHRASE)
LEAVES_OPEN = Cue(UNCERTAIN, NEGATED)  # "cannot be excluded"
DATES_BACK = Cue(HISTORICAL)
DATES_BACK_PHRASE = Cue(HISTORICAL, reach=PHRASE)
DATES_BACK_WORD = Cue(HISTORICAL, reach=WORD)
GIVES_TO_FAMILY = Cue(FAMILY | HISTORICAL)
ENDS_CLAUSE = Cue(clears=NEGATED | UNCERTAIN | FAMILY | HISTORICAL)
ENDS_DENIAL = Cue(clears=NEGATED | UNCERTAIN)
ENDS_PAST = Cue(clears=FAMILY | HISTORICAL)

Rows = tuple[tuple[Cue, str], ...]
Tree = dict[str, Any]  # a word leads to the tree of what may follow it, and "" to the cue that ends there


@dataclass(frozen=True)
class Cues:
    forward: Rows  # cues that qualify what follows; of two equal phrases the later row wins
    backward: Rows
    kinship: Kinship
    joins: frozenset[str]
    plural_verbs: frozenset[str]  # let a cue reach back over a list: "fever and cough are absent"
    dangling: frozenset[str]  # a line that ends with one of these runs on
    tests: frozenset[str]  # a negative test was still done
    affirmed: re.Pattern[str]  # the span has its own positive value
    recent: re.Pattern[str]  # the span is said to be recent, and so is not history
    denied_list: frozenset[str]  # with one of these, history after a comma is one more denied item
    new_subject: re.Pattern[str]  # splits the folded sentence where a relative stops being its subject
    past_heading: re.Pattern[str]
    past_heading_hints: tuple[str, ...]  # no heading is looked for in a text without one of these
    negation_opens: frozenset[str] = frozenset()  # "ne", which negates only with a closing word
    negation_closes: frozenset[str] = frozenset()

    @cached_property
    def forward_tree(self) -> Tree:
        return _tree(self.forward)

    @cached_property
    def backward_tree(self) -> Tree:
        """Whatever ends a forward cue's scope also ends a backward cue's."""
        return _tree((*(row for row in self.forward if row[0] in (ENDS_CLAUSE, ENDS_DENIAL)), *self.backward))

    @cached_property
    def triggers(self) -> frozenset[str]:
        """At least one word of every cue: a sentence without any needs no reading."""
        found = set(self.negation_opens)
        phrases = (phrase for cue, phrase in _phrases(self.forward + self.backward) if cue.sets)
        for phrase in sorted(phrases, key=len):
            if found.isdisjoint(phrase):
                found.add(max(phrase, key=len))
        return frozenset(found)


def longest_cue(tree: Tree, tokens: list[str], place: int) -> tuple[Cue | None, int]:
    """The longest cue that starts at `place`, and the place after it."""
    cue, end = None, place + 1
    while place < len(tokens) and tokens[place] in tree:
        tree = tree[tokens[place]]
        place += 1
        if "" in tree:
            cue, end = tree[""], place
    return cue, end


def _phrases(rows: Rows) -> Iterable[tuple[Cue, list[str]]]:
    for cue, listing in rows:
        for template in listing.split("/"):
            yield from ((cue, phrase.split()) for phrase in spellings(template))


def _tree(rows: Rows) -> Tree:
    root: Tree = {}
    for cue, phrase in _phrases(rows):
        node = root
        for word in phrase:
            node = node.setdefault(word, {})
        node[""] = cue
    return root
