"""`model.json`: everything about a date model but its weights. Reading it loads no torch."""

from pathlib import Path
from typing import NotRequired

from typing_extensions import TypedDict  # before Python 3.12, pydantic reads only this one

from recipe.core.model_folder import ModelBase, read_model
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.learn.calibration import Calibration, ReliabilityBin
from recipe.learn.cascade import Cascade
from recipe.learn.team import CurvePoint
from recipe.learn.words import SpecialTokens


class HeldOut(TypedDict):
    """How one event type does on the patients that set its threshold."""

    positives: int
    from_gold: bool
    default_threshold: bool
    silver_f1: float
    reliability: list[ReliabilityBin]


class FastPathCost(TypedDict):
    expected_f1_loss: float
    fast_silver_f1: float
    full_silver_f1: float


class FastPath(TypedDict):
    share_sent: float  # of passages, to the transformer
    classes: dict[str, FastPathCost]


class SelfTrained(TypedDict):
    """An event whose labels are mostly guesses, so that its held-out figures are agreement with those."""

    known_dates: int  # that the guesses were cross-validated on
    f1: float | None


class TrainingFigures(TypedDict):
    patients: dict[str, int]  # by role
    curves: dict[str, list[CurvePoint]]  # by part
    held_out: dict[str, HeldOut]  # by event type
    fast_path: NotRequired[FastPath]
    self_trained: NotRequired[dict[str, SelfTrained]]  # by event type


class ModelFile(ModelBase):
    recipe: EventDatesRecipe
    special_tokens: SpecialTokens
    longest_passage: int | None = None  # in tokens, where the encoder has a limit
    parts: list[str]
    calibration: dict[str, Calibration]
    cascade: Cascade | None
    training: TrainingFigures  # for the report and the card


def read_model_file(folder: Path, check_hashes: bool = True) -> ModelFile:
    return read_model(folder, ModelFile, "event_dates", check_hashes)
