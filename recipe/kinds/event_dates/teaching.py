"""What a teacher is asked about events."""

from recipe.core.question import NO, YES, Question
from recipe.core.sql import quoted
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.supervise.teacher.topic import Topic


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


_DATES = 'SELECT person_id, note_id, start, "end", date AS value FROM mentions WHERE NOT planned AND NOT family'
