"""`recipe demo`."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from recipe.api.evaluate import Evaluation, evaluate
from recipe.api.files import LIBRARY, AnyPath
from recipe.api.run import Run, run
from recipe.api.validate import Validation, validate
from recipe.engine.workspace import Progress, no_progress
from recipe.synthetic import write_hospitals
from recipe_adapters.errors import ConfigError

_PATIENTS = 600
_MARKER = ".recipe-demo"
_NAMES = ("hospitals", "run", "biopsy-date.yaml")


@dataclass(frozen=True)
class Demo:
    """The hospitals are generated, so `evaluation` is a synthetic score."""

    validations: dict[Path, Validation]
    recipe: Path
    run: Run
    evaluation: Evaluation


def demo(out: AnyPath = "recipe-demo", *, progress: Progress = no_progress) -> Demo:
    """Generate three French hospitals, check them, run the first and score it against its truth."""
    folder = Path(out).absolute()
    hospitals, results, recipe = (folder / name for name in _NAMES)
    if folder.is_file() or (not (folder / _MARKER).exists() and any((folder / name).exists() for name in _NAMES)):
        raise ConfigError(f"{folder} holds files that the demo would overwrite. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARKER).touch()
    sites = write_hospitals(hospitals, _PATIENTS)
    shutil.copy(LIBRARY / recipe.name, recipe)
    validations = {site: validate(site) for site in sites}
    done = run(sites[0], results, progress=progress)
    return Demo(validations, recipe, done, evaluate(results, sites[0].parent / "truth" / "gold.csv"))
