"""`recipe federate serve`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipe.api.federate.setup import TLS, enrolled_sites, job_class, read_settings
from recipe.core.manifest import write_manifest
from recipe.core.progress import no_progress
from recipe.core.run import AnyPath
from recipe.core.version import versions
from recipe.engine.run_folder import MODEL, open_run
from recipe.kinds.registry import find_recipe, load_recipe
from recipe.learn.encoder import load_encoder
from recipe.report.page import write_page
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import host_and_port
from recipe_federation.jobs import Job, identity_of, run_over
from recipe_federation.journal import Journal
from recipe_federation.leader import Leader, Watch
from recipe_federation.network import listen
from recipe_federation.protocol import MOST_SITES
from recipe_federation.settings import FederationTerms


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
    kind = load_recipe(find_recipe(settings.recipe, folder / settings.recipe, "recipe"), settings.language)
    outputs = job_class(kind).outputs
    source = folder / settings.encoder if settings.encoder else kind.encoder
    with open_run(folder, "federate serve", 1, no_progress, outputs, kind.recipe.task) as out:
        encoder = load_encoder(source) if kind.encoder and source else None
        job = kind.job(encoder, out)
        identity = identity_of(job)
        journal = Journal(out.work.cached("journal", identity.model_dump(), suffix=""))
        address = host_and_port(settings.listen or settings.address)
        with listen(*address, folder / TLS, sites, out.work.scratch / "flower") as line:
            leader = Leader(line, list(sites), identity, settings, journal, watch)
            with leader.leading():
                result = run_over(job, journal.federation, leader)
            missing = leader.hand_out()
        return publish(job, result, journal, settings, {name: {"served": name not in missing} for name in sites})


def publish(
    job: Job, result: object, journal: Journal, terms: FederationTerms, sites: dict[str, dict[str, Any]]
) -> Federated:
    out = job.folder
    outcome = job.publish(result)
    content = {
        "command": out.command,
        "site": f"{len(sites)} sites",
        "versions": versions(),
        "terms": terms.model_dump(include={"fewest_sites", "plain_averaging"}),
        "sites": sites,
        "sums": journal.sums,
        "steps": len(journal.steps),
        "recipe": job.recipe.model_dump(by_alias=True),
        "hashes": {"recipe": job.recipe_hash()},
        **outcome.figures,
    }
    manifest = write_manifest(out.next, content)
    write_page("federation.html", out.next / "report.html", manifest, fragment=job.report, **outcome.for_report)
    out.publish(outcome.models)
    return Federated(out.path, manifest)
