"""What a teacher is asked about events."""

from collections.abc import Iterator

from recipe.core.question import NO, YES, Question
from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.problems import Problem


def event_topics(recipe: EventDatesRecipe) -> list[Topic]:
    """The events that have a description. It chooses among the dates of `mentions`, in the notes that hold one."""
    return [
        Topic(
            question_about(name, recipe),
            notes=f"SELECT DISTINCT person_id, note_id FROM ({_DATES})",
            settled=f"FROM events WHERE event_type = {quoted(name)}",
            candidates=_DATES,
        )
        for name, event in recipe.events.items()
        if event.description
    ]


def question_about(name: str, recipe: EventDatesRecipe) -> Question:
    return Question(name, (YES, NO), nothing=NO, description=recipe.events[name].description, typed="date", many=True)


def never_found(work: Workspace, asked: set[str]) -> Iterator[Problem]:
    """Once the teacher has answered."""
    for name in sorted(asked):
        if not work.rows("FROM votes WHERE label AND question = $name LIMIT 1", name=name):
            message = (
                "the class is empty: the teacher gave it no date with a quote that is in the notes. Raise "
                "teacher.patients, write the description in the notes' own words, or try a larger model."
            )
            yield Problem("empty-class", "error", f"event {name}", message)


_DATES = 'SELECT person_id, note_id, start, "end", date AS value FROM mentions WHERE NOT planned AND NOT family'
