"""Merges the mentions patient by patient, and leaves the run's tables in the database."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import TypedDict, cast

import pyarrow as pa
import pyarrow.compute as pc

from recipe.core.sql import identifier, quoted
from recipe.engine.jobs import by_shard
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.merge import Merger
from recipe.kinds.variables.outcomes import Outcome, ValueMention, as_mentions, in_order_written
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, UNCERTAIN
from recipe.kinds.variables.series.build import SERIES_ROWS, SeriesBuilder
from recipe.kinds.variables.settings import VariablesRecipe

VERDICTS = pa.schema(
    {
        "person_id": pa.string(),
        "variable": pa.string(),
        "value": pa.string(),
        "note_id": pa.string(),
        "start": pa.int32(),
        "end": pa.int32(),
        "side": pa.string(),
        "confidence": pa.float64(),  # of a result; a value in conflict has none
        "inferred": pa.bool_(),
        "conflict": pa.bool_(),
        "reason": pa.string(),
    }
)
MERGED = {"merged": VERDICTS, "series": SERIES_ROWS}

# A learned variable's value is the model's, and any other's is the rules'.
_FROM_NOTES = """
CREATE VIEW by_rules AS FROM merged WHERE variable IN ({shown});
CREATE VIEW verdicts AS FROM by_rules WHERE confidence IS NOT NULL;
CREATE TABLE text_results AS
SELECT person_id, variable, value, 'text' AS source, confidence, note_id, start, "end", side, conflict, inferred
FROM verdicts WHERE variable NOT IN (FROM learned_variables)
UNION ALL BY NAME
SELECT person_id, variable, l.value, 'text' AS source, probability AS confidence, l.note_id, l.start, l."end", v.side,
    EXISTS (FROM by_rules c WHERE c.conflict AND (c.person_id, c.variable) = (l.person_id, l.variable)) AS conflict,
    l.inferred
FROM learned l LEFT JOIN verdicts v USING (person_id, variable, value) WHERE is_given;
CREATE VIEW candidates AS
SELECT person_id, variable, value, probability FROM learned
UNION ALL
SELECT person_id, variable, value,
    coalesce(max(confidence), count(*) / sum(count(*)) OVER (PARTITION BY person_id, variable)) AS probability
FROM by_rules WHERE variable NOT IN (FROM learned_variables) GROUP BY person_id, variable, value;
CREATE VIEW all_mentions AS
FROM found
UNION ALL BY NAME
SELECT person_id, note_id, note_date, start, "end", variable, value, probability AS score,
    if(inferred, 'inferred', NULL) AS set_aside,
    value = 'no' AND list_contains([{presences}]::TEXT[], variable) AS negated
FROM (FROM learned WHERE is_given) JOIN note_index USING (person_id, note_id)
ANTI JOIN verdicts USING (person_id, variable, value, note_id, start);
"""

# A reviewer overrules the table, which overrules the notes. `followed` has what the rules then make of other variables.
_ANSWERS = """
CREATE TABLE followed (person_id TEXT, variable TEXT, value TEXT, source TEXT);
CREATE VIEW answered AS
SELECT person_id, name AS variable, value, 'review' AS source FROM reviewed
UNION ALL
SELECT person_id, question, value, 'table' FROM known_values k
ANTI JOIN reviewed r ON (k.person_id, k.question) = (r.person_id, r.name);
CREATE VIEW overruling AS SELECT *, false AS inferred FROM answered UNION ALL SELECT *, true FROM followed;
CREATE VIEW contradicted AS
WITH stated AS (
    FROM text_results
    UNION ALL BY NAME
    SELECT person_id, variable, value, probability AS confidence, note_id, start, "end", inferred
    FROM learned ANTI JOIN text_results USING (person_id, variable) WHERE note_id IS NOT NULL)
