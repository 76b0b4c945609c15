"""`recipe pack`."""

from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from recipe.api.files import given_recipe
from recipe.core.checksums import PACK_CHECKSUMS, list_checksums
from recipe.core.disk import naming_full_disk
from recipe.core.recipe_file import RecipeFile
from recipe.core.run import AnyPath
from recipe.core.version import versions
from recipe.kinds.registry import load_recipe
from recipe_adapters.errors import ConfigError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.yaml_document import PathOrMapping

RECIPE = "recipe.yaml"
_README = """# {name}

A siterecipe recipe for notes in language `{language}`, with all that it needs to run without a network.

1. Check the copy, from this folder: `sha256sum -c {checksums}`
2. In your site file, write `recipe: THIS_FOLDER/{recipe}` and `language: {language}`.
3. Run `recipe validate site.yaml`, then `recipe run site.yaml --out DIR`.

Packed with {versions}.
"""


def pack(recipe: PathOrMapping, out: AnyPath, *, language: str) -> Path:
    """Put a recipe (a file, a mapping or a name), its parts and its encoder in a new folder. Gives its path."""
    out, language = Path(out), language.strip().lower()
    if language not in language_codes():
        raise ConfigError(f"--language must be {' or '.join(language_codes())}.")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ConfigError(f"{out} is already there. Give --out a new or empty folder.")
    source = given_recipe(recipe, "The recipe")
    kind = load_recipe(source, language)
    out.mkdir(parents=True, exist_ok=True)
    with naming_full_disk(out), TemporaryDirectory(prefix=".unfinished-", dir=out) as unfinished:
        draft = Path(unfinished)
        packed = kind.pack(draft)
        settings = packed.recipe
        if settings == kind.recipe and not kind.uses:
            RecipeFile(source).copy_to(draft / RECIPE)
        else:
            content = settings.for_file()
            if packed.uses:  # with their examples
                content["uses"] = {name: used.recipe.for_file() for name, used in packed.uses.items()}
            (draft / RECIPE).write_text(yaml.safe_dump(content, sort_keys=False, allow_unicode=True), encoding="utf-8")
        used = ", ".join(f"{name} {version}" for name, version in versions().items())
        readme = _README.format(
            name=settings.name, language=language, checksums=PACK_CHECKSUMS, recipe=RECIPE, versions=used
        )
        (draft / "README.md").write_text(readme, encoding="utf-8")
        (draft / PACK_CHECKSUMS).write_bytes(list_checksums(draft).encode())
        for entry in sorted(draft.iterdir(), key=lambda entry: entry.name == RECIPE):  # without it, nothing runs
            entry.rename(out / entry.name)
    return out / RECIPE
