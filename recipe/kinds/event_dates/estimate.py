"""A rough forecast of a run's cost on a CPU, from the rates of the default encoders on the benchmark machine."""

from recipe.core.language import MULTILINGUAL_ENCODER, language_for
from recipe.kinds.event_dates.settings import STUDENT_STEPS, EventDatesRecipe

_START_SECONDS = 15
_MENTIONS_PER_STEP = 60
_MODEL_BYTES = {"small": 100e6, "multilingual": 450e6}
_CHECKPOINT_BYTES = 200e6
_BYTES_PER_MENTION = 100

# In core-seconds.
_DEFAULT_STEP = 1.5  # with its share of the student's training
_STUDENT_STEP = 0.08  # where it learns alone, from self-training's labels
_DEFAULT_MENTION = {"small": 0.0004, "multilingual": 0.0015}
_PAPER_STEP = {"small": 1.6, "multilingual": 4.5}
_PAPER_MENTION = {"small": 0.006, "multilingual": 0.02}


def estimate_run(
    recipe: EventDatesRecipe,
    language: str,
    characters: float,
    mentions: float,
    labelled: float,
    workers: int,
    student_only: bool = False,
) -> dict[str, int]:
    """`labelled` is the number of mentions to learn from."""
    encoder = "multilingual" if language_for(language).encoder == MULTILINGUAL_ENCODER else "small"
    epoch, noise = labelled / _MENTIONS_PER_STEP, recipe.noise
    if student_only:
        work = min(STUDENT_STEPS * recipe.model.steps, 2 * epoch) * _STUDENT_STEP + mentions * _DEFAULT_MENTION["small"]
    elif recipe.method == "default":
        work = min(recipe.model.steps, 10 * epoch) * _DEFAULT_STEP + mentions * _DEFAULT_MENTION[encoder]
    else:
        steps = noise.epochs * epoch if recipe.method == "lrt" else recipe.model.steps
        steps += noise.cycles * noise.cycle_epochs * epoch if recipe.method.startswith("o2u") else 0
        work = steps * _PAPER_STEP[encoder] + mentions * _PAPER_MENTION[encoder]
    disk = 2 * characters + mentions * _BYTES_PER_MENTION + _MODEL_BYTES[encoder] + _CHECKPOINT_BYTES
    return {"seconds": round(_START_SECONDS + work / workers), "disk_bytes": round(disk)}