SELECT t.*, o.value AS known_value FROM stated t JOIN answered o USING (person_id, variable)
WHERE o.source = 'table' AND t.value != o.value;
CREATE VIEW results AS
FROM text_results ANTI JOIN overruling USING (person_id, variable)
UNION ALL BY NAME
SELECT person_id, variable, value, if(o.source = 'table' AND t.value IS NOT NULL, 'both', o.source) AS source,
    if(o.source = 'table' AND NOT o.inferred, 1, NULL) AS confidence, note_id, start, "end", side, o.inferred,
    EXISTS (FROM contradicted c WHERE (c.person_id, c.variable) = (o.person_id, o.variable)) AS conflict
FROM overruling o LEFT JOIN text_results t USING (person_id, variable, value)
WHERE o.value != 'not stated';
CREATE VIEW suspect_labels AS
SELECT person_id, variable, known_value, value AS text_value, confidence AS probability, inferred, note_id, start, "end"
FROM contradicted;
CREATE VIEW conflicts AS
WITH listed AS (
    SELECT person_id, variable, value, reason, side, note_id, start, "end" FROM by_rules WHERE confidence IS NULL
    UNION ALL BY NAME
    SELECT person_id, variable, concat_ws('/', value, total) AS value, set_aside AS reason, side, note_id, start, "end"
    FROM found WHERE set_aside = '{impossible}' AND variable IN ({shown})
    UNION ALL BY NAME
    SELECT person_id, variable, value, 'the table differs' AS reason, side, note_id, start, "end" FROM contradicted)
SELECT person_id, variable, c.value, r.value AS reported, reason, c.side,
    c.note_id, note_date, note_type, c.start, c."end"
FROM listed c LEFT JOIN note_index USING (person_id, note_id) LEFT JOIN results r USING (person_id, variable);
CREATE VIEW wide AS
WITH unsettled AS (
    SELECT person_id, string_agg(DISTINCT variable, '; ' ORDER BY variable) AS names
    FROM conflicts c ANTI JOIN reviewed r ON (c.person_id, c.variable) = (r.person_id, r.name) GROUP BY person_id)
SELECT person_id, {columns}, min(unsettled.names) AS variables_in_conflict
FROM (SELECT DISTINCT person_id FROM note_index) LEFT JOIN results USING (person_id)
LEFT JOIN unsettled USING (person_id)
GROUP BY person_id"""

_CHANGED = """
CREATE TABLE changed AS
SELECT person_id, row_number() OVER (ORDER BY person_id) // 5000 AS shard
FROM (SELECT DISTINCT person_id FROM {whole}.found ANTI JOIN note_index USING (person_id, note_id))"""

_TO_MERGE = """
SELECT found.*, note_type, shard
FROM found JOIN changed USING (person_id) JOIN note_index USING (person_id, note_id)
ORDER BY shard, person_id, note_id, start, "end", variable, comparator, value"""

_UNCHANGED = """
CREATE TABLE {name} AS (FROM {whole}.{name} ANTI JOIN changed USING (person_id)) UNION ALL FROM new_{name}"""

_TALLIES = f"""
SELECT variable,
    (SELECT count(*) FROM results WHERE variable = shown.variable
        AND NOT (value = 'no' AND list_contains($presences::TEXT[], variable))) AS patients,
    count(DISTINCT person_id) FILTER (reason != '{IMPOSSIBLE}') AS conflicts,
    count(*) FILTER (reason = '{IMPOSSIBLE}') AS impossible,
    (SELECT count(*) FROM suspect_labels WHERE variable = shown.variable) AS suspect_labels
FROM (SELECT unnest($names) AS variable) shown LEFT JOIN conflicts USING (variable)
GROUP BY variable"""

VALUES = """
SELECT person_id, question AS variable, value, comparator, low, total, date, dated_by, side, specimen, specimen_type,
    note_id, note_date, start, "end"
