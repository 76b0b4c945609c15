"""`recipe federate join`, and the steps of a site that a simulation shares."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from recipe.api.federate.setup import job_class
from recipe.api.files import Files, load_files
from recipe.api.run import finish_run, open_site_run, read_site, run_used
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath, Run
from recipe.engine.run_folder import AUDIT_LOG, LOCAL_MODEL, MODEL, RunFolder
from recipe.learn.encoder import Encoder, load_encoder
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import host_and_port
from recipe_adapters.site import AnySite, Federation, Site
from recipe_federation.audit import AuditLog
from recipe_federation.jobs import identity_of, run_over
from recipe_federation.member import Member
from recipe_federation.network import connect

_MEMORY = Path(".work", "answered")  # outside the cache, which a later run would empty


class Participant:
    """A site that has read and checked its notes, and is ready for the sums."""

    def __init__(
        self,
        files: Files,
        folder: RunFolder,
        load: Callable[[str | Path], Encoder],
        forget_removed: bool,
        compare: bool = True,
    ) -> None:
        kind = self._kind = files.kind
        encoder = load(kind.encoder) if kind.encoder else None  # before the long reading of notes
        self.terms = files.site.federation or Federation()
        self._stages = read_site(files, folder, forget_removed, for_training=True, federated=True)
        run_used(kind, self._stages, folder)
        self._stages.consult_teacher()  # before any other site waits for this one
        self.job = kind.job(encoder, folder, trains_alone=compare and self.terms.compare)
        self.contributes, self.data_hash = self.job.join(self._stages)

    def member(self, memory: Path) -> Member:
        """`memory` is the folder in which it remembers what it has answered."""
        folder = self.job.folder
        audit = AuditLog(folder.path / AUDIT_LOG)
        identity = identity_of(self.job)
        return Member(identity, self.terms, self.contributes, audit, memory, folder.work.progress, self.data_hash)

    def finish(self, result: object) -> Run:
        """Predicts and reports as a run does."""
        outcome = self.job.finish(self._stages, result)
        figures = {"federation": {"contributed": self.contributes, "gain": {}, "membership": None, **outcome.figures}}
        return finish_run(self._kind, self._stages, self.job.folder, outcome.models, more_figures=figures)


def open_federated_run(files: Files, out: Path, progress: Progress) -> AbstractContextManager[RunFolder]:
    job_class(files.kind)  # a refusal leaves no folder
    return open_site_run(files, out, "federate join", progress, MODEL, LOCAL_MODEL)


def federate_join(
    site: AnySite, out: AnyPath, *, forget_removed: bool = False, progress: Progress = no_progress
) -> Run:
    """Train or count with the other sites, then report. Connects outward only. Run again, it rejoins."""
    files = load_files(site)
    address, certificate, key = _credentials(files.site)
    with open_federated_run(files, Path(out), progress) as folder:
        participant = Participant(files, folder, load_encoder, forget_removed)
        member = participant.member(folder.path / _MEMORY)
        home = folder.work.scratch / "flower"
        # A site that is stopped after the last round must not need the coordinator again.
        joined = folder.work.cached("joined", address, suffix=".txt")
        result = participant.job.kept(joined.read_text(errors="replace")) if joined.exists() else None
        if result is None:
            with connect(*address, certificate, key, home, member.handle) as check, member.taking_part():
                member.check_connection = check
                joined.write_text(federation := member.federation())
                result = run_over(participant.job, federation, member)
        return participant.finish(result)


def _credentials(site: Site) -> tuple[tuple[str, int], Path, Path]:
    terms = site.federation
    place = site.place(("federation",))
    if terms is None or terms.coordinator is None:
        raise ConfigError(f"{place}: federation.coordinator is missing. Add it, as host:port.")
    certificate, key = site.resolve(terms.certificate), site.resolve(terms.key)
    if not certificate.is_file():
        raise ConfigError(f"{place}: there is no {certificate}. Ask the coordinator for its ca.crt.")
    if not key.is_file():
        raise ConfigError(f"{place}: there is no {key}. Make it with `recipe federate key`, and have it enrolled.")
    return host_and_port(terms.coordinator), certificate, key
