"""The recipe file of the event-dates task."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from recipe.engine.settings import Recipe
from recipe_adapters.yaml_files import Settings

DEFAULT_ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "fr": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}

EventName = Annotated[str, StringConstraints(pattern=r"^\w[\w .'-]*$", max_length=60)]


class Event(Settings):
    keep: Literal["all", "best", "first", "last"] = Field("all", description="Which dates of a patient to keep.")


class Labels(Settings):
    tolerance_days: int = Field(0, ge=0, le=365, description="How far a written day may be from the table's.")
    written_once: bool = Field(False, description="Learn only from dates that their note writes once.")
    priority: list[EventName] = Field([], description="When events share a day, only the first one listed labels it.")
    negatives: Literal["all", "random", "proximity"] = Field("all", description="Which unmatched dates to learn from.")


class Model(Settings):
    encoder: str | None = Field(None, description="A Hugging Face name or a folder. The default follows the language.")
    steps: int = Field(800, ge=1, description="The most training steps of the encoder, whatever the site's size.")
    learning_rate: float = Field(2e-4, gt=0, le=1)
    trained_layers: int = Field(6, ge=1, description="How many of the encoder's top layers learn.")


class EventDatesRecipe(Recipe):
    task: Literal["event_dates"]
    events: dict[EventName, Event] = Field(min_length=1)
    date_finder: Literal["siterecipe", "edsnlp"] = "siterecipe"
    labels: Labels = Labels()
    model: Model = Model()
    method: Literal["default"] = "default"

    @field_validator("events", mode="before")
    @classmethod
    def _allow_bare_names(cls, events: Any) -> Any:
        if isinstance(events, list) and all(isinstance(name, str) for name in events):
            return {name: {} for name in events}
        return {name: event or {} for name, event in events.items()} if isinstance(events, dict) else events

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if len({name.lower() for name in self.events}) < len(self.events):
            raise ValueError("two events have the same name but for letter case; rename one")
        for name in self.labels.priority:
            if name not in self.events:
                raise ValueError(f'labels.priority names "{name}", which is not under events')
        return self

    def encoder_for(self, language: str) -> str:
        return self.model.encoder or DEFAULT_ENCODERS[language]
