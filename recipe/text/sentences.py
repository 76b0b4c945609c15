"""Sentence limits around one place in a text, found without reading the rest."""

import re

_REACH = 250  # characters either side
_ABBREVIATIONS = (
    "dr",
    "pr",
    "mr",
    "mrs",
    "ms",
    "mme",
    "m",
    "st",
    "vs",
    "cf",
    "approx",
    "env",
    "no",
    "ex",
    "e.g",
    "a.m",
    "p.m",
)
_STOP = re.compile(
    r"[.!?\n](?:(?<=\n)(?![ \t]*[a-zà-ÿ](?<![.:]\n.))|(?<!\n)"
    + "".join(rf"(?<!\b(?i:{re.escape(word)})\.)" for word in sorted(_ABBREVIATIONS))
    + r"(?:(?=\s|\Z)|(?<=[a-zà-ÿ\d)]\.)(?=[A-ZÀ-Ý])))"
)


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The sentence that holds `text[start:end]`, cut at 250 characters either side."""
    left = max(0, start - _REACH)
    first = left
    # The last stop is the one that counts, and is nearly always the last full stop.
    for origin in (max(first, text.rfind(". ", first, start)), first):
        for stop in _STOP.finditer(text, origin, start + 1):
            if stop.end() <= start and not _wraps(text, stop.start(), start):
                left = stop.end()
        if left > first or origin == first:
            break
    while left < start and text[left].isspace():
        left += 1
    right = min(len(text), end + _REACH)
    if closing := _STOP.search(text, end, right):
        right = closing.end()
    while right > end and text[right - 1].isspace():
        right -= 1
    return left, right


def _wraps(text: str, stop: int, start: int) -> bool:
    """Whether the line that ends at `stop` runs on into the date: "prévue le" and then the date."""
    return stop + 1 == start and text[max(0, stop - 5) : stop].rstrip().endswith(
        (" le", " du", " en", " on", " for", " in")
    )
