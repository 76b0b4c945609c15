"""`recipe search`."""

from __future__ import annotations

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from recipe.fulltext.answer import Hits, Sentence
from recipe.fulltext.expansion import Expander
from recipe.fulltext.group import check_group_path, save_group
from recipe.fulltext.query import Query, parse, terms_of
from recipe.fulltext.store import open_index, read_facts, refuse_foreign_files, stamps
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.lexicon import load_lexicon
from recipe_adapters.site import AnySite, Site, load_site

if TYPE_CHECKING:
    from recipe.core.progress import Progress
    from recipe.core.run import AnyPath

_MOST_COMPLETIONS = 20


@dataclass(frozen=True)
class SearchTerm:
    term: str
    spellings: list[str]  # those that the notes hold, without case or accents
    completions: list[str]  # the commonest words that a prefix stands for
    patients: int


@dataclass(frozen=True)
class IndexState:
    folder: str
    updated: str
    patients: int
    follows_sources: bool  # false with a database or an adapter, whose changes show only after an update
    warnings: list[str]
    added: int = 0  # notes, by this search
    removed: int = 0


@dataclass(frozen=True)
class SearchResult:
    query: str  # as it was read
    terms: list[SearchTerm]
    patients: int
    notes: int
    passages: list[Sentence]
    person_ids: list[str]
    index: IndexState

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def search(
    site: AnySite,
    query: str,
    *,
    index: AnyPath | None = None,
    limit: int = 10,
    all_mentions: bool = False,
    update: bool = False,
    save: AnyPath | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> SearchResult:
    """The patients whose notes, taken together, answer the query. The index is built or updated first if need be."""
    loaded = load_site(site)
    parsed = parse(query, loaded.language)
    if limit < 0:
        raise ConfigError("limit must be 0 or more.")
    if save is not None:
        check_group_path(Path(save), overwrite)
    folder = loaded.resolve("search-index") if index is None else Path(index).expanduser()
    try:
        found = _search(loaded, parsed, _current_index(loaded, folder, update, progress), limit, all_mentions)
    except sqlite3.DatabaseError as error:
        raise RecipeError(
            f"The index in {folder} cannot be read or written ({error.sqlite_errorname}). Check the free disk and the "
            "permissions. If both are fine, remove that folder: the next search builds it again."
        ) from None
    if save is not None:
        save_group(Path(save), found.person_ids)
    return found


def _current_index(site: Site, folder: Path, update: bool, progress: Progress | None) -> IndexState:
    refuse_foreign_files(folder)
    facts, changes = read_facts(folder), {}
    if update or not stamps(site).items() <= facts.items():
        from recipe.fulltext.indexing import update_index

        changes = update_index(site, folder.absolute(), progress)
        facts = read_facts(folder)
    follows = all(source.source for source in site.notes)
    warnings = json.loads(facts["warnings"])
    return IndexState(str(folder), facts["updated"], int(facts["patients"]), follows, warnings, **changes)


def _search(site: Site, query: Query, state: IndexState, limit: int, all_mentions: bool) -> SearchResult:
    lexicon, terms = load_lexicon(site), dict(terms_of(query))
    with closing(open_index(Path(state.folder))) as index:
        expander = Expander(index, site.language, lexicon, terms)
        spellings = {term: expander.spellings(term) for term in terms}
        answer = Hits(index, query, spellings, site.language, all_mentions)
        told = [
            SearchTerm(
                term.typed,
                list(map(str, spellings[term])),
                expander.completions(term.words[-1], _MOST_COMPLETIONS) if term.is_prefix else [],
                len(set(answer.hits[term].values())),
            )
            for term in terms
        ]
        patients = sorted(answer.patients)
        return SearchResult(str(query), told, len(patients), len(answer.notes), answer.passages(limit), patients, state)
