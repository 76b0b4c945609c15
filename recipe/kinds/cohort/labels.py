"""What the sources of labels say of each patient, and the sections that are chosen by it."""

from collections.abc import Iterable

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import MET, NOT_MET, CohortRecipe
from recipe.supervise.settle import settle
from recipe.supervise.source import LabelSource, Rank


def label_patients(work: Workspace, sources: Iterable[LabelSource]) -> None:
    """Creates `patient_labels`: person_id, criterion, met, its `trust`, and the `rank` of the highest source.

    `trusted_labels` are those from gold or from a review.
    """
    settle(work, sources)
    work.db.execute(_PATIENT_LABELS)


def choose_sections(work: Workspace, recipe: CohortRecipe) -> dict[str, list[str]]:
    """For each criterion that asks: the sections in which a mention mostly belongs to a patient who meets it."""
    chosen = {}
    for name, node in recipe.graph.items():
        if node.criterion.takes_sections_from_gold and (rows := work.rows(_SECTIONS, name=name)):
            chosen[name] = [row["section"] for row in rows]
    return chosen


# A source may vote on a patient several times, as a file with a row for each visit does.
_PATIENT_LABELS = f"""
CREATE OR REPLACE TABLE patient_labels AS
WITH weighed AS (
    SELECT person_id, question AS criterion, rank, sum(if((value = '{MET}') = label, weight, -weight)) AS balance
    FROM winning_votes WHERE note_id IS NULL AND value IN ('{MET}', '{NOT_MET}')
    GROUP BY ALL)
SELECT person_id, criterion, balance > 0 AS met, least(abs(balance), 1) AS trust, rank FROM weighed WHERE balance != 0;

CREATE OR REPLACE VIEW trusted_labels AS FROM patient_labels WHERE rank >= {Rank.REVIEW:d}"""

# A part has no gold of its own, and takes that of the criterion that it is written in.
_SECTIONS = """
SELECT section FROM (SELECT DISTINCT person_id, section FROM mentions WHERE criterion = $name AND set_aside IS NULL)
JOIN (FROM trusted_labels WHERE criterion = split_part($name, '/', 1)) USING (person_id)
GROUP BY section HAVING avg(met::INTEGER) > 0.5 ORDER BY section"""
