"""Why each date of a patient's notes is, or is not, the date of an event."""

from dataclasses import replace

from recipe.core.explanation import Finding, Reason
from recipe.core.sql import quoted
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.kinds.explanation import SET_ASIDE, Explainer, Patient

# A run stores the dates that it keeps, and not those that passed the threshold and then lost to another.
_MENTIONS = """
WITH kept AS (
    SELECT person_id, question, list(value) AS dates
    FROM (SELECT person_id, question, value FROM text_results
        UNION SELECT person_id, question, value FROM results WHERE source = 'both')
    GROUP BY ALL),
by_text AS (SELECT person_id, question, min(value) AS text_date FROM text_results GROUP BY ALL)
SELECT m.* REPLACE (
    CASE
        WHEN family THEN 'family'
        WHEN planned THEN 'planned'
        WHEN value IS NULL THEN 'too coarse'
        WHEN list_contains(dates, value) THEN NULL
        WHEN list_bool_or([starts_with(finer, value) FOR finer IN dates]) THEN 'less precise'
        WHEN keep = 'first' AND value > text_date THEN 'not first'
        WHEN keep = 'last' AND value < text_date THEN 'not last'
        WHEN keep = 'best' AND text_date IS NOT NULL THEN 'not best'
        ELSE 'under the threshold'
    END AS set_aside)
FROM mentions m JOIN (VALUES {keeps}) events(question, keep) USING (question)
LEFT JOIN kept USING (person_id, question) LEFT JOIN by_text USING (person_id, question)"""


class DateExplainer(Explainer[EventDatesRecipe]):
    wording = SET_ASIDE | {
        "planned": "it is planned, and has not happened yet",
        "too coarse": "it is less precise than the recipe allows for this event",
        "less precise": "a more precise date that fits it is kept",
        "not first": "the recipe keeps only the first date",
        "not last": "the recipe keeps only the last date",
        "not best": "the recipe keeps only the likeliest date",
        "under the threshold": "the model's confidence in this date is under its threshold",
    }

    def mentions_query(self) -> str:
        keeps = [f"({quoted(name)}, {quoted(event.keep)})" for name, event in self.recipe.events.items()]
        return _MENTIONS.format(keeps=", ".join(keeps))

    def reason(self, patient: Patient, name: str) -> Reason:
        reason = super().reason(patient, name)
        answers = [_with_remark(answer, reason) for answer in reason.answers]
        return replace(reason, answers=answers, rule=self._rule(name), is_learned=True)

    def _rule(self, name: str) -> str:
        keep = self.recipe.events[name].keep
        rule = "every date" if keep == "all" else f"the {keep} date"
        if calibration := self.figures.get("model", {}).get("calibration", {}).get(name):
            rule += f" with a confidence of {calibration['threshold']:.2f} or more"
        return rule


def _with_remark(answer: Finding, reason: Reason) -> Finding:
    """Says what the notes have of a date that comes from a table alone."""
    if answer.source != "table":
        return answer
    written = [mention for mention in reason.mentions if mention.date == answer.value]
    if not written:
        return replace(answer, remark="no mention of this date")
    return replace(answer, evidence=written[0])
