"""Finds the drugs of a diagnosis by comparing its patients' prescriptions with those of the others."""

import math
import re
from statistics import NormalDist

import pyarrow as pa

from recipe.core.language import typed_in_any_language
from recipe.engine.workspace import Workspace
from recipe.text.fold import Tidied, fold
from recipe_adapters.problems import Problem

FEWEST_PATIENTS = 10
LEAST_RISK_RATIO = 1.5  # with millions of patients, nearly any difference is significant
_ERROR_RATE = 0.05  # shared among all the drugs compared

_PIECES = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*(?:(?<=\b[^\W\d_])\d{1,2}\b)?|\d+|[(\[]")  # B12 is one word
_COMBINED = re.compile(r"\s/\s|\+")
_PRESCRIPTIONS = """
SELECT person_id, coalesce(nullif(trim(value), ''), code) AS label FROM read_events
WHERE lower(event_type) = lower($prescription) AND label NOT NULL"""
_COUNTS = f"""
WITH given AS (
    SELECT person_id, drug,
        person_id IN (SELECT person_id FROM read_events WHERE lower(event_type) = lower($diagnosis)) AS is_case
    FROM ({_PRESCRIPTIONS}) LEFT JOIN drug_names USING (label) GROUP BY ALL)
SELECT drug, grouping(drug) AS is_total,
    count(DISTINCT person_id) FILTER (is_case) AS cases, count(DISTINCT person_id) FILTER (NOT is_case) AS others
FROM given GROUP BY ROLLUP (drug) ORDER BY is_total DESC"""


def contrasted_drugs(
    work: Workspace, diagnosis: str, prescription: str, top: int, place: str
) -> tuple[list[str], list[Problem]]:
    """The `top` drugs most surely tied to the diagnosis, the surest first."""
    remedy = "so no drug is derived. Add them to the site's events, or type the drugs under `terms`."
    if missing := [
        Problem("no-contrast", "warning", place, f'the site has no "{name}" events, {remedy}')
        for name in (diagnosis, prescription)
        if not work.rows("FROM read_events WHERE lower(event_type) = lower($name) LIMIT 1", name=name)
    ]:
        return [], missing
    everyone, *drugs = _patient_counts(work, diagnosis, prescription)
    compared = [(drug, cases, others) for drug, cases, others in drugs if drug and cases >= FEWEST_PATIENTS]
    _, all_cases, all_others = everyone
    bounds = {}
    if compared and all_others:
        z = NormalDist().inv_cdf(1 - _ERROR_RATE / len(compared))
        bounds = {drug: _lowest_ratio(cases, all_cases, others, all_others, z) for drug, cases, others in compared}
    tied = sorted((drug for drug in bounds if bounds[drug] >= LEAST_RISK_RATIO), key=lambda d: (-bounds[d], d))
    if tied:
        return tied[:top], []
    message = (
        f'no drug is given to {FEWEST_PATIENTS} patients with "{diagnosis}" and clearly less often to others. Check '
        f'that the value or code of "{prescription}" events names a drug, or type the drugs under `terms`.'
    )
    return [], [Problem("no-contrast", "warning", place, message)]


def drug_names(label: str) -> list[str]:
    """The names in a prescription, each cut where its salt, dose or form starts.

    >>> drug_names("24 HR Metformin 500 MG / Sitagliptin 50 MG Oral Tablet")
    ['metformin', 'sitagliptin']
    """
    typed = typed_in_any_language()
    names = []
    for part in _COMBINED.split(Tidied(label).text.lower()):
        if re.fullmatch(r"\s*[a-z]{1,2}\d\w+\s*", part):  # a code, such as ATC's B01AC06
            continue
        words: list[str] = []
        for piece in _PIECES.findall(part):
            if piece[0].isalpha() and not re.fullmatch(typed.drug_forms, fold(piece)):
                words.append(piece)
            elif words:
                break
        while len(words) > 1 and re.fullmatch(typed.salts, fold(words[-1])):
            if re.fullmatch(typed.minerals, fold(words[-2])):
                break
            words.pop()
        if len(name := " ".join(words)) >= 3:
            names.append(name)
    return names


def _patient_counts(work: Workspace, diagnosis: str, prescription: str) -> list[tuple[str, int, int]]:
    """Patients with and without the diagnosis: all who have a prescription, then those of each drug."""
    labels = work.db.execute(f"SELECT DISTINCT label FROM ({_PRESCRIPTIONS})", {"prescription": prescription})
    pairs = [(label, name) for (label,) in labels.fetchall() for name in drug_names(label)]
    spelling = {fold(name): name for name in sorted({name for _, name in pairs})}  # with or without accents
    columns = {"label": [label for label, _ in pairs], "drug": [spelling[fold(name)] for _, name in pairs]}
    work.db.register("drug_names", pa.table(columns, pa.schema([(name, pa.string()) for name in columns])))
    rows = work.rows(_COUNTS, diagnosis=diagnosis, prescription=prescription)
    work.db.unregister("drug_names")
    return [(row["drug"], row["cases"], row["others"]) for row in rows]


def _lowest_ratio(cases: int, all_cases: int, others: int, all_others: int, z: float) -> float:
    """The lower confidence bound of the risk ratio, on the log scale. Adding a half allows a count of zero."""
    a, m, b, n = (count + 0.5 for count in (cases, all_cases, others, all_others))
    return (a / m) / (b / n) * math.exp(-z * math.sqrt(1 / a - 1 / m + 1 / b - 1 / n))
