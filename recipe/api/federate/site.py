"""`recipe federate join`, and the steps of a site that a simulation shares."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any, cast

from recipe.api.files import Files, load_files, require_task
from recipe.api.run import finish_run, open_site_run, read_site
from recipe.core.checksums import fingerprint
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath, Run
from recipe.engine.run_folder import AUDIT_LOG, LOCAL_MODEL, MODEL, RunFolder
from recipe.kinds.cohort.stages import CohortStages
from recipe.kinds.event_dates.checks import LEFT_TO_OTHERS
from recipe.kinds.event_dates.examples import TrainingSet, hash_examples, split_patients
from recipe.kinds.event_dates.gain import compare_models
from recipe.kinds.event_dates.stages import DateStages
from recipe.kinds.event_dates.training import Training
from recipe.learn.encoder import Encoder, load_encoder
from recipe.supervise.trained_on import recall_training
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import host_and_port
from recipe_adapters.site import Federation, Site
from recipe_federation.audit import AuditLog
from recipe_federation.jobs import CountingJob, Job, TrainingJob
from recipe_federation.member import Member
from recipe_federation.network import connect

Load = Callable[[str | Path], Encoder]


class Participant:
    """A site that has read and checked its notes, and is ready for the sums."""

    def __init__(self, site: Site, folder: RunFolder, job: Job, contributes: bool, data_hash: str) -> None:
        self.folder, self.job, self.contributes, self.data_hash = folder, job, contributes, data_hash
        self.terms, work = site.federation or Federation(), folder.work
        audit, memory = AuditLog(folder.path / AUDIT_LOG), work.cached("offered", suffix=".bin")
        self.member = Member(job.identity(), self.terms, contributes, audit, memory, work.progress)

    def finished(self, federation: str) -> Any:
        """The result of that federation, if the site kept it."""

    def finish(self, result: Any, compare: bool = True) -> Run:
        raise NotImplementedError


class _Learner(Participant):
    """Labels once for all rounds."""

    def __init__(self, files: Files, folder: RunFolder, load: Load, forget_removed: bool) -> None:
        site, work, recipe = files.site, folder.work, files.recipe
        self._encoder = load(files.kind.encoder or "")  # before the long reading of notes
        self._kind = files.kind
        self._task = cast(DateStages, read_site(files, folder, forget_removed, for_training=True, federated=True))
        if self._task.sources:
            self._task.label()
        split_patients(work, recipe)
        self._task.hashes["encoder"] = weights = self._encoder.weights_hash
        self._training = Training(work, recipe, site.language, recipe.content_hash(weights), site.resources.device)
        contributes = bool(self._task.alignment and self._task.alignment["matched"])
        data = partial(TrainingSet.load, work, recipe) if contributes else None
        job = TrainingJob(self._training, self._encoder, folder.path / MODEL, data)
        super().__init__(site, folder, job, contributes, hash_examples(work))

    def finished(self, federation: str) -> Path | None:
        return self._training.finished(federation)

    def finish(self, result: Path, compare: bool = True) -> Run:
        """Trains alone for comparison, then predicts and reports as a run does."""
        task, models, gain = self._task, {MODEL: result}, {}
        if self.contributes and task.recipe.method == "default":  # the paper's methods hold no one out
            compared = {"federated": result}
            if compare and self.terms.compare and all(p.code != LEFT_TO_OTHERS for p in task.corpus.problems):
                models[LOCAL_MODEL] = compared["local"] = self._train_alone()
            gain = compare_models(task.work, compared, self._training.device)
        task.predict(result)
        if result == self.folder.path / MODEL:  # from an earlier run, on the notes as they then were
            task.corpus.problems += recall_training(self.folder.path, task.site.site, task.work)
        return finish_run(
            self._kind, task, self.folder, models, 0, {"federation": {"contributed": self.contributes, "gain": gain}}
        )

    def _train_alone(self) -> Path:
        work, shown = self._task.work, self._task.work.progress
        work.progress = lambda label, done, total: shown(f"{label}, alone", done, total)
        model = self._task.train(self._encoder.copy(), self._training.recipe_hash, self.folder.path / LOCAL_MODEL)
        work.progress = shown
        return model


class _Counter(Participant):
    """Runs the cohort first. Only its counts go into a sum."""

    def __init__(self, files: Files, folder: RunFolder, forget_removed: bool) -> None:
        self._kind = files.kind
        self._task = cast(CohortStages, read_site(files, folder, forget_removed, for_training=True))
        self._model = self._task.learn(None, folder.path / MODEL)
        self._task.predict(self._model)
        summary: dict[str, Any] = dict(self._task.figures())
        job = CountingJob(files.recipe, files.site.language, summary)
        super().__init__(files.site, folder, job, True, fingerprint(summary["criteria"], summary["attrition"]))

    def finish(self, result: list[dict[str, Any]], compare: bool = True) -> Run:
        figures = {"federation": {"contributed": True, "gain": {}, "feasibility": result}}
        return finish_run(self._kind, self._task, self.folder, {MODEL: self._model}, 0, figures)


def open_federated_run(files: Files, out: Path, progress: Progress) -> AbstractContextManager[RunFolder]:
    require_task(files.recipe, "A federation", "event_dates", "cohort")
    return open_site_run(files, out, "federate join", progress, MODEL, LOCAL_MODEL)


def prepare(files: Files, folder: RunFolder, load: Load, forget_removed: bool) -> Participant:
    if files.recipe.task == "event_dates":
        return _Learner(files, folder, load, forget_removed)
    return _Counter(files, folder, forget_removed)


def federate_join(
    site: AnyPath, out: AnyPath, *, forget_removed: bool = False, progress: Progress = no_progress
) -> Run:
    """Train or count with the other sites, then report. Connects outward only. Run again, it rejoins."""
    files = load_files(site)
    address, certificate, key = _credentials(files.site)
    with open_federated_run(files, Path(out), progress) as folder:
        participant = prepare(files, folder, load_encoder, forget_removed)
        member, home = participant.member, folder.work.scratch / "flower"
        # A site that is stopped after the last round must not need the coordinator again.
        joined = folder.work.cached("joined", address, suffix=".txt")
        result = participant.finished(joined.read_text(errors="replace")) if joined.exists() else None
        if result is None:
            with connect(*address, certificate, key, home, member.handle) as check, member.taking_part():
                member.check_connection = check
                joined.write_text(federation := member.federation())
                result = participant.job.run(member, federation)
        return participant.finish(result)


def _credentials(site: Site) -> tuple[tuple[str, int], Path, Path]:
    terms, place = site.federation, site.place(("federation",))
    if terms is None or terms.coordinator is None:
        raise ConfigError(f"{place}: federation.coordinator is missing. Add it, as host:port.")
    certificate, key = site.resolve(terms.certificate), site.resolve(terms.key)
    if not certificate.is_file():
        raise ConfigError(f"{place}: there is no {certificate}. Ask the coordinator for its ca.crt.")
    if not key.is_file():
        raise ConfigError(f"{place}: there is no {key}. Make it with `recipe federate key`, and have it enrolled.")
    return host_and_port(terms.coordinator), certificate, key
