"""`recipe demo`."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from recipe.api.evaluate import Evaluation, evaluate
from recipe.api.run import run
from recipe.api.validate import Validation, validate
from recipe.core.progress import Progress, no_progress
from recipe.core.recipe_file import LIBRARY
from recipe.core.run import AnyPath, Run
from recipe.engine.run_folder import RECIPES, SITES
from recipe.synthetic import KNOWN, PROGRESSION, REGISTRY, STUDY, TRIAL, write_hospitals
from recipe_adapters.errors import ConfigError

if TYPE_CHECKING:
    from recipe.api.federate.coordinator import Federated

_PATIENTS = 600
_MARKER = ".recipe-demo"
_STUDY_OF_TABLES = "federated-study.yaml"
_NAMES = ("hospitals", "run", "federation", "biopsy-date.yaml", "tasks")


@dataclass(frozen=True)
class Demo:
    """The hospitals are generated, so the evaluations are synthetic scores."""

    validations: dict[Path, Validation]
    recipe: Path
    run: Run
    evaluation: Evaluation
    others: list[Run]  # the other kinds of recipe
    federation: "Federated | None" = None  # of variables. `run` is then the first hospital's part in it
    federated_study: "Federated | None" = None
    registry: Run | None = None  # variables learned from the hospital's registry
    registry_evaluation: Evaluation | None = None  # on the patients that it lacks
    seeded: Run | None = None  # an event that is in no table
    seeded_evaluation: Evaluation | None = None
    study: Run | None = None  # survival by grade
    study_evaluation: Evaluation | None = None


def demo(out: AnyPath = "recipe-demo", *, federated: bool = False, progress: Progress = no_progress) -> Demo:
    """Generate three French hospitals and check them. Run each kind of recipe on the first, and score them.

    With `federated`, the three instead learn variables from their registries together, and pool a study.
    """
    folder = Path(out).absolute()
    hospitals, results, shared, recipe_copy, tasks = (folder / name for name in _NAMES)
    if folder.is_file() or (not (folder / _MARKER).exists() and any((folder / name).exists() for name in _NAMES)):
        raise ConfigError(f"{folder} holds files that the demo would overwrite. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARKER).touch()
    sites = write_hospitals(hospitals, _PATIENTS)
    shutil.copyfile(LIBRARY / recipe_copy.name, recipe_copy)
    validations = {site: validate(site) for site in sites}
    if federated:
        return _federate(validations, shared, progress)
    done = run(sites[0], results, progress=progress)
    truth = sites[0].parent / "truth"
    evaluation = evaluate(results, truth / "gold.csv")
    others = _run_other_tasks(sites[0], tasks, progress)
    shutil.copyfile(REGISTRY, sites[0].parent / REGISTRY.name)
    registry = run(_site_for(sites[0], "registry", REGISTRY.name, KNOWN), tasks / "registry", progress=progress)
    registry_evaluation = evaluate(registry.folder, truth / "registry.csv")
    shutil.copyfile(PROGRESSION, sites[0].parent / PROGRESSION.name)
    seeded = run(_site_for(sites[0], "progression", PROGRESSION.name), tasks / "progression", progress=progress)
    study = _run_study(sites[0], done, tasks / "study", progress)
    return Demo(
        validations,
        recipe_copy,
        done,
        evaluation,
        others,
        registry=registry,
        registry_evaluation=registry_evaluation,
        seeded=seeded,
        seeded_evaluation=evaluate(seeded.folder, truth / "progression.csv"),
        study=study,
        study_evaluation=evaluate(study.folder, truth / "study.csv"),
    )


def _federate(validations: dict[Path, Validation], out: Path, progress: Progress) -> Demo:
    """The study takes its dates from the tables alone, so that no hospital first trains a model of them."""
    from recipe.api.federate.simulate import federate_simulate

    sites = list(validations)
    for site in sites:
        shutil.copyfile(REGISTRY, site.parent / REGISTRY.name)
        shutil.copyfile(TRIAL, site.parent / TRIAL.name)
        study = STUDY.read_text(encoding="utf-8").replace("biopsy-date, ", "")
        (site.parent / _STUDY_OF_TABLES).write_text(study, encoding="utf-8")
    registries = [_site_for(site, "registry", REGISTRY.name, KNOWN) for site in sites]
    shared = federate_simulate(registries, out / "registry", progress=progress)
    studies = [_site_for(site, "federated-study", _STUDY_OF_TABLES) for site in sites]
    pooled = federate_simulate(studies, out / "study", progress=progress)
    first = sites[0].parent
    done = Run.open(shared.folder / SITES / first.name)
    evaluation = evaluate(done.folder, first / "truth" / "registry.csv")
    return Demo(validations, first / REGISTRY.name, done, evaluation, [], shared, pooled)


def _run_study(site: Path, dates: Run, out: Path, progress: Progress) -> Run:
    """It resumes from a copy of the run of event dates, so that their model is not trained twice."""
    own_dates = out / RECIPES / dates.manifest["recipe"]["name"]
    if not own_dates.exists():
        shutil.copytree(dates.folder, own_dates)
    shutil.copyfile(STUDY, site.parent / STUDY.name)
    return run(_site_for(site, "study", STUDY.name), out, progress=progress)


def _run_other_tasks(site: Path, out: Path, progress: Progress) -> list[Run]:
    """The same hospital, under site files that differ only by their recipe."""
    shutil.copyfile(TRIAL, site.parent / TRIAL.name)
    recipes = {"cohort": TRIAL.name, "variables": "breast-pathology"}
    return [run(_site_for(site, task, name), out / task, progress=progress) for task, name in recipes.items()]


def _site_for(site: Path, task: str, recipe: str, more: str = "") -> Path:
    """Writes a copy of the site file, with another recipe and `more` keys."""
    other = site.with_name(f"site-{task}.yaml")
    other.write_text(site.read_text(encoding="utf-8").replace("biopsy-date", recipe) + more, encoding="utf-8")
    return other
