"""Making or opening a date model, whichever its method."""

from pathlib import Path

from recipe.kinds.event_dates.date_model import DateModel
from recipe.kinds.event_dates.default_model import DefaultModel
from recipe.kinds.event_dates.model_file import read_model_file
from recipe.kinds.event_dates.paper import PaperModel
from recipe.kinds.event_dates.settings import EventDatesRecipe


def model_class(recipe: EventDatesRecipe) -> type[DateModel]:
    return DefaultModel if recipe.method == "default" else PaperModel


def load_model(folder: Path, device: str, fast: bool = True, mapped: bool = False) -> DateModel:
    recipe = read_model_file(folder, check_hashes=False).recipe
    return model_class(recipe).load(folder, device, fast, mapped)
