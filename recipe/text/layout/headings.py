"""What one line is: a heading, a lead-in, an item of a list."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from recipe.core.language import language_for
from recipe.core.wording.notation import Regex, phrases
from recipe.core.wording.qualifiers import FAMILY, HISTORICAL, NEGATED, UNCERTAIN
from recipe.text.fold import plain
from recipe.text.sections.titles import canonical_names, title_key
from recipe.text.words import plain_words

BULLET = re.compile(
    r"\s*(?:(?P<sign>[-–—•·▪◦○●■►▸➢✓>+](?![-–—+>])|\*(?!\*)|o(?=\s+[A-Z]|\t)|[\uf000-\uf0ff])"
    r"|\(?(?P<number>\d{1,2})(?:[.)/°]|\s?-)(?!\d)|\(?(?P<letter>[a-z]|[ivx]{2,4}|[A-Z])[.)](?=\s))\s*"
)
_LONGEST_LEAD_IN = 200  # characters
_LONGEST_HEADING = 100
_LONGEST_TITLE = 5  # words
_DECORATION = " \t\xa0*#_=-–—:|[]<>"
_ASIDE = re.compile(r" ?\([^()]*\)")
_SENTENCE_START = re.compile(r".*(?:\w{3}[.!?;]|\d\.)\s+(?=\S)")
_FLAGS = {"family": FAMILY | HISTORICAL, "past": HISTORICAL, "doubt": UNCERTAIN, "denial": NEGATED}


class Opener(NamedTuple):
    """A line that qualifies those under it: by `flags`, or by the cues in `lead_in`."""

    flags: int = 0
    lead_in: str = ""

    @property
    def is_section(self) -> bool:
        return bool(self.flags & HISTORICAL)


@lru_cache(maxsize=1 << 12)
def heading_flags(title: str, language: str) -> int:
    """The flags that a title gives to what stands under it.

    >>> heading_flags("** FAMILY HISTORY (per chart) **", "en") == FAMILY | HISTORICAL
    True
    """
    heading = _headings(language).fullmatch(_bare(title))
    return _FLAGS[str(heading.lastgroup)] if heading else 0


@lru_cache(maxsize=1 << 12)
def opener_in(line: str, is_above_items: bool, language: str) -> Opener | None:
    """What the end of a line opens. A lead-in counts only if its items finish it.

    >>> opener_in("Seen today. No sign of:", False, "en")
    Opener(flags=0, lead_in='no sign of')
    >>> opener_in("Possible pneumonia:", True, "en") is None
    True
    """
    wording = language_for(language).layout
    has_colon = line.rstrip(" \t\xa0*_-").endswith(":")
    if has_colon and (earlier := _SENTENCE_START.match(line)):
        line = line[earlier.end() :]
    flags = heading_flags(line, language) if len(line) <= _LONGEST_HEADING else 0
    if flags and (has_colon or flags != NEGATED or is_above_items or " " in line.strip()):
        return Opener(flags)
    ends_with_pointer = wording.pointer.fullmatch("".join(line.split()[-1:]))
    if not (has_colon or is_above_items or ends_with_pointer):
        return None
    lead_in = _bare(line[-_LONGEST_LEAD_IN:]).rstrip(".")
    pointer = wording.pointer.search(lead_in)
    if pointer and lead_in.startswith(",", pointer.end()) and not wording.warning.search(lead_in):
        # What follows is an aside: "with the following, none of them new"
        lead_in = lead_in[: pointer.end()]
    is_open = pointer or not wording.open_ends.isdisjoint(plain_words(lead_in)[-1:])
    if (is_open or has_colon) and wording.warning.search(lead_in):
        return Opener(UNCERTAIN)
    if wording.denial.search(lead_in):
        return Opener(NEGATED)
    return Opener(lead_in=lead_in) if is_open else None


@lru_cache(maxsize=1 << 12)
def is_known_title(title: str, language: str) -> bool:
    return title_key(_bare(title), language) in _known_titles(language) or bool(heading_flags(title, language))


def looks_like_title(line: str, language: str) -> bool:
    """Whether a line without a bullet is a heading, be it one that no list of titles holds."""
    words = plain_words(line)
    if not 0 < len(words) <= _LONGEST_TITLE:
        return False
    line = line.strip()
    if line.endswith(":") or line.startswith(("#", "**", "==", "--", "[")) or is_known_title(line, language):
        return True
    title_words = language_for(language).layout.title_words
    return line[-1] != "." and (words[0] in title_words or words[-1] in title_words)


def _bare(title: str) -> str:
    bullet = BULLET.match(title)
    return _ASIDE.sub("", plain(title[bullet.end() if bullet else 0 :])).strip(_DECORATION)


@cache
def _headings(language: str) -> Regex:
    wording = language_for(language).layout
    return re.compile(
        f"(?P<family>{wording.family_heading})|(?P<past>{wording.past_heading})"
        f"|(?P<doubt>{wording.doubt_heading})|(?P<denial>{wording.denial_heading})"
    )


@cache
def _known_titles(language: str) -> frozenset[str]:
    others = phrases(language_for(language).sections.others)
    return frozenset(canonical_names(language)) | {title_key(title, language) for title in others}
