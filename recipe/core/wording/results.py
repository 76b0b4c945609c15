"""The words around a result, whatever is measured. All are folded."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultWording:
    """Each text is a regular expression without a capturing group. The comments give English examples."""

    links: frozenset[str] = frozenset()  # may stand between a name and its value: "was", "found"
    clause_ends: frozenset[str] = frozenset()  # "and", "but"

    and_: str = NOTHING
    or_: str = NOTHING
    for_: str = NOTHING  # "positive FOR a marker"
    the: str = NOTHING  # with the space that follows it, if any
    is_: str = NOTHING  # "the marker IS positive"
    negative: str = NOTHING  # the start of the word
    name_joints: str = NOTHING  # besides "and", they join names that share a value: "or", "by"
    name_leads: str = NOTHING  # may follow a joint: "A and FOR THE B"

    share_of: str = NOTHING  # "90% OF THE marker", with the space that follows it, if any
    out_of: str = NOTHING  # "3 OUT OF 12"
    numbers: Mapping[str, int] = field(default_factory=dict)  # single words
    tens: str = NOTHING  # those of `numbers` that a unit may follow: "TWENTY-two"
    affected: str = NOTHING  # "3 cores are POSITIVE"
    spared: str = NOTHING  # "9 cores are BENIGN", and not of one feature only, as in "negative for necrosis"
    examined: str = NOTHING  # "12 cores SUBMITTED"
    all_spared: str = NOTHING  # "12 cores, ALL BENIGN"
    found_in: str = NOTHING  # "carcinoma IS PRESENT IN 4 cores"
    tally_links: str = NOTHING  # "two OF THEM ARE positive"
    tally_joints: str = NOTHING  # "12 examined, OF WHICH two positive"
    numbered: str = NOTHING  # before a number that counts nothing: "LEVEL 2"
    date_lead: str = NOTHING  # "biopsy ON 3/12"
    procedure: str = NOTHING  # a date may follow it with no such word: "BIOPSY 3/12"
    undetectable: str = NOTHING

    contrast: str = NOTHING  # opens a clause about something else: "BUT negative in the tumor"

    # These two run on whole notes, in RE2, so they cannot look around.
    correction: str = NOTHING  # announces one: "AMENDED REPORT"
    in_error: str = NOTHING  # "positive IN ERROR"
    formerly: str = NOTHING  # in a correction, it comes before the wrong value: "INSTEAD OF"
    replacement: str = NOTHING  # and this before the right one: "SHOULD READ"

    pending: str = NOTHING  # there is no result yet: "awaited", "not done"
    ongoing: str = NOTHING  # those of `pending` that alone do not show that a treatment has not begun
    pending_verb: str = NOTHING  # "surgery HAS BEEN planned"
    pending_adjective: str = NOTHING  # "surgery LEFT planned"
    rest_of_label: str = NOTHING  # "neoadjuvant TREATMENT: not specified"
    pending_before: str = NOTHING  # all that stands before a thing to come: "WE PLAN TO PERFORM A biopsy"
    withheld: str = NOTHING  # the start of a word that negates without denying: "DECLINed"
    present: str = NOTHING  # ends a denial in a form that has lost its lines: "no muscle PRESENT"

    history: str = NOTHING  # opens a line that only recalls the past
    legend: str = NOTHING  # before a value that is part of a definition: "reference range"
    general: str = NOTHING  # in its clause, makes a value no one's: "if", "women with"
    but: str = NOTHING  # ends that clause
    legend_after: str = NOTHING  # "positive IS DEFINED as"
    defining: str = NOTHING  # an everyday word, which makes a legend only with a limit: "over 1% IS CONSIDERED"
    limit: str = NOTHING  # "AT LEAST"
    zero_to: str = NOTHING  # in a scale: "0 TO 3"
    denial: str = NOTHING  # "NO EVIDENCE OF"
