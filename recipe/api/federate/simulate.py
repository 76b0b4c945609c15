"""`recipe federate simulate`."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from recipe.api.federate.coordinator import OUTPUTS, Federated, no_watch, publish
from recipe.api.federate.setup import plain_name
from recipe.api.federate.site import Participant, open_federated_run, prepare
from recipe.api.files import Files, load_files
from recipe.core.checksums import fingerprint
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath
from recipe.engine.run_folder import MODEL, SITES, open_run
from recipe.learn.encoder import load_encoder
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_federation.journal import Journal
from recipe_federation.leader import Leader, Watch
from recipe_federation.member import WAITING
from recipe_federation.protocol import MOST_SITES
from recipe_federation.settings import Terms
from recipe_federation.simulation import InProcessLine, Program, simulate

_NO_LIMIT = 10**9  # seconds: in one process, no site is late


def federate_simulate(
    sites: Iterable[AnyPath],
    out: AnyPath,
    *,
    compare: bool = True,
    forget_removed: bool = False,
    progress: Progress = no_progress,
    watch: Watch = no_watch,
) -> Federated:
    """A whole federation in this process, on the strictest of the sites' terms. Each site's run is under `sites/`."""
    named = _named([load_files(site) for site in sites])
    with ExitStack() as stack:
        task = next(iter(named.values())).recipe.task
        folder = stack.enter_context(open_run(Path(out), "federate simulate", None, no_progress, OUTPUTS, task))
        load, participants = cache(load_encoder), {}
        for name, files in named.items():
            shown = partial(_site_progress, progress, name)
            own = stack.enter_context(open_federated_run(files, folder.path / SITES / name, shown))
            try:
                participants[name] = prepare(files, own, load, forget_removed)
            except RecipeError as error:
                raise type(error)(f"Site {name}: {error}") from None
        everyone = list(participants.values())
        job, terms = everyone[0].job.without_data(folder.work, folder.path / MODEL), _strictest(everyone)
        inputs = fingerprint(job.identity().model_dump(), sorted(site.data_hash for site in everyone))
        journal = Journal(folder.work.cached("journal", inputs, suffix=""), inputs)
        federation = journal.federation
        line = InProcessLine({name: site.member for name, site in participants.items()})
        leader = Leader(line, list(participants), job.identity(), terms, journal, watch)
        programs: dict[str, Program] = {
            name: partial(site.job.run, federation=federation) for name, site in participants.items()
        }
        result, results = simulate(line, leader, partial(job.run, federation=federation), programs)
        runs = {name: site.finish(results[name], compare) for name, site in participants.items()}
        found = {name: {"served": True, "gain": run.manifest["federation"]["gain"]} for name, run in runs.items()}
        return publish(folder, job, result, journal, terms, found)


def _named(sites: list[Files]) -> dict[str, Files]:
    if not 2 <= len({files.site.path.resolve() for files in sites}) == len(sites) <= MOST_SITES:
        raise ConfigError(f"Name from 2 to {MOST_SITES} site files, each once.")
    names = [plain_name(files.site.site) for files in sites]
    return {
        name if names.count(name) == 1 else f"{name}.{number}": files
        for number, (name, files) in enumerate(zip(names, sites, strict=True), 1)
    }


def _strictest(sites: list[Participant]) -> Terms:
    terms = [site.terms for site in sites if site.contributes]
    fewest = max((own.fewest_sites for own in terms), default=Terms().fewest_sites)
    if len(terms) < fewest:
        advice = " For two, set federation.fewest_sites to 2 in both site files." if len(terms) == 2 else ""
        raise RecipeError(f"A federation needs {fewest} sites with examples, and this one has {len(terms)}.{advice}")
    plain = all(own.plain_averaging for own in terms)
    return Terms(fewest_sites=fewest, plain_averaging=plain, round_timeout=_NO_LIMIT, patience=_NO_LIMIT)


def _site_progress(progress: Progress, name: str, label: str, done: int, total: int | None) -> None:
    if label != WAITING:  # here, sites only wait their turn
        progress(f"{name}: {label}", done, total)
