"""From evidence to a status for each patient and criterion. In SQL, NULL is unknown, and carries through by itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.evidence import is_supplied
from recipe.kinds.cohort.settings import MET, NOT_MET, CohortRecipe, Criterion, Range

_TRUTH = {MET: "true", NOT_MET: "false"}


@dataclass
class Decisions:
    """A table for each criterion: person_id, met, in_text, in_table, confidence and evidence, for every patient.

    Without `tables`, the site's events are left out, which gives what the text alone says.
    """

    work: Workspace
    recipe: CohortRecipe
    tables: bool
    learned: dict[str, str] = field(default_factory=dict)  # the query that decides each learned criterion
    corrected: frozenset[str] = frozenset()  # the criteria whose rows give way to those of `reviewed`
    _made: dict[str, str] = field(default_factory=dict)

    def table(self, name: str) -> str:
        """Decides the criterion, unless that is done."""
        if name not in self._made:
            for other in needed_for(self.recipe, name):
                self._made[other] = self._made.get(other) or self._create(other)
        return self._made[name]

    def rows(self, names: Iterable[str]) -> str:
        """A query with the columns of the results."""
        return " UNION ALL ".join(
            _ROWS.format(
                name=quoted(name), table=self.table(name), by_review="by_review" if name in self.corrected else "false"
            )
            for name in names
        )

    def _create(self, name: str) -> str:
        criterion, parts = self.recipe.graph[name]
        number, has_tables = list(self.recipe.graph).index(name), self.tables and uses_events(self.recipe, name)
        table = f"decision_{number}{'_with_tables' * has_tables}"
        query = self._query(name, criterion, {key: self._made[part] for key, part in parts.items()})
        if self.corrected and not self.corrected.isdisjoint(needed_for(self.recipe, name)):
            table += "_corrected"
        if name in self.corrected:
            query = _CORRECTED.format(query=query, name=quoted(name), has_tables=has_tables)
        self.work.db.execute(f"CREATE TABLE IF NOT EXISTS {table} AS {query}")
        return table

    def _query(self, name: str, criterion: Criterion, parts: dict[str, str]) -> str:
        otherwise = _TRUTH.get(criterion.otherwise or "", "NULL")
        match criterion.kind:
            case "learn":
                return self.learned[name]
            case "logic":
                return _logic(criterion, list(parts.values()), otherwise)
            case "sex":
                return _PERSON.format(met=f"sex = '{criterion.sex}'", otherwise=otherwise)
            case "age":
                assert criterion.age
                ages = [f"year(age(index_date, {bound}(birth_date)))" for bound in ("last_day_of", "first_day")]
                return _PERSON.format(met=_in_range(criterion.age, *ages), otherwise=otherwise)
            case "rules":
                weights = [rule.weight for rule in criterion.rules]
                default = otherwise if criterion.otherwise else "false"
                return _RULES.format(evidence=self._evidence(name), weights=weights, otherwise=default)
            case "value":
                assert criterion.value
                fits = _in_range(criterion.value, _LOWEST, _HIGHEST)
                verdict = _WHICH[criterion.value.which]
                return _VALUES.format(evidence=self._evidence(name), fits=fits, verdict=verdict, otherwise=otherwise)
        is_known = criterion.looks_at_notes or (self.tables and is_supplied(self.work, str(criterion.event)))
        return _TERMS.format(
            evidence=self._evidence(name),
            count=criterion.count,
            otherwise=(otherwise if criterion.otherwise else "false") if is_known else "NULL",
            reads_notes=criterion.looks_at_notes,
        )

    def _evidence(self, name: str) -> str:
        return _EVIDENCE.format(name=quoted(name), tables=self.tables)


def needed_for(recipe: CohortRecipe, name: str) -> list[str]:
    """The criterion and all that it is made of, parts first."""
    needed = {name}
    for other, (_, parts) in reversed(recipe.graph.items()):
        needed |= set(parts.values()) if other in needed else set()
    return [other for other in recipe.graph if other in needed]


def uses_events(recipe: CohortRecipe, name: str) -> bool:
    return any(criterion.event or criterion.learn for criterion in _criteria(recipe, name))


def reads_notes(recipe: CohortRecipe, name: str) -> bool:
    return any(criterion.looks_at_notes or criterion.rules or criterion.learn for criterion in _criteria(recipe, name))


def _criteria(recipe: CohortRecipe, name: str) -> Iterator[Criterion]:
    return (recipe.graph[other][0] for other in needed_for(recipe, name))


def _in_range(limits: Range, lowest: str, highest: str) -> str:
    """Whether a value that lies somewhere from `lowest` to `highest` is in range. Of unknown sex, both must agree."""

    def for_sex(sex: str) -> str:
        tests = []
        for operator, limit in limits.limits().items():
            low, high = (f"{end} {operator} {getattr(limit, sex)!r}" for end in (lowest, highest))
            tests.append(f"if(({low}) = ({high}), {low}, NULL)")
        return f"({' AND '.join(tests)})"

    female, male = for_sex("female"), for_sex("male")
    return f"CASE sex WHEN 'female' THEN {female} WHEN 'male' THEN {male} ELSE if({female} = {male}, {male}, NULL) END"


def _logic(criterion: Criterion, parts: list[str], otherwise: str) -> str:
    needed = len(parts) if criterion.all else criterion.at_least or 1
    every = " UNION ALL BY NAME ".join(f"SELECT {place} AS place, * FROM {part}" for place, part in enumerate(parts))
    return _LOGIC.format(parts=every, needed=needed, negate="NOT" if criterion.not_ else "", otherwise=otherwise)


_ROWS = """
SELECT person_id, {name} AS criterion,
    CASE met WHEN true THEN 'met' WHEN false THEN 'not met' ELSE 'unknown' END AS status,
    CASE WHEN {by_review} THEN 'review' WHEN in_table AND in_text THEN 'both' WHEN in_table THEN 'table' ELSE 'text'
    END AS source, confidence,
    evidence.note_id AS note_id, evidence.start AS start, evidence."end" AS "end"
