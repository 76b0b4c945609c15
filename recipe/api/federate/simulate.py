"""`recipe federate simulate`."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from recipe.api.federate.coordinator import Federated, no_watch, publish
from recipe.api.federate.setup import job_class, plain_name
from recipe.api.federate.site import Participant, open_federated_run
from recipe.api.files import Files, load_files
from recipe.core.checksums import fingerprint
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath
from recipe.engine.run_folder import SITES, open_run
from recipe.learn.encoder import load_encoder
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.site import AnySite, Site
from recipe_federation.jobs import identity_of, run_over
from recipe_federation.journal import Journal
from recipe_federation.leader import Leader, Watch
from recipe_federation.member import WAITING
from recipe_federation.protocol import MOST_SITES
from recipe_federation.settings import FederationTerms
from recipe_federation.simulation import InProcessLine, Program, simulate

_NO_LIMIT = 10**9  # seconds: in one process, no site is late


def federate_simulate(
    sites: Iterable[AnySite],
    out: AnyPath,
    *,
    compare: bool = True,
    forget_removed: bool = False,
    progress: Progress = no_progress,
    watch: Watch = no_watch,
) -> Federated:
    """A whole federation in this process, on the strictest of the sites' terms. Each site's run is under `sites/`."""
    named = _named([load_files(site) for site in sites])
    kind = next(iter(named.values())).kind
    outputs = job_class(kind).outputs
    load = cache(load_encoder)
    with ExitStack() as stack:
        folder = stack.enter_context(
            open_run(Path(out), "federate simulate", None, no_progress, outputs, kind.recipe.task)
        )
        participants = {}
        for name, files in named.items():
            site_progress = partial(_site_progress, progress, name)
            site_folder = stack.enter_context(open_federated_run(files, folder.path / SITES / name, site_progress))
            try:
                participants[name] = Participant(files, site_folder, load, forget_removed, compare)
            except RecipeError as error:
                raise type(error)(f"Site {name}: {error}") from None
        terms = _strictest(participants.values())
        job = kind.job(load(kind.encoder) if kind.encoder else None, folder)
        identity = identity_of(job)
        inputs = fingerprint(identity.model_dump(), sorted(site.data_hash for site in participants.values()))
        journal = Journal(folder.work.cached("journal", inputs, suffix=""), inputs)
        memories = folder.work.cached("memories", journal.federation, suffix="")
        line = InProcessLine({name: site.member(memories / name) for name, site in participants.items()})
        leader = Leader(line, list(participants), identity, terms, journal, watch)
        programs: dict[str, Program] = {
            name: partial(run_over, site.job, journal.federation) for name, site in participants.items()
        }
        result, results = simulate(line, leader, partial(run_over, job, journal.federation), programs)
        served = {}
        for name, site in participants.items():
            run = site.finish(results[name])
            served[name] = {"served": True, "gain": run.manifest["federation"]["gain"]}
        return publish(job, result, journal, terms, served)


def _named(sites: list[Files]) -> dict[str, Files]:
    if not 2 <= len({_identity(files.site) for files in sites}) == len(sites) <= MOST_SITES:
        raise ConfigError(f"Name from 2 to {MOST_SITES} site files, each once.")
    names = [plain_name(files.site.site) for files in sites]
    return {
        name if names.count(name) == 1 else f"{name}.{number}": files
        for number, (name, files) in enumerate(zip(names, sites, strict=True), 1)
    }


def _identity(site: Site) -> object:
    """Equal for a file, or a mapping with its frames, that is given twice."""
    if site.path:
        return site.path.resolve()
    return site.settings_hash, *(id(frame.data) for frame in site.document.frames)


def _strictest(sites: Iterable[Participant]) -> FederationTerms:
    terms = [site.terms for site in sites if site.contributes]
    fewest = max((site.fewest_sites for site in terms), default=FederationTerms().fewest_sites)
    if len(terms) < fewest:
        advice = " For two, set federation.fewest_sites to 2 in both site files." if len(terms) == 2 else ""
        raise RecipeError(f"A federation needs {fewest} sites with examples, and this one has {len(terms)}.{advice}")
    plain = all(site.plain_averaging for site in terms)
    return FederationTerms(fewest_sites=fewest, plain_averaging=plain, round_timeout=_NO_LIMIT, patience=_NO_LIMIT)


def _site_progress(progress: Progress, name: str, label: str, done: int, total: int | None) -> None:
    if label != WAITING:  # here, sites only wait their turn
        progress(f"{name}: {label}", done, total)
