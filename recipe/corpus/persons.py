"""Each patient's sex and birth, as far as the site's table of persons tells."""

from collections.abc import Iterator

from recipe.core.language import typed_in_any_language
from recipe.engine.workspace import Workspace
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, Severity, shape


def describe_patients(work: Workspace, needs_sex: bool, needs_age: bool) -> Iterator[Problem]:
    """Creates `known_patients`. What two rows of a patient disagree on is unknown."""
    typed = typed_in_any_language()
    work.db.execute(_READ, {"female": list(typed.female), "male": list(typed.male), "neither": list(typed.other_sex)})
    work.db.execute(_KNOWN)
    counts = work.row(_COUNTS)
    if needs_sex and counts["unread"]:
        severity: Severity = "error" if counts["unread"] > MAX_BAD_SHARE * counts["written"] else "warning"
        message = (
            f"a value shaped {shape(counts['example'])} is not a known spelling, such as F, M, female or homme. For "
            "codes, list the source twice, each with its `where` and `constants: {sex: female}` or male."
        )
        yield Problem("unreadable-sex", severity, "persons, column sex", message, counts["unread"])
    for column, is_needed in (("sex", needs_sex), ("birth_date", needs_age)):
        if is_needed and counts[column]:
            message = f"a patient has no {column}, or two that differ, so what depends on it is unknown."
            yield Problem("missing-person-field", "warning", f"persons, column {column}", message, counts[column])


_READ = """
CREATE OR REPLACE TABLE read_persons AS
SELECT person_id, birth_date, persons.sex AS written, strip_accents(lower(written)) AS plain,
    CASE WHEN plain IN $female THEN 'female' WHEN plain IN $male THEN 'male' END AS known,
    known IS NULL AND plain NOT IN $neither AS unread
FROM persons"""

_KNOWN = """
CREATE OR REPLACE TABLE known_patients AS
WITH days AS (SELECT person_id, note_date FROM note_index UNION ALL SELECT person_id, NULL FROM period)
FROM (SELECT person_id, max(note_date) AS last_note FROM days GROUP BY ALL)
LEFT JOIN (
    SELECT person_id, if(min(known) = max(known), min(known), NULL) AS sex,
        if(starts_with(max(birth_date), min(birth_date)), max(birth_date), NULL) AS birth_date
    FROM read_persons GROUP BY ALL) USING (person_id)"""

_COUNTS = """
FROM (
    SELECT count(written) AS written, count(*) FILTER (unread) AS unread, min(written) FILTER (unread) AS example
    FROM read_persons),
    (SELECT count(*) - count(sex) AS sex, count(*) - count(birth_date) AS birth_date FROM known_patients)"""
