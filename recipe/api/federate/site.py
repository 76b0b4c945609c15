"""`recipe federate join`, and the steps of a site that a simulation shares."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from recipe.api.files import AnyPath, Files, hash_recipe, load_files
from recipe.api.run import Run, finish_run
from recipe.api.validate import LEFT_TO_OTHERS, checked
from recipe.engine.workspace import Progress, no_progress
from recipe.learn.encoder import Encoder, load_encoder
from recipe.runs.folder import AUDIT_LOG, LOCAL_MODEL, MODEL, RunFolder, open_run
from recipe.tasks.event_dates.examples import TrainingSet, split_patients
from recipe.tasks.event_dates.gain import compare_models
from recipe.tasks.event_dates.training import Training
from recipe_adapters.errors import ConfigError
from recipe_adapters.setting_types import host_and_port
from recipe_adapters.site import Federation, Site
from recipe_federation.audit import AuditLog
from recipe_federation.averaging import Channel
from recipe_federation.member import Member
from recipe_federation.network import connect
from recipe_federation.parties import identify, taking_part, train

COMMAND = "federate join"


class Participant:
    """A site that has read, checked and labelled its notes, once for all rounds."""

    def __init__(self, files: Files, folder: RunFolder, load: Callable[[str | Path], Encoder]) -> None:
        site, work = files.site, folder.work
        self.folder, self.terms = folder, site.federation or Federation()
        self.task = checked(files, work, for_training=True, federated=True)
        split_patients(work, files.recipe)
        self.encoder = load(files.encoder)
        recipe_hash = hash_recipe(files.recipe, self.encoder.weights_hash)
        self.training = Training(work, files.recipe, site.language, recipe_hash, site.resources.device)
        self.contributes = self.task.summary["alignment"]["matched"] > 0
        audit, memory = AuditLog(folder.path / AUDIT_LOG), work.cached("offered", suffix=".bin")
        self.member = Member(
            identify(self.training, self.encoder), self.terms, self.contributes, audit, memory, work.progress
        )

    def train(self, channel: Channel, federation: str) -> Path:
        data = partial(TrainingSet.load, self.folder.work, self.training.recipe) if self.contributes else None
        return train(self.training, self.encoder, channel, federation, data, self.folder.path / MODEL)

    def finish(self, model: Path, compare: bool = True) -> Run:
        """Trains alone for comparison, then predicts and reports as a run does."""
        task, models = self.task, {MODEL: model}
        gain = {}
        if self.contributes and task.recipe.method == "default":  # the paper's methods hold no one out
            compared = {"federated": model}
            if compare and self.terms.compare and all(p.code != LEFT_TO_OTHERS for p in task.corpus.problems):
                models[LOCAL_MODEL] = compared["local"] = self._train_alone()
            gain = compare_models(task.work, compared, self.training.device)
        task.summary["federation"] = {"contributed": self.contributes, "gain": gain}
        hashes = {"recipe": self.training.recipe_hash, "encoder": self.encoder.weights_hash}
        del self.encoder  # the workers load their own copy
        return finish_run(task, self.folder, models, hashes)

    def _train_alone(self) -> Path:
        work, shown = self.task.work, self.task.work.progress
        work.progress = lambda label, done, total: shown(f"{label}, alone", done, total)
        model = self.task.train(self.encoder.copy(), self.training.recipe_hash, self.folder.path / LOCAL_MODEL)
        work.progress = shown
        return model


def federate_join(site: AnyPath, out: AnyPath, *, progress: Progress = no_progress) -> Run:
    """Train with the other sites, then predict and report. Connects outward only. Run again, it rejoins."""
    files = load_files(site)
    address, certificate, key = _credentials(files.site)
    with open_run(Path(out), COMMAND, files.site.resources.workers, progress) as folder:
        participant = Participant(files, folder, load_encoder)
        member, home = participant.member, folder.work.scratch / "flower"
        # A site that is stopped after the last round must not need the coordinator again.
        joined = folder.work.cached("joined", address, suffix=".txt")
        model = participant.training.finished(joined.read_text()) if joined.exists() else None
        if model is None:
            home.mkdir()
            with connect(*address, certificate, key, home, member.handle) as check, taking_part(member):
                member.check_connection = check
                joined.write_text(federation := member.federation())
                model = participant.train(member, federation)
        return participant.finish(model)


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
