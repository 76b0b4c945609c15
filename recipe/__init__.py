"""Research data from hospital notes, by sharing a recipe and not the notes.

Names load on first use, so importing this package costs nothing.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from recipe.api.check_examples import check_examples as check_examples
    from recipe.api.check_kind import check_kind as check_kind
    from recipe.api.check_language import check_language as check_language
    from recipe.api.compare import compare as compare
    from recipe.api.demo import demo as demo
    from recipe.api.evaluate import evaluate as evaluate
    from recipe.api.experiment import experiment as experiment
    from recipe.api.explain import explain as explain
    from recipe.api.export import export as export
    from recipe.api.federate.coordinator import federate_serve as federate_serve
    from recipe.api.federate.setup import federate_enrol as federate_enrol
    from recipe.api.federate.setup import federate_init as federate_init
    from recipe.api.federate.setup import federate_key as federate_key
    from recipe.api.federate.simulate import federate_simulate as federate_simulate
    from recipe.api.federate.site import federate_join as federate_join
    from recipe.api.init import init as init
    from recipe.api.listing import list_recipes as list_recipes
    from recipe.api.pack import pack as pack
    from recipe.api.review import import_brat as import_brat
    from recipe.api.review import serve_review as serve_review
    from recipe.api.run import predict as predict
    from recipe.api.run import run as run
    from recipe.api.schema import schema as schema
    from recipe.api.search import search as search
    from recipe.api.synonyms import open_synonyms as open_synonyms
    from recipe.api.synonyms import synonyms as synonyms
    from recipe.api.try_text import try_text as try_text
    from recipe.api.validate import validate as validate
    from recipe.core.language import Language as Language
    from recipe.core.run import Run as Run
    from recipe.text.dates import FoundDate as FoundDate
    from recipe.text.dates import find_dates as find_dates
    from recipe.text.qualifiers import Qualifiers as Qualifiers
    from recipe.text.qualifiers import qualify as qualify
    from recipe_adapters.conformance import check_adapter as check_adapter
    from recipe_adapters.errors import ConfigError as ConfigError
    from recipe_adapters.errors import RecipeError as RecipeError

# An idle thread spins by default, and so takes a core from the one that it waits for when the machine is shared.
# The libraries read these as they load.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")

_MODULES = {
    "Language": "recipe.core.language",
    "Run": "recipe.core.run",
    "check_examples": "recipe.api.check_examples",
    "check_language": "recipe.api.check_language",
    "check_kind": "recipe.api.check_kind",
    "compare": "recipe.api.compare",
    "demo": "recipe.api.demo",
    "evaluate": "recipe.api.evaluate",
    "experiment": "recipe.api.experiment",
    "explain": "recipe.api.explain",
    "export": "recipe.api.export",
    "federate_init": "recipe.api.federate.setup",
    "federate_key": "recipe.api.federate.setup",
    "federate_enrol": "recipe.api.federate.setup",
    "federate_serve": "recipe.api.federate.coordinator",
    "federate_join": "recipe.api.federate.site",
    "federate_simulate": "recipe.api.federate.simulate",
    "import_brat": "recipe.api.review",
    "init": "recipe.api.init",
    "list_recipes": "recipe.api.listing",
    "pack": "recipe.api.pack",
    "predict": "recipe.api.run",
    "run": "recipe.api.run",
    "schema": "recipe.api.schema",
    "search": "recipe.api.search",
    "serve_review": "recipe.api.review",
    "synonyms": "recipe.api.synonyms",
    "open_synonyms": "recipe.api.synonyms",
    "try_text": "recipe.api.try_text",
    "validate": "recipe.api.validate",
    "FoundDate": "recipe.text.dates",
    "find_dates": "recipe.text.dates",
    "Qualifiers": "recipe.text.qualifiers",
    "qualify": "recipe.text.qualifiers",
    "check_adapter": "recipe_adapters.conformance",
    "ConfigError": "recipe_adapters.errors",
    "RecipeError": "recipe_adapters.errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'recipe' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_MODULES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
