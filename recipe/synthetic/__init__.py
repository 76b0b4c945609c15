"""Three generated French hospitals. Any score measured on them is synthetic."""

from pathlib import Path

from recipe.synthetic.hospitals import write_hospitals
from recipe.synthetic.registry import KNOWN

TRIAL = Path(__file__).with_name("trial.yaml")  # a cohort recipe for them
REGISTRY = Path(__file__).with_name("registre.yaml")  # variables to learn from their registries
PROGRESSION = Path(__file__).with_name("progression.yaml")  # an event that none of their tables has
STUDY = Path(__file__).with_name("study.yaml")  # survival by grade, which uses TRIAL

__all__ = ["KNOWN", "PROGRESSION", "REGISTRY", "STUDY", "TRIAL", "write_hospitals"]
