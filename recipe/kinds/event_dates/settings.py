"""The recipe file of the event-dates task."""

from typing import Any, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from recipe.core.checksums import fingerprint
from recipe.core.language import language_for
from recipe.core.names import Label
from recipe.core.recipe_settings import Recipe
from recipe.find.settings import ListName, ListTyped, Search, SearchRecipe
from recipe_adapters.yaml_files import Settings

ISO_LENGTHS = {"year": 4, "month": 7, "day": 10}

Method = Literal["default", "ce", "nce-rce", "o2u-ce", "o2u-nce-rce", "lrt"]
PAPER_METHODS: tuple[Method, ...] = get_args(Method)[1:]
EventName = Label

STUDENT_STEPS = 10  # for each of `model.steps`
RARE_SHARE = 0.1  # of the largest class; a smaller one is rare


class Event(Settings):
    description: str = Field("", description="What it is, in plain words, for a teacher and for reviewers.")
    keep: Literal["all", "best", "first", "last"] = Field("all", description="Which dates of a patient to keep.")
    precision: Literal["year", "month", "day"] = Field("year", description="The coarsest date to take from the text.")
    seeds: Search | None = Field(None, description="Words whose date is the event's: labels for a site with no table.")

    @field_validator("seeds")
    @classmethod
    def _check_seeds(cls, seeds: Search | None) -> Search | None:
        if seeds and not seeds.looks_at_notes:
            raise ValueError("seeds need terms, patterns or concepts")
        return seeds


class SeedSearches(SearchRecipe):
    """The seeds of a recipe, in the form that the finders of terms take."""

    by_event: dict[str, Search]

    def searches(self) -> dict[str, Search]:
        return self.by_event


class Labels(Settings):
    tolerance_days: int = Field(0, ge=0, le=365, description="How far a written day may be from the table's.")
    written_once: bool = Field(False, description="Learn only from dates that their note writes once.")
    priority: list[EventName] = Field([], description="When events share a day, only the first one listed labels it.")
    negatives: Literal["all", "random", "proximity"] = Field("all", description="Which unmatched dates to learn from.")


class Model(Settings):
    encoder: str | None = Field(None, description="A Hugging Face name or a folder. The default follows the language.")
    steps: int = Field(200, ge=1, description="The most training steps of the encoder, whatever the site's size.")
    learning_rate: float = Field(3e-4, gt=0, le=1)
    layers: int = Field(6, ge=1, description="How many of the encoder's layers to keep, from the bottom.")
    frozen_layers: int = Field(0, ge=0, description="How many of those do not learn, from the bottom.")
    fast: bool = Field(True, description="Send only doubtful passages to the encoder when predicting.")


class Noise(Settings):
    cycles: int = Field(4, ge=1, description="O2U: cycles of the learning rate.")
    cycle_epochs: int = Field(6, ge=1, description="O2U: epochs in a cycle.")
    forget_rate: float = Field(0.3, ge=0, lt=1, description="O2U: the share of examples to drop.")
    epochs: int = Field(10, ge=1, description="LRT: epochs in all.")
    first_flip: int = Field(3, ge=1, description="LRT: labels can change from the end of this epoch.")
    ratio: float = Field(1.3, ge=1, description="LRT: how much likelier than the label the top class must be.")


class Rounds(Settings):
    rounds: int = Field(8, ge=1, le=200, description="How often the sites average each part of the model.")
    proximal: float = Field(0.0, ge=0, description="FedProx: how hard a site is pulled back to the last average.")


def paper_defaults(events: list[str]) -> dict[str, dict[str, Any]]:
    return {
        "labels": {"written_once": True, "negatives": "proximity", "priority": events[::-1]},  # surgery over biopsy
        "model": {"steps": 2000, "learning_rate": 5e-5, "layers": 100},
    }


def _describe_bare_names(schema: dict[str, Any]) -> None:
    """For editors: an event needs no settings, and the events can be a plain list."""
    by_name = schema | {"additionalProperties": {"anyOf": [schema["additionalProperties"], {"type": "null"}]}}
    schema.clear()
    schema["anyOf"] = [by_name, {"type": "array", "items": {"type": "string"}, "minItems": 1}]


class EventDatesRecipe(Recipe):
    task: Literal["event_dates"]
    events: dict[EventName, Event] = Field(min_length=1, json_schema_extra=_describe_bare_names)
    lists: dict[ListName, ListTyped] = Field({}, description="Named term lists, for the seeds.")
    date_finder: Literal["siterecipe", "edsnlp"] = "siterecipe"
    labels: Labels = Labels()
    model: Model = Model()
    method: Method = "default"
    noise: Noise = Noise()
    federation: Rounds = Rounds()

    @model_validator(mode="before")
    @classmethod
    def _default_to_the_papers_settings(cls, recipe: Any) -> Any:
        if not isinstance(recipe, dict) or str(recipe.get("method")).lower() not in PAPER_METHODS:
            return recipe
        names = recipe.get("events")
        defaults = paper_defaults(list(names) if isinstance(names, dict | list) else [])
        typed = {key: recipe.get(key) or {} for key in defaults}
        return recipe | {key: defaults[key] | value for key, value in typed.items() if isinstance(value, dict)}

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
        if "all" in self.events:
            raise ValueError('"all" is the name of the total in scores; give the event another')
        for name in self.labels.priority:
            if name not in self.events:
                raise ValueError(f'labels.priority names "{name}", which is not under events')
        return self

    @model_validator(mode="after")
    def _check_seeds(self) -> Self:
        if self.seeds and self.method != "default":
            raise ValueError("the paper's methods learn from tables only; remove the seeds, or the method")
        return self

    @property
    def seeds(self) -> SeedSearches | None:
        by_event = {name: event.seeds for name, event in self.events.items() if event.seeds}
        if not by_event:
            return None
        lists = {name: typed.model_dump() for name, typed in self.lists.items()}
        return SeedSearches(name=self.name, task=self.task, seed=self.seed, lists=lists, by_event=by_event)

    def content_hash(self, weights_hash: str = "") -> str:
        """Covers the resolved settings and the encoder's weights, wherever a site keeps them."""
        return fingerprint(self.model_dump(exclude={"description": True, "model": {"encoder", "fast"}}), weights_hash)

    def encoder_for(self, language: str) -> str:
        return self.model.encoder or language_for(language).encoder
