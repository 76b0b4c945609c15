"""A recipe's examples: made-up patients, each with the answers that the recipe should give."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, model_validator

from recipe_adapters.installed_languages import LanguageCode
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import DateOrder, Name, OneOrMore, Typed
from recipe_adapters.yaml_document import KeyPath, YamlDocument
from recipe_adapters.yaml_files import Settings

EXAMPLES = "examples"
LONGEST_TEXT = 100_000
OLDEST = 130


def _check_text(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty. Give the text of a note")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"it is over {LONGEST_TEXT:,} characters. Keep the part that matters")
    return text


def _as_note(typed: Any) -> Any:
    return {"text": typed} if isinstance(typed, str) else typed


Text = Annotated[str, AfterValidator(_check_text)]


class _WithText(Settings):
    @model_validator(mode="before")
    @classmethod
    def _hide_unknown_keys(cls, typed: Any) -> Any:
        """Between braces, what follows a comma of the text is a key, and a message would quote it."""
        for key in typed if isinstance(typed, dict) else ():
            if key not in cls.model_fields:
                hint = did_you_mean(key, cls.model_fields) or f" The keys here are: {', '.join(cls.model_fields)}."
                raise ValueError(f"a key is not known. Put a text that holds a comma between quotes.{hint}")
        return typed


class ExampleNote(_WithText):
    text: Text = Field(repr=False)
    date: Typed | None = Field(None, description="The day that it was written. By default, the example's.")
    note_type: Name | None = Field(None, description="By default, the example's.")


class Patient(_WithText):
    """A text or some notes, and what else a recipe can ask about their patient."""

    text: Text | None = Field(None, repr=False, description="One note.")
    notes: list[Annotated[ExampleNote, BeforeValidator(_as_note)]] = Field([], description="In place of `text`.")
    language: LanguageCode | None = Field(None, description="By default, the recipe's.")
    date: Typed | None = Field(None, description="The day that the note was written. By default, today.")
    date_order: DateOrder | None = Field(None, description="How 03/04/2020 is read. By default, the language's way.")
    note_type: Name | None = Field(None, description="A note with none is always read.")
    age: int | None = Field(None, ge=0, le=OLDEST, description="In years, at the last note.")
    sex: Name | None = None
    events: dict[Name, Annotated[list[Typed], OneOrMore]] = Field(
        {}, repr=False, description="What a site's tables would hold: for each event type, a date or several."
    )

    @model_validator(mode="after")
    def _check_notes(self) -> Self:
        if bool(self.text) == bool(self.notes):
            raise ValueError("give either `text`, or a list of `notes`")
        return self

    def all_notes(self) -> list[ExampleNote]:
        notes = self.notes or [ExampleNote(text=self.text or "")]
        return [
            note.model_copy(update={"date": note.date or self.date, "note_type": note.note_type or self.note_type})
            for note in notes
        ]


@dataclass(frozen=True)
class _Origin:
    """Two examples that say the same are equal, wherever they are written."""

    places: dict[str | None, str] = field(default_factory=dict, compare=False)  # of the whole, and by expected name


class Example(Patient):
    expect: dict[Name, Annotated[list[Typed], OneOrMore]] = Field(
        min_length=1, repr=False, description="By question: its answer, `not stated`, or a list of dates."
    )

    _origin: _Origin = PrivateAttr(_Origin())

    def written_in(self, document: YamlDocument, index: int) -> None:
        keys: dict[str | None, KeyPath] = {None: (), **{name: ("expect", name) for name in self.expect}}
        lines = {name: document.lines[document.locate((EXAMPLES, index, *below))] for name, below in keys.items()}
        self._origin = _Origin({name: f"{document.at_line(line)}, example {index + 1}" for name, line in lines.items()})

    def place(self, question: str | None = None) -> str:
        """`trial.yaml, line 9, example 2`: all that a message may say of it, since its text may be a patient's."""
        return self._origin.places.get(question, "an example")

    def as_typed(self) -> dict[str, Any]:
        expect = {name: values[0] if len(values) == 1 else values for name, values in self.expect.items()}
        return self.model_dump(exclude_defaults=True) | {"expect": expect}
