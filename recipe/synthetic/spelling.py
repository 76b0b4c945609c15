"""How a French doctor writes a date."""

from datetime import date
from random import Random

from recipe.synthetic.story import Precision

MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
SHORT_MONTHS = "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc."
DAYS_AGO = {0: ("ce jour", "aujourd'hui"), 1: ("hier",), 2: ("avant-hier",)}

# Each style's habits; a repeated pattern is a more common one.
FULL_DAYS = {
    "list": ("{dd}/{mm}/{yy}", "{dd}/{mm}/{yy}", "{dd}/{mm}/{yyyy}", "{d}/{m}/{yy}", "{dd}.{mm}.{yy}"),
    "letter": ("{nth} {month} {yyyy}", "{nth} {month} {yyyy}", "{nth} {mon} {yyyy}", "{dd}/{mm}/{yyyy}"),
    "form": ("{dd}.{mm}.{yyyy}", "{dd}-{mm}-{yyyy}", "{dd}/{mm}/{yyyy}", "{dd}/{mm}/{yyyy}", "{yyyy}-{mm}-{dd}"),
}
YEARLESS_DAYS = {"list": ("{dd}/{mm}",), "letter": ("{nth} {month}",), "form": ("{dd}/{mm}", "{nth} {mon}")}
MONTHS_ONLY = {
    "list": ("{mm}/{yyyy}", "{mon} {yyyy}"),
    "letter": ("{month} {yyyy}",),
    "form": ("{mm}/{yyyy}", "{month} {yyyy}"),
}


def spell_in_full(rng: Random, style: str, day: date) -> str:
    return _fill(rng.choice(FULL_DAYS[style]), day)


def spell(rng: Random, style: str, day: date, precision: Precision, today: date, slot: str) -> tuple[str, str]:
    """Return the preposition that the slot (`on`, `of` or `bare`) asks for, and the date's own words."""
    days_ago = (today - day).days
    if precision == "year":
        on, of, words = "en ", "de ", str(day.year)
    elif precision == "month":
        on, of, words = "en ", "de ", _fill(rng.choice(MONTHS_ONLY[style]), day)
    elif days_ago in DAYS_AGO and rng.random() < 0.75:
        on, of, words = "", "de ", rng.choice(DAYS_AGO[days_ago])
    elif 2 < days_ago < 15 and slot == "on" and rng.random() < 0.08:
        on, of, words = "", "", f"il y a {days_ago} jours"
    elif day.year == today.year and abs(days_ago) < 100 and slot != "bare" and rng.random() < 0.18:
        on, of, words = "le ", "du ", _fill(rng.choice(YEARLESS_DAYS[style]), day)
    else:
        on, of, words = "le ", "du ", spell_in_full(rng, style, day)
    if of == "de " and words[0] in "aoh":
        of = "d'"
    return {"on": on, "of": of, "bare": ""}[slot], words


def iso(day: date, precision: Precision) -> str:
    return day.isoformat()[: {"day": 10, "month": 7, "year": 4}[precision]]


def _fill(pattern: str, day: date) -> str:
    return pattern.format(
        d=day.day,
        dd=f"{day.day:02}",
        nth="1er" if day.day == 1 else day.day,
        m=day.month,
        mm=f"{day.month:02}",
        mon=SHORT_MONTHS.split()[day.month - 1],
        month=MONTHS.split()[day.month - 1],
        yy=f"{day.year % 100:02}",
        yyyy=day.year,
    )
