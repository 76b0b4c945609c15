"""`recipe test`, and the dry run's check of a recipe's examples."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args

from recipe.api.trial import Offer, Trial, run_trial
from recipe.api.trial_setup import (
    Resources,
    borrow,
    check_language_code,
    language_name,
    open_recipe,
    other_language,
    stated_language,
)
from recipe.core.examples import Example
from recipe.core.explanation import Reason
from recipe.core.question import NOT_STATED, Question
from recipe.core.run import AnyPath
from recipe.kinds.expected import read_expected
from recipe.kinds.kind import Kind
from recipe.kinds.registry import load_recipe
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.installed_languages import language_codes
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site
from recipe_adapters.yaml_document import PathOrMapping, YamlDocument

Status = Literal["passed", "failed", "needs a model"]


@dataclass(frozen=True)
class Check:
    """One answer that an example expects."""

    example: str  # its file, line and number
    question: str
    status: Status
    expected: list[str]  # none where the notes should give no answer
    got: list[str]
    remark: str = ""
    reason: Reason | None = None  # where it has failed. It quotes the example

    @property
    def outcome(self) -> str:
        return f"{self.question}: expected {_in_words(self.expected)}, got {_in_words(self.got)}"


@dataclass(frozen=True)
class Checks:
    checks: list[Check]
    warnings: list[str]

    @property
    def ok(self) -> bool:
        """Whether none has failed. Some may still need a model."""
        return not self.counts["failed"]

    @property
    def counts(self) -> dict[str, int]:
        return {status: len(self.with_status(status)) for status in get_args(Status)}

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "counts": self.counts, **asdict(self)}

    def with_status(self, status: Status) -> list[Check]:
        return [check for check in self.checks if check.status == status]

    @property
    def summary(self) -> str:
        return "Expected answers: {} passed, {} failed, {} not checked without a model.".format(*self.counts.values())

    def __repr__(self) -> str:
        failures = [f"{check.example}: {check.outcome}" for check in self.with_status("failed")]
        return "\n".join([*failures, self.summary])


def check_examples(
    recipe: PathOrMapping,
    *,
    language: str | None = None,
    model: AnyPath | None = None,
    site: PathOrMapping | None = None,
    lexicon: AnyPath | None = None,
) -> Checks:
    """Check the `examples` of a recipe, of its parts and of the recipes that it uses.

    `language` or `site` keeps to those in one language. `model` answers those in the language that it learned.
    """
    source = open_recipe(recipe)
    resources = borrow(site, lexicon, model)
    language = language or (resources.site and resources.site.language) or stated_language(source)
    kinds = [load_recipe(source, check_language_code(language))] if language else _in_each_language(source)
    if len(kinds) > 1:
        _require_languages(kinds[0])
    model_language = resources.model_language(source)
    checks: list[Check] = []
    warnings: list[str] = []
    for kind in kinds:
        with_model = resources if kind.language == model_language else replace(resources, model=None)
        for each, own in _with_used(kind, with_model):
            found = _check(each, own)
            checks += found.checks
            warnings += found.warnings
    if not checks:
        in_language = f" in language {kinds[0].language}" if language else ""
        raise ConfigError(
            f"{kinds[0].recipe.name} has no examples{in_language}, so nothing was checked. Add some under `examples`, "
            "such as: - {text: No stroke., language: en, expect: {stroke: not met}}"
        )
    return Checks(checks, list(dict.fromkeys(warnings)))


def example_problems(site: Site, kind: Kind[Any]) -> list[Problem]:
    """A warning for each example in the site's language that fails with what the site lends.

    It holds nothing of the example, which may have been pasted from a note.
    """
    problems = []
    for each, resources in _with_used(kind, Resources(site)):
        try:
            checks = _check(each, resources).checks
        except RecipeError:
            message = "they could not be checked at this site. `recipe test RECIPE --site SITE.YAML` says why."
            problems.append(Problem("examples-not-checked", "warning", f"the examples of {each.recipe.name}", message))
            continue
        for check in checks:
            if check.status == "failed":
                message = (
                    f"{check.question} does not get the expected answer at this site. "
                    "`recipe test RECIPE --site SITE.YAML` says why."
                )
                problems.append(Problem("example-failed", "warning", check.example, message))
    return problems


def _in_each_language(source: YamlDocument) -> list[Kind[Any]]:
    """A recipe that states no language may still use one that does, and so refuse the others."""
    kinds = []
    refusals = {}
    for code in language_codes():
        try:
            kinds.append(load_recipe(source, code))
        except ConfigError as error:
            refusals[code] = error
    wanted = {example.language for kind in kinds for example in kind.recipe.examples}
    for code, refusal in refusals.items():
        if code in wanted or not kinds:
            raise refusal
    return kinds


def _require_languages(kind: Kind[Any]) -> None:
    unsaid = [
        f"{example.place()}: add its `language`, or give the recipe one, or give --language."
        for each, _ in _with_used(kind, Resources())
        for example in each.recipe.examples
        if not example.language
    ]
    if unsaid:
        raise ConfigError("\n".join(unsaid))


def _with_used(kind: Kind[Any], resources: Resources) -> Iterator[tuple[Kind[Any], Resources]]:
    yield kind, resources
    for name, used in kind.uses.items():
        yield used, replace(resources, model=resources.model and resources.model / name)


def _check(kind: Kind[Any], resources: Resources) -> Checks:
    """The examples in the kind's language. They share a trial, unless one has a type of event that another lacks."""
    readable = defaultdict(list)
    checks: list[Check] = []
    for example in kind.recipe.examples:
        stated = example.language or getattr(kind.recipe, "language", None)
        if stated not in (None, kind.language):
            continue
        if not (other := other_language(example, kind.language)):
            readable[frozenset(example.events)].append(example)
        elif stated:
            why = f"its text is in {language_name(other)}, and its language is {stated}: change one of them"
            checks += _all_failed(example, kind, why)
    warnings = []
    for examples in readable.values():
        with run_trial(kind, examples, resources) as trial:
            for number, example in enumerate(examples, 1):
                checks += _check_example(trial, example, person=str(number))
            warnings += trial.warnings
    return Checks(checks, warnings)


