"""The words around a result, whatever is measured. All are folded."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_NOTHING = "(?!)"


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultWording:
    """Each text is a regular expression without a capturing group. The comments give English examples."""

    links: frozenset[str] = frozenset()  # may stand between a name and its value: "was", "found"
    clause_ends: frozenset[str] = frozenset()  # "and", "but"

    and_: str = _NOTHING
    or_: str = _NOTHING
    for_: str = _NOTHING  # "positive FOR a marker"
    the: str = _NOTHING  # with the space that follows it, if any
    is_: str = _NOTHING  # "the marker IS positive"
    negative: str = _NOTHING  # the start of the word
    name_joints: str = _NOTHING  # besides "and", they join names that share a value: "or", "by"
    name_leads: str = _NOTHING  # may follow a joint: "A and FOR THE B"

    share_of: str = _NOTHING  # "90% OF THE marker", with the space that follows it, if any
    out_of: str = _NOTHING  # "3 OUT OF 12"
    numbers: Mapping[str, int] = field(default_factory=dict)  # single words
    tens: str = _NOTHING  # those of `numbers` that a unit may follow: "TWENTY-two"

    pending: str = _NOTHING  # there is no result yet: "awaited", "not done"
    ongoing: str = _NOTHING  # those of `pending` that, of a treatment, do not mean that it has not begun
    pending_verb: str = _NOTHING  # "surgery HAS BEEN planned"
    pending_adjective: str = _NOTHING  # "surgery LEFT planned"
    pending_before: str = _NOTHING  # all that stands before a thing to come: "WE PLAN TO PERFORM A biopsy"

    history: str = _NOTHING  # opens a line that only recalls the past
    legend: str = _NOTHING  # before a value that is part of a definition: "reference range"
    legend_after: str = _NOTHING  # "positive IS DEFINED as"
    zero_to: str = _NOTHING  # in a scale: "0 TO 3"
    denial: str = _NOTHING  # "NO EVIDENCE OF"
