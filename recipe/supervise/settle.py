"""The one rule that turns votes into labels."""

from collections.abc import Iterable

from recipe.core.sql import quoted
from recipe.core.tables import VOTES
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank
from recipe.supervise.weigh import weigh


def settle(work: Workspace, sources: Iterable[LabelSource], on_mentions: bool = False) -> None:
    """Creates `votes` and `winning_votes`, which have the columns of VOTES, then `source` and `rank`.

    A vote loses to a stronger trusted source's vote on the same mention, or on the whole patient, for the same
    question. It does so whatever their weights: a weight of 0 says that nothing must be learned there. Of two trusted
    sources of one rank, the first is the stronger.

    Seeds and noisy sources do not overrule each other. They are weighed, by patient or else `on_mentions`. The winner
    loses weight for the doubt that remains, and takes the rank of the highest source that voted.
    """
    trusted = [_NO_VOTES]
    weak = [_NO_VOTES]
    winning = []
    names = []
    for place, source in enumerate(sorted(sources, key=lambda source: source.rank, reverse=True)):
        view = f"votes_{place}"
        source.cast(work, view)
        signed = f"SELECT *, {quoted(source.name)} AS source, {source.rank:d} AS rank FROM {view}"
        names.append(source.name)
        if source.rank > Rank.NOISY:
            winning.append(_not_overruled(signed, trusted))
            trusted.append(signed)
        else:
            weak.append(signed)
    work.db.from_arrow(VOTES.empty_table()).create_view("no_votes")
    work.db.execute(f"CREATE OR REPLACE VIEW votes AS {' UNION ALL '.join([*trusted, *weak])}")
    weigh(work, names, on_mentions)
    winning.append(_WEIGHED.format(votes=_not_overruled(" UNION ALL ".join(weak), trusted)))
    work.db.execute(f"CREATE OR REPLACE VIEW winning_votes AS {' UNION ALL '.join(winning)}")


def _not_overruled(votes: str, stronger: list[str]) -> str:
    return _NOT_OVERRULED.format(votes=votes, stronger=" UNION ALL ".join(stronger))


_NO_VOTES = "SELECT *, '' AS source, 0 AS rank FROM no_votes WHERE false"

_NOT_OVERRULED = """
FROM ({votes})
ANTI JOIN (FROM ({stronger}) WHERE note_id IS NULL) USING (person_id, question)
ANTI JOIN ({stronger}) USING (person_id, question, note_id, start)"""

_WEIGHED = """
SELECT vote.* REPLACE ((weight * coalesce(margin, 1))::FLOAT AS weight, coalesce(consensus.rank, vote.rank) AS rank)
FROM ({votes}) vote
LEFT JOIN consensus ON vote.person_id = consensus.person_id AND vote.question = consensus.question
    AND vote.note_id IS NOT DISTINCT FROM consensus.note_id AND vote.start IS NOT DISTINCT FROM consensus.start
WHERE coalesce(consensus.source, vote.source) = vote.source"""
