"""Each patient's sex and birth, as far as the site's table of persons tells."""

from collections.abc import Iterator

from recipe.engine.workspace import Workspace
from recipe_adapters.ledger import MAX_BAD_SHARE
from recipe_adapters.problems import Problem, Severity, shape

_SEXES = {
    "female": ["f", "female", "femme", "feminin", "feminine", "woman", "w", "fille"],
    "male": ["m", "male", "h", "homme", "masculin", "masculine", "man", "garcon"],
    "neither": ["u", "unknown", "unk", "inconnu", "i", "indetermine", "other", "autre", "o", "x", "na", "n/a"],
}


def describe_patients(work: Workspace, needs_sex: bool, needs_age: bool) -> Iterator[Problem]:
    """Creates `known_patients`. What two rows of a patient disagree on is unknown."""
    work.db.execute(_READ, _SEXES)
    work.db.execute(_KNOWN)
    found = work.row(_COUNTS)
    if needs_sex and found["unread"]:
        severity: Severity = "error" if found["unread"] > MAX_BAD_SHARE * found["written"] else "warning"
        message = (
            f"a value shaped {shape(found['example'])} is not a known spelling, such as F, M, female or homme. For "
            "codes, list the source twice, each with its `where` and `constants: {sex: female}` or male."
        )
        yield Problem("unreadable-sex", severity, "persons, column sex", message, found["unread"])
    for column, is_needed in (("sex", needs_sex), ("birth_date", needs_age)):
        if is_needed and found[column]:
            message = f"a patient has no {column}, or two that differ, so what depends on it is unknown."
            yield Problem("missing-person-field", "warning", f"persons, column {column}", message, found[column])


_READ = """
CREATE OR REPLACE TABLE read_persons AS
SELECT person_id, birth_date, persons.sex AS written, strip_accents(lower(written)) AS plain,
    CASE WHEN plain IN $female THEN 'female' WHEN plain IN $male THEN 'male' END AS known,
    known IS NULL AND plain NOT IN $neither AS unread
FROM persons"""

_KNOWN = """
CREATE OR REPLACE TABLE known_patients AS
FROM (SELECT person_id, max(note_date) AS last_note FROM note_index GROUP BY ALL)
LEFT JOIN (
    SELECT person_id, if(min(known) = max(known), min(known), NULL) AS sex,
        if(starts_with(max(birth_date), min(birth_date)), max(birth_date), NULL) AS birth_date
    FROM read_persons GROUP BY ALL) USING (person_id)"""

_COUNTS = """
FROM (
    SELECT count(written) AS written, count(*) FILTER (unread) AS unread, min(written) FILTER (unread) AS example
    FROM read_persons),
    (SELECT count(*) - count(sex) AS sex, count(*) - count(birth_date) AS birth_date FROM known_patients)"""
