"""`recipe try`."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

from recipe.api.trial import Trial, run_trial
from recipe.api.trial_setup import (
    Resources,
    borrow,
    check_language_code,
    language_name,
    open_recipe,
    other_language,
    stated_language,
)
from recipe.api.trial_site import note_day
from recipe.api.tried import Tried
from recipe.core.examples import LONGEST_TEXT, Patient
from recipe.core.run import AnyPath
from recipe.corpus.scope import local_types
from recipe.kinds.expected import date_order_of, mistakes_in_dates
from recipe.kinds.kind import Kind
from recipe.kinds.registry import load_recipe
from recipe_adapters.errors import ConfigError
from recipe_adapters.installed_languages import export_language, language_codes
from recipe_adapters.yaml_document import PathOrMapping, YamlDocument
from recipe_adapters.yaml_files import validate_document

_PERSON = "1"
_EITHER_ORDER = re.compile(r"(?<![\d/.-])0?(1[0-2]|[1-9])([/.-])(?!0?\1\2)0?(1[0-2]|[1-9])\2(\d\d){1,2}\b")


def try_text(
    recipe: PathOrMapping,
    text: str,
    *,
    language: str | None = None,
    date: str | datetime.date | None = None,
    date_order: str | None = None,
    note_type: str | None = None,
    age: int | None = None,
    sex: str | None = None,
    events: Mapping[str, object] | None = None,
    model: AnyPath | None = None,
    site: PathOrMapping | None = None,
    lexicon: AnyPath | None = None,
) -> Tried:
    """What a recipe (a file, a built-in name or a mapping) answers for a patient whose only note is this text.

    The note is of today unless `date` is given. `events` has a date or several for each type, as a site's tables
    would. `site` lends its language, date order, lexicon, terminology and normal ranges.

    >>> criteria = {"stroke": {"terms": ["stroke"]}}
    >>> try_text({"name": "trial", "task": "cohort", "criteria": criteria}, "No stroke.", language="en").answers
    {'stroke': 'not met'}
    """
    _check_text(text)
    source = open_recipe(recipe)
    resources = borrow(site, lexicon, model)
    kind = load_recipe(source, _language(language, source, resources))
    date_order = date_order or (resources.site.date_order if resources.site else None)
    day = date.isoformat()[:10] if isinstance(date, datetime.date) else date
    typed = {"text": text, "date": day, "date_order": date_order, "note_type": note_type, "age": age, "sex": sex}
    patient = validate_document(YamlDocument(typed | {"events": events}, label="The note"), Patient)
    if mistakes := mistakes_in_dates(patient, kind.language):
        raise ConfigError("\n".join(f"The note: {mistake}" for mistake in mistakes))
    note_date = note_day(patient, patient.date, kind.language).isoformat()
    _check_note_type(patient, kind, resources)
    _check_language(patient, kind)
    with run_trial(kind, [patient], resources) as trial:
        warnings = _doubts_of_order(patient, kind.language) + trial.warnings
        return _tried(trial, trial.texts(_PERSON)["1"], note_date, warnings)


def _tried(trial: Trial, text: str, note_date: str, warnings: list[str]) -> Tried:
    found = trial.answers(_PERSON)
    answers: dict[str, str | list[str] | None] = {
        name: found.get(name, []) if question.many else next(iter(found.get(name, [])), None)
        for name, question in trial.kind.questions.items()
    }
    return Tried(
        recipe=trial.kind.recipe.name,
        language=trial.kind.language,
        note_date=note_date,
        text=text,
        answers=answers,
        needs_model=list(filter(trial.needs_model, answers)),
        reasons=trial.reasons(_PERSON),
        remarks=trial.remarks(_PERSON),
        used={name: _tried(used, text, note_date, []) for name, used in trial.used.items()},
        warnings=warnings,
    )


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ConfigError(f"The text must be one string, and is a {type(text).__name__}. For many notes, use `run`.")
    if not text.strip():
        raise ConfigError("The text is empty. Give a sentence or a note.")
    if len(text) > LONGEST_TEXT:
        raise ConfigError(f"The text is over {LONGEST_TEXT:,} characters. Try a part of it, or use `recipe run`.")
    if re.search("[\ud800-\udfff]", text):
        raise ConfigError("The text has bytes that are not UTF-8. Save or paste it as UTF-8.")


def _language(given: str | None, source: YamlDocument, resources: Resources) -> str:
    language = given or (resources.site and resources.site.language) or stated_language(source)
    language = language or resources.model_language(source)
    if not language:
        raise ConfigError(
            f"The recipe states no language. Give the text's: --language {' or '.join(language_codes())}."
        )
    return check_language_code(language)


def _check_note_type(patient: Patient, kind: Kind[Any], resources: Resources) -> None:
    read = list(kind.recipe.note_types)
    if resources.site:
        read += local_types(resources.site, read)
    if read and patient.note_type and patient.note_type.lower() not in map(str.lower, read):
        raise ConfigError(f"The recipe reads no note of this type, only: {', '.join(dict.fromkeys(read))}.")


def _check_language(patient: Patient, kind: Kind[Any]) -> None:
    other = other_language(patient, kind.language)
    if other is None:
        return
    mismatch = f"The text is in {language_name(other)}, and not in {language_name(kind.language)}."
    if other not in language_codes():
        raise ConfigError(f"{mismatch} Its dates and negations would be missed.")
    if getattr(kind.recipe, "language", None):
        raise ConfigError(f"{mismatch} The recipe has terms for {language_name(kind.language)} only.")
    raise ConfigError(f"{mismatch} Give --language {other}.")


def _doubts_of_order(patient: Patient, language: str) -> list[str]:
    written = f"{patient.text} {patient.date}"
    if patient.date_order or not export_language(language).asks_date_order or not _EITHER_ORDER.search(written):
        return []
    return [f"a date such as 03/04/2020 is read as {date_order_of(patient, language)}. --date-order changes that."]
