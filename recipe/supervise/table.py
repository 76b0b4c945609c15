"""The site's table of events, as a source of labels."""

from recipe.corpus.event_values import events_hash
from recipe.engine.workspace import Workspace
from recipe.supervise.source import LabelSource, Rank


class TableLabels(LabelSource):
    """A kind's subclass says, in `votes`, how a row of `site_events` bears on a patient or on a mention."""

    name = "table"
    rank = Rank.TABLE

    def key(self, work: Workspace) -> str:
        return events_hash(work)
