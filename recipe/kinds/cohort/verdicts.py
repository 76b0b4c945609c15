"""The query that decides each form of criterion. Each gives a row for every patient:

- `met`: null is unknown, which SQL carries through by itself.
- `in_text` and `in_table`: whether the notes, and the site's tables, are behind it.
- `confidence`: only where a model decides.
- `evidence`: the note_id, start and end of the best mention.
"""

from collections.abc import Callable

from recipe.core.sql import quoted
from recipe.kinds.cohort.limits import Range, Value
from recipe.kinds.cohort.normals import KEYS
from recipe.kinds.cohort.settings import MET, NOT_MET, UNKNOWN, Criterion, Status
from recipe.text.quantities.multiples import Multiple
from recipe.text.quantities.recency import Recency
from recipe_adapters.normal_ranges import Sex

_TRUTH = {MET: "true", NOT_MET: "false", UNKNOWN: "NULL"}


def _otherwise(criterion: Criterion, default: Status) -> str:
    return _TRUTH[criterion.otherwise or default]


def evidence_for(name: str, with_tables: bool) -> str:
    """The criterion's mentions and table rows, as a subquery."""
    return _EVIDENCE.format(name=quoted(name), with_tables=with_tables)


# Sorting by `newest_first` breaks ties the same way everywhere.
_EVIDENCE = """(
    SELECT person_id, sex, rule, term, value, low, comparator, recency, date, note_id, set_aside,
        normal_low, normal_high, multiple, multiple_low, multiple_comparator, multiple_of,
        female_low, female_high, male_low, male_high,
        set_aside IS NULL AS counts,
        coalesce(set_aside IN ('uncertain', 'undated'), false) AS doubtful,
        note_id IS NULL AS is_row,
        if(is_row, NULL, {{note_id: note_id, start: start, "end": "end"}}) AS evidence,
        coalesce(DATE '9999-01-01' - day, 9999999) AS oldness,
        (oldness, note_id, start) AS newest_first
    FROM (FROM mentions UNION ALL BY NAME FROM table_evidence WHERE {with_tables}) JOIN patients USING (person_id)
    LEFT JOIN default_normals USING (criterion)
    WHERE criterion = {name})"""


def by_person(criterion: Criterion) -> str:
    """A birth date that is only a month or a year gives a range of ages."""
    if criterion.age:
        youngest = "year(age(index_date, last_day_of(birth_date)))"
        oldest = "year(age(index_date, first_day(birth_date)))"
        met = in_range(criterion.age, youngest, oldest)
    else:
        met = f"sex = '{criterion.sex}'"
    return _PERSON.format(met=met, otherwise=_otherwise(criterion, UNKNOWN))


_PERSON = """
SELECT person_id, coalesce({met}, {otherwise})::BOOLEAN AS met, false AS in_text, true AS in_table,
    NULL::DOUBLE AS confidence, NULL::STRUCT(note_id TEXT, start INTEGER, "end" INTEGER) AS evidence
FROM patients"""


def by_presence(criterion: Criterion, evidence: str, can_tell: bool) -> str:
    """Met by one event, or by enough different terms. Finding nothing says nothing unless the site `can_tell`."""
    return _PRESENCE.format(
        evidence=evidence,
        needed=criterion.count,
        otherwise=_otherwise(criterion, NOT_MET) if can_tell else "NULL",
        reads_notes=criterion.looks_at_notes,
    )


# A mention that is set aside, such as a negated one, is still the best evidence of why the criterion is not met.
_PRESENCE = """
WITH counted AS (
    SELECT person_id,
        count(*) FILTER (counts AND is_row) > 0 AS has_event,
        count(DISTINCT term) FILTER (counts) >= {needed} AS has_terms,
        bool_or(doubtful AND is_row) OR count(DISTINCT term) FILTER (counts OR doubtful) >= {needed} AS is_possible,
        bool_or(set_aside = 'negated') AS is_denied,
        arg_min(evidence, (NOT counts, NOT doubtful, set_aside != 'negated', newest_first))
            FILTER (NOT is_row) AS evidence
    FROM {evidence} GROUP BY ALL)
SELECT person_id,
    CASE
        WHEN has_event OR has_terms THEN true
        WHEN is_possible THEN NULL
        WHEN is_denied THEN false
        ELSE {otherwise}
    END::BOOLEAN AS met,
    has_terms IS true OR ({reads_notes} AND has_event IS NOT true) AS in_text,
    has_event IS true OR NOT {reads_notes} AS in_table,
    NULL::DOUBLE AS confidence, evidence
FROM patients LEFT JOIN counted USING (person_id)"""


