"""How a run finds its site again: by the site file, or by its copy of a mapping."""

from pathlib import Path
from typing import Any

import yaml

from recipe.core.examples import EXAMPLES
from recipe_adapters.errors import ConfigError
from recipe_adapters.site import Site, load_site

KEPT_MAPPING = "site-mapping.yaml"


def record_site(site: Site, folder: Path) -> dict[str, str | None]:
    """Writes a mapping into `folder`, if it may be kept. Gives the entries of the manifest."""
    if site.path:
        return {"site_file": str(site.path.absolute())}
    if _may_be_kept(site):
        kept = site.document.data | {"recipe": _without_examples(site.document.data["recipe"])}
        text = yaml.safe_dump(kept, sort_keys=False, allow_unicode=True)
        (folder / KEPT_MAPPING).write_text(text, encoding="utf-8")
    return {"site_file": None, "site_folder": str(site.folder.absolute())}


def _without_examples(recipe: Any) -> Any:
    """Those of a recipe that is written in place, and of any that it uses, may have been pasted from notes."""
    if not isinstance(recipe, dict):
        return recipe
    kept = {key: value for key, value in recipe.items() if key != EXAMPLES}
    if isinstance(uses := kept.get("uses"), dict):
        kept["uses"] = {name: _without_examples(used) for name, used in uses.items()}
    elif isinstance(uses, list):
        kept["uses"] = list(map(_without_examples, uses))
    return kept


def _may_be_kept(site: Site) -> bool:
    """A frame holds notes. An adapter's options and a query are free text, where a password or a key can stand."""
    sources = (*site.notes, *site.events, *site.persons, *site.known, *site.unlabelled, *site.patient_lists.values())
    return not site.document.frames and not any(source.options or source.query for source in sources)


def recorded_site(folder: Path, manifest: dict[str, Any]) -> Site:
    if manifest["site_file"]:
        path = Path(manifest["site_file"])
        if not path.is_file():
            raise ConfigError(f"The run's site file, {path}, is gone. Give its new place with --site.")
        return load_site(path)
    if (folder / KEPT_MAPPING).is_file():
        return load_site(folder / KEPT_MAPPING, Path(manifest["site_folder"]))
    raise ConfigError(
        f"{folder} was run from a mapping with a DataFrame, a query or an adapter's options, which a run does not "
        "store, and this needs its notes. In Python, give the Run that recipe.run returned in place of the folder, or "
        "the mapping as site=. On the command line, give --site a site file that reads the same notes."
    )
