"""Where what a site's notes have taught bears on the answers, so that another site could give others.

A pipe that failed on a note is reported with them.
"""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from recipe.core.sql import identifier
from recipe.core.tables import MENTIONS
from recipe.engine.workspace import Workspace
from recipe.find.habits import Habits
from recipe.find.pipes.finding import PIPE_FAILED
from recipe.text.words import term_words
from recipe_adapters.problems import Problem

_EFFECTS = {
    "site-misspelling": (
        "by_misspelling",
        "a mention is matched only by a misspelling learned from this site's notes, so another site could answer "
        "otherwise for the same note. terms.csv lists them; `misspellings: false` in the recipe turns them off.",
    ),
    "site-section": (
        "set_aside = 'other section' AND starts_with(section, '#')",
        "a mention is set aside for standing under a title learned from this site's notes, so another site could "
        "answer otherwise for the same note. To count it everywhere, add that title to `sections`.",
    ),
    "pipe-failed": (
        f"set_aside = '{PIPE_FAILED}'",
        "edsnlp's pipe failed on a passage, so that patient's answer may be wrong. To read these passages, look for "
        f'"{PIPE_FAILED}" in the column set_aside of mentions.parquet.',
    ),
}


def mark_misspelt(mentions: pa.Table, notes: pa.Table, habits: Habits) -> pa.Table:
    """Adds `by_misspelling`: whether a mention holds one of the site's misspellings."""
    slips = {slip for spellings in habits.misspellings.values() for slip in spellings}
    is_misspelt = [False] * len(mentions)
    if slips:
        texts = {(person_id, note_id): text for person_id, note_id, text in _rows(notes, "text")}
        places = _rows(mentions, "start", "end")
        written = [texts[person_id, note_id][start:end] for person_id, note_id, start, end in places]
        misspelt = {words for words in set(written) if not slips.isdisjoint(term_words(words))}
        is_misspelt = [words in misspelt for words in written]
    return mentions.append_column("by_misspelling", pa.array(is_misspelt, pa.bool_()))


def site_effects(work: Workspace, mentions: str) -> Iterator[Problem]:
    """A warning for each question that the site's habits touch. `mentions` is a table that `mark_misspelt` has seen."""
    question = work.db.table(mentions).columns[MENTIONS.get_field_index("question")]
    for code, (condition, message) in _EFFECTS.items():
        query = f"SELECT {identifier(question)}, count(*) FROM {mentions} WHERE {condition} GROUP BY ALL ORDER BY ALL"
        for name, count in work.db.execute(query).fetchall():
            yield Problem(code, "warning", f"{question} {name}", message, count)


def _rows(table: pa.Table, *columns: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(table[name].to_pylist() for name in ("person_id", "note_id", *columns)), strict=True)