FROM {table}"""

# An answer given from the notes alone does not overrule the site's events.
_CORRECTED = """
WITH compared AS (
    SELECT d.*, CASE r.value WHEN 'met' THEN true WHEN 'not met' THEN false END AS said,
        r.value IS NOT NULL AND (from_notes AND in_table AND {has_tables}) IS NOT true AS by_review
    FROM ({query}) d LEFT JOIN (FROM reviewed WHERE name = {name}) r USING (person_id))
SELECT person_id, if(by_review, said, c.met) AS met, in_text OR by_review AS in_text,
    in_table AND NOT by_review AS in_table, if(by_review, NULL, confidence) AS confidence,
    if(by_review AND said IS DISTINCT FROM c.met, NULL, evidence) AS evidence, by_review
FROM compared c"""

# `latest` puts the newest evidence first, and breaks ties the same way everywhere.
_EVIDENCE = """(
    SELECT person_id, sex, rule, term, value, low, comparator, set_aside, set_aside IS NULL AS counts,
        coalesce(set_aside IN ('uncertain', 'undated'), false) AS doubtful, note_id IS NULL AS is_row,
        if(is_row, NULL, {{note_id: note_id, start: start, "end": "end"}}) AS evidence,
        coalesce(DATE '9999-01-01' - day, 9999999) AS age, (age, note_id, start) AS latest
    FROM (FROM mentions UNION ALL BY NAME FROM table_evidence WHERE {tables}) JOIN patients USING (person_id)
    WHERE criterion = {name})"""

_PERSON = """
SELECT person_id, coalesce({met}, {otherwise})::BOOLEAN AS met, false AS in_text, true AS in_table,
    NULL::DOUBLE AS confidence, NULL::STRUCT(note_id TEXT, start INTEGER, "end" INTEGER) AS evidence
FROM patients"""

# A mention that is set aside, such as a negated one, is still the best evidence of why the criterion is not met.
_TERMS = """
SELECT person_id, CASE WHEN rows > 0 OR terms >= {count} THEN true WHEN maybe THEN NULL
        WHEN denied THEN false ELSE {otherwise} END::BOOLEAN AS met,
    coalesce(terms >= {count}, false) OR ({reads_notes} AND coalesce(rows, 0) = 0) AS in_text,
    coalesce(rows > 0, false) OR NOT {reads_notes} AS in_table, NULL::DOUBLE AS confidence, evidence
