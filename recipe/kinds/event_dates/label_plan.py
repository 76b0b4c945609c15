"""Which events need more labels than their sources give."""

from dataclasses import dataclass

from recipe.engine.workspace import Workspace
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.supervise.source import Rank

SMALL_TABLE = 300  # patients with trusted labels
_ENOUGH_UNLABELLED = 200


@dataclass(frozen=True)
class SelfTraining:
    events: tuple[str, ...] = ()
    is_table_small: bool = False  # then none of its patients is held out


def plan_self_training(work: Workspace, recipe: EventDatesRecipe, learns_alone: bool, scale: float = 1) -> SelfTraining:
    """Needs `labels`, of a site `scale` times as large as what was read.

    A small table is enough where other sites or an earlier model teach too.
    """
    if recipe.method != "default":
        return SelfTraining()
    weak = {name for (name,) in work.db.execute(_WEAKLY_LABELLED).fetchall()}
    patients = {group: count * scale for group, count in work.row(_PATIENTS).items()}
    is_small = patients["labelled"] < SMALL_TABLE
    unlabelled = patients["with_dates"] - patients["labelled"]
    if is_small and learns_alone and unlabelled >= max(patients["labelled"], _ENOUGH_UNLABELLED):
        return SelfTraining(tuple(recipe.events), is_table_small=True)
    return SelfTraining(tuple(name for name in recipe.events if name in weak))


_WEAKLY_LABELLED = f"SELECT DISTINCT question FROM votes WHERE label AND rank <= {Rank.NOISY:d}"

_PATIENTS = """
SELECT (SELECT count(DISTINCT person_id) FROM trusted_labels) AS labelled,
    (SELECT count(DISTINCT person_id) FROM mentions) AS with_dates"""
