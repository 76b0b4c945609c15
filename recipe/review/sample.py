"""The scoring sample: drawn once, stored, and read against whichever model the folder now holds."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.core.question import NOT_STATED, Question
from recipe.engine.workspace import Workspace
from recipe.evaluation.estimates import (
    NEITHER,
    SPURIOUS,
    WRONG_VALUE,
    Cell,
    SampleScores,
    estimate,
    outcome,
)
from recipe.evaluation.scoring import ALL
from recipe.review.answers import IS_SCORING, Key
from recipe.review.store import transaction
from recipe.review.units import DOUBTFUL

GIVEN = "given"
STRATUM = f"CASE WHEN given THEN '{GIVEN}' WHEN doubt >= {DOUBTFUL} THEN 'doubtful' ELSE 'unlikely' END"
MOST_DRAWS = 1000  # from each stratum
UNMEASURED = {
    "tables": "it is copied from the site's tables",
    "nothing_found": "the notes give it to none of the scoring patients that the model has not learned from",
}

Stratum = tuple[str, str, bool]
"""A name, its stratum in the draw, and whether today's model gives something."""


@dataclass(frozen=True)
class Sample:
    """Only the draws that today's model can be scored on, in the order to ask them."""

    draws: dict[Key, tuple[Stratum, str]]  # with the model's value
    sizes: dict[Stratum, int]
    questions: dict[str, Question]

    @cached_property
    def unmeasured(self) -> dict[str, str]:
        """Each with a key of UNMEASURED. With nothing given, a name has no precision, and a recall of zero or none."""
        measured = {name for name, _, given in self.sizes if given}
        return {
            name: "nothing_found" if question.reads_notes else "tables"
            for name, question in self.questions.items()
            if name not in measured
        }

    @cached_property
    def to_ask(self) -> list[Key]:
        return [key for key in self.draws if key[1] not in self.unmeasured]

    def scores(self, truths: Mapping[Key, str]) -> dict[str, SampleScores]:
        outcomes: dict[Stratum, list[int]] = {stratum: [0] * (NEITHER + 1) for stratum in self.sizes}
        for key, truth in truths.items():
            if key in self.draws and self.questions[key[1]].allows(truth):
                stratum, value = self.draws[key]
                outcomes[stratum][outcome(self.questions[key[1]], value, truth)] += 1
        cells: dict[str, list[Cell]] = {name: [] for name, own in self.questions.items() if own.reads_notes}
        for stratum, size in self.sizes.items():
            name, drawn_as, given = stratum
            cells[name].append(Cell(size, given, tuple(outcomes[stratum]), given == (drawn_as == GIVEN)))
        # Answers that were given while a name could still be measured keep counting.
        cells[ALL] = [
            cell for name, own in cells.items() for cell in own if name not in self.unmeasured or any(cell.outcomes)
        ]
        has_values = any(question.nothing == NOT_STATED for question in self.questions.values())
        mistake = WRONG_VALUE if has_values else SPURIOUS
        return {name: estimate(tuple(own), mistake) for name, own in cells.items()}


def draw_sample(work: Workspace, folder: Path, seed: int) -> None:
    """Needs `units`. A name keeps its draw from its first scoring answer on; until then, it follows the model."""
    names = work.row("SELECT count(*) AS names FROM asked")["names"]
    rows = work.db.execute(_DRAW, {"seed": seed, "rounds": max(4 // max(names, 1), 1)}).fetchall()
    with transaction(folder, write=True) as db:
        kept = {name for (name,) in db.execute(_ANSWERED)}
        for table in ("draws", "strata"):
            db.execute(f"DELETE FROM {table} WHERE name NOT IN ({', '.join('?' * len(kept))})", list(kept))
        rows = [row for row in rows if row[1] not in kept]
        db.executemany("INSERT INTO draws VALUES (?, ?, ?, ?, ?, ?)", (row[:-1] for row in rows))
        strata = Counter((row[1], row[3], row[-1]) for row in rows)
        db.executemany("INSERT INTO strata VALUES (?, ?, ?, ?)", ((*key, drawn) for key, drawn in strata.items()))


def read_sample(work: Workspace, folder: Path, questions: dict[str, Question]) -> Sample:
    """Needs `units`. All the draws of a stratum, answered or not, tell how today's model divides it."""
    with transaction(folder) as db:
        rows = db.execute(_STORED).fetchall()
    columns = {"turn": pa.float64(), "weight": pa.float64()}
    schema = pa.schema(dict.fromkeys(("person_id", "name", "candidate", "stratum"), pa.string()) | columns)
    work.db.register("draws", table_of(rows, schema))
    draws, sizes = {}, defaultdict[Stratum, float](float)
    for person, name, candidate, stratum, given, value, weight in work.db.execute(_TODAY).fetchall():
        draws[person, name, candidate] = (name, stratum, given), value
        sizes[name, stratum, given] += weight
    return Sample(draws, {stratum: round(sizes[stratum]) for stratum in sorted(sizes)}, questions)


# A round takes two of the model's finds, one doubtful case and one unlikely one, for each name. Its order is random,
# and a recipe with few names shuffles several rounds together, so that no answer can be told from those before it.
_DRAW = f"""
WITH frame AS (
    SELECT person_id, name, candidate, note_id, draw($seed, concat_ws('|', 'score', person_id, name, candidate)) AS lot,
        {STRATUM} AS stratum
    FROM units SEMI JOIN (FROM patients WHERE NOT seen AND {IS_SCORING}) USING (person_id)),
strata AS (
    SELECT name, stratum, count(*) AS size,
        min_by({{person_id: person_id, candidate: candidate, note_id: note_id}}, lot, {MOST_DRAWS}) AS drawn
    FROM frame GROUP BY ALL)
SELECT person_id, name, candidate, stratum,
    place // ($rounds * if(stratum = '{GIVEN}', 2, 1))
        + draw($seed, concat_ws('|', 'turn', person_id, name, candidate)) AS turn, note_id, size
FROM (SELECT name, stratum, size, unnest(drawn, recursive := true), generate_subscripts(drawn, 1) - 1 AS place
    FROM strata)"""

_ANSWERED = """
SELECT DISTINCT name FROM answers JOIN draws USING (person_id, name, candidate)
WHERE queue IN ('score', 'agree') AND value IS NOT NULL"""

_STORED = """
SELECT person_id, name, candidate, stratum, turn, 1.0 * size / drawn FROM draws JOIN strata USING (name, stratum)"""

# The first draws that a later model has moved to the other side are asked at once, since nothing else tells of them.
_TODAY = f"""
SELECT person_id, name, candidate, stratum, given, value, weight
FROM draws JOIN units USING (person_id, name, candidate) SEMI JOIN (FROM patients WHERE NOT seen) USING (person_id)
ORDER BY if(given != (stratum = '{GIVEN}') AND row_number() OVER (PARTITION BY name, stratum, given ORDER BY turn) <= 2,
    turn % 1, turn)"""