def by_rules(criterion: Criterion, evidence: str) -> str:
    """Each rule that fires counts once, and the sign of the sum of their weights decides."""
    weights = [rule.weight for rule in criterion.rules]
    return _RULES.format(evidence=evidence, weights=weights, otherwise=_otherwise(criterion, NOT_MET))


_RULES = """
WITH fired AS (
    SELECT person_id, rule, {weights}[rule]::DOUBLE AS weight, arg_min(evidence, newest_first) AS evidence
    FROM {evidence} WHERE counts GROUP BY ALL),
summed AS (
    SELECT person_id,
        round(sum(weight), 9) AS total,
        arg_max(evidence, (weight, -rule)) AS strongest_for,
        arg_min(evidence, (weight, rule)) AS strongest_against
    FROM fired GROUP BY ALL)
SELECT person_id, if(total != 0, total > 0, {otherwise})::BOOLEAN AS met,
    true AS in_text, false AS in_table, NULL::DOUBLE AS confidence,
    if(total > 0, strongest_for, strongest_against) AS evidence
FROM patients LEFT JOIN summed USING (person_id)"""


def by_value(criterion: Criterion, evidence: str) -> str:
    assert criterion.value
    return _VALUES.format(
        evidence=evidence,
        fits=_fits(criterion.value),
        original=Recency.ORIGINAL.value,
        verdict=_WHICH[criterion.value.which],
        otherwise=_otherwise(criterion, UNKNOWN),
    )


def _fits(value: Value) -> str:
    def passes(sign: str, sex: Sex) -> str:
        bound = value.bounds(sex)[sign]
        limit = f"{bound.factor!r} * {_normal(KEYS[bound.of], sex)}" if isinstance(bound, Multiple) else repr(bound)
        if not value.normal_limits:
            return _compared(_ends(), sign, limit)
        limit = f"round({limit}, 10)"  # 1.5 times 1.2 is 1.8
        return _passes_with_multiple(sign, bound, limit, sex)

    return _by_sex(value, passes)


def _passes_with_multiple(sign: str, bound: float | Multiple, limit: str, sex: Sex) -> str:
    """The note's multiple is used as it is. It becomes a value only for a limit of another kind."""
    factors = _ends("multiple", "multiple_low", "multiple_comparator")
    normal = f"if(multiple_of = 'ULN', {_normal('high', sex)}, {_normal('low', sex)})"
    amounts = f"round({factors[0]} * {normal}, 10)", f"round({factors[1]} * {normal}, 10)"
    by_amount = f"if(value IS NULL, {_compared(amounts, sign, limit)}, {_compared(_ends(), sign, limit)})"
    if not isinstance(bound, Multiple):
        return by_amount
    by_factor = _compared(factors, sign, repr(bound.factor))
    return f"coalesce(if(multiple_of = '{bound.of}', {by_factor}, NULL), {by_amount})"


def _normal(key: str, sex: Sex) -> str:
    return f"coalesce(normal_{key}, {sex}_{key})"


def _ends(number: str = "value", low: str = "low", comparator: str = "comparator") -> tuple[str, str]:
    """The least and the most that these columns stand for: "> 14" is anything over 14."""
    lowest = f"WHEN '>' THEN {number} + 1e-9 WHEN '<' THEN 0 WHEN '<=' THEN 0 ELSE coalesce({low}, {number})"
    highest = f"WHEN '<' THEN {number} - 1e-9 WHEN '>' THEN 1e100 WHEN '>=' THEN 1e100 ELSE {number}"
    return f"(CASE {comparator} {lowest} END)", f"(CASE {comparator} {highest} END)"


