"""What a teacher is asked about a cohort."""

from collections.abc import Iterator

from recipe.core.question import Question
from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.graph import criteria_in
from recipe.kinds.cohort.learning.criterion import LearnedCriterion, learned_criteria
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, CohortRecipe
from recipe.supervise.teacher.topic import Topic
from recipe_adapters.problems import Problem


def criterion_topics(recipe: CohortRecipe, complete_types: set[str]) -> list[Topic]:
    """The learned criteria that have a description, unless a complete event table answers for every patient.

    The queries need `patients` and `unread`.
    """
    complete = set(map(str.lower, complete_types))
    return [
        _topic(recipe, learned)
        for learned in learned_criteria(recipe)
        if recipe.graph[learned.name].criterion.description and (learned.settings.event or "").lower() not in complete
    ]


def untaught(work: Workspace, recipe: CohortRecipe, asked_of_teacher: set[str]) -> Iterator[Problem]:
    """The criteria that are only a description, at a site with nothing to learn them from."""
    known = {row["question"] for row in work.rows("SELECT DISTINCT question FROM all_known_values")}
    for learned in learned_criteria(recipe):
        if not (learned.settings.positive or learned.settings.event or learned.name in known | asked_of_teacher):
            message = (
                "it has only a description, and the site file has no `teacher` to read it and no `known` status for "
                "it. Add one of them, or terms. Without gold or a review's answers, it stays unknown."
            )
            yield Problem("nothing-to-read-with", "warning", f"criterion {learned.name}", message)


def _topic(recipe: CohortRecipe, learned: LearnedCriterion) -> Topic:
    criterion = recipe.graph[learned.name].criterion
    choices = MET, NOT_MET, UNKNOWN
    window = f"Only what held in the {criterion.within}(s) up to " if criterion.within else ""
    return Topic(
        Question(learned.name, choices, nothing=NOT_MET, unknown=UNKNOWN, description=criterion.description),
        terms=[term for part in criteria_in(recipe, learned.name) for term in part.terms],
        notes=_IN_WINDOW.format(name=quoted(learned.name)),
        settled=_CODED.format(event=quoted(learned.settings.event or ""), coded=quoted(learned.settings.coded or "")),
        remarks=_WINDOW.format(window=quoted(window)),
    )


_IN_WINDOW = "FROM note_index ANTI JOIN (FROM unread WHERE criterion = {name}) USING (person_id, note_id)"
_CODED = "FROM site_events WHERE lower(event_type) IN (lower({event}), lower({coded}))"
_WINDOW = "SELECT person_id, {window} || index_date || ' counts.' AS remark FROM patients WHERE {window} != ''"
