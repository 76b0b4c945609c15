"""The grade and the receptors of a generated breast cancer, and the sentences that give them."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from recipe.synthetic.grammar import cancer_rules, expand
from recipe.synthetic.notes import BULLETS, DAYS_UNTIL_PATHOLOGY, GeneratedNote
from recipe.synthetic.story import Story

GRADE_WRITTEN = 0.88  # of the tumours whose histology does not already give it
TOLD_AGAIN = 0.3  # of the later notes

_ROMAN = {1: "I", 2: "II", 3: "III"}
_GRADE_WEIGHTS = (25, 42, 33)
_SUBTYPES = ("luminal", "her2_positive", "triple_negative")  # rules of the wording
_SUBTYPE_WEIGHTS = {1: (94, 4, 2), 2: (80, 12, 8), 3: (45, 25, 30)}  # by grade


@dataclass(frozen=True)
class Tumour:
    grade: int
    subtype: str
    known_from: date | None  # the first visit that has the pathologist's report, if any has
    is_grade_written: bool


def draw_tumour(rng: Random, story: Story, histology: str) -> Tumour | None:
    """For a breast cancer. It agrees with the `histology` that the notes already give."""
    if story.cancer != "breast":
        return None
    said = next((grade for grade, roman in _ROMAN.items() if histology.endswith(f"grade {roman}")), None)
    grade = said or rng.choices(list(_ROMAN), _GRADE_WEIGHTS)[0]
    subtype = rng.choices(_SUBTYPES, _SUBTYPE_WEIGHTS[grade])[0]
    if "RH+" in histology:
        subtype = "luminal"
    if "triple" in histology:
        subtype = "triple_negative"
    known_from = _first_report(story)
    is_written = said is not None or rng.random() < GRADE_WRITTEN
    return Tumour(grade, subtype, known_from, is_written and known_from is not None)


def add_pathology(rng: Random, style: str, notes: list[GeneratedNote], tumour: Tumour) -> list[GeneratedNote]:
    """At the end of a note, so that its dates keep their places."""
    own = {"grade": [str(tumour.grade), _ROMAN[tumour.grade]], "receptors": [f"<{tumour.subtype}>"]}
    rules = {**cancer_rules("breast"), **own}
    told = ("graded", "stained") if tumour.is_grade_written else ("stained",)
    full_stop = "" if style == "list" else "."
    completed = []
    for note in notes:
        text = note.text
        is_known = tumour.known_from is not None and note.day >= tumour.known_from
        if note.day == tumour.known_from or (is_known and rng.random() < TOLD_AGAIN):
            text += "".join(BULLETS[style] + expand(rng, rules, rule) + full_stop for rule in told)
        completed.append(replace(note, text=text))
    return completed


def _first_report(story: Story) -> date | None:
    sampled = [fact.day for fact in story.events if fact.cancer == story.cancer and fact.kind != "biopsy_failed"]
    if not sampled:
        return None
    ready = min(sampled) + timedelta(DAYS_UNTIL_PATHOLOGY)
    return next((visit.day for visit in story.visits if visit.day >= ready), None)