def _all_failed(example: Example, kind: Kind[Any], why: str) -> list[Check]:
    expected = read_expected(example, kind)
    return [Check(example.place(), name, "failed", values, [], why) for name, values in expected.items()]


def _check_example(trial: Trial, example: Example, person: str) -> Iterator[Check]:
    if not trial.texts(person):
        yield from _all_failed(example, trial.kind, "none of its notes is read: check its note_type and its text")
        return
    answers = trial.answers(person)
    for name, expected in read_expected(example, trial.kind).items():
        question = trial.kind.questions[name]
        got = answers.get(name, [])
        check = Check(example.place(), name, "passed" if _agrees(question, expected, got) else "failed", expected, got)
        if trial.needs_model(name):
            check = _without_model(check, trial.offers(person, name))
        yield _with_reason(check, trial, person) if check.status == "failed" else check


def _with_reason(check: Check, trial: Trial, person: str) -> Check:
    reason = next((each for each in trial.reasons(person) if each.question == check.question), None)
    return replace(check, reason=reason, remark=check.remark or " ".join(trial.remarks(person)))


def _agrees(question: Question, expected: list[str], got: list[str]) -> bool:
    """
    >>> _agrees(Question("smoker", ("yes", "no"), nothing="no"), expected=["no"], got=[])
    True
    """
    stated = [value for value in got if value not in (question.unknown, NOT_STATED)]
    if not got and expected == [question.nothing]:
        return True
    if question.is_open and len(expected) == len(stated) == 1:
        return question.counted(stated[0], expected[0]) == expected[0]
    return set(stated) == set(expected)


def _without_model(check: Check, offers: list[Offer] | None) -> Check:
    """It fails only where no model could answer as expected, or where the seeds would teach one otherwise."""
    waiting = replace(check, status="needs a model")
    if offers is None:
        return replace(waiting, remark=f"the rules alone give {_in_words(check.got)}")
    found = sorted({offer.value for offer in offers})
    if not set(check.expected) <= set(found):
        return replace(check, status="failed", got=found, remark="a model can choose only among the dates found")
    if all(offer.is_seeded is None for offer in offers):
        return replace(waiting, remark=f"it would choose among: {', '.join(found) or 'no date'}")
    seeded = sorted({offer.value for offer in offers if offer.is_seeded})
    if not set(check.expected) <= set(seeded) or (seeded and not check.expected):
        return replace(
            check, status="failed", got=seeded, remark="that is what the seeds pick, and would teach a model"
        )
    return replace(waiting, remark=f"the seeds pick {', '.join(seeded) or 'no date'}")


def _in_words(values: list[str]) -> str:
    return ", ".join(values) or NOT_STATED
