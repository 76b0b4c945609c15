"""Whether the conditions of a `derive` or a `checks` rule hold for a patient."""

from collections.abc import Mapping

from recipe.core.limits import ORDERS
from recipe.kinds.variables.outcomes import Outcome, ValueMention
from recipe.kinds.variables.shapes import Condition, Conditional

Mentions = Mapping[str, list[ValueMention]]
"""A patient's, for each variable."""


def evidence_for(rule: Conditional, outcomes: Mapping[str, Outcome], mentions: Mentions) -> ValueMention | None:
    """The mention behind the rule's first condition, if all of them hold on one side."""
    evidence = []
    for name, condition in rule.when.items():
        mention = outcomes[name].kept
        if not mention and condition.limits():
            mention = outcomes[name].bound
        if mention and (other := condition.before or condition.after):
            mention = _first_if_in_order(mentions[name], mentions[other], is_before=bool(condition.before))
        if not mention or not holds(condition, mention):
            return None
        evidence.append(mention)
    sides = {mention.side for mention in evidence if mention.side}
    return evidence[0] if len(sides) < 2 else None


def holds(condition: Condition, mention: ValueMention) -> bool:
    """A range or a bound must lie wholly within the limits. A presence's `no` holds only where it is asked for.

    >>> holds(Condition(below=1), ValueMention("1", comparator="<"))
    True
    >>> holds(Condition(min=10), ValueMention("20", low=5))
    False
    """
    if (condition.among or mention.is_denial) and mention.value not in condition.among:
        return False
    if mention.value in condition.other_than:
        return False
    for sign, limit in condition.limits().items():
        low, high = mention.ends
        end = low if ">" in sign else high
        is_same_bound = mention.comparator == sign and end == limit
        if not (ORDERS[sign](end, limit) or is_same_bound):
            return False
    return True


def _first_if_in_order(
    mentions: list[ValueMention], others: list[ValueMention], is_before: bool
) -> ValueMention | None:
    """The first of `mentions`, if it is surely on that side of the first of `others`.

    >>> treatment = ValueMention("yes", date="2020-03-02")
    >>> _first_if_in_order([treatment], [ValueMention("yes", date="2020-06")], is_before=True) is treatment
    True
    >>> _first_if_in_order([treatment], [ValueMention("yes", date="2020")], is_before=True) is None
    True
    """
    first = min(filter(_when, mentions), key=_when, default=None)
    other = min(filter(_when, others), key=_when, default=None)
    if not first or not other:
        return None
    earlier, later = (first, other) if is_before else (other, first)
    if later.historical and not later.date:
        return None  # its note's date is only the latest possible
    is_in_order = _when(earlier) < _when(later) and not _when(later).startswith(_when(earlier))
    return first if is_in_order else None


def _when(mention: ValueMention) -> str:
    return mention.date or str(mention.note_date or "")
