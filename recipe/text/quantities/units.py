"""Spellings of units, and their size in the base unit of their dimension."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    dimension: str  # such as "mass/volume"; an unknown unit is its own dimension
    factor: float = 1.0


_PREFIXES = {
    "k": (1e3, "kilo"),
    "": (1.0, ""),
    "d": (1e-1, "deci"),
    "c": (1e-2, "centi"),
    "m": (1e-3, "milli"),
    "µ": (1e-6, "micro"),
    "n": (1e-9, "nano"),
    "p": (1e-12, "pico"),
    "f": (1e-15, "femto"),
}
# Symbol, dimension, usual prefixes, short spellings, words.
_METRIC = (
    ("g", "mass", "kmµnp", "g gm gr", "gram gramme"),
    ("mol", "amount", "mµnp", "mol", "mole"),
    ("Eq", "charge", "m", "eq", "equivalent"),
    ("L", "volume", "dcmµf", "l", "liter litre"),
    ("m", "length", "kcmµ", "m", "meter metre"),
    ("U", "activity", "kmµ", "u ui iu", "unit unite"),
)
_OTHERS = {
    Unit("%", "percent"): "% percent pourcent pourcents",
    Unit("°C", "temperature"): "°c c cel celsius centigrade degc",
    Unit("°F", "temperature"): "°f f degf fahrenheit farenheit",
    Unit("°", "temperature"): "° deg degree degrees degre degres",
    Unit("kg", "mass", 1e3): "kgs kilo kilos",
    Unit("lb", "mass", 453.59237): "lb lbs pound pounds lb_av",
    Unit("oz", "mass", 28.349523125): "oz ounce ounces oz_av",
    Unit("cm", "length", 1e-2): "cms",
    Unit("in", "length", 0.0254): "inch inches in_i",
    Unit("ft", "length", 0.3048): "ft foot feet ft_i",
    Unit("m2", "area"): "m2",
    Unit("cm2", "area", 1e-4): "cm2",
    Unit("mm2", "area", 1e-6): "mm2",
    Unit("mL", "volume", 1e-3): "cc cm3",
    Unit("µL", "volume", 1e-6): "mm3",
    Unit("mmHg", "pressure"): "mmhg",
    Unit("cmHg", "pressure", 10): "cmhg",
    Unit("kPa", "pressure", 7.500617): "kpa",
    Unit("Gy", "radiation"): "gy",
    Unit("cGy", "radiation", 1e-2): "cgy",
    Unit("s", "time", 1 / 60): "sec second seconds seconde secondes",
    Unit("min", "time"): "min mins mn minute minutes",
    Unit("h", "time", 60): "h hr hrs hour hours heure heures",
    Unit("d", "time", 1440): "d day days j jour jours",
    Unit("wk", "time", 10080): "wk wks week weeks semaine semaines",
    Unit("mo", "time", 43830): "mo mos month months mois",
    Unit("yr", "time", 525960): "yr yrs yo year years ans annee annees",
}
# In prose these are mostly words, so they count only as a whole cell or a measure's unit.
_ALONE = {"in": "inch", "s": "sec", "a": "yr", "an": "yr", "bpm": "/min", "g%": "g/dl", "mg%": "mg/dl", "1": ""}
_WORDS = ("in", "s", "a", "an")
_COUNTS = {"g/l": "10^9/l", "giga/l": "10^9/l", "t/l": "10^12/l", "k/ul": "10^3/ul", "k/mm3": "10^3/ul"}
_ATOMS = {spelling: unit for unit, spellings in _OTHERS.items() for spelling in spellings.split()}
for _symbol, _dimension, _usual, _short, _words in _METRIC:
    for _prefix in ("", *_usual):
        _factor, _long = _PREFIXES[_prefix]
        _spellings = [p + s for p in (("u", "mc", "micro") if _prefix == "µ" else (_prefix,)) for s in _short.split()]
        _spellings += [_long + word + plural for word in _words.split() for plural in ("", "s")]
        _ATOMS |= dict.fromkeys(_spellings, Unit(_prefix + _symbol, _dimension, _factor))

_POWER = re.compile(r"[x×*]?10[\^*e]?(3|6|9|12)")
_NOISE = re.compile(r"/?\{[^{}]*\}|[\s\[\]\u0300-\u036f]|\.$|(?:cell|cellule|element)s?(?=/)")
_DEGREES = re.compile(r"^(?:°|deg(?:ree?s?)?\.?|o)(?=[cf])")
_SURFACE = re.compile(r"/(?:1[.,]73)m2?$")


@lru_cache(maxsize=4096)
def known_unit(spelling: str) -> Unit | None:
    """The unit so spelled, or None."""
    key = unicodedata.normalize("NFKD", spelling.replace("º", "°").replace("˚", "°")).lower().replace("μ", "u")
    key = re.sub(r" p(?:er|ar) ", "/", key).replace("(24.h)", "24h")
    key = _SURFACE.sub("", _DEGREES.sub("", _NOISE.sub("", key))).replace("pourcent", "%").replace("percent", "%")
    if key != "g/l" or spelling.lstrip().startswith("G"):
        key = _COUNTS.get(key, key)
    head, *divisors = _ALONE.get(key, key).split("/")
    if power := _POWER.fullmatch(head):
        unit = Unit(f"10^{power[1]}", "", 10.0 ** int(power[1]))
    elif not head or head in _ATOMS:
        unit = _ATOMS.get(head, Unit("", ""))
    else:
        return None
    for divisor in divisors:
        below = Unit("d", "time", 1440) if divisor == "24h" else _ATOMS.get(divisor)
        if below is None:
            return None
        unit = Unit(f"{unit.name}/{below.name}", f"{unit.dimension}/{below.dimension}", unit.factor / below.factor)
    return unit._replace(name="G/L") if unit.name == "10^9/L" else unit


def parse_unit(spelling: str) -> Unit:
    """The unit so spelled; an unknown one matches only itself, whatever its case."""
    spelling = spelling.strip()
    if len(spelling) < 40 and (unit := known_unit(spelling)):
        return unit
    bare = spelling.lower().replace("[", "").replace("]", "")  # UCUM writes [pH]
    return Unit(spelling, "?" + bare)


_WORD = r"(?:[^\W\d_][\u0300-\u036f]?){1,14}+(?:\^?[23](?!\d))?"
# What may be a unit; `known_unit` decides.
UNIT_SHAPE = re.compile(
    rf"""(?: (?:[°º˚]|deg(?:r[eé]\u0301?e?s?|\.)?)[ ]?(?:[cf]|celsius|centigrade|fah?renheit)\b
           | [°º˚℃℉] | (?:mg|g)?% | m?g[ ](?:%|percent) | pour[ ]cent\b | [mc]m[ ]?hg\b
           | (?:(?:[x×*][ ]?)?10[\^*e]?(?:[369³⁶⁹]|12)(?=/)|{_WORD}|(?=/))
             (?:(?:[ ]?/[ ]?|[ ]p(?:er|ar)[ ])(?:1[.,]73[ ]?m[2²]?|24[ ]?h\b|{_WORD})){{0,3}} )""",
    re.IGNORECASE | re.VERBOSE,
)
_LAST_DIVISOR = re.compile(r"[ ]?(?:/|\bp(?:er|ar) )(?!.*(?:/| p(?:er|ar) ))")


@lru_cache(maxsize=4096)
def leading_unit(shape: str) -> tuple[str, int]:
    """The name and length of the unit that starts a match of UNIT_SHAPE: ("", 0) if none."""
    if shape in ("H", "M", "D", "J") or unicodedata.normalize("NFD", shape.lower()).rstrip("\u0300\u0302") in _WORDS:
        return "", 0
    if unit := known_unit(shape):
        return unit.name, len(shape) if unit.name else 0
    divisor = _LAST_DIVISOR.search(shape)
    name, length = leading_unit(shape[: divisor.start()]) if divisor else ("", 0)
    if name and "/" not in name and divisor and divisor[0] == "/":
        return shape, len(shape)  # "mg/dose" is not milligrams
    return name, length
