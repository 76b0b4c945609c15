"""Known statuses: putting them in the database, and choosing sections by them."""

from collections.abc import Sequence

import pyarrow as pa

from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.settings import FROM_GOLD, MET, CohortRecipe
from recipe_adapters.gold import Answer


def register_gold(work: Workspace, rows: Sequence[Answer], picked: Sequence[Answer]) -> None:
    """Creates `gold`: person_id, criterion, met, and whether a review picked the case for being hard."""
    columns = {"person_id": pa.string(), "criterion": pa.string(), "met": pa.bool_(), "picked": pa.bool_()}
    content = [
        dict(zip(columns, (person, name, value == MET, is_picked), strict=True))
        for is_picked, own in ((False, rows), (True, picked))
        for person, name, value, *_ in own
    ]
    work.db.register("gold", pa.Table.from_pylist(content, pa.schema(columns)))


def choose_sections(work: Workspace, recipe: CohortRecipe) -> dict[str, list[str]]:
    """For each criterion that asks: the sections in which a mention mostly belongs to a patient who meets it."""
    names = [name for name, (criterion, _) in recipe.graph.items() if criterion.sections == [FROM_GOLD]]
    chosen = {name: [row["section"] for row in work.rows(_SECTIONS, name=name)] for name in names}
    return {name: sections for name, sections in chosen.items() if sections}


# A part has no gold of its own, and takes that of the criterion that it is written in.
_SECTIONS = """
SELECT section FROM (SELECT DISTINCT person_id, section FROM mentions WHERE criterion = $name AND set_aside IS NULL)
JOIN (FROM gold WHERE criterion = split_part($name, '/', 1)) USING (person_id)
GROUP BY section HAVING avg(met::INTEGER) > 0.5 ORDER BY section"""
