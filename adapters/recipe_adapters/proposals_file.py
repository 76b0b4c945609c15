"""Proposed synonyms as a spreadsheet, and the answers that a person typed in it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from recipe_adapters.cells import as_text, tidy
from recipe_adapters.columns import Columns
from recipe_adapters.csv_output import write_csv
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.formulas import restore
from recipe_adapters.gold import read_table
from recipe_adapters.installed_languages import export_languages
from recipe_adapters.lexicon import Lexicon, term_key
from recipe_adapters.output_files import draft_of
from recipe_adapters.rows import Rows, SourceError

Decision = tuple[str, str, bool]
"""The concept, the term, and whether it is accepted."""

_HEADER = ("accept", "term", "synonym_of", "concept", "clue", "mentions", "patients", "examples")
_COLUMNS = Columns({name: name for name in _HEADER[:3]}, frozenset(_HEADER[:3]))
_ACCEPTS = ["1", "1 0", "ok", "accept", "accepted", *(word for language in export_languages() for word in language.yes)]
_REJECTS = ["0", "0 0", "reject", "rejected", *(word for language in export_languages() for word in language.no)]
_ANSWERS = dict.fromkeys(_ACCEPTS, True) | dict.fromkeys(_REJECTS, False)


def write_proposals(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Each row has the columns after `accept`. Only its owner can read the file, since it quotes notes."""
    try:
        with draft_of(path) as draft:
            write_csv(draft, _HEADER, (["", *row] for row in rows))
    except OSError:
        raise RecipeError(f"{path} cannot be written. Check its folder, or choose another --to.") from None


def refuse_to_overwrite(path: Path, lexicon: Lexicon) -> None:
    """Only a file of proposals whose answers are all in the lexicon may be replaced."""
    if path.suffix.lower() != ".csv":
        raise ConfigError(f"{path}: give --to a name that ends in .csv.")
    if not path.exists():
        return
    try:
        answers = read_answers(path)
    except RecipeError:
        raise ConfigError(f"{path} exists, and would be overwritten. Choose another --to.") from None
    for concept, term, accepted in answers:
        recorded = [concept, *lexicon.synonyms(concept)] if accepted else lexicon.rejected(concept)
        if term_key(term) not in map(term_key, recorded):
            raise ConfigError(f"{path} has answers that are not in the lexicon. Give it as --from, or delete it.")


def read_answers(path: Path) -> list[Decision]:
    """A row without an answer is left for later."""
    answers = read_table(path, _COLUMNS, _parse)
    given: dict[tuple[str, str], bool] = {}
    for place, (concept, term, accepted) in answers:
        if given.setdefault((term_key(concept), term_key(term)), accepted) != accepted:
            raise RecipeError(f"{path}, {place}: an earlier row gives this term the other answer. Keep one of the two.")
    return [decision for _, decision in answers]


def _parse(rows: Rows) -> Iterator[tuple[str, Decision]]:
    columns = [tidy(as_text(rows.cells[name], name), name).to_pylist() for name in _HEADER[:3]]
    for number, answer, *terms in zip(rows.numbers, *columns, strict=True):
        place = f"{rows.unit} {number}"
        if not answer:
            continue
        if answer.startswith("-") or term_key(answer) not in _ANSWERS:
            raise SourceError("bad-answer", "accept must be yes, no or empty. Nothing was recorded.", place)
        if not all(terms):
            raise SourceError("missing-value", "term or synonym_of is empty. Fill it in.", place)
        term, concept = map(restore, terms)
        yield place, (concept, term, _ANSWERS[term_key(answer)])