FROM patients LEFT JOIN (
    SELECT person_id, count(*) FILTER (counts AND is_row) AS rows, count(DISTINCT term) FILTER (counts) AS terms,
        bool_or(doubtful AND is_row) OR count(DISTINCT term) FILTER (counts OR doubtful) >= {count} AS maybe,
        bool_or(set_aside = 'negated') AS denied,
        arg_min(evidence, (NOT counts, NOT doubtful, set_aside != 'negated', latest)) FILTER (NOT is_row) AS evidence
    FROM {evidence} GROUP BY ALL) USING (person_id)"""

_RULES = """
WITH fired AS (
    SELECT person_id, {weights}[rule]::DOUBLE AS weight, rule, arg_min(evidence, latest) AS evidence
    FROM {evidence} WHERE counts GROUP BY ALL)
SELECT person_id, CASE WHEN total != 0 THEN total > 0 ELSE {otherwise} END::BOOLEAN AS met, true AS in_text,
    false AS in_table, NULL::DOUBLE AS confidence, if(total > 0, best, worst) AS evidence
FROM patients LEFT JOIN (
    SELECT person_id, round(sum(weight), 9) AS total, arg_max(evidence, (weight, -rule)) AS best,
        arg_min(evidence, (weight, rule)) AS worst
    FROM fired GROUP BY ALL) USING (person_id)"""

# "> 14" stands for anything over 14.
_LOWEST = "CASE comparator WHEN '>' THEN value + 1e-9 WHEN '<' THEN 0 WHEN '<=' THEN 0 ELSE coalesce(low, value) END"
_HIGHEST = "CASE comparator WHEN '<' THEN value - 1e-9 WHEN '>' THEN 1e300 WHEN '>=' THEN 1e300 ELSE value END"
_WHICH = {
    "any": "CASE WHEN bool_or(fits) THEN true WHEN bool_and(fits IS false) THEN false END",
    "all": "CASE WHEN bool_or(NOT fits) THEN false WHEN bool_and(fits IS true) THEN true END",
    "last": "first(fits ORDER BY NOT counts, age, NOT is_row, evidence DESC)",
}
_VALUES = """
WITH tested AS (
    SELECT *, if(counts, {fits}, NULL) AS fits FROM {evidence}
    WHERE value IS NOT NULL AND (counts OR set_aside = 'undated')),
judged AS (SELECT person_id, {verdict} AS verdict FROM tested GROUP BY ALL)
SELECT person_id, if(has_value, verdict, {otherwise})::BOOLEAN AS met, coalesce(in_text, true) AS in_text,
    coalesce(in_table, false) AS in_table, NULL::DOUBLE AS confidence, evidence
FROM patients LEFT JOIN (
    SELECT person_id, verdict, true AS has_value, bool_or(NOT is_row) AS in_text, bool_or(is_row) AS in_table,
        arg_min(evidence, latest) FILTER (NOT is_row) AS evidence
    FROM tested JOIN judged USING (person_id) WHERE fits IS NOT DISTINCT FROM verdict GROUP BY ALL) USING (person_id)"""

# Only the parts that agree with the outcome are behind it.
_LOGIC = """
WITH parts AS ({parts}),
judged AS (
    SELECT person_id, CASE WHEN count(*) FILTER (met) >= {needed} THEN true
        WHEN count(*) FILTER (met IS NOT false) < {needed} THEN false END AS verdict
    FROM parts GROUP BY ALL)
SELECT person_id, coalesce({negate} verdict, {otherwise})::BOOLEAN AS met, bool_or(in_text) AS in_text,
    bool_or(in_table) AS in_table, min(confidence) AS confidence,
    arg_min(evidence, place) FILTER (evidence IS NOT NULL) AS evidence
FROM parts JOIN judged USING (person_id) WHERE parts.met IS NOT DISTINCT FROM verdict GROUP BY person_id, verdict"""
