"""The site's `unlabelled` notes, read as a site of their own so that their patients cannot reach the results."""

from dataclasses import replace

from recipe.corpus.reading import Corpus, read_corpus
from recipe.engine.workspace import Workspace
from recipe.kinds.cohort.evidence import load_tables
from recipe.kinds.cohort.settings import CohortRecipe
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.site import Site

_MOST_PATIENTS = 50_000


def read_unlabelled(site: Site, recipe: CohortRecipe, work: Workspace) -> tuple[Corpus, Workspace]:
    folder = work.scratch / "unlabelled"
    folder.mkdir()
    apart = Workspace(folder, folder, work.workers, work.progress)
    only_notes = site.model_copy(update={"notes": site.unlabelled, "events": [], "persons": [], "index_date": None})
    # Another corpus has other patients and other types of note.
    unlimited = recipe.model_copy(update={"patients": None, "note_types": []})
    corpus = read_corpus(only_notes, unlimited, apart, _MOST_PATIENTS, NoteNeeds())
    list(load_tables(apart, only_notes, recipe))  # it has no tables, which is no fault
    corpus.problems = [
        replace(problem, place=site.place(("unlabelled",)), message=_renamed(problem.message))
        for problem in corpus.problems
    ]
    return corpus, apart


def _renamed(message: str) -> str:
    return "unlabelled" + (message.removeprefix("notes") if message.startswith("notes") else f": {message}")
