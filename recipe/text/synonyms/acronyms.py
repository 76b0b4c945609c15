"""Acronyms, and the phrases that notes define them by."""

import re
from collections import Counter
from collections.abc import Iterable

from recipe.text.words import term_words

_IN_BRACKETS = re.compile(r"\(([A-Z][A-Za-z0-9-]{0,6}[A-Z0-9])s?\)")
_SPELLED_OUT = re.compile(r" \(([^\W\d][\w '’-]{8,70})\)")
_ACRONYM_BEFORE = re.compile(r"\b[A-Z]{2,7}$")
_BREAK = re.compile(r"[.,;:()\n]")
_REACH = 90  # characters


def defined_acronyms(texts: Iterable[str], stop_words: frozenset[str]) -> list[tuple[str, str]]:
    """Each acronym and its folded phrase, from `heart failure (HF)` or `HF (heart failure)`."""
    found: Counter[tuple[str, str]] = Counter()
    for text in texts:
        pairs = [(m[1], text[max(0, m.start() - _REACH) : m.start()]) for m in _IN_BRACKETS.finditer(text)]
        for match in _SPELLED_OUT.finditer(text):
            if before := _ACRONYM_BEFORE.search(text[max(0, match.start() - 9) : match.start()]):
                pairs.append((before[0], match[1]))
        for acronym, before_it in pairs:
            words = term_words(_BREAK.split(before_it)[-1])
            if phrase := _phrase_of(acronym, words, stop_words):
                found[acronym, phrase] += 1
    return [pair for pair, _ in found.most_common()]


def _phrase_of(acronym: str, words: list[str], stop_words: frozenset[str]) -> str | None:
    """The fewest last words that start with the acronym's first letter and hold the others in order."""
    letters = "".join(term_words(acronym))
    in_order = re.compile(".*?".join(map(re.escape, letters)))
    for start in reversed(range(len(words))):
        content = [word for word in words[start:] if word not in stop_words]
        if len(content) > len(letters):
            break
        if words[start] not in stop_words and in_order.match(" ".join(words[start:])) and content != [letters]:
            return " ".join(words[start:]) if all(word[0] in letters for word in content) else None
    return None


def initials(words: list[str], stop_words: frozenset[str]) -> set[str]:
    """With and without those of the little words: IDM and IM."""
    return {"".join(word[0] for word in words), "".join(word[0] for word in words if word not in stop_words)}
