"""The result of an Observation, or of one of its components."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from recipe_adapters.sources.fhir.elements import Resource, codings_of, main_code

MEASURED = ("valueQuantity", "valueRange", "valueRatio")
NORMAL_FIELDS = ("normal_low", "normal_high", "normal_range")

_UCUM = "http://unitsofmeasure.org"
# A code such as 1, /min, {copies}/mL or [arb'U]/mL says less to a recipe than the words written beside it.
_SELF_SUFFICIENT_CODE = re.compile(r"(?!1$|[/{])[^'(.]+(\{.*\})?")


class Result(NamedTuple):
    value: Any = None
    unit: str | None = None


def result_of(observation: Resource) -> Result:
    if quantity := observation.get("valueQuantity"):
        return _quantity(quantity, quantity.get("comparator") or "")
    if range_ := observation.get("valueRange"):
        return _range(range_.get("low") or {}, range_.get("high") or {})
    if ratio := observation.get("valueRatio"):
        return _ratio(ratio.get("numerator") or {}, ratio.get("denominator") or {})
    for name in ("valueString", "valueInteger", "valueBoolean"):
        if name in observation:
            return Result(observation[name])
    return Result(main_code(observation.get("valueCodeableConcept") or {}))


def normal_of(observation: Resource) -> dict[str, str | None]:
    """The NORMAL_FIELDS of its normal range. Of several, such as one for each sex, none is chosen."""
    ranges = [one for one in observation.get("referenceRange") or () if _is_normal(one.get("type") or {})]
    if len(ranges) != 1:
        return {}
    value_unit = result_of(observation).unit
    return {
        "normal_low": _limit(ranges[0].get("low") or {}, value_unit),
        "normal_high": _limit(ranges[0].get("high") or {}, value_unit),
        "normal_range": ranges[0].get("text"),
    }


def _is_normal(meaning: Resource) -> bool:
    """A range with no type is the normal one. Others are, for instance, the target of a treatment."""
    names = [meaning.get("text") or "", *(coding["code"] for coding in codings_of(meaning))]
    return not meaning or any(name.lower().startswith("normal") for name in names)


def _limit(quantity: Resource, value_unit: str | None) -> str | None:
    if quantity.get("value") is None:
        return None
    unit = _unit(quantity)
    return str(quantity["value"]) if unit in (None, value_unit) else f"{quantity['value']} {unit}"


def _quantity(quantity: Resource, comparator: str) -> Result:
    if quantity.get("value") is None:
        return Result(unit=_unit(quantity))
    return Result(f"{comparator}{quantity['value']}", _unit(quantity))


def _range(low: Resource, high: Resource) -> Result:
    if low.get("value") is None:
        return _quantity(high, "<=")
    if high.get("value") is None:
        return _quantity(low, ">=")
    return Result(f"{low['value']}-{high['value']}", _unit(high) or _unit(low))


def _ratio(numerator: Resource, denominator: Resource) -> Result:
    """A titre stays as it is written, 1:64. An amount for another amount is divided: 30 mg/g."""
    if numerator.get("value") is None or denominator.get("value") is None:
        return Result()
    comparator = numerator.get("comparator") or ""
    divisor = Decimal(denominator["value"])
    divisor_unit = _unit(denominator)
    if not divisor or divisor_unit in (None, "1") or divisor_unit == _unit(numerator):
        return Result(f"{comparator}{numerator['value']}:{denominator['value']}")
    quotient = Decimal(numerator["value"]) / divisor
    return Result(f"{comparator}{float(quotient):.10g}", f"{_unit(numerator) or ''}/{divisor_unit}")


def _unit(quantity: Resource) -> str | None:
    """`unit` is free text for people to read, so the UCUM code comes first."""
    code: str | None = quantity.get("code")
    if code and quantity.get("system") == _UCUM and _SELF_SUFFICIENT_CODE.fullmatch(code):
        return code
    return quantity.get("unit") or code
