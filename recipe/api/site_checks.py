"""Reads a site and checks it, for a run, a dry run or a trial."""

from typing import Any

from recipe.api.files import Files
from recipe.api.used import excuse_what_serves_another, note_needs_of, temporary_branch
from recipe.corpus.branches import corpus_for_recipe
from recipe.corpus.lost_rows import lost_rows
from recipe.corpus.reading import Corpus, read_corpus
from recipe.engine.run_folder import RunFolder
from recipe.engine.workspace import Workspace
from recipe.kinds.kind import Kind
from recipe.kinds.stages import Stages, UsedRecipe
from recipe.supervise.known import known_labels
from recipe_adapters.draft_blanks import refuse_blanks
from recipe_adapters.problems import errors
from recipe_adapters.site import Site


def read_and_check(
    files: Files,
    work: Workspace,
    for_training: bool,
    sample: int | None = None,
    federated: bool = False,
    folder: RunFolder | None = None,
    may_shrink: bool = True,
) -> Stages[Any]:
    """What is wrong is left in the corpus's problems. So is a source that has shrunk since the run in `folder`."""
    refuse_blanks(files.site)
    site, kind = files.site, files.kind
    with work.timed("read"):
        corpus = read_corpus(site, kind.recipe, work, sample, note_needs_of(files), kind.known_needs(for_training))
    stages = _unchecked(kind, site, corpus, work, None if may_shrink else folder)
    for name, used in kind.uses.items():
        own_folder = folder and folder.used[name]
        branch = own_folder.work if own_folder else temporary_branch(work, name)
        needs = used.stages.note_needs(used.recipe, site), used.known_needs(for_training)
        part = corpus_for_recipe(corpus, branch, used.recipe, *needs)
        own_stages = _unchecked(used, site, part, branch, None if may_shrink or errors(corpus.problems) else own_folder)
        own_stages.is_used = True
        stages.used[name] = UsedRecipe(own_stages, used.questions, used.results_query)
    excuse_what_serves_another(files, stages.used)
    every = [*(used.stages for used in stages.used.values()), stages]
    for each in every if errors(stages.all_problems()) else ():
        each.work.cache = each.work.scratch  # what is misread must neither enter the cache nor empty it
    for each in every:
        if for_training:
            each.use_teacher()
        each.check(for_training, federated)
        each.corpus.problems.sort(key=lambda problem: problem.severity != "error")
    excuse_what_serves_another(files, stages.used)
    return stages


def _unchecked(kind: Kind[Any], site: Site, corpus: Corpus, work: Workspace, last_run: RunFolder | None) -> Stages[Any]:
    if last_run and not errors(corpus.problems):
        corpus.problems += lost_rows(last_run.path, site, corpus)
    stages = kind.stages(site, kind.recipe, corpus, work, kind.encoder, kind.first_model, known_labels(work))
    stages.answer_columns = kind.question_column, kind.value_column
    return stages
