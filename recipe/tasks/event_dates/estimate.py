"""A rough forecast of a run's cost on a CPU, from the rates of the default encoders on the benchmark machine."""

from recipe.tasks.event_dates.settings import EventDatesRecipe

_CHARACTERS_PER_TOKEN = 4
_TOKENS_PER_MENTION = 80
_TOKENS_PER_STEP = 2000
_CORE_SECONDS_PER_STEP = {"en": 0.55, "fr": 0.75}
_TOKENS_PER_CORE_SECOND = {"en": 3000, "fr": 1500}
_MODEL_BYTES = {"en": 100e6, "fr": 500e6}
_CHECKPOINT_BYTES = 350e6
_BYTES_PER_MENTION = 100


def estimate_run(
    recipe: EventDatesRecipe, language: str, characters: float, mentions: float, workers: int
) -> dict[str, int]:
    tokens = min(characters / _CHARACTERS_PER_TOKEN, mentions * _TOKENS_PER_MENTION)
    steps = min(recipe.model.steps, 2 * tokens / _TOKENS_PER_STEP)
    core_seconds = steps * _CORE_SECONDS_PER_STEP[language] + tokens / _TOKENS_PER_CORE_SECOND[language]
    disk = 2 * characters + mentions * _BYTES_PER_MENTION + _MODEL_BYTES[language] + _CHECKPOINT_BYTES
    return {"seconds": round(10 + core_seconds / workers), "disk_bytes": round(disk)}
