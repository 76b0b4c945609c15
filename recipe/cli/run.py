"""`recipe demo`, `run` and `predict`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import recipe
from recipe.cli import show
from recipe.cli.evaluate import show_evaluation
from recipe.cli.federate import show_federation
from recipe.cli.options import Excerpts, ForgetRemoved, Json, Sample, Share, ShowValues, SiteFile
from recipe.cli.validate import validate

if TYPE_CHECKING:
    from recipe.api.demo import Demo


def demo(
    out: Annotated[Path, typer.Option(help="Where to write.")] = Path("recipe-demo"),
    federated: Annotated[bool, typer.Option("--federated", help="Federate a model and a study.")] = False,
) -> None:
    """Run the main job on generated hospitals."""
    with show.progress() as progress:
        done = recipe.demo(out, federated=federated, progress=progress)
    if done.federation:
        show_federation(done.federation)
    _show_demo(done)


def _show_demo(done: "Demo") -> None:
    for site, found in done.validations.items():
        verdict = "ready to run" if found.ok else "not ready"
        print(f"{site}: {found.counts['notes']['rows']:,} notes, {found.counts['events']['rows']:,} events, {verdict}")
    print(f"\nSynthetic score of site {done.run.manifest['site']}. Generated notes say nothing of accuracy on yours.\n")
    show_evaluation(done.evaluation)
    print(f"\nResults: {done.run.results}\nReport:  {done.run.report}")
    if done.federated_study:
        print("\nA study of the three hospitals, from rounded sums of their counts:\n")
        show_federation(done.federated_study)
    for other in done.others:
        print(f"\nThe same kit with a {other.manifest['recipe']['task']} recipe, {other.manifest['recipe']['name']}:\n")
        show.run(other)
    if done.registry and done.registry_evaluation:
        print("\nVariables with no pattern, learned from a partial registry. These figures are synthetic too:\n")
        show.run(done.registry)
        score = done.registry_evaluation.scores["all"]
        print(
            f"Synthetic score on {done.registry_evaluation.patients:,} patients that it did not learn from: "
            f"the notes give {score.given:,} of their {score.gold:,} values, and {score.right:,} are right."
        )
    if done.seeded and done.seeded_evaluation:
        print("\nAn event that is in no table, learned from a few seed words:\n")
        show.run(done.seeded)
        print("\nIts synthetic score, against the generator's truth:\n")
        show_evaluation(done.seeded_evaluation)
    if done.study and done.study_evaluation:
        print("\nA study joins them into one row for each patient, and draws survival by grade:\n")
        show.run(done.study)
        print("\nIts synthetic score, against what happened to the generated patients, written or not:\n")
        show_evaluation(done.study_evaluation)
    print(f"\nTo start on your own data, copy {done.recipe} and one of the site files above.")


def run(
    site: SiteFile,
    out: Annotated[Path | None, typer.Option(help="The run's folder.  [default: run, beside the site file]")] = None,
    gold: Annotated[Path | None, typer.Option(help="Known answers to train and set thresholds on.")] = None,
    start: Annotated[Path | None, typer.Option("--from", metavar="MODEL", help="A model to fine-tune.")] = None,
    excerpts: Excerpts = 0,
    forget_removed: ForgetRemoved = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="The same as `recipe validate`, with the options below.")
    ] = False,
    json: Json = False,
    sample: Sample = None,
    show_values: ShowValues = False,
    share: Share = False,
) -> None:
    """Read, label, train, predict and report. Run again to resume."""
    if dry_run:
        validate(site, json, sample, show_values, share)
    if json or sample or show_values or share:
        raise recipe.ConfigError("--json, --sample, --show-values and --share belong to the dry run. Add --dry-run.")
    with show.progress() as progress:
        done = recipe.run(
            site,
            out or site.parent / "run",
            gold=gold,
            start=start,
            excerpts=excerpts,
            forget_removed=forget_removed,
            progress=progress,
        )
    show.run(done)


def predict(
    site: SiteFile,
    model: Annotated[Path, typer.Option(help="The model folder of a run.")],
    out: Annotated[Path, typer.Option(help="The folder for the results.")],
    excerpts: Excerpts = 0,
    forget_removed: ForgetRemoved = False,
) -> None:
    """Apply a trained model to a site's notes."""
    with show.progress() as progress:
        done = recipe.predict(site, model, out, excerpts=excerpts, forget_removed=forget_removed, progress=progress)
    show.run(done)
