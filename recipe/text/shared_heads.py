"""Finds a term whose head noun is written once for several modifiers: "brain and liver metastases"."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from ahocorasick_rs import BytesAhoCorasick

from recipe.core.language import language_for
from recipe.core.wording.notation import LETTERS
from recipe.text.note import Note
from recipe.text.terms import term_spellings
from recipe.text.words import term_words

Key = TypeVar("Key", bound=Hashable)

_MOST_WORDS = 4  # of a term that is split
_REACH = 80  # characters, from a modifier to its head
_LONGEST_LABEL = 2  # "hepatitis B and C", "type 1 or 2"
_COMMA = ord(",")
_WORD = f"[{LETTERS}0-9]+"


class _Modifier(NamedTuple):
    spelling: str
    follows_head: bool


class SharedHeads(Generic[Key]):
    """One pass finds the modifiers that stand in a list. Only then is their head looked for.

    >>> note = Note("Métastases hépatiques et cérébrales.")
    >>> list(SharedHeads([("métastase cérébrale", "brain")], "fr").find(note))
    [(0, 35, 'brain')]
    """

    def __init__(self, terms: Iterable[tuple[str, Key]], language: str) -> None:
        self._language = language
        self._forms = language_for(language).words
        # For each modifier, its heads and their terms, by the head's first word.
        self._heads: dict[_Modifier, dict[bytes, list[tuple[str, Key]]]] = defaultdict(lambda: defaultdict(list))
        for term, key in terms if self._forms.conjunctions else ():
            for modifier, head in self._splits(term):
                self._heads[modifier][head.split()[0].encode("latin-1")].append((head, key))
        separators = [*self._forms.conjunctions, ""]  # a comma is a space in `Note.words`
        self._listed = [(modifier, _in_list(modifier, joint)) for modifier in self._heads for joint in separators]
        self._automaton = BytesAhoCorasick([listed.encode("latin-1") for _, listed in self._listed])

        conjunction = f"(?:{'|'.join(sorted(self._forms.conjunctions))})"
        word = rf"(?!(?:{'|'.join(sorted(self._forms.conjunctions | self._forms.not_modifiers))})\b){_WORD}"
        others = rf"{word}(?:[ '-]{word}){{0,2}}"
        self._after_head = re.compile(rf" {others}(?:, {others})*(?:,|,? {conjunction}) \Z")
        self._before_head = re.compile(rf"(?:, {others})*,? {conjunction} {word}(?:[ -]{word})?? \Z")
        self._list_goes_on = re.compile(rf",| {conjunction} |[.;\n]|\Z")

    def find(self, note: Note) -> Iterator[tuple[int, int, Key]]:
        """Each match runs from the modifier to the head, at offsets of `note.folded`."""
        if not self._heads:
            return
        text = ""
        for index, start, end in self._automaton.find_matches_as_indexes(note.words, overlapping=True):
            modifier, listed = self._listed[index]
            if listed.startswith("  ") and note.folded[start - 1] != _COMMA:  # mostly, a sentence opens with it
                continue
            heads = self._heads[modifier]
            if modifier.follows_head:
                find_span, words = self._from_head, note.words[max(0, start - _REACH) : start].split()
            else:
                find_span, words = self._up_to_head, note.words[start : end + _REACH].split()
            if heads.keys().isdisjoint(words):  # nearly always
                continue
            for word in dict.fromkeys(words):
                for head, key in heads.get(word, ()):
                    text = text or note.folded.decode("latin-1")
                    if span := find_span(text, listed, start - 1, head):  # `note.words` starts with one more space
                        yield *span, key

    def _splits(self, term: str) -> Iterator[tuple[_Modifier, str]]:
        """Each way to cut the term into a modifier and its head, in each spelling."""
        words = term_words(term)
        if term.endswith("*") or len(words) > _MOST_WORDS:
            return
        for cut in range(1, len(words)):
            first, last = " ".join(words[:cut]), " ".join(words[cut:])
            last_spellings = term_spellings(last, self._language)
            if self._forms.head_first or len(last) <= _LONGEST_LABEL:
                modifiers = [_Modifier(spelling, follows_head=True) for spelling in last_spellings]
                yield from product(modifiers, term_spellings(first, self._language))
            else:
                yield from product([_Modifier(first, follows_head=False)], last_spellings)

    def _from_head(self, text: str, listed: str, start: int, head: str) -> tuple[int, int] | None:
        """As in "métastases hépatiques et cérébrales"."""
        separator, modifier = listed[1:-1].split(" ", 1)
        end = start + len(listed) - 1
        modifier_start = end - len(modifier)
        head_start = text.rfind(head, max(0, modifier_start - _REACH), modifier_start)
        if head_start < 0 or text[head_start - 1 : head_start].isalnum():
            return None
        if not self._after_head.match(text[head_start + len(head) : modifier_start]):
            return None
        # After a mere comma, or as a bare letter, the word may well begin something else.
        is_sure = separator and self._forms.head_first
        return (head_start, end) if is_sure or self._list_goes_on.match(text, end) else None

    def _up_to_head(self, text: str, listed: str, start: int, head: str) -> tuple[int, int] | None:
        """As in "brain and liver metastases", but not "a mass in the colon and prostate cancer"."""
        modifier, _ = listed[1:-1].rsplit(" ", 1)
        modifier_end = start + 1 + len(modifier)
        head_start = text.find(f" {head}", modifier_end, modifier_end + _REACH) + 1
        end = head_start + len(head)
        word_before = text[max(0, start - _REACH) : max(0, start)].rpartition(" ")[2]
        if not head_start or text[end : end + 1].isalnum() or word_before in self._forms.determiners:
            return None
        return (start + 1, end) if self._before_head.match(text[modifier_end:head_start]) else None


def _in_list(modifier: _Modifier, separator: str) -> str:
    """The modifier as a list shows it in `Note.words`."""
    if modifier.follows_head:
        return f" {separator} {modifier.spelling} "
    return f" {modifier.spelling} {separator} "
