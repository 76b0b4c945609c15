"""When a generated patient dies, and their true row in the study of `study.yaml`, made from the story alone."""

import math
from datetime import date, timedelta
from random import Random

from recipe.synthetic.breast import Tumour
from recipe.synthetic.spelling import iso
from recipe.synthetic.story import Story

DEATHS_KNOWN_UNTIL = date(2025, 12, 31)  # later than any note
STUDY_COLUMNS = ("person_id", "index_date", "age", "grade", "operated", "days_to_surgery", "survival", "survival_event")

# Invented, and far enough apart to show in a small study.
_MEDIAN_YEARS_BY_GRADE = {1: 22, 2: 9, 3: 3.5}
_MEDIAN_YEARS_OF_OTHERS = 5
_DAYS_IN_YEAR = 365.25


def draw_death(rng: Random, story: Story, tumour: Tumour | None) -> date | None:
    """After the last note. There is none for a patient who is alive when the table of deaths ends."""
    median = _MEDIAN_YEARS_BY_GRADE[tumour.grade] if tumour else _MEDIAN_YEARS_OF_OTHERS
    years = rng.expovariate(math.log(2) / median)
    death = story.visits[-1].day + timedelta(1 + int(years * _DAYS_IN_YEAR))
    return death if death <= DEATHS_KNOWN_UNTIL else None


def study_row(story: Story, tumour: Tumour | None, death: date | None) -> tuple[object, ...] | None:
    """For a patient who has had a breast cancer and a biopsy. It is what happened, whether or not a note dates it."""
    biopsies = [fact for fact in story.events if fact.event_type == "biopsy"]
    if not biopsies or "breast" not in (story.cancer, *(fact.cancer for fact in story.events)):
        return None
    first = min(biopsies, key=lambda fact: fact.day)
    index = first.day
    before_birthday = (index.month, index.day) < (story.birth.month, story.birth.day)
    delays = [(fact.day - index).days for fact in story.events if fact.event_type == "surgery" and fact.day >= index]
    months = 12 * ((death or DEATHS_KNOWN_UNTIL) - index).days / _DAYS_IN_YEAR
    return (
        iso(index, first.precision),
        index.year - story.birth.year - before_birthday,
        tumour.grade if tumour and tumour.is_grade_written else "",
        "true" if delays else "false",
        min(delays, default=""),
        round(months, 4),
        "true" if death else "false",
    )
