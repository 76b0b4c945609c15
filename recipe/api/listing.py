"""`recipe list`."""

from dataclasses import dataclass
from pathlib import Path

from recipe.core.recipe_file import RecipeFile, built_in_parts, built_in_recipes
from recipe_adapters.installed_languages import language_codes, language_module


@dataclass(frozen=True)
class BuiltIn:
    name: str
    is_part: bool  # only for `include`, `recipe try` and `recipe test`
    task: str
    languages: list[str]
    version: str
    description: str
    examples: int
    path: Path


def list_recipes() -> list[BuiltIn]:
    """The built-in recipes, then the parts that a recipe can include."""
    recipes = built_in_recipes()
    return [_describe(name, path, name not in recipes) for name, path in (recipes | built_in_parts()).items()]


def _describe(name: str, path: Path, is_part: bool) -> BuiltIn:
    file = RecipeFile(path)
    content = file.content
    shipped = [code for code in language_codes() if language_module(code).startswith("recipe.lang.")]
    return BuiltIn(
        name=name,
        is_part=is_part,
        task=content["task"],
        languages=[content["language"]] if "language" in content else sorted(shipped),
        version=content.get("version", ""),
        description=content.get("description", ""),
        examples=len(file.examples),
        path=path,
    )
