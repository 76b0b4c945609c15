"""Three generated French hospitals. Any score measured on them is synthetic."""

from recipe.synthetic.hospitals import write_hospitals

__all__ = ["write_hospitals"]
