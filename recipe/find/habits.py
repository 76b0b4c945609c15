"""How a site writes: its section titles and its misspellings, learned from a sample of its notes."""

from pydantic import BaseModel

from recipe.engine.workspace import Workspace
from recipe.find.vocabulary import Vocabulary
from recipe.text.misspellings import find_misspellings
from recipe.text.sections import discover_titles
from recipe.text.words import term_words

_SAMPLE_CHARACTERS = 8_000_000
_LONGEST_NOTE = 100_000


class Habits(BaseModel):
    titles: list[str] = []  # hashes, since a title is note text
    misspellings: dict[str, list[str]] = {}  # by the recipe's word


def sample_notes(work: Workspace, characters: int = _SAMPLE_CHARACTERS) -> list[str]:
    return [text for _, text in sample_patients_notes(work, characters)]


def sample_patients_notes(work: Workspace, characters: int = _SAMPLE_CHARACTERS) -> list[tuple[str, str]]:
    """Each with its person_id. The same notes for as long as the site has them, whatever else it gains."""
    work.db.execute(_SAMPLE, {"most": characters, "longest": _LONGEST_NOTE})
    work.engine.need_notes("FROM sampled_notes")
    return work.db.execute(_TEXTS, {"longest": _LONGEST_NOTE}).fetchall()


def learn_habits(work: Workspace, vocabulary: Vocabulary, language: str, misspellings: bool, seed: int) -> Habits:
    if work.is_trial:  # or one example could change another's answers
        return Habits()
    texts = sample_notes(work)
    searches = vocabulary.searches.values()
    terms = {term for wanted in searches for term in (*wanted.terms, *wanted.cancelling) if not term.isupper()}
    words = {word for term in terms for word in term_words(term)[: -1 if term.endswith("*") else None]}
    found = find_misspellings(texts, words, language, seed) if misspellings else {}
    return Habits(titles=sorted(discover_titles(texts, language)), misspellings=found)


_SAMPLE = """
CREATE OR REPLACE TABLE sampled_notes AS
WITH drawn AS (
    SELECT person_id, note_id, md5(person_id || note_id) AS lot, least(characters, $longest) AS size
    FROM note_index ORDER BY lot LIMIT 100000)
FROM drawn QUALIFY sum(size) OVER (ORDER BY lot) - size < $most"""

_TEXTS = "SELECT person_id, left(text, $longest) FROM notes JOIN sampled_notes USING (person_id, note_id) ORDER BY lot"
