"""Headings that run into their text on one line: "Family history: stroke. Diabetes." """

import itertools
import re
from bisect import bisect_right
from functools import lru_cache

from recipe.core.language import language_for
from recipe.core.wording.qualifiers import FAMILY, HISTORICAL
from recipe.text.fold import fold, plain
from recipe.text.layout.blocks import names_the_family
from recipe.text.layout.headings import heading_flags
from recipe.text.layout.lines import NOTES_KEPT, Place
from recipe.text.note import Span

_LONGEST_TITLE = 60  # characters
_REACH = 250
_LONGEST_SENTENCE = 1000
_SENTENCE_END = re.compile(r"(?<=[\w)]{2})[.!?](?:\s+|(?=[A-Z]))|(?<=\d)\.\s+|(?:\r\n?+|\n)(?![ \t]*[a-zà-ÿ])|\Z")
_TITLE_END = re.compile(r":|\t|\||\s[-–]\s")
_TITLE_START = re.compile(r".*(?:\w{2}[.!?;,]\s*(?=\w)|[\n\r:|\t]|\s\s)(?=.*\w)", re.DOTALL)
_LABEL = re.compile(r"([^:\d.,;]{2,50}):|[A-ZÀ-Ý]{4,} [A-ZÀ-Ý]{2,}")
_INNER_LABEL = re.compile(r"(?:[;,\n]|\s\s|\s(?=[A-ZÀ-Ý]{2}))\s*([^\W\d][^:\d.,;\n]{1,30}):")
_OWN_LABEL = re.compile(r"\s*[-•*]?\s*([^:\t|.]{2,60})[:\t|]")
_CAPITAL = re.compile(r"\b[A-ZÀ-Ý]")
_REST_IS_BLANK = re.compile(r"[^\w\r\n]*[\r\n]")
_STOP = re.compile(r"\w{2}[.!?]\s|:")


def is_after_family_heading(text: str, offset: int, language: str) -> bool:
    starts, ends = family_stretches(text, language)
    stretch = bisect_right(starts, offset)
    return stretch > 0 and offset < ends[stretch - 1]


def label_flags(place: Place, language: str) -> int:
    """What a heading that opens the span's line gives to the sentence after it, a family heading aside."""
    if not 0 < place.start - place.line_start <= _REACH:
        return 0
    label = _OWN_LABEL.match(place.text, place.line_start + place.line.startswith("|"), place.start)
    if not label or _STOP.search(place.text, label.end(), place.start):
        return 0
    flags = heading_flags(label[1], language)
    if flags and language_for(language).layout.turn.search(plain(place.text[label.end() : place.start])):
        return 0
    is_a_story = flags == HISTORICAL and place.start - label.end() > _LONGEST_TITLE
    return 0 if flags & FAMILY or is_a_story else flags


@lru_cache(maxsize=NOTES_KEPT)
def family_stretches(text: str, language: str) -> tuple[list[int], list[int]]:
    """Where the text after each family heading starts, and where it ends."""
    starts: list[int] = []
    ends: list[int] = []
    for hint in sorted(_hints(text, language)):
        if ends and hint < ends[-1]:
            continue
        if title := _title_around(text, hint, language):
            starts.append(title[1])
            ends.append(_stretch_end(text, title, language))
    return starts, ends


def _hints(text: str, language: str) -> list[int]:
    offsets = []
    for hint in language_for(language).layout.family_hints:
        offset = text.find(hint)
        while offset >= 0:
            offsets.append(offset)
            offset = text.find(hint, offset + 1)
    return offsets


def _title_around(text: str, hint: int, language: str) -> Span | None:
    floor = max(0, hint - _LONGEST_TITLE)
    earlier = _TITLE_START.match(text, floor, hint + 1)
    start = earlier.end() if earlier else floor
    closing = _TITLE_END.search(text, hint, hint + _LONGEST_TITLE)
    if closing and "\n" not in text[hint : closing.start()]:
        capitalised = (word.start() for word in _CAPITAL.finditer(text, start, hint + 1))
        for first in (start, *capitalised):
            if heading_flags(text[first : closing.start()], language) & FAMILY:
                return first, closing.end()
    subject = language_for(language).layout.family_subject.match(fold(text[start : hint + _LONGEST_TITLE]))
    return (start, start + subject.end()) if subject and start + subject.end() > hint else None


def _stretch_end(text: str, title: Span, language: str) -> int:
    """One sentence, unless the layout shows that the note is in sections. Then up to the next of them."""
    spoken = language_for(language)
    start, end = title
    if _REST_IS_BLANK.match(text, end):
        return end
    opens_line = start == 0 or text[start - 1] in "\r\n"
    is_a_section = text[start:end].isupper() and " " in text[start:end].strip(" :")
    is_a_section = is_a_section or (opens_line and "\n" in text[end : end + _LONGEST_SENTENCE].rstrip())
    is_a_section = is_a_section and not text[end - 1].isalpha()
    for count in itertools.count():
        stop = _SENTENCE_END.search(text, end, end + _LONGEST_SENTENCE)
        if not stop or stop.end() == end:
            break
        sentence = text[end : stop.start()]
        folded = plain(sentence).strip()
        if count == 0 and (not folded or spoken.layout.nothing_to_report.match(folded)):
            break
        if count and not (is_a_section and _stays_in_section(sentence, folded, language)):
            break
        for label in _INNER_LABEL.finditer(sentence):
            if not names_the_family(sentence[label.start() : label.end() + _LONGEST_TITLE // 2], language):
                return end + label.start()
        if patient := spoken.qualifiers.kinship.patient.search(folded):
            return end + patient.start()
        end = stop.end()
        if "\n" in stop[0] or "\r" in stop[0]:
            break
    return end


def _stays_in_section(sentence: str, folded: str, language: str) -> bool:
    if label := _LABEL.match(sentence):
        return names_the_family(label[0], language)
    return not language_for(language).layout.about_patient.match(folded)
