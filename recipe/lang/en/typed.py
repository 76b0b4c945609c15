"""What people type in English."""

from recipe.core.wording.notation import phrases, table, words
from recipe.core.wording.typed import TypedWording

TYPED = TypedWording(
    present=words("present"),
    absent=words("absent"),
    not_met=words("notmet unmet"),
    positive=words("positive pos"),
    negative=words("negative neg"),
    equivocal=words("borderline"),
    unknown=frozenset(
        phrases("unknown, unk, missing, not known|available|done|applicable|evaluated|assessed|reported")
    ),
    female=words("f female feminine woman w"),
    male=words("m male masculine man"),
    other_sex=words("u unknown unk other o x na n/a"),
    death=words("death deaths died dead deceased"),
    durations=table(("day|days", "day"), ("week|weeks", "week"), ("month|months", "month"), ("year|years", "year")),
    operators={"and": "and", "or": "or", "not": "not"},
    drug_forms="(?:tab(?:let)?|cap(?:sule|let)?|inj(?:ection|ectable)?|sol(?:n|ution)?|susp(?:ension)?|patch(?:es)?"
    "|oral|po|iv|sl|sublingual|topical|transdermal|chewable|spray|cream|ointment|gel|syrup|inhaler|inhalation|vial"
    "|syringe|powder|extended|delayed|er|xl|xr|sr|cr|ec|dr|hr|suppository|mg|mcg|ug|ml|meq|iu|unit|drop|actuat|nda)s?",
    salts="(?:bi)?tartrate|succinate|bes[iy]late|hcl|hydrochloride|maleate|mes[iy]late|fumarate|(?:bi)?sulfate"
    "|(?:mono|di)nitrate|sodium|calcium|potassium",
    minerals="magnesium|calcium|sodium|potassium|zinc|ferrous|iron|barium|copper",
)
