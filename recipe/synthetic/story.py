"""What happens to a generated patient, and when. No wording and no file format here."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from typing import Literal

Precision = Literal["day", "month", "year"]

IN_HOUSE_BIOPSIES = 0.3
IN_NO_TABLE = "progression"
CANCERS = {
    "F": ("breast", "breast", "breast", "colon", "lung", "stomach", "uterus"),
    "M": ("prostate", "prostate", "colon", "colon", "lung", "lung", "stomach"),
}
# Ways to tell an event, as rules of the wording files, with their weights.
BIOPSY_KINDS = {"biopsy": 34, "biopsy_implicit": 16, "biopsy_result": 12, "biopsy_anchored": 9, "biopsy_undated": 4}
SURGERY_KINDS = {"surgery": 60, "surgery_specimen": 18, "surgery_excision": 8, "surgery_anchored": 11}


@dataclass(frozen=True)
class Fact:
    """Something a note may date. Only a patient's own done biopsy or surgery has an `event_type`."""

    kind: str
    day: date
    cancer: str
    event_type: str | None = None
    in_house: bool = False
    precision: Precision = "day"  # the best that the doctors know

    @property
    def true_type(self) -> str | None:
        """What the truth files call it."""
        return IN_NO_TABLE if self.kind == IN_NO_TABLE else self.event_type


@dataclass(frozen=True)
class Visit:
    """The occasion of one note: the facts it is first to tell, and what is planned next."""

    day: date
    news: list[Fact]
    plan: Fact | None


@dataclass
class Story:
    sex: str
    birth: date
    cancer: str
    visits: list[Visit] = field(default_factory=list)

    @property
    def events(self) -> list[Fact]:
        return [fact for visit in self.visits for fact in visit.news if fact.event_type]


def draw_story(rng: Random, in_house_surgeries: float) -> Story:
    """Draw a patient with two to four visits: diagnosis, treatment, then follow-up."""
    sex = rng.choice("FFFMM")
    onset = _workday(rng, date(2015, 1, 1), 0, 8 * 365)
    story = Story(sex, onset - timedelta(rng.randint(42 * 365, 85 * 365)), rng.choice(CANCERS[sex]))
    operated = rng.random() < 0.75
    _diagnose(rng, story, onset, operated, history=_history(rng, story, onset, in_house_surgeries))
    _treat(rng, story, in_house=rng.random() < in_house_surgeries, operated=operated)
    for _ in range(rng.choice((0, 0, 1, 1, 2))):
        _follow_up(rng, story)
    return story


def table_date(rng: Random, day: date) -> date:
    """The date that a clerk records for an act: now and then off by days, or with day and month swapped."""
    luck = rng.random()
    if luck < 0.06:
        return day + timedelta(rng.choice((-2, -1, -1, 1, 1, 2, 3, 6)))
    if luck < 0.10 and day.day <= 12:
        return date(day.year, day.day, day.month)
    return day


def _history(rng: Random, story: Story, onset: date, in_house_surgeries: float) -> list[Fact]:
    facts = []
    if rng.random() < 0.15:
        day = _workday(rng, onset, -4000, -100)
        facts.append(Fact("relative", day, rng.choice(CANCERS["F"]), precision=rng.choice(("day", "month", "year"))))
    if rng.random() < 0.10:
        earlier_cancer = rng.choice([cancer for cancer in CANCERS[story.sex] if cancer != story.cancer])
        event_type = rng.choice(("biopsy", "surgery"))
        in_house = rng.random() < (IN_HOUSE_BIOPSIES if event_type == "biopsy" else in_house_surgeries)
        precision: Precision = "day" if in_house else rng.choice(("day", "month", "year"))
        day = _workday(rng, onset, -3000, -800)
        facts.append(Fact(f"{event_type}_history", day, earlier_cancer, event_type, in_house, precision))
    if rng.random() < 0.2:
        facts.append(Fact("history", _workday(rng, onset, -3000, -200), story.cancer, precision="month"))
    return facts


