"""What `recipe try` and `recipe test` need before a trial: the recipe, its language, and what a site lends."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from recipe.api.files import given_recipe
from recipe.core.examples import Patient
from recipe.core.model_folder import ModelBase, read_model
from recipe.core.recipe_file import INCLUDE, RecipeFile, built_in_parts
from recipe.core.run import AnyPath
from recipe.engine.run_folder import MODEL
from recipe_adapters.errors import ConfigError
from recipe_adapters.installed_languages import export_language, language_codes
from recipe_adapters.languages import UNSUPPORTED, is_in, note_languages
from recipe_adapters.site import Site, load_site
from recipe_adapters.yaml_document import PathOrMapping, YamlDocument


@dataclass(frozen=True)
class Resources:
    """What a trial borrows. It reads none of a site's data."""

    site: Site | None = None  # for its lexicon, terminology, normal ranges and names for note types
    lexicon: Path | None = None  # in place of the site's
    model: Path | None = None

    def model_language(self, recipe: YamlDocument) -> str | None:
        if self.model is None:
            return None
        task = str(RecipeFile(recipe).content.get("task")).strip().lower()
        return read_model(self.model, ModelBase, task, check_hashes=False).language


def open_recipe(given: PathOrMapping) -> YamlDocument:
    """A part has no name, so it is included in a recipe that has nothing else."""
    is_built_in = isinstance(given, str) and given.lower() in built_in_parts() and not Path(given).is_file()
    found = built_in_parts()[str(given).lower()] if is_built_in else given_recipe(given, "The recipe")
    if isinstance(found, YamlDocument):
        return found
    document = YamlDocument(found)
    if "name" in document.data:
        return document
    return YamlDocument({"name": found.stem, INCLUDE: found.absolute()}, label=found.name)


def stated_language(recipe: YamlDocument) -> str | None:
    language = RecipeFile(recipe).content.get("language")
    return language.strip().lower() if isinstance(language, str) else None


def check_language_code(language: str) -> str:
    if (code := language.strip().lower()) not in language_codes():
        raise ConfigError(f"The language must be {' or '.join(language_codes())}.")
    return code


def borrow(site: PathOrMapping | None, lexicon: AnyPath | None, model: AnyPath | None) -> Resources:
    if lexicon is not None and not Path(lexicon).is_file():
        raise ConfigError(f"{lexicon}: there is no such lexicon. Check the path.")
    return Resources(
        site=None if site is None else load_site(site),
        lexicon=None if lexicon is None else Path(lexicon).absolute(),
        model=None if model is None else _model_in(Path(model).absolute()),
    )


def _model_in(folder: Path) -> Path:
    """A run's folder stands for its model."""
    return folder / MODEL if (folder / MODEL).is_dir() else folder


def other_language(patient: Patient, language: str) -> str | None:
    """The language that one of the notes is clearly in, if not this one. UNSUPPORTED is one that is not installed."""
    texts = pa.array([note.text for note in patient.all_notes()])
    if is_in(texts, UNSUPPORTED, language).any():
        return UNSUPPORTED
    return next((code for code in note_languages(texts, language).to_pylist() if code != language), None)


def language_name(code: str) -> str:
    return "a language that is not installed" if code == UNSUPPORTED else export_language(code).name
