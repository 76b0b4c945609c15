"""Where to read about a value that a run has missed, and why it did not count."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import pyarrow as pa

from recipe.core.question import Question
from recipe.engine.workspace import Workspace
from recipe.evaluation.judging import MISSED, Disagreement

_NO_MENTION = "no mention"
_NOT_ENOUGH = "it counts, but is not enough or has a rival: see recipe explain"

_SOUGHT = pa.schema(
    {
        "position": pa.int64(),
        "person_id": pa.string(),
        "question": pa.string(),  # the one that was missed, or one that it rests on
        "is_own": pa.bool_(),
        "gold": pa.string(),
        "many": pa.bool_(),
        "note_id": pa.string(),  # with start, the evidence that the run gave for its answer
        "start": pa.int32(),
    }
)

# Of many values, such as dates, only a mention of that one, or of one that holds it or lies in it, says why.
_BEST = """
SELECT position, m.note_id, m.start, m."end", set_aside
FROM sought s JOIN ({mentions}) m USING (person_id, question)
WHERE if(s.note_id IS NULL, true, (m.note_id, m.start) = (s.note_id, s.start))
    AND (NOT many OR starts_with(gold, coalesce(value, date)) OR starts_with(coalesce(value, date), gold))
QUALIFY 1 = row_number() OVER (
    PARTITION BY position
    ORDER BY value IS DISTINCT FROM gold, NOT is_own, set_aside IS NOT NULL, score DESC, note_date DESC,
        m.note_id, m.start, m."end", set_aside)"""


def with_best_mentions(
    work: Workspace,
    rows: Sequence[Disagreement],
    questions: Mapping[str, Question],
    mentions_query: str,
    in_words: Callable[[str], str],
) -> list[Disagreement]:
    """Gives each missed value a place and a `why`. `in_words` words a mention's `set_aside`."""
    work.db.register("sought", pa.Table.from_pylist(list(_sought(rows, questions)), _SOUGHT))
    best = {mention.pop("position"): mention for mention in work.rows(_BEST.format(mentions=mentions_query))}
    placed = []
    for position, row in enumerate(rows):
        if mention := best.get(position):
            set_aside = mention.pop("set_aside")
            placed.append(row._replace(**mention, why=in_words(set_aside) if set_aside else _NOT_ENOUGH))
        elif row.mistake == MISSED and row.note_id is None:
            placed.append(row._replace(why=_NO_MENTION))
        else:
            placed.append(row)
    return placed


def _sought(rows: Sequence[Disagreement], questions: Mapping[str, Question]) -> Iterable[dict[str, object]]:
    for position, row in enumerate(rows):
        if row.mistake == MISSED:
            question = questions[row.question]
            for name in {question.name, *question.evidence}:
                facts = {"position": position, "question": name, "is_own": name == question.name, "many": question.many}
                yield row._asdict() | facts
