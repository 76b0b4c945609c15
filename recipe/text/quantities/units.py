"""Spellings of units, and their size in the base unit of their dimension."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from recipe.core.language import installed_languages, pooled
from recipe.core.wording.quantities import QuantityWording
from recipe.text.fold import plain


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
_MICRO = ("u", "mc", "micro")
# By symbol: its dimension, its usual prefixes and its short spellings.
_METRIC = {
    "g": ("mass", "kmµnp", "g gm gr"),
    "mol": ("amount", "mµnp", "mol"),
    "Eq": ("charge", "m", "eq"),
    "L": ("volume", "dcmµf", "l"),
    "m": ("length", "kcmµ", "m"),
    "U": ("activity", "kmµ", "u ui iu"),
}
_OTHERS = {
    Unit("%", "percent"): "%",
    Unit("°C", "temperature"): "°c c cel celsius centigrade degc",
    Unit("°F", "temperature"): "°f f degf fahrenheit farenheit",
    Unit("°", "temperature"): "° deg",
    Unit("lb", "mass", 453.59237): "lb lb_av",
    Unit("st", "mass", 6350.29318): "stone_av",
    Unit("oz", "mass", 28.349523125): "oz oz_av",
    Unit("in", "length", 0.0254): "in_i",
    Unit("ft", "length", 0.3048): "ft ft_i",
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
    Unit("s", "time", 1 / 60): "sec",
    Unit("min", "time"): "min",
    Unit("h", "time", 60): "h",
    Unit("d", "time", 1440): "d",
    Unit("wk", "time", 10080): "wk",
    Unit("mo", "time", 43830): "mo",
    Unit("yr", "time", 525960): "yr",
}
# These are units only when they are the whole spelling.
_ALONE = {"in": "in_i", "st": "stone_av", "s": "sec", "a": "yr", "bpm": "/min", "g%": "g/dl", "mg%": "mg/dl", "1": ""}
_NOT_IN_PROSE = ("H", "M", "D", "J", "s", "S", "ST")  # a flag, an initial, the start of a day's number, a plural
_COUNTS = {"g/l": "10^9/l", "giga/l": "10^9/l", "t/l": "10^12/l", "k/ul": "10^3/ul", "k/mm3": "10^3/ul"}
_POWER = re.compile(r"[x×*]?10[\^*e]?(3|6|9|12)")
_SURFACE = re.compile(r"/(?:1[.,]73)m2?$")
_WORD = r"(?:[^\W\d_][\u0300-\u036f]?){1,14}+(?:\^?[23](?!\d))?"


class Units:
    """The units that can be spelled with their symbols and with some wording."""

    def __init__(self, wording: QuantityWording) -> None:
        self._atoms = _atoms(wording)
        self._not_units = wording.not_units
        per = f"[ ](?:{wording.per})[ ]"
        self._per = re.compile(per)
        self._percent = re.compile(wording.percent)
        self._noise = re.compile(rf"/?\{{[^{{}}]*\}}|[\s\[\]\u0300-\u036f]|\.$|(?:{wording.cells})(?=/)")
        self._degrees = re.compile(rf"^(?:°|(?:{wording.degrees}|deg)\.?|o)(?=[cf])")
        self._last_divisor = re.compile(rf"[ ]?(?:/|\b(?:{wording.per}) )(?!.*(?:/|{per}))")
        # What may be a unit; `known` decides.
        self.shape = re.compile(
            rf"""(?: (?:[°º˚]|{wording.degrees}|deg\.?)[ ]?(?:[cf]|celsius|centigrade|fah?renheit)\b
               | [°º˚℃℉] | (?:mg|g)?% | m?g[ ](?:%|{wording.percent}) | (?:{wording.percent})(?![\w/]) | [mc]m[ ]?hg\b
               | (?:(?:[x×*][ ]?)?10(?:[ ]?[\^*e])?(?:[369³⁶⁹]|12)(?=/)|{_WORD}|(?=/))
                 (?:(?:[ ]?/[ ]?|{per})(?:1[.,]73[ ]?m[2²]?|24[ ]?h\b|{_WORD})){{0,3}} )""",
            re.IGNORECASE | re.VERBOSE,
        )
        self.known = lru_cache(maxsize=4096)(self._known)
        self.leading = lru_cache(maxsize=4096)(self._leading)

    def _known(self, spelling: str) -> Unit | None:
        """The unit so spelled, or None."""
        key = self._key(spelling)
        if key != "g/l" or spelling.lstrip().startswith("G"):
            key = _COUNTS.get(key, key)
        head, *divisors = _ALONE.get(key, key).split("/")
        if power := _POWER.fullmatch(head):
            unit = Unit(f"10^{power[1]}", "", 10.0 ** int(power[1]))
        elif not head or head in self._atoms:
            unit = self._atoms.get(head, Unit("", ""))
        else:
            return None
        for divisor in divisors:
            below = self._atoms.get("d" if divisor == "24h" else divisor)
            if below is None:
                return None
            unit = Unit(f"{unit.name}/{below.name}", f"{unit.dimension}/{below.dimension}", unit.factor / below.factor)
        return unit._replace(name="G/L") if unit.name == "10^9/L" else unit

    def _key(self, spelling: str) -> str:
        key = unicodedata.normalize("NFKD", spelling.replace("º", "°").replace("˚", "°")).lower().replace("μ", "u")
        key = key.replace("n\u0303", "ñ")  # which folding keeps
        key = self._per.sub("/", key).replace("(24.h)", "24h")
        key = self._degrees.sub("", self._noise.sub("", key))
        key = _SURFACE.sub("", key)
        return key if key in self._atoms else self._percent.sub("%", key)

    def _leading(self, shape: str) -> tuple[str, int]:
        """The name and length of the unit that starts a match of `shape`: ("", 0) if none."""
        if shape in _NOT_IN_PROSE or plain(shape) in self._not_units:
            return "", 0
        if unit := self.known(shape):
            return unit.name, len(shape) if unit.name else 0
        divisor = self._last_divisor.search(shape)
        if divisor is None:
            return "", 0
        name, length = self.leading(shape[: divisor.start()])
        if name and "/" not in name and divisor[0] == "/":
            return shape, len(shape)  # "mg/dose" is not milligrams
        return name, length


def _atoms(wording: QuantityWording) -> dict[str, Unit]:
    """The units that are no ratio, by their spellings."""
    atoms = {spelling: unit for unit, spellings in _OTHERS.items() for spelling in spellings.split()}
    for symbol, (dimension, usual_prefixes, spellings) in _METRIC.items():
        names = [name for name, short in wording.metric_units.items() if short == symbol.lower()]
        for prefix in ("", *usual_prefixes):
            factor, long_prefix = _PREFIXES[prefix]
            short_prefixes = _MICRO if prefix == "µ" else (prefix,)
            written = [short + spelling for short in short_prefixes for spelling in spellings.split()]
            written += [long_prefix + name + plural for name in names for plural in ("", "s")]
            atoms |= dict.fromkeys(written, Unit(prefix + symbol, dimension, factor))
    return atoms | {spelling: atoms[symbol] for spelling, symbol in wording.units.items()}


@cache
def _typed_units() -> Units:
    """A recipe or a table may spell its units in any installed language."""
    return Units(pooled(language.quantities for language in installed_languages()))


def known_unit(spelling: str) -> Unit | None:
    """The unit so spelled in a recipe or a table, or None."""
    return _typed_units().known(spelling)


def parse_unit(spelling: str) -> Unit:
    """The unit so spelled; an unknown one matches only itself, whatever its case."""
    spelling = spelling.strip()
    if len(spelling) < 40 and (unit := known_unit(spelling)):
        return unit
    bare = spelling.lower().replace("[", "").replace("]", "")  # UCUM writes [pH]
    return Unit(spelling, "?" + bare)
