"""A note being read, and what the words around a number say about it."""

import re
from dataclasses import dataclass, field
from datetime import date

from recipe.core.wording.dates import DateWording, NumberCue
from recipe.core.wording.notation import LETTERS
from recipe.text.dates.found import Mention
from recipe.text.dates.grammar import DateGrammar
from recipe.text.sentences import sentence_around
from recipe.text.words import WORD

_NEXT = re.compile(rf" {{0,2}}(?:-(?=[a-z]))?(?:([%°$+]|/ ?(?:mm|[umd]?l|j|h|d|kg|min))|([{LETTERS}]+)(?!'))")
_LABEL = re.compile(r"[^.;,\n()]*\Z")


@dataclass(slots=True)
class Page:
    text: str
    folded: str
    letters: str  # one character longer at each end than `folded`
    language: str
    wording: DateWording
    grammar: DateGrammar
    day_first: bool
    note_date: date | None
    mentions: list[Mention]
    _cues: dict[int, NumberCue | None] = field(default_factory=dict)

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        return sentence_around(self.text, start, end, self.language)

    def words_before(self, position: int, reach: int = 30) -> list[str]:
        return self.letters[max(0, position - reach) : position + 1].split()

    def cue(self, position: int) -> NumberCue | None:
        """What the word just before `position` announces."""
        if position not in self._cues:
            self._cues[position] = self._read_cue(position)
        return self._cues[position]

    def _read_cue(self, position: int) -> NumberCue | None:
        before = self.folded[max(0, position - 28) : position].rstrip(" \n:'-~")
        if before.endswith(("#", "°", "=", "<", ">", "$", "+")):
            return "measure"
        if before.endswith("@"):
            return "time"
        if not before[-1:].isalpha() and not before.endswith(self.wording.dotted_cues):
            return None
        *earlier, last = self.words_before(position)[-2:] or [""]
        cues = self.wording.cues
        cue = (earlier and cues.get(f"{earlier[0]} {last}")) or cues.get(last)
        return cue or ("measure" if last in self.wording.measures else None)

    def is_measured(self, position: int, reach: int = 3) -> bool:
        """Whether one of the last `reach` words of the clause names a score, a dose, a result or a code."""
        if self.wording.measures.isdisjoint(self.words_before(position, 40)[-reach:]):
            return False
        label = _LABEL.search(self.folded, max(0, position - 40, self.last_end()), position)
        return label is not None and not self.wording.measures.isdisjoint(WORD.findall(label[0])[-reach:])

    def is_quantity(self, end: int, after_a_date: bool = False) -> bool:
        """Whether a unit follows the number that stops at `end`. After a likely date, only a sure unit counts."""
        after = _NEXT.match(self.folded, end)
        if after is None or (after_a_date and after[2] in self.wording.countables):
            return False
        return after[1] is not None or after[2] in self.wording.units

    def is_code(self, position: int) -> bool:
        before = self.words_before(position, 14)
        return bool(before) and before[-1] in self.wording.codes and self.cue(position) == "measure"

    def is_year(self, year: int, earliest: int) -> bool:
        """Notes whose dates were shifted for privacy can be set in any century."""
        return earliest <= year < 2100 or (self.note_date is not None and -100 < year - self.note_date.year < 10)

    def follows_a_date(self, position: int) -> bool:
        """Whether `position` carries on a range or a list of dates."""
        return bool(self.mentions and self.grammar.link.fullmatch(self.folded, self.mentions[-1].end, position))

    def next_word(self, end: int) -> str:
        after = _NEXT.match(self.folded, end)
        return (after and after[2]) or ""

    def last_end(self) -> int:
        return self.mentions[-1].end if self.mentions else 0

    def add(self, mention: Mention) -> None:
        """Keep `mention`, in place of any shorter reading of the same characters."""
        while self.mentions and self.mentions[-1].end > mention.start:
            self.mentions.pop()
        self.mentions.append(mention)
