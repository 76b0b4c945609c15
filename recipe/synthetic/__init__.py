"""Three generated French hospitals. Any score measured on them is synthetic."""

from pathlib import Path

from recipe.synthetic.hospitals import write_hospitals

TRIAL = Path(__file__).with_name("trial.yaml")  # a cohort recipe for them

__all__ = ["TRIAL", "write_hospitals"]
