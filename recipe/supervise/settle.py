"""The one rule that turns votes into labels."""

from collections.abc import Iterable

from recipe.core.sql import quoted
from recipe.core.tables import VOTES
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource


def settle(work: Workspace, sources: Iterable[LabelSource]) -> None:
    """Creates `votes` and `winning_votes`, which have the columns of VOTES, then `source` and `rank`.

    A vote loses to a stronger source's vote on the same mention, or on the whole patient, for the same question. It
    does so whatever their weights: a weight of 0 says that nothing must be learned there. Of two sources of one rank,
    the first is the stronger.
    """
    counted = [_NO_VOTES]
    winning = [_NO_VOTES]
    for number, source in enumerate(sorted(sources, key=lambda source: source.rank, reverse=True)):
        view = f"votes_{number}"
        source.cast(work, view)
        signed = f"SELECT *, {quoted(source.name)} AS source, {source.rank:d} AS rank FROM {view}"
        winning.append(_NOT_OVERRULED.format(votes=signed, stronger=" UNION ALL ".join(counted)))
        counted.append(signed)
    work.db.from_arrow(VOTES.empty_table()).create_view("no_votes")
    work.db.execute(f"CREATE OR REPLACE VIEW votes AS {' UNION ALL '.join(counted)}")
    work.db.execute(f"CREATE OR REPLACE VIEW winning_votes AS {' UNION ALL '.join(winning)}")


_NO_VOTES = "SELECT *, '' AS source, 0 AS rank FROM no_votes WHERE false"

_NOT_OVERRULED = """
FROM ({votes})
ANTI JOIN (FROM ({stronger}) WHERE note_id IS NULL) USING (person_id, question)
ANTI JOIN ({stronger}) USING (person_id, question, note_id, start)"""