_WHICH = {
    "any": "CASE WHEN bool_or(fits) THEN true WHEN bool_and(fits IS false) THEN false END",
    "all": "CASE WHEN bool_or(NOT fits) THEN false WHEN bool_and(fits IS true) THEN true END",
    "last": "first(fits ORDER BY NOT counts, is_outdated, oldness, NOT is_row, said DESC, evidence DESC)",
}
# A value with no date has its note's, which flatters one that is said to be earlier than another of that note,
# or to be the first of all.
_VALUES = """
WITH tested AS (
    SELECT *, if(counts, {fits}, NULL) AS fits,
        coalesce(recency, 0) AS said,
        said < max(said) OVER (PARTITION BY person_id, note_id) AS has_later,
        date IS NULL AND said < 0 AND (has_later OR said = {original}) AS is_outdated
    FROM {evidence}
    WHERE coalesce(value, multiple) IS NOT NULL AND (counts OR set_aside = 'undated')),
judged AS (SELECT person_id, {verdict} AS verdict FROM tested GROUP BY ALL),
supported AS (
    SELECT person_id, verdict, true AS has_value,
        bool_or(NOT is_row) AS in_text,
        bool_or(is_row) AS in_table,
        arg_min(evidence, newest_first) FILTER (NOT is_row) AS evidence
    FROM tested JOIN judged USING (person_id) WHERE fits IS NOT DISTINCT FROM verdict GROUP BY ALL)
SELECT person_id, if(has_value, verdict, {otherwise})::BOOLEAN AS met,
    coalesce(in_text, true) AS in_text, coalesce(in_table, false) AS in_table, NULL::DOUBLE AS confidence, evidence
FROM patients LEFT JOIN supported USING (person_id)"""


def in_range(limits: Range, lowest: str, highest: str) -> str:
    """Whether a value that lies somewhere from `lowest` to `highest` is in range. Of unknown sex, both must agree.

    >>> import duckdb
    >>> raised = Range(above={"female": 1.0, "male": 1.2})
    >>> def is_raised(lowest, highest, sex):
    ...     query = f"SELECT {in_range(raised, lowest, highest)} FROM (SELECT ? AS sex)"
    ...     return duckdb.execute(query, [sex]).fetchone()[0]
    >>> is_raised("1.1", "1.1", "female"), is_raised("1.1", "1.1", "male"), is_raised("1.1", "1.1", None)
    (True, False, None)
    >>> is_raised("0.9", "1.1", "female") is None
    True
    """
    return _by_sex(limits, lambda sign, sex: _compared((lowest, highest), sign, repr(limits.bounds(sex)[sign])))


def _by_sex(limits: Range | Value, passes: Callable[[str, Sex], str]) -> str:
    """Whether the test of each limit, which `passes` gives from its sign, holds for the patient's sex."""

    def for_sex(sex: Sex) -> str:
        return f"({' AND '.join(passes(sign, sex) for sign in limits.limits())})"

    female = for_sex("female")
    male = for_sex("male")
    return f"CASE sex WHEN 'female' THEN {female} WHEN 'male' THEN {male} ELSE {_if_agreed(female, male)} END"


def _compared(ends: tuple[str, str], sign: str, limit: str) -> str:
    lowest, highest = ends
    return _if_agreed(f"({lowest} {sign} {limit})", f"({highest} {sign} {limit})")


def _if_agreed(one: str, other: str) -> str:
    return f"if({one} = {other}, {one}, NULL)"


def by_logic(criterion: Criterion, part_tables: list[str]) -> str:
    """`all`, `any`, `not` and `at_least` each count the parts that are met, and those that may be."""
    parts = (f"SELECT {place} AS place, * FROM {table}" for place, table in enumerate(part_tables))
    return _LOGIC.format(
        parts=" UNION ALL BY NAME ".join(parts),
        needed=len(part_tables) if criterion.all else criterion.at_least or 1,
        negate="NOT" if criterion.not_ else "",
        otherwise=_otherwise(criterion, UNKNOWN),
    )


# Only the parts that agree with the outcome are behind it.
_LOGIC = """
WITH parts AS ({parts}),
judged AS (
    SELECT person_id,
        CASE
            WHEN count(*) FILTER (met) >= {needed} THEN true
            WHEN count(*) FILTER (met IS NOT false) < {needed} THEN false
        END AS verdict
    FROM parts GROUP BY ALL)
SELECT person_id, coalesce({negate} verdict, {otherwise})::BOOLEAN AS met,
    bool_or(in_text) AS in_text, bool_or(in_table) AS in_table, min(confidence) AS confidence,
    arg_min(evidence, place) FILTER (evidence IS NOT NULL) AS evidence
FROM parts JOIN judged USING (person_id) WHERE parts.met IS NOT DISTINCT FROM verdict GROUP BY person_id, verdict"""
