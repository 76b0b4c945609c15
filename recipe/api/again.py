"""Repeats the command that made a run, for the review page."""

from recipe.api.files import load_files
from recipe.api.run import OPTIONS, predict, run
from recipe.core.progress import Progress
from recipe.core.run import Run
from recipe.review.refusal import Refusal
from recipe_adapters.site import AnySite


def can_run_again(done: Run) -> bool:
    """Not a federation's run, nor one whose gold was a DataFrame, nor one of release 0.1.0."""
    return OPTIONS in done.manifest


def run_again(done: Run, site: AnySite | None, progress: Progress) -> Run:
    files = load_files(done.site(site))
    if files.recipe.name != done.manifest["recipe"]["name"]:
        raise Refusal("other_recipe")
    command = predict if done.manifest["command"] == "predict" else run
    return command(files.site, out=done.folder, progress=progress, **done.manifest[OPTIONS])