FROM series ORDER BY person_id, variable, date NULLS FIRST, note_date NULLS FIRST, note_id, start, "end", value"""

PERSONS = """
SELECT person_id, sex, birth_date, date_sub('year', first_day(birth_date), first_note)::INTEGER AS age
FROM known_patients JOIN (SELECT person_id, min(note_date) AS first_note FROM note_index GROUP BY ALL) USING (person_id)
ORDER BY person_id"""


class Tally(TypedDict):
    """What the manifest says of a variable."""

    patients: int  # with a value, other than a presence's no
    conflicts: int  # patients with one
    impossible: int  # values
    suspect_labels: int  # known values that the notes contradict


class PatientMerger:
    """Makes the tables of MERGED from the mentions of whole patients."""

    def __init__(self, recipe: VariablesRecipe, local_types: Mapping[str, list[str]]) -> None:
        self._merger = Merger(recipe, local_types)
        self._series = SeriesBuilder(recipe, self._merger)

    def __call__(self, mentions: pa.Table, notes: pa.Table) -> list[pa.Table]:
        """Each patient's values by the rules, hidden ones too, with the mentions in conflict. Then their series."""
        rows: list[dict[str, object]] = []
        for _, of_patient in groupby(counted_mentions(mentions, notes), lambda mention: mention.person_id):
            for outcome in self._merger.merge(of_patient).values():
                rows += [*verdict_rows(outcome), *_conflicts(outcome)]
        return [pa.Table.from_pylist(rows, VERDICTS), self._series(mentions, notes)]


def merge_again(work: Workspace, whole: Workspace, merge: PatientMerger) -> None:
    """Creates the tables of MERGED from `found`, which has only some of the mentions in `whole`."""
    work.db.execute(_CHANGED.format(whole=whole.catalog))
    merged = [merge(mentions, mentions) for mentions in by_shard(work.db.sql(_TO_MERGE).to_arrow_reader())]
    for position, (name, schema) in enumerate(MERGED.items()):
        work.db.register(f"new_{name}", pa.concat_tables([schema.empty_table(), *(one[position] for one in merged)]))
        work.db.execute(_UNCHANGED.format(name=name, whole=whole.catalog))


def create_tables(work: Workspace, recipe: VariablesRecipe) -> None:
    """Needs `merged`, `learned`, `known_values` and `reviewed`. The outputs are views, which follow the last."""
    shown = recipe.shown
    columns = [f"min(results.value) FILTER (results.variable = {quoted(name)}) AS {identifier(name)}" for name in shown]
    views = (_FROM_NOTES + _ANSWERS).format(
        impossible=IMPOSSIBLE,
        shown=", ".join(map(quoted, shown)),
        presences=", ".join(map(quoted, _presences(recipe))),
        columns=", ".join(columns),
    )
    work.db.execute(views)


def count_rows(work: Workspace, recipe: VariablesRecipe) -> dict[str, Tally]:
    shown = recipe.shown
    presences = _presences(recipe)
    tallies = {row.pop("variable"): cast(Tally, row) for row in work.rows(_TALLIES, names=shown, presences=presences)}
    return {name: tallies[name] for name in shown}


def _presences(recipe: VariablesRecipe) -> list[str]:
    return [name for name in recipe.shown if recipe.variables[name].type == "presence"]


def counted_mentions(mentions: pa.Table, notes: pa.Table) -> Iterator[ValueMention]:
    """The values, bounds, denials and suspicions, patient by patient and in the order of time."""
    bears_on_value = pc.is_in(mentions["set_aside"].fill_null(""), pa.array(["", BOUND, UNCERTAIN]))
    counted = mentions.filter(pc.or_(bears_on_value, mentions["is_denial"]))
    return as_mentions(in_order_written(counted, "variable"), notes)


def verdict_rows(outcome: Outcome) -> Iterator[dict[str, object]]:
    if outcome.kept:
        verdict = {"confidence": outcome.confidence, "conflict": outcome.is_conflict}
        yield outcome.kept._asdict() | verdict | {"inferred": outcome.is_inferred}


def _conflicts(outcome: Outcome) -> Iterator[dict[str, object]]:
    if outcome.seen and outcome.is_conflict:
        for mention in outcome.seen:
            conflict = {"value": mention.as_written, "conflict": True, "reason": outcome.reason}
            yield mention._asdict() | conflict
