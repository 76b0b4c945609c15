"""`recipe federate serve`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.api.federate.setup import TLS, enrolled_sites, read_settings
from recipe.api.files import find_recipe, load_recipe
from recipe.core.manifest import write_manifest
from recipe.core.progress import no_progress
from recipe.core.run import AnyPath
from recipe.core.version import versions
from recipe.engine.run_folder import MODEL, RunFolder, open_run
from recipe.kinds.event_dates.model_file import read_model_file
from recipe.kinds.event_dates.training import Training
from recipe.learn.encoder import load_encoder
from recipe.report.page import write_page
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import host_and_port
from recipe_federation.jobs import CountingJob, Job, TrainingJob
from recipe_federation.journal import Journal
from recipe_federation.leader import Leader, Watch
from recipe_federation.network import listen
from recipe_federation.protocol import MOST_SITES
from recipe_federation.settings import Terms

OUTPUTS = (MODEL, "feasibility.csv")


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
    recipe, source = kind.recipe, kind.encoder
    with open_run(folder, "federate serve", 1, no_progress, OUTPUTS, recipe.task) as out:
        job: Job = CountingJob(recipe, settings.language)
        if source:
            encoder = load_encoder(folder / settings.encoder if settings.encoder else source)
            training = Training(out.work, recipe, settings.language, recipe.content_hash(encoder.weights_hash), "cpu")
            job = TrainingJob(training, encoder, folder / MODEL)
        journal = Journal(out.work.cached("journal", job.identity().model_dump(), suffix=""))
        address = host_and_port(settings.listen or settings.address)
        with listen(*address, folder / TLS, sites, out.work.scratch / "flower") as line:
            leader = Leader(line, list(sites), job.identity(), settings, journal, watch)
            with leader.leading():
                result = job.run(leader, journal.federation)
            missing = leader.hand_out()
        return publish(out, job, result, journal, settings, {name: {"served": name not in missing} for name in sites})


def publish(out: RunFolder, job: Job, result: Any, journal: Journal, terms: Terms, sites: dict[str, Any]) -> Federated:
    content: dict[str, Any] = {
        "command": out.command,
        "site": f"{len(sites)} sites",
        "versions": versions(),
        "terms": terms.model_dump(include={"fewest_sites", "plain_averaging"}),
        "sites": sites,
        "sums": journal.sums,
    }
    if isinstance(job, TrainingJob):
        file, template, models = read_model_file(result), "federation.html", {MODEL: result}
        content |= {"recipe": file.recipe.model_dump(), "hashes": {"recipe": file.recipe_hash}}
        content["model"] = file.model_dump(include={"calibration", "training"})
    else:
        template, models = "feasibility.html", {}
        content |= {"recipe": job.recipe.model_dump(by_alias=True), "hashes": {"recipe": job.recipe.content_hash()}}
        content["feasibility"] = result
        out.work.db.register("feasibility", pa.Table.from_pylist(result))
        out.write_csv("feasibility", "FROM feasibility")
    manifest = write_manifest(out.next, content)
    write_page(template, out.next / "report.html", manifest)
    out.publish(models)
    return Federated(out.path, manifest)
