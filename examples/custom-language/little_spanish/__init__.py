"""A little Spanish. It shows the form, and is too small for real notes."""

from recipe import Language
from recipe.core.wording import qualifiers as cue
from recipe.core.wording.dates import DateWording, Shift
from recipe.core.wording.notation import table, words

MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"

SPANISH = Language(
    code="es",
    name="Spanish",
    thousands_mark=".",
    common_words="el|los|las|con|por|una|del|hace",
    cue_words=r"no \pL+|sin \pL+|niega|madre|padre",
    accents="áéíóúñ",
    month_names=MONTHS,
    dates=DateWording(
        months={name: number for number, name in enumerate(MONTHS.split(), 1)},
        before_month=" de",
        before_year="de",
        cues=table(("el", "day"), ("en", "period")),
        phrases=table(("hoy", Shift("note", 0)), ("ayer", Shift("note", -1))),
        time_units=table(("dia|dias", "day"), ("mes|meses", "month"), ("año|años", "year")),
        count_before=table(("hace", Shift("note", -1))),
    ),
    qualifiers=cue.QualifierWording(
        forward=(
            (cue.NEGATES, "no / sin / niega"),
            (cue.DOUBTS, "posible / sospecha de"),
            (cue.ENDS_CLAUSE, "pero"),
        ),
        backward=((cue.NEGATES_PHRASE, "descartado|descartada"),),
        kinship=cue.Kinship(relatives=words("madre padre")),
    ),
)
