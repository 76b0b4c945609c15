"""The small groups of keys that a variable and its recipe are made of."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from recipe.core.limits import Limits
from recipe.core.question import NO, YES
from recipe.find.measure_settings import Number
from recipe.find.settings import Names, Patterns, TermsTyped
from recipe_adapters.installed_languages import LanguageCode
from recipe_adapters.setting_types import Name, OneOrMore
from recipe_adapters.yaml_files import Settings


def _as_text(typed: Any) -> Any:
    if isinstance(typed, bool):
        return YES if typed else NO
    return str(typed) if isinstance(typed, int | float) else typed


def _under(key: str) -> BeforeValidator:
    """A value or a list of them, typed without its key."""

    def with_key(typed: Any) -> Any:
        if isinstance(typed, dict | Settings):
            return typed
        return {key: typed if isinstance(typed, list) else [typed]}

    return BeforeValidator(with_key)


Text = Annotated[Name, BeforeValidator(_as_text)]


class TermsAndPatterns(Settings):
    terms: TermsTyped = Field([])
    patterns: Patterns = Field([])


class Choice(TermsAndPatterns):
    """One value of a category. Its `terms` and `patterns` state it with no name beside them."""

    words: TermsTyped = Field([], description="Terms that follow the variable's name, or stand alone if it has none.")
    after: Patterns = Field([], description="Patterns that follow the variable's name.")
    before: Patterns = Field([], description="Patterns that end where the variable's name starts.")
    refined_by: Annotated[list[Text], OneOrMore] = Field([], description="More specific values, to which it gives way.")


ChoiceTyped = Annotated[Choice, _under("words")]


class Condition(Limits[Number]):
    """What the value of another variable must be."""

    among: list[Text] = Field([])
    other_than: Annotated[list[Text], OneOrMore] = Field([])
    before: Name | None = Field(None, description="Its first date is earlier than that variable's.")
    after: Name | None = Field(None, description="Its first date is written, and is later than that variable's.")

    @property
    def timed_against(self) -> list[str]:
        return [other for other in (self.before, self.after) if other]


ConditionTyped = Annotated[Condition, _under("among")]


class Conditional(Settings):
    when: dict[Name, ConditionTyped] = Field(min_length=1, description="All must hold.")
    language: LanguageCode | None = Field(None, description="Applies only to sites in this language.")

    def needs(self) -> list[str]:
        return [needed for name, condition in self.when.items() for needed in (name, *condition.timed_against)]


class Derivation(Conditional):
    value: Text
    overrides: bool = Field(False, description="Also replaces a written value, unless that has a better source.")
    replaces: Annotated[list[Text], OneOrMore] = Field([], description="It applies only to these written values.")
    unless: Names = Field([], description="Variables that stop the rule when they have a value.")

    def needs(self) -> list[str]:
        return [*super().needs(), *self.unless]


class Check(Conditional):
    when: dict[Name, ConditionTyped] = Field({}, description="All must hold. Without any, it always applies.")
    expect: ConditionTyped = Field(description="Any other value is a conflict, and is not reported.")


class Digression(Settings):
    """A stretch of a note whose values are set aside."""

    starts: Patterns = Field(min_length=1)
    ends: Patterns = Field([], description="Without one, it runs to the end of the note.")
    unless: Patterns = Field([], description="In the sentence of its start.")
    whole_note: bool = Field(False, description="Covers all of a note that has none of its `ends`.")


class Aside(Settings):
    """Words right beside a value, which show that it is not the patient's result."""

    before: Patterns = Field([], description="Patterns that end where the name starts, on its line.")
    between: Patterns = Field([], description="Patterns between the name and the value.")
    after: Patterns = Field([], description="Patterns that start where the value ends.")
    instead: Patterns = Field([], description="A later clause that holds one gives the result.")


class Neighbours(Settings):
    """Words right beside those of a value that has no name."""

    before: Patterns = Field([], description="Patterns that end where the value starts.")
    after: Patterns = Field([], description="Patterns that start where the value ends.")


class Specimens(Settings):
    """How a report that counts specimen by specimen is laid out."""

    length: int = Field(400, ge=0, description="Counts within this many characters are of successive specimens.")
    alike_up_to: int = Field(1, ge=0, description="Such specimens may share a count this small. Others are repeats.")
    reach: int = Field(150, ge=0, description="A `some` within this many characters of a count is of its specimen.")
