"""Where a note corrects a result: which value is the one in error, and which replaces it."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from recipe.core.language import language_for
from recipe.core.wording.notation import NOTHING
from recipe.kinds.variables.names import Naming
from recipe.kinds.variables.outcomes import ValueMention
from recipe.kinds.variables.phrasing import clause_around
from recipe.kinds.variables.reading import IN_ERROR, ValueReading
from recipe.text.note import Note, Span
from recipe.text.patterns import Pattern
from recipe.text.sentences import sentence_around


class CorrectionReader:
    def __init__(self, language: str) -> None:
        self._language = language
        words = language_for(language).results
        cues = [rf"\b(?:{cue})" for cue in (words.correction, words.in_error) if cue != NOTHING]
        self._cues = Pattern(cues, {}, language) if cues else None
        self._replacement = re.compile(rf"\b(?:{words.replacement})")
        self._other_value = re.compile(rf"\b(?:{words.replacement})|[,(] ?(?:{words.formerly})")
        self._in_error = re.compile(rf"\b(?:{words.in_error})")
        self._formerly = re.compile(rf"\b(?:{words.in_error}|{words.formerly})")

    def stretches(self, note: Note) -> list[Span]:
        """Each sentence that announces a correction, with the next one."""
        stretches: list[Span] = []
        for cue in self._cues.find(note.folded) if self._cues else ():
            start, end = sentence_around(note.tidy, *cue, self._language)
            next_start = min(end + 2, len(note.tidy))
            end = sentence_around(note.tidy, next_start, next_start, self._language)[1]
            if stretches and start <= stretches[-1][1]:
                start = stretches.pop()[0]
            stretches.append((start, end))
        return stretches

    def replacement(self, naming: Naming, stretches: list[Span]) -> Naming | None:
        """The words that stand for the name before its right value, as in "A was changed FROM 1 TO 2"."""
        if not stretches or not naming.group.shares(naming.place):
            return None
        cue = self._replacement.search(naming.text, naming.group.end, naming.group.limit)
        if cue and _is_in(stretches, cue.start()):
            return naming.moved_to(cue.span())
        return None

    def judged(self, text: str, reading: ValueReading, stretches: list[Span]) -> ValueReading:
        """In a stretch, a value is either the one in error or the correction.

        >>> text = "erratum: read grade 3 instead of grade 2"
        >>> reader = CorrectionReader("en")
        >>> reader.judged(text, ValueReading(14, 21, "3"), [(0, 40)]).is_correction
        True
        >>> reader.judged(text, ValueReading(33, 40, "2"), [(0, 40)]).set_aside
        'in error'
        """
        if reading.others:
            reading = reading._replace(others=tuple(self.judged(text, other, stretches) for other in reading.others))
        if reading.is_correction or not _is_in(stretches, reading.end - 1):
            return reading
        start, end = clause_around(text, reading.end - 1)
        before = self._replacement.split(text[start : reading.end])[-1].rpartition("), ")[2]
        after = self._other_value.split(text[reading.end : end])[0]
        if self._formerly.search(before) or self._in_error.search(after):
            return reading._replace(set_aside=reading.set_aside or IN_ERROR)
        return reading._replace(is_correction=True)


def corrected(mentions: Sequence[ValueMention]) -> list[ValueMention]:
    """The value that a variable's last correction replaces, earlier in its own note or in the note before.

    >>> wrong = ValueMention("2", note_id="report")
    >>> corrected([wrong, ValueMention("3", note_id="erratum", is_correction=True)]) == [wrong]
    True
    """
    places = [place for place, mention in enumerate(mentions) if mention.is_correction]
    if not places:
        return []
    correction = mentions[places[-1]]
    earlier = [mention for mention in mentions[: places[-1]] if not mention.is_correction]
    other_notes = [mention.note_id for mention in earlier if mention.note_id != correction.note_id]
    differing = [
        mention
        for mention in earlier
        if mention.note_id in (correction.note_id, *other_notes[-1:])
        and (mention.value, mention.is_denial) != (correction.value, correction.is_denial)
        and not (mention.side and correction.side and mention.side != correction.side)
    ]
    is_clear_which = len({(mention.value, mention.total) for mention in differing}) == 1
    return differing if is_clear_which else []


def _is_in(stretches: list[Span], offset: int) -> bool:
    begun = bisect_right(stretches, offset, key=lambda stretch: stretch[0])
    return begun > 0 and offset < stretches[begun - 1][1]