def _diagnose(rng: Random, story: Story, onset: date, operated: bool, history: list[Fact]) -> None:
    news = [*history, Fact(rng.choice(("imaging", "imaging", "consultation")), onset, story.cancer)]
    day = onset if rng.random() < 0.2 else _workday(rng, onset, 2, 30)
    if rng.random() < 0.12:
        news.append(Fact("biopsy_failed", day, story.cancer, "biopsy", rng.random() < IN_HOUSE_BIOPSIES))
        day = _workday(rng, day, 32, 50)  # another month, so that a month names one biopsy
    elif rng.random() < 0.08 and day > onset:
        news.append(Fact("biopsy_cancelled", day, story.cancer))
        day = _workday(rng, day, 7, 20)
    if rng.random() < 0.05:
        news.append(Fact("biopsy_refused", day, story.cancer))
    else:
        news.append(_biopsy(rng, day, story.cancer))
    if news[-1].in_house and rng.random() < 0.15:
        story.visits.append(Visit(day + timedelta(rng.randint(0, 2)), news, None))
        return
    visit = _workday(rng, day, 12, 30)
    if rng.random() < 0.5:
        news.append(Fact("staging", visit - timedelta(rng.randint(0, 10)), story.cancer))
    plan = Fact("surgery_planned" if operated else "treatment_planned", _workday(rng, visit, 10, 35), story.cancer)
    story.visits.append(Visit(visit, news, plan if rng.random() < 0.6 else None))


def _treat(rng: Random, story: Story, in_house: bool, operated: bool) -> None:
    last = story.visits[-1]
    day = last.plan.day if last.plan else _workday(rng, last.day, 20, 45)
    news = []
    if rng.random() < 0.08 and (operated or not last.plan):
        news.append(Fact("surgery_cancelled", day, story.cancer))
        day = _workday(rng, day, 7, 25)
    if operated:
        news.append(Fact(_weighted(rng, SURGERY_KINDS), day, story.cancer, "surgery", in_house))
    else:
        news.append(Fact("treatment", day, story.cancer))
    visit = day + timedelta(rng.randint(1, 4)) if in_house and rng.random() < 0.2 else _workday(rng, day, 14, 45)
    plan = Fact("visit_planned", _workday(rng, visit, 20, 90), story.cancer)
    story.visits.append(Visit(visit, news, plan if rng.random() < 0.4 else None))


def _follow_up(rng: Random, story: Story) -> None:
    last = story.visits[-1]
    news = []
    if last.plan and last.plan.kind == "biopsy_planned":
        day = last.plan.day
        relapsed = rng.random() < 0.7
        news.append(_relapse(rng, day, story.cancer) if relapsed else Fact("biopsy_cancelled", day, story.cancer))
        story.visits.append(Visit(_workday(rng, day, 12, 30), news, None))
        return
    day = _workday(rng, last.day, 10, 40)
    if rng.random() < 0.5:
        news.append(Fact("treatment", day, story.cancer, precision=rng.choice(("day", "day", "month"))))
    day = _workday(rng, day, 60, 300)
    if rng.random() < 0.65:
        news.append(Fact(rng.choice(("control", "control", "endoscopy_alone")), day, story.cancer))
        visit, plan = _workday(rng, day, 0, 20), "visit_planned"
    elif rng.random() < 0.5:
        news.append(Fact("progression", day, story.cancer))
        visit, plan = _workday(rng, day, 0, 10), "biopsy_planned"
    else:
        news += [Fact("progression", day, story.cancer), _relapse(rng, _workday(rng, day, 0, 20), story.cancer)]
        visit, plan = _workday(rng, news[-1].day, 12, 30), "treatment_planned"
    story.visits.append(Visit(visit, news, Fact(plan, _workday(rng, visit, 7, 40), story.cancer)))


def _biopsy(rng: Random, day: date, cancer: str) -> Fact:
    in_house = rng.random() < IN_HOUSE_BIOPSIES
    if not in_house and rng.random() < 0.1:
        return Fact("biopsy_recall", day, cancer, "biopsy", precision="month")
    own_wording = {"biopsy_in_house": 20} if in_house else {"biopsy_outside": 40}
    return Fact(_weighted(rng, BIOPSY_KINDS | own_wording), day, cancer, "biopsy", in_house)


def _relapse(rng: Random, day: date, cancer: str) -> Fact:
    return Fact("biopsy_relapse", day, cancer, "biopsy", rng.random() < IN_HOUSE_BIOPSIES)


def _weighted(rng: Random, weights: dict[str, int]) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _workday(rng: Random, start: date, fewest_days: int, most_days: int) -> date:
    day = start + timedelta(rng.randint(fewest_days, most_days))
    return day + timedelta(2) if day.weekday() >= 5 else day
