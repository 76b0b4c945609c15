"""The order of the training queue: the cases whose answers correct or teach most."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from glob import escape
from itertools import chain
from typing import Any, Self

import duckdb

from recipe.core.question import Question
from recipe.core.run import Run
from recipe.core.sql import identifier
from recipe.engine.workspace import Workspace
from recipe.kinds.kind import Kind
from recipe.review.answers import IS_SCORING, TRAIN, Key, ReviewAnswer, is_scoring
from recipe.review.units import DOUBTFUL
from recipe_adapters.errors import RecipeError
from recipe_adapters.formulas import DEFUSED

_MOST_DOUBTFUL = 5000
_MOST_GAPS = 500  # of each name
_DOUBTFUL_EVERY = 4  # cases, while there are gaps worth asking
_RARER_MISSES = 6  # a date that the model passes over is seldom a mistake, and one that it doubts often is
_LEAST_YIELD = 0.2
_ONCE_LEARNED = 3  # how much less an answer then teaches


@dataclass(frozen=True)
class Lessons:
    """A *gap* is a patient with no value for a question that a model could answer, if it had a few dozen labels."""

    doubtful: list[Key]
    gaps: dict[str, list[Key]]  # by name, in random order
    gap_counts: dict[str, int]
    questions: Mapping[str, Question]

    @classmethod
    def of(cls, work: Workspace, run: Run, kind: Kind[Any]) -> Self:
        """Needs `units`."""
        seed = kind.recipe.seed
        suspects = " UNION ".join([kind.suspects_query(), *_listed(work, run, kind)])
        doubtful = work.db.execute(_DOUBTFUL.format(suspects=suspects), {"seed": seed}).fetchall()
        names = [name for name, question in kind.questions.items() if question.labels_to_learn]
        gaps, counts = {}, {}
        for name, count, patients in work.db.execute(_GAPS, {"seed": seed, "names": names}).fetchall():
            gaps[name] = [(person, name, "") for person in patients]
            counts[name] = count
        return cls(doubtful, gaps, counts, kind.questions)

    def __iter__(self) -> Iterator[Key]:
        return chain(self.doubtful, *self.gaps.values())

    def in_order(self, answers: Iterable[ReviewAnswer], closed: Container[Key]) -> list[Key]:
        """The open cases, given the answers so far."""
        taught = [answer for answer in answers if answer.queue == TRAIN]
        worth = self._worth_by_name(taught)
        gaps = chain.from_iterable(self.gaps[name] for name in sorted(worth, key=worth.__getitem__, reverse=True))
        is_doubtfuls_turn = sum(bool(answer.value) for answer in taught) % _DOUBTFUL_EVERY == 0
        keys = chain(self.doubtful, gaps) if is_doubtfuls_turn else chain(gaps, self.doubtful)
        return [key for key in dict.fromkeys(keys) if key not in closed]

    def _worth_by_name(self, answers: Iterable[ReviewAnswer]) -> dict[str, float]:
        """About how many gaps a model would fill. A name whose gaps she finds empty too is dropped."""
        last_words = {answer.key: answer.value for answer in answers if not is_scoring(answer.person_id)}
        asked: Counter[str] = Counter()
        labels: defaultdict[str, int] = defaultdict(int)
        for (_, name, _), value in last_words.items():
            if name in self.gaps:
                asked[name] += 1
                labels[name] += value not in (None, self.questions[name].nothing)
        worth = {}
        for name, count in self.gap_counts.items():
            needed = self.questions[name].labels_to_learn
            share = (labels[name] + 1) / (asked[name] + 2)
            newness = 1 if labels[name] < needed else needed / labels[name] / _ONCE_LEARNED
            if share >= _LEAST_YIELD:
                worth[name] = count * share * newness
        return worth


def _listed(work: Workspace, run: Run, kind: Kind[Any]) -> Iterator[str]:
    """The query of the run's own list of suspects, if it has one."""
    if kind.suspect_list and (path := run.folder / kind.suspect_list.file).is_file():
        column = kind.suspect_list.value_column
        read_list = _READ_LIST.format(name=kind.question_column, candidate=identifier(column) if column else "''")
        try:
            work.db.execute(read_list, {"path": escape(str(path)), "defused": DEFUSED})
        except duckdb.Error:
            raise RecipeError(f"{path} is not as the run wrote it. Run again, or move it away.") from None
        yield "FROM listed"


_READ_LIST = r"""
CREATE TABLE listed AS
SELECT regexp_replace(person_id, $defused, '\1'), regexp_replace({name}, $defused, '\1'), {candidate}
FROM read_csv($path, header = true, all_varchar = true, hive_partitioning = false)"""

# Each name's suspect cases, doubtful finds and doubtful misses are groups that take turns, a large one more often.
# A patient whom the model learned from is never scored, so any such patient's suspect label can be asked about.
_DOUBTFUL = f"""
WITH suspects(person_id, name, candidate) AS ({{suspects}}),
doubted AS (
    SELECT u.*, known, s.person_id IS NOT NULL AS is_suspect,
        draw($seed, concat_ws('|', person_id, name, candidate)) AS lot
    FROM units u LEFT JOIN (SELECT DISTINCT * FROM suspects) s USING (person_id, name, candidate)
    LEFT JOIN remarks USING (person_id, name) JOIN patients USING (person_id)
    WHERE (known IS NOT NULL AND seen) OR (NOT {IS_SCORING} AND (doubt >= {DOUBTFUL} OR s.person_id IS NOT NULL)))
SELECT person_id, name, candidate FROM (
    SELECT *, count(*) OVER in_group AS size, row_number() OVER (in_group
        ORDER BY CASE WHEN known IS NOT NULL THEN doubt WHEN is_suspect THEN 0 ELSE abs(doubt - 0.5) END, lot) AS turn
    FROM doubted WINDOW in_group AS (PARTITION BY name, is_suspect, known IS NULL, given AND NOT is_suspect))
ORDER BY (turn - 1) / sqrt(size) * if(candidate != '' AND NOT given AND NOT is_suspect, {_RARER_MISSES}, 1), lot
LIMIT {_MOST_DOUBTFUL}"""

_GAPS = f"""
SELECT name, count(*), min_by(person_id, draw($seed, concat_ws('|', 'gap', person_id, name)), {_MOST_GAPS})
FROM units ANTI JOIN findings USING (person_id, name)
WHERE list_contains($names::TEXT[], name) AND NOT {IS_SCORING}
GROUP BY name ORDER BY name"""
