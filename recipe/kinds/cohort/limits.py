"""The limits of a criterion's value or age: numbers, or multiples of a limit of normal."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    SerializerFunctionWrapHandler,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_serializer,
    model_validator,
)

from recipe.core.limits import Limits
from recipe.find.measure_settings import MeasureSettings
from recipe.text.quantities import Measure, Quantity, convert
from recipe.text.quantities.multiples import LLN, ULN, Multiple, NormalLimit, typed_multiple
from recipe_adapters.normal_ranges import SEXES, BySex, Limit, NormalLimits, OneOrBySex, Sex
from recipe_adapters.setting_types import Name, Number

T = TypeVar("T", bound=BySex[Any])
NO_UNIT = "1"  # as UCUM writes it


@cache
def _numbers() -> TypeAdapter[float]:
    return TypeAdapter(Number, config=ConfigDict(allow_inf_nan=False))


def _number_or_multiple(typed: object) -> float | Multiple:
    with suppress(ValidationError):
        return _numbers().validate_python(typed)
    if multiple := typed_multiple(str(typed)):
        return multiple
    raise ValueError(
        "must be a number, such as 0.5, or a multiple of the upper or the lower limit of normal, "
        "such as 2.5 x ULN or LLN"
    )


Bound = Annotated[
    float | Multiple,
    PlainValidator(_number_or_multiple),
    PlainSerializer(lambda bound: str(bound) if isinstance(bound, Multiple) else bound),
    WithJsonSchema({"type": ["number", "string"], "examples": [1.5, "2.5 x ULN", "LLN"]}),
]


def _in_words(bound: float | Multiple) -> str:
    return str(bound) if isinstance(bound, Multiple) else f"{bound:g}"


def _is_over(low: float | Multiple, high: float | Multiple) -> bool:
    """False where it depends on the normal range."""
    if isinstance(low, Multiple) and isinstance(high, Multiple):
        if low.of == high.of:
            return low.factor > high.factor
        return low.of == ULN and low.factor >= high.factor
    return not isinstance(low, Multiple) and not isinstance(high, Multiple) and low > high


class BoundBySex(BySex[Bound]):
    pass


class AnyRange(Limits[T], Generic[T]):
    @model_validator(mode="after")
    def _check_limits(self) -> Self:
        low = self.min or self.above
        high = self.max or self.below
        if not (low or high):
            raise ValueError("give at least one of min, max, above and below")
        if low and high and any(_is_over(low.of(sex), high.of(sex)) for sex in SEXES):
            raise ValueError("the lower limit is over the upper one")
        return self

    def bounds(self, sex: Sex) -> dict[str, float | Multiple]:
        """By their sign."""
        return {sign: limit.of(sex) for sign, limit in self.limits().items()}

    def by_sex(self) -> list[tuple[str, str, str]]:
        """Each sign, with its limit for a woman and for a man."""
        return [(sign, _in_words(limit.female), _in_words(limit.male)) for sign, limit in self.limits().items()]

    def in_words(self) -> str:
        words = []
        for sign, limit in self.limits().items():
            words.append(f"{sign} {_in_words(limit.female)}")
            if limit.male != limit.female:
                words.append(f"(female) or {_in_words(limit.male)} (male)")
        return " ".join(words)


class Range(AnyRange[Limit]):
    """Each limit is a number, or one for each sex: {female: 1.0, male: 1.2}."""


class Normal(NormalLimits):
    """Where the normal range is found, for a value that is written without one."""

    name: Name | None = Field(None, description="Under the site file's normal_ranges; by default, the criterion's.")


class Value(AnyRange[Annotated[BoundBySex, OneOrBySex]], MeasureSettings):
    """Each limit is a number, a multiple such as 2.5 x ULN or LLN, or one for each sex: {female: 1.0, male: 1.2}."""

    which: Literal["any", "last", "all"] = Field("any", description="Which of a patient's values must be in range.")
    normal: Annotated[
        Normal | None, BeforeValidator(lambda typed: {"name": typed} if isinstance(typed, str) else typed)
    ] = Field(None, description="The name of the site's normal range, and limits for a site that has none.")

    @property
    def normal_limits(self) -> set[NormalLimit]:
        """Those that its limits are multiples of."""
        return {bound.of for sex in SEXES for bound in self.bounds(sex).values() if isinstance(bound, Multiple)}

    @model_validator(mode="after")
    def _check_normal(self) -> Self:
        if self.normal and not self.normal_limits:
            raise ValueError("normal goes with a limit such as 2.5 x ULN or LLN")
        if self.normal_limits and not self.unit:
            raise ValueError(
                "a multiple of the normal needs the measure's unit, such as `unit: U/L`; "
                f"write `unit: {NO_UNIT}` for one that has none, such as the INR"
            )
        if self.normal and self.normal.unit and in_unit(1, self.normal.unit, self.measure) is None:
            raise ValueError("the unit under normal does not convert to the value's; change it, or give molar_mass")
        return self

    @model_serializer(mode="wrap")
    def _without_unused_normal(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """So that a recipe without it has the hash that its stored models hold."""
        return {key: value for key, value in dump(self).items() if key != "normal" or self.normal}


def limit_of(limits: NormalLimits, which: NormalLimit) -> BySex[float] | None:
    return limits.low if which == LLN else limits.high


def in_unit(number: float, unit: str, measure: Measure) -> float | None:
    """In the measure's unit, or None if it does not convert."""
    quantity = convert(Quantity(0, 0, number, unit), measure)
    return quantity.value if quantity else None
