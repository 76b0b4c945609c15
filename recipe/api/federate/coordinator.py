"""`recipe federate serve`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe.api.federate.setup import TLS, enrolled_sites, read_settings
from recipe.api.files import AnyPath, find_recipe, hash_recipe, load_recipe
from recipe.engine.version import versions
from recipe.engine.workspace import no_progress
from recipe.learn.encoder import load_encoder
from recipe.report.page import write_page
from recipe.runs.folder import MODEL, RunFolder, open_run
from recipe.runs.manifest import write_manifest
from recipe.tasks.event_dates.model_file import read_model_file
from recipe.tasks.event_dates.training import Training
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import host_and_port
from recipe_federation.journal import Journal
from recipe_federation.leader import Leader, Watch
from recipe_federation.network import listen
from recipe_federation.parties import identify, leading, train
from recipe_federation.protocol import MOST_SITES
from recipe_federation.settings import Terms


@dataclass(frozen=True)
class Federated:
    folder: Path
    manifest: dict[str, Any]

    @property
    def model(self) -> Path:
        return self.folder / MODEL

    @property
    def report(self) -> Path:
        return self.folder / "report.html"


def no_watch(at: str, sites: dict[str, str]) -> None:
    pass


def federate_serve(folder: AnyPath, *, watch: Watch = no_watch) -> Federated:
    """Run the rounds. Run again, it resumes, or hands the finished model to sites that lack it."""
    folder = Path(folder).absolute()
    settings, sites = read_settings(folder), enrolled_sites(folder)
    if not settings.fewest_sites <= len(sites) <= MOST_SITES:
        raise ConfigError(
            f"{len(sites)} sites are enrolled, and this federation takes from {settings.fewest_sites} to {MOST_SITES}. "
            "Enrol each with `recipe federate enrol`."
        )
    recipe, source = load_recipe(find_recipe(settings.recipe, folder / settings.recipe, "recipe"), settings.language)
    with open_run(folder, "federate serve", 1, no_progress) as out:
        encoder = load_encoder(folder / settings.encoder if settings.encoder else source)
        training = Training(out.work, recipe, settings.language, hash_recipe(recipe, encoder.weights_hash), "cpu")
        identity = identify(training, encoder)
        journal = Journal(out.work.cached("journal", identity.model_dump(), suffix=""))
        home = out.work.scratch / "flower"
        home.mkdir()
        with listen(*host_and_port(settings.listen or settings.address), folder / TLS, sites, home) as line:
            leader = Leader(line, list(sites), identity, settings, journal, watch)
            with leading(leader):
                model = train(training, encoder, leader, journal.federation, earlier=folder / MODEL)
            without_model = leader.hand_out()
        return publish(
            out, model, journal, settings, {name: {"has_model": name not in without_model} for name in sites}
        )


def publish(out: RunFolder, model: Path, journal: Journal, terms: Terms, sites: dict[str, dict[str, Any]]) -> Federated:
    file = read_model_file(model)
    content = {
        "command": out.command,
        "site": f"{len(sites)} sites",
        "recipe": file.recipe.model_dump(),
        "versions": versions(),
        "hashes": {"recipe": file.recipe_hash},
        "terms": terms.model_dump(include={"fewest_sites", "plain_averaging"}),
        "sites": sites,
        "sums": journal.sums,
        "model": file.model_dump(include={"calibration", "training"}),
    }
    manifest = write_manifest(out.next, content)
    write_page("federation.html", out.next / "report.html", manifest)
    out.publish({MODEL: model})
    return Federated(out.path, manifest)
