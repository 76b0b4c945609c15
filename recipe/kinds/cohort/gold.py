"""Known statuses: reading them, choosing sections by them, and scoring against them."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.evaluation.scoring import ALL, Row, Score, score_rows
from recipe.kinds.cohort.settings import FROM_GOLD, MET, NOT_MET, CohortRecipe
from recipe.text.fold import plain_words
from recipe_adapters.answers import Answer, read_answers
from recipe_adapters.errors import RecipeError
from recipe_adapters.gold import of_names
from recipe_adapters.sources.n2c2 import read_tags

_SPELLINGS = dict.fromkeys(("met", "yes", "true", "1", "oui", "vrai"), MET)
_SPELLINGS |= dict.fromkeys(("not met", "notmet", "unmet", "no", "false", "0", "non", "faux"), NOT_MET)
_UNKNOWN = ("unknown", "inconnu")


def read_statuses(path: Path, names: Sequence[str]) -> tuple[list[Answer], int]:
    """From a table, or a folder of n2c2 files. A row that says unknown, or nothing, is left out."""
    if path.is_dir():
        return of_names(path, [Answer(*tag) for tag in read_tags(path)], names, "criteria")
    rows, other_rows = read_answers(path, ("criterion", "status"), names, _parse)
    known = list(dict.fromkeys(row for row in rows if row.value))
    if not known:
        raise RecipeError(f"{path} has no row whose status is met or not met. Fill in the status column.")
    if clashes := len(known) - len({row[:2] for row in known}):
        raise RecipeError(f"{path} says both met and not met, for {clashes:,} patient(s) and criteria. Keep one row.")
    return known, other_rows


def _parse(_: str, cell: str) -> str | None:
    typed = " ".join(plain_words(cell)) or cell.removesuffix(".0")
    if typed not in (*_SPELLINGS, *_UNKNOWN):
        raise ValueError("met, not met or unknown")
    return _SPELLINGS.get(typed)


def register_gold(work: Workspace, rows: Sequence[Answer], picked: Sequence[Answer]) -> None:
    """Creates `gold`: person_id, criterion, met, and whether a review picked the case for being hard."""
    columns = {"person_id": pa.string(), "criterion": pa.string(), "met": pa.bool_(), "picked": pa.bool_()}
    content = [
        dict(zip(columns, (person, name, value == MET, is_picked), strict=True))
        for is_picked, own in ((False, rows), (True, picked))
        for person, name, value in own
    ]
    work.db.register("gold", pa.Table.from_pylist(content, pa.schema(columns)))


def choose_sections(work: Workspace, recipe: CohortRecipe) -> dict[str, list[str]]:
    """For each criterion that asks: the sections in which a mention mostly belongs to a patient who meets it."""
    names = [name for name, (criterion, _) in recipe.graph.items() if criterion.sections == [FROM_GOLD]]
    chosen = {name: [row["section"] for row in work.rows(_SECTIONS, name=name)] for name in names}
    return {name: sections for name, sections in chosen.items() if sections}


def score_statuses(gold: Sequence[Row], given: Sequence[Row]) -> tuple[dict[str, Score], dict[str, Any]]:
    """The scores of met. The n2c2 challenge's measure, `overall`, is the mean of their F1 and that of not met.

    Unknown counts as not met.
    """
    met = {(person, name) for person, name, status in given if status == MET}
    answers = [(person, name, MET if (person, name) in met else NOT_MET) for person, name, _ in gold]

    def of(status: str) -> dict[str, Score]:
        return score_rows(*([(p, n, s if s == status else None) for p, n, s in rows] for rows in (gold, answers)))

    yes, no = of(MET), of(NOT_MET)
    overall = {name: round((yes[name].f1.value + no[name].f1.value) / 2, 4) for name in yes}
    macro = round(mean(value for name, value in overall.items() if name != ALL), 4)
    return yes, {"not_met": no, "overall": overall, "macro": macro}


# A part has no gold of its own, and takes that of the criterion that it is written in.
_SECTIONS = """
SELECT section FROM (SELECT DISTINCT person_id, section FROM mentions WHERE criterion = $name AND set_aside IS NULL)
JOIN (FROM gold WHERE criterion = split_part($name, '/', 1)) USING (person_id)
GROUP BY section HAVING avg(met::INTEGER) > 0.5 ORDER BY section"""
