"""The recipes that another one uses. They share its reading of the site, and have a workspace each."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from recipe.api.files import Files
from recipe.engine.run_folder import RECIPES, RunFolder
from recipe.engine.workspace import Workspace
from recipe.kinds.stages import UsedRecipe
from recipe_adapters.note_needs import NoteNeeds
from recipe_adapters.problems import Problem

# What says that a resource of the site is of no use to a recipe
_KNOWN_UNUSED = ("known-no-names", "known-other-rows", "known-other-name")
_TEACHER_UNUSED = ("teacher-unused",)


def note_needs_of(files: Files) -> NoteNeeds:
    """With the types of note that its recipes name."""
    own, *others = (kind.stages.note_needs(kind.recipe, files.site) for kind in (files.kind, *files.kind.uses.values()))
    return replace(own, note_types=tuple(name for needs in (own, *others) for name in needs.note_types))


def temporary_branch(work: Workspace, name: str) -> Workspace:
    """For a command that keeps nothing. It goes with `work`."""
    scratch = work.scratch / RECIPES / name
    scratch.mkdir(parents=True)
    return Workspace(scratch, scratch, work.workers, work.progress, trunk=work)


def excuse_what_serves_another(files: Files, used: Mapping[str, UsedRecipe]) -> None:
    """A registry or a teacher need only serve one of the recipes."""
    readers = [name for name, kind in files.kind.uses.items() if kind.known_needs(for_training=True)]
    for codes, names in ((_KNOWN_UNUSED, readers), (_TEACHER_UNUSED, list(used))):
        corpora = [used[name].stages.corpus for name in names]
        places = [{problem.place for problem in corpus.problems if problem.code in codes} for corpus in corpora]
        for corpus in corpora:
            corpus.problems = [
                problem
                for problem in corpus.problems
                if problem.code not in codes or all(problem.place in own for own in places)
            ]


def abandoned_runs(folder: RunFolder) -> Iterator[Problem]:
    """They may hold a review's answers, so they are not deleted."""
    for path in sorted(folder.path.glob(f"{RECIPES}/*/")):
        if path.name not in folder.used:
            message = (
                "the study no longer uses this recipe, so its run is not updated, and keeps any patient who has since "
                "been removed. Delete the folder, or move it away if you need its review."
            )
            yield Problem("abandoned-run", "warning", f"{RECIPES}/{path.name}", message)
