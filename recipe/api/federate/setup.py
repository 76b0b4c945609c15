"""`recipe federate init`, `key` and `enrol`: the files that a federation needs before it starts."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from recipe.api.files import given_recipe
from recipe.core.recipe_file import RecipeFile
from recipe.core.run import AnyPath
from recipe.kinds.federated import FederatedJob
from recipe.kinds.kind import Kind
from recipe.kinds.registry import load_recipe
from recipe_adapters.errors import ConfigError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.setting_types import host_and_port
from recipe_adapters.site import AnySite, Federation, load_site
from recipe_adapters.yaml_document import PathOrMapping
from recipe_adapters.yaml_files import load_yaml
from recipe_federation.credentials import make_certificates, make_site_key, read_public_key
from recipe_federation.settings import Coordinator

SETTINGS, TLS, _ENROLLED = "federation.yaml", "tls", "enrolled"


def federate_init(folder: AnyPath, *, recipe: PathOrMapping, language: str, address: str) -> Path:
    """Make a coordinator's folder. Gives the certificate that sites need."""
    folder, typed = Path(folder), {"address": address, "language": language.lower()}
    try:
        Coordinator.model_validate(typed)
    except ValidationError:
        codes = " or ".join(language_codes())
        raise ConfigError(
            f"The language is {codes}, and the address a host and a port: hub.example.org:9443."
        ) from None
    given = given_recipe(recipe, "--recipe")
    kind = load_recipe(given, typed["language"])
    job_class(kind)
    if isinstance(kind.encoder, Path):
        typed["encoder"] = str(kind.encoder.absolute())
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ConfigError(f"{folder} is not an empty folder. Name a new one.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in (TLS, _ENROLLED):
        (folder / name).mkdir()
    make_certificates(folder / TLS, host_and_port(address)[0])
    RecipeFile(given).copy_to(folder / "recipe.yaml")
    (folder / SETTINGS).write_text(yaml.safe_dump(typed), encoding="utf-8")
    return folder / TLS / "ca.crt"


def federate_key(site: AnySite) -> Path:
    """Make a site's key, unless it has one. Gives the public half, to send to the coordinator."""
    settings = load_site(site)
    private = settings.resolve((settings.federation or Federation()).key)
    public = private.with_name(f"{plain_name(settings.site)}.pub")
    make_site_key(private, public)
    return public


def federate_enrol(folder: AnyPath, key: AnyPath, *, name: str | None = None) -> str:
    """Let the holder of a key connect, from the coordinator's next start. Gives the name that it goes by."""
    folder, public = Path(folder), read_public_key(Path(key))
    read_settings(folder)
    name = plain_name(name or Path(key).stem)
    for other, known in enrolled_sites(folder).items():
        if (other == name) != (known == public):
            cause = "has this key" if known == public else "has another key"
            raise ConfigError(f"The enrolled site {other} {cause}. To replace it, delete {_key_file(folder, other)}.")
    _key_file(folder, name).write_bytes(public)
    return name


def job_class(kind: Kind[Any]) -> type[FederatedJob[Any, Any, Any]]:
    """What this kind does in a federation. Refuses one that does nothing."""
    if kind.federated is None:
        raise ConfigError(
            f"A {kind.recipe.task} recipe has nothing to train or count across sites, so it cannot be federated. "
            "Use `recipe run` at each site."
        )
    return kind.federated


def read_settings(folder: Path) -> Coordinator:
    if not (folder / SETTINGS).is_file():
        raise ConfigError(f"{folder} is not a coordinator's folder. Make one with `recipe federate init`.")
    return load_yaml(folder / SETTINGS, Coordinator)


def enrolled_sites(folder: Path) -> dict[str, bytes]:
    return {path.stem: read_public_key(path) for path in sorted((folder / _ENROLLED).glob("*.pub"))}


def plain_name(name: str) -> str:
    """Fit to name a file by."""
    return re.sub(r"\W+", "-", name.lower())[:60].strip("-") or "site"


def _key_file(folder: Path, name: str) -> Path:
    return folder / _ENROLLED / f"{name}.pub"
