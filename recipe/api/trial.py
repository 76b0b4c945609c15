"""Takes a few made-up patients through a recipe's real stages, as a site of their own that lasts for one call."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from recipe.api.files import Files
from recipe.api.site_checks import read_and_check
from recipe.api.trial_setup import Resources
from recipe.api.trial_site import site_of
from recipe.core.examples import Patient
from recipe.core.explanation import Reason
from recipe.core.run import Run
from recipe.core.tables import RESULTS
from recipe.engine.run_folder import RunFolder
from recipe.engine.workspace import temporary_workspace
from recipe.kinds.explanation import Explainer
from recipe.kinds.kind import Kind
from recipe.kinds.stages import Stages
from recipe_adapters.errors import RecipeError
from recipe_adapters.problems import Problem, errors
from recipe_adapters.site import Site, load_site

_OF_SITES = ("shared-note-id", "nothing-to-read-with", "empty-column")  # warnings that say nothing of a text


class Offer(NamedTuple):
    """A value that a model could choose."""

    note_id: str
    start: int
    end: int
    value: str
    is_seeded: bool | None  # whether the seeds pick it, if its question has any


@dataclass
class Trial:
    """A recipe that has run. The patients' ids are their numbers, from 1."""

    kind: Kind[Any]
    stages: Stages[Any]
    has_model: bool
    used: dict[str, "Trial"]  # as in `Kind.uses`
    _open: ExitStack

    @property
    def has_run(self) -> bool:
        """A recipe cannot, if it uses one that has no answers without a model."""
        return not any(used.stages.work.has("offers") for used in self.used.values())

    @property
    def warnings(self) -> list[str]:
        return [
            _told(problem, self.stages.site) for problem in self.stages.all_problems() if problem.code not in _OF_SITES
        ]

    def texts(self, person: str) -> dict[str, str]:
        """By note, as the stages read them: without any markup."""
        query = "SELECT note_id, text FROM notes WHERE person_id = $id ORDER BY note_id::INTEGER"
        return {row["note_id"]: row["text"] for row in self.stages.work.rows(query, id=person)}

    def answers(self, person: str) -> dict[str, list[str]]:
        rows = self.stages.work.rows(_ANSWERS, id=person) if self.has_run else []
        return {row["question"]: row["values"] for row in rows}

    def needs_model(self, question: str) -> bool:
        return not self.has_model and (not self.has_run or self.kind.needs_model(question))

    def offers(self, person: str, question: str) -> list[Offer] | None:
        """None unless the kind, for lack of a model, has left `offers` in place of answers."""
        work = self.stages.work
        if not work.has("offers"):
            return None
        return [Offer(**row) for row in work.rows(_OFFERS, id=person, name=question)]

    def reasons(self, person: str) -> list[Reason]:
        """As `recipe explain` would give them after a run."""
        reasons = self._explainer.explain(person, self.texts(person)) if self.has_run else []
        return [_with_offers(reason, self.offers(person, reason.question)) for reason in reasons]

    def remarks(self, person: str) -> list[str]:
        return self._explainer.remarks(person) if self.has_run else []

    @cached_property
    def _explainer(self) -> Explainer[Any]:
        run = _store(self.kind, self.stages)
        kind = self.kind.after(run)
        work = self._open.enter_context(self.stages.work.branch())
        kind.open_tables(work, run)
        explainer = kind.explaining(work, run.manifest)
        explainer.open_tables(run)
        return explainer


def _store(kind: Kind[Any], stages: Stages[Any]) -> Run:
    """The tables of a run, in the scratch folder."""
    folder = RunFolder(stages.work.scratch, "try", stages.work, outputs=())
    for name, query in (_STORED | stages.parquet).items():
        folder.write_parquet(name, query)
    suspects = kind.suspect_list and Path(kind.suspect_list.file).stem  # the one sheet that explains an answer
    if suspects and suspects in stages.sheets():
        folder.write_csv(suspects, stages.sheets()[suspects])
    return Run(folder.next, {"recipe": stages.recipe.for_manifest(), **stages.figures()})


def _with_offers(reason: Reason, offers: list[Offer] | None) -> Reason:
    """No model has turned any of them down."""
    if offers is None:
        return reason
    remarks = {(offer.note_id, offer.start, offer.end): _OFFER_IN_WORDS[offer.is_seeded] for offer in offers}
    mentions = [
        replace(mention, set_aside=None, why=remarks[mention.place]) if mention.place in remarks else mention
        for mention in reason.mentions
    ]
    return replace(reason, rule="only a model chooses", mentions=sorted(mentions, key=lambda mention: mention.place))


@contextmanager
def run_trial(kind: Kind[Any], patients: Sequence[Patient], resources: Resources) -> Iterator[Trial]:
    """The workspace, with its copy of the notes, is removed at the end."""
    with temporary_workspace(workers=1) as work, ExitStack() as opened:
        work.is_trial = True
        work.db.execute("PRAGMA disable_optimizer")  # on a few rows, planning takes longer than the work
        site = load_site(site_of(kind, patients, resources), folder=work.scratch)
        kind = kind.at_site(site)
        if resources.model:
            kind = kind.with_model(resources.model)
        stages = read_and_check(Files(site, kind), work, for_training=False)
        for each in (stages, *(used.stages for used in stages.used.values())):
            each.corpus.problems = list(map(_excused, each.corpus.problems))
        _stop_on_errors(stages)
        yield _apply(kind, stages, resources.model, opened)


def _apply(kind: Kind[Any], stages: Stages[Any], model: Path | None, opened: ExitStack) -> Trial:
    """Leaves `answers`, in the columns of RESULTS."""
    trials = {}
    for name, used in stages.used.items():
        used.model = model and model / name
        trials[name] = _apply(kind.uses[name], used.stages, used.model, opened)
    trial = Trial(kind, stages, model is not None, trials, opened)
    if not trial.has_run:
        return trial
    if model:
        stages.predict(model)
    else:
        stages.try_rules()
    _stop_on_errors(stages)
    stages.work.declare("answers", RESULTS, kind.results_query("results"))
    return trial


def _excused(problem: Problem) -> Problem:
    """A site that lacks a type of event has made a mistake. A made-up patient may well have none."""
    if problem.code != "event-type-missing":
        return problem
    message = "it uses a type of event that is not given. Give one as in --event death=2021-03-31, or under `events`."
    return replace(problem, severity="warning", message=message)


def _stop_on_errors(stages: Stages[Any]) -> None:
    found = errors(stages.all_problems())
    if any(problem.code == "no-rows" for problem in found):
        raise RecipeError("Nothing is left to read, once markup is removed. Give the text of a note.")
    if found:
        raise RecipeError("\n".join(_told(problem, stages.site) for problem in found))


def _told(problem: Problem, site: Site) -> str:
    """Without a place in the site, which the user never wrote."""
    place = "the text" if problem.place.startswith(site.document.label) else problem.place
    return f"{place}: {problem.message}"


_STORED = {
    "results": "FROM results",
    "text_results": "FROM results",  # there is no table and no review
    "notes": "FROM note_index",
    "patients": "SELECT DISTINCT person_id, false AS seen, false AS learned_from FROM note_index",
}
_ANSWERS = """
SELECT question, list(DISTINCT value ORDER BY value) AS values FROM answers WHERE person_id = $id AND value != ''
GROUP BY ALL"""
_OFFERS = 'SELECT note_id, start, "end", value, is_seeded FROM offers WHERE person_id = $id AND question = $name'
_OFFER_IN_WORDS = {
    True: "the seeds pick it",
    False: "a model could choose it, and the seeds do not pick it",
    None: "a model could choose it",
}
