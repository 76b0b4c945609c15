"""Express a quantity in a measure's unit."""

from dataclasses import dataclass

from recipe.text.quantities.finder import Quantity
from recipe.text.quantities.multiples import NORMAL_LIMITS
from recipe.text.quantities.units import Unit, parse_unit


@dataclass(frozen=True)
class Measure:
    """How something is measured: its unit, the values it can take in that unit, and its molar mass in g/mol."""

    unit: str
    plausible: tuple[float, float] | None = None
    molar_mass: float | None = None
    takes_multiples: bool = False  # whether "3 x ULN" is one of its values, which then keeps ULN for its unit


# What a number written without a unit may be in, when it cannot be in the measure's.
_CUSTOMARY = {
    "mg/dL": ("µmol/L", "mmol/L"),
    "mg/L": ("µmol/L", "mg/dL"),
    "µmol/L": ("mg/dL",),
    "mmol/L": ("mg/dL", "g/L"),
    "g/dL": ("g/L",),
    "g/L": ("g/dL", "mg/dL"),
    "G/L": ("/µL",),
    "/µL": ("G/L",),
    "°C": ("°F",),
    "°F": ("°C",),
    "kg": ("lb", "g"),
    "lb": ("kg",),
    "mm": ("cm",),
    "cm": ("m", "mm"),
    "in": ("cm",),
    "m": ("cm",),
    "mmHg": ("cmHg",),
    "%": ("mmol/mol",),
    "mmol/mol": ("%",),
}
_BODY_TEMPERATURES = {"°C": (25.0, 46.0), "°F": (77.0, 115.0)}
_FEW_GRAMS = 5
_HIGHEST_HBA1C = 35  # a percentage that can go higher is not HbA1c
_NGSP_SLOPE, _NGSP_INTERCEPT = 0.09148, 2.152


def convert(quantity: Quantity, measure: Measure) -> Quantity | None:
    """The quantity in the measure's unit, or None when their dimensions differ."""
    if measure.takes_multiples and quantity.unit in NORMAL_LIMITS:
        return quantity
    target = parse_unit(measure.unit)
    source = source_unit(quantity, measure)
    value = _express(quantity.value, source, target, measure)
    if value is None:
        return None
    low = None if quantity.low is None else _express(quantity.low, source, target, measure)
    is_plausible = not measure.plausible or measure.plausible[0] <= value <= measure.plausible[1]
    return quantity._replace(value=value, unit=target.name, is_plausible=is_plausible, low=low, written=quantity)


def source_unit(quantity: Quantity, measure: Measure) -> Unit:
    """The unit that the quantity is taken to be in."""
    target = parse_unit(measure.unit)
    is_bare = not quantity.unit or (quantity.unit == "°" and target.dimension == "temperature")
    if not measure.unit and measure.plausible and quantity.unit[:1] == "°":
        is_bare = True  # only one scale of degrees can be plausible
    source = _implied_unit(quantity.value, target, measure) if is_bare else parse_unit(quantity.unit)
    if source.name == "g" and target.dimension == "mass/volume" and target.name.startswith("g/"):
        return _grams_per_volume(quantity.value, target, measure)
    return source


def _implied_unit(value: float, target: Unit, measure: Measure) -> Unit:
    limits = measure.plausible or _BODY_TEMPERATURES.get(target.name)
    if not limits or limits[0] <= value <= limits[1]:
        return target
    fitting = [
        unit
        for unit in map(parse_unit, _CUSTOMARY.get(target.name, ()))
        if (other := _express(value, unit, target, measure)) is not None and limits[0] <= other <= limits[1]
    ]
    return fitting[0] if len(fitting) == 1 else target


def _grams_per_volume(value: float, target: Unit, measure: Measure) -> Unit:
    """Speech drops the volume: "Hb 9g5" is per decilitre, "glycémie 1g26" per litre. A larger number is a dose."""
    limits = measure.plausible
    if target.name == "g/L" and value < _FEW_GRAMS and (not limits or limits[0] <= value):
        return target
    return parse_unit("g/dL" if limits or target.name == "g/dL" else "g")


def _express(value: float, source: Unit, target: Unit, measure: Measure) -> float | None:
    names = source.name, target.name
    if source.name == target.name:
        return value
    # Clinical limits are stated to one decimal in both scales: 48 mmol/mol is 6.5%, 100.4 °F is 38 °C.
    if names == ("mmol/mol", "%"):
        is_hba1c = not measure.plausible or measure.plausible[1] <= _HIGHEST_HBA1C
        return round(value * _NGSP_SLOPE + _NGSP_INTERCEPT, 1) if is_hba1c else None
    if names == ("%", "mmol/mol"):
        return float(round((value - _NGSP_INTERCEPT) / _NGSP_SLOPE))
    if names == ("°F", "°C"):
        return round((value - 32) / 1.8, 6)
    if names == ("°C", "°F"):
        return round(value * 1.8 + 32, 6)
    # Writers mix up grams and giga per litre, and no measure comes in both.
    if source.name == "G/L" and target.dimension != source.dimension:
        source = parse_unit("g/L")
    elif source.name == "g/L" and target.dimension == "/volume":
        source = parse_unit("G/L")
    value *= source.factor / target.factor
    if source.dimension != target.dimension:
        if measure.molar_mass and source.dimension.replace("amount", "mass", 1) == target.dimension:
            value *= measure.molar_mass
        elif measure.molar_mass and source.dimension.replace("mass", "amount", 1) == target.dimension:
            value /= measure.molar_mass
        else:
            return None
    return float(f"{value:.10g}")
