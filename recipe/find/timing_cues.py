"""A language's words of time, compiled. They are looked for in folded text."""

import re
from functools import cache

from recipe.core.language import language_for
from recipe.core.wording.notation import Regex
from recipe.text.words import WORD


def _whole(words: str) -> Regex:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


class TimingCues:
    def __init__(self, language: str) -> None:
        wording = language_for(language).timing
        dates = language_for(language).dates
        self.next_item = re.compile(rf",|\b(?:{wording.next_item})\b", re.IGNORECASE)
        self.piece_end = re.compile(rf"[,;()\n]|\.(?!\d)| - |\b(?:{wording.next_item})\b")
        self.now = _whole(wording.now)
        self.present = _whole(f"{wording.now}|{wording.present}|{wording.still}")
        self.since = re.compile(rf"\b(?:{wording.since})(?: \w+){{0,3}}?[ :']+\Z", re.IGNORECASE)
        self.until = re.compile(rf"\b(?:{wording.until})(?:[ ']\w+){{0,3}}?[ :']+\Z")
        self.range_opening = re.compile(rf"\b(?:{wording.range_opening})(?: \w+)? \Z")
        self.range_link = re.compile(rf"\s*(?:-+>?|~|,? ?(?:{wording.range_link})(?:[ ']\w+){{0,3}}?)[\s']*")
        self.started = _whole(wording.started)
        self.ended = _whole(wording.ended)
        self.finished = _whole(f"{wording.ended}|{wording.finished}")
        self.still = _whole(wording.still)
        self.ongoing = _whole(f"{wording.still}|{wording.ongoing}")
        self.length = re.compile(rf"\b(?:{wording.length})(?= ?\d| )")
        self.each = _whole(wording.each)
        self.aside = re.compile(rf"\W*(?:\d|(?:{wording.aside})\b)")
        self.then = _whole(wording.sequel)
        self.episode = _whole(wording.episode)
        self.sequel = re.compile(rf"\W*(?:\S+ ){{0,3}}?(?:{wording.sequel})\b")
        self.leaves_story = _whole(
            "|".join((wording.now, wording.present, wording.still, wording.ongoing, wording.new_episode))
        )
        self.narrated = re.compile(rf"{dates.past_tense.pattern}|\b(?:{wording.narrated})\b")
        self.document = re.compile(rf"\b(?:{wording.document})\b[^.;]{{0,40}}\Z")
        phases = (wording.ongoing, wording.still, wording.finished, wording.ended, wording.started)
        self._timing = _whole("|".join((*phases, wording.now, wording.passive)))
        self._neutral = wording.neutral | set(dates.time_units) | set(dates.numbers)

    def is_neutral(self, words: str) -> bool:
        """Whether the words bring in nothing new that a date could belong to: "which was stopped in"."""
        return self._neutral.issuperset(WORD.findall(self._timing.sub(" ", words)))

    def opens_neutrally(self, words: str) -> bool:
        """The same, up to any aside: "still taking it" with good effect."""
        for word in WORD.finditer(words):
            if self.aside.match(words, word.start()) and self.is_neutral(words[: word.start()]):
                return True
        return self.is_neutral(words)


cues_for = cache(TimingCues)
