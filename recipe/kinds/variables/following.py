"""A value that is derived from others, or checked against them, follows when a reviewer or a table overrules those."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import pyarrow as pa

from recipe.core.question import NO, NOT_STATED
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.outcomes import Outcome, ValueMention
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.tables import counted_mentions

_FOLLOWED = pa.schema(dict.fromkeys(("person_id", "variable", "value", "source"), pa.string()))

Values = dict[str, str]
"""One patient's, by variable."""


def follow(work: Workspace, recipe: VariablesRecipe, merger: Merger) -> None:
    """Fills `followed`, once `create_tables` has run. What a model has learned gives way only to a reviewer."""
    needed = list({name for variable in recipe.variables.values() for name in variable.needs()})
    work.db.execute(_UPSET, {"needed": needed})
    overruled: dict[str, dict[str, Values]] = defaultdict(lambda: defaultdict(dict))
    for person_id, name, value, source in work.db.execute(_SETTLED).fetchall():
        overruled[person_id][source][name] = value
    found = work.db.sql(_MENTIONS).to_arrow_table()
    by_patient = groupby(counted_mentions(found, found), lambda mention: mention.person_id)
    mentions = {person_id: list(own) for person_id, own in by_patient}
    learned = {name for (name,) in work.db.execute("FROM learned_variables").fetchall()}
    rows = [
        dict(zip(_FOLLOWED.names, (person_id, *row), strict=True))
        for person_id, by_source in overruled.items()
        for row in _consequences(recipe, merger, mentions.get(person_id, []), by_source, learned)
    ]
    work.db.execute("DELETE FROM followed")
    work.db.from_arrow(pa.Table.from_pylist(rows, _FOLLOWED)).insert_into("followed")


def _consequences(
    recipe: VariablesRecipe,
    merger: Merger,
    mentions: list[ValueMention],
    by_source: dict[str, Values],
    learned: set[str],
) -> Iterator[tuple[str, str, str]]:
    """Each variable whose rules answer otherwise, with its new value and the source that makes them."""
    settled = {name: value for name, value in by_source["text"].items() if not recipe.variables[name].needs()}
    before = _values(recipe, merger, mentions, settled)
    changes = {}
    for source in ("table", "review"):
        settled |= by_source[source]
        after = _values(recipe, merger, mentions, settled)
        for name in recipe.shown:
            if after[name] != before[name] and (name not in learned or source == "review"):
                changes[name] = after[name], source
        before = after
    return ((name, *change) for name, change in changes.items() if name not in settled)


def _values(recipe: VariablesRecipe, merger: Merger, mentions: list[ValueMention], settled: Values) -> Values:
    outcomes = {}
    for name, value in settled.items():
        is_denial = recipe.variables[name].type == "presence" and value == NO
        written = (mention for mention in mentions if (mention.variable, mention.value) == (name, value))
        kept = next(written, ValueMention(value, variable=name, is_denial=is_denial))
        outcomes[name] = Outcome() if value == NOT_STATED else Outcome(kept, [kept])
    merged = merger.merge(mentions, settled=outcomes)
    return {name: outcome.kept.value if outcome.kept else NOT_STATED for name, outcome in merged.items()}


_UPSET = """
CREATE OR REPLACE TABLE upset AS
SELECT DISTINCT person_id FROM answered ANTI JOIN text_results USING (person_id, variable, value)
WHERE list_contains($needed::TEXT[], variable)"""

_SETTLED = """
WITH settled AS (
    SELECT person_id, variable, value, source FROM answered
    UNION ALL SELECT person_id, variable, value, source FROM text_results WHERE variable IN (FROM learned_variables))
FROM settled SEMI JOIN upset USING (person_id)"""

_MENTIONS = """
SELECT found.*, note_type FROM found SEMI JOIN upset USING (person_id) JOIN note_index USING (person_id, note_id)"""
