"""Passages behind a few results. They are the only note text that a report can hold."""

from typing import Any

from recipe.engine.workspace import Workspace


def draw_excerpts(work: Workspace, count: int, seed: int) -> list[dict[str, Any]]:
    """`count` for each question, at random. Needs `declared_text_results`."""
    if not count:
        return []
    work.db.execute(_DRAWN, {"count": count, "seed": seed})
    work.engine.need_notes("FROM drawn")
    return work.rows(_EXCERPTS)


_DRAWN = """
CREATE TABLE drawn AS FROM declared_text_results WHERE note_id IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY question ORDER BY draw($seed, person_id || value)) <= $count"""

_EXCERPTS = """
SELECT question, value, confidence, right(left(text, start), 150) AS before,
    substr(text, start + 1, "end" - start) AS mention, substr(text, "end" + 1, 150) AS after
FROM drawn JOIN notes USING (person_id, note_id) ORDER BY question, confidence DESC, person_id"""
