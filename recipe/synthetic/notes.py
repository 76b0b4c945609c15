"""Turns a story into notes, and records where each true biopsy or surgery date was written."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from recipe.synthetic.grammar import Rules, cancer_rules, expand, style_rules
from recipe.synthetic.spelling import iso, spell, spell_in_full
from recipe.synthetic.story import Fact, Story, Visit

AGREEMENT: dict[str, Rules] = {
    "F": {"e": ["e"], "il": ["elle"], "patient": ["patiente"], "the_patient": ["la patiente"]},
    "M": {"e": [""], "il": ["il"], "patient": ["patient"], "the_patient": ["le patient"]},
}
BULLETS = {"list": "\n- ", "letter": " ", "form": "\n"}
SAME_IN_EVERY_NOTE = ("side", "histology", "operation", "drug")
DAYS_UNTIL_PATHOLOGY = 10
ASIDES = {"examination": 0.6, "remark": 0.7, "paperwork": 0.6}  # the share of notes that hold each

_SLOT = re.compile(r"\[(on|of|bare|=) ?([^\]]*)\]")
_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))[a-zéà]")
_SECOND_FULL_STOP = re.compile(r"(\.(?:¦[^⟧]*⟧)?)\.")  # after "janv."
_LONG_WORD = re.compile(r"[a-zéè]{7,}(?![^\[]*\])")  # outside the date slots
# A true date travels inside the text as ⟦words¦type¦value⟧, so that pasting it keeps its truth.
_MARK = re.compile(r"⟦(.*?)¦(.*?)¦(.*?)⟧")


@dataclass(frozen=True)
class WrittenDate:
    event_type: str
    event_date: str
    start: int
    end: int


@dataclass(frozen=True)
class GeneratedNote:
    day: date
    text: str
    mentions: list[WrittenDate]


class Author:
    """Writes the notes of one patient in one hospital's style."""

    def __init__(self, rng: Random, style: str, story: Story) -> None:
        self._rng = rng
        self._style = style
        self._story = story
        self._rules: dict[str, Rules] = {}

    @property
    def side(self) -> str:
        """Of the patient's cancer, in any note that says it."""
        return self._rules_for(self._story.cancer)["side"][0]

    @property
    def histology(self) -> str:
        """Likewise."""
        return self._rules_for(self._story.cancer)["histology"][0]

    def write(self) -> list[GeneratedNote]:
        notes = []
        told: list[tuple[Fact, str]] = []
        for visit in self._story.visits:
            news = [(fact, self._tell(fact, visit.day)) for fact in visit.news]
            body = self._recall(told, visit.day) + [sentence for _, sentence in news]
            notes.append(self._assemble(visit, body))
            told += news
        return notes

    def _recall(self, told: list[tuple[Fact, str]], today: date) -> list[str]:
        """Paste the latest sentences as they are, "hier" included, or sum up the earlier acts in new words."""
        if self._rng.random() < 0.35:
            return [sentence for _, sentence in told[-2:]]
        sentences = []
        for fact, _ in told:
            if fact.event_type and fact.kind not in ("biopsy_failed", "biopsy_relapse") and self._rng.random() < 0.4:
                vaguer = fact.precision == "day" and self._rng.random() < 0.3
                precision = "month" if vaguer else fact.precision
                sentences.append(
                    self._tell(replace(fact, kind=f"{fact.event_type}_recall", precision=precision), today)
                )
        return sentences

    def _assemble(self, visit: Visit, body: list[str]) -> GeneratedNote:
        for kind, share in ASIDES.items():
            if self._rng.random() < share:
                recently = visit.day - timedelta(self._rng.randint(0, 20))
                aside = self._tell(Fact(kind, recently, self._story.cancer), visit.day)
                body.insert(self._rng.randint(min(1, len(body)), len(body)), aside)
        if visit.plan:
            body.append(self._tell(visit.plan, visit.day))
        header = expand(self._rng, self._rules_for(self._story.cancer), "header")
        for slot, day in (("[today]", visit.day), ("[birth]", self._story.birth)):
            header = header.replace(slot, spell_in_full(self._rng, self._style, day))
        return _unmark(visit.day, BULLETS[self._style].join([header[0].upper() + header[1:], *body]))

    def _tell(self, fact: Fact, today: date) -> str:
        awaiting_pathology = fact.event_type and (today - fact.day).days < DAYS_UNTIL_PATHOLOGY
        rule = f"{fact.event_type}_fresh" if awaiting_pathology else fact.kind
        text = expand(self._rng, self._rules_for(fact.cancer), rule)
        text = _SENTENCE_START.sub(lambda start: start[0].upper(), _LONG_WORD.sub(self._mistype, text))
        text = _SLOT.sub(lambda slot: self._fill(slot, fact, today), text)
        return _SECOND_FULL_STOP.sub(r"\1", text if self._style == "list" else f"{text}.")

    def _fill(self, slot: re.Match[str], fact: Fact, today: date) -> str:
        form, argument = slot.groups()
        day, is_the_act = fact.day, form == "=" or not argument
        if form == "=":
            preposition, words = "", argument
        else:
            # A result comes three to nine days after the act, and on the same day in every note.
            day += timedelta({"": 0, "same": 0, "eve": -1, "result": 3 + day.toordinal() % 7}[argument])
            preposition, words = spell(self._rng, self._style, day, fact.precision, today, form)
        if slot.start() == 0 or slot.string.endswith(". ", 0, slot.start()):
            preposition, words = (preposition.capitalize(), words) if preposition else ("", words.capitalize())
        if fact.true_type and is_the_act:
            words = f"⟦{words}¦{fact.true_type}¦{iso(day, fact.precision)}⟧"
        return preposition + words

    def _mistype(self, match: re.Match[str]) -> str:
        word = match[0]
        if self._rng.random() > 0.025:
            return word
        at = self._rng.randrange(1, len(word) - 1)
        swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        dropped, doubled = word[:at] + word[at + 1 :], word[: at + 1] + word[at:]
        return self._rng.choice((swapped, dropped, doubled, word.replace("é", "e").replace("è", "e")))

    def _rules_for(self, cancer: str) -> Rules:
        if cancer not in self._rules:
            rules = {**style_rules(self._style), **cancer_rules(cancer), **AGREEMENT[self._story.sex]}
            for name in SAME_IN_EVERY_NOTE:
                rules[name] = [expand(self._rng, rules, name)]
            self._rules[cancer] = rules
        return self._rules[cancer]


def _unmark(day: date, marked: str) -> GeneratedNote:
    mentions = []
    removed = 0
    for mark in _MARK.finditer(marked):
        words, event_type, event_date = mark.groups()
        start = mark.start() - removed
        mentions.append(WrittenDate(event_type, event_date, start, start + len(words)))
        removed += len(mark[0]) - len(words)
    return GeneratedNote(day, _MARK.sub(r"\1", marked), mentions)
