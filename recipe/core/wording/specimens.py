"""How a report labels its specimens, and says when they were taken. All is folded."""

from dataclasses import dataclass

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class SpecimenWording:
    """Each text is a regular expression without a capturing group. The comments give English examples."""

    label_lead: str = NOTHING  # "SPECIMEN B"
    block: str = NOTHING  # "BLOCK B4" is cut from specimen B
    number_sign: str = NOTHING  # "jar NO. 2"
    material: str = NOTHING  # shows that a numbered line is a specimen's heading: "1. Liver, BIOPSY"
    not_material: str = NOTHING  # shows that it is a problem or a plan: "1. Pain AFTER biopsy"
    field: str = NOTHING  # says what a report with no labels is about: "PROCEDURE: excision"
    whole_report: str = NOTHING  # the title of a part that is no longer about the last specimen: "COMMENT"
    left: str = NOTHING
    right: str = NOTHING
    taken: str = NOTHING  # all that stands before the day of a report's specimens: "DATE COLLECTED"
    found_on: str = NOTHING  # between a result and its specimen or its date: "positive ON the biopsy"
    recalled: str = NOTHING  # before a result that is not new: "LAST PSA"
