"""The value that most of a patient's mentions give, for `keep: commonest`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from recipe.kinds.variables.outcomes import ValueMention

_LEAD = 2  # times the votes of any other value


def commonest(mentions: Sequence[ValueMention], broader: Mapping[str, set[str]]) -> ValueMention | None:
    """The first mention of the value with a clear lead. A general value votes for those that refine it.

    >>> mentions = [ValueMention(value) for value in ("fruit", "fruit", "apple", "leek")]
    >>> commonest(mentions, {"apple": {"fruit"}}).value
    'apple'
    >>> commonest([*mentions, ValueMention("pear")], {"apple": {"fruit"}, "pear": {"fruit"}}) is None
    True
    """
    counts = Counter(mention.value for mention in mentions)
    refined = {general for value in counts for general in broader.get(value, ())}
    voters = {value: {value, *broader.get(value, ())} for value in counts if value not in refined}

    def votes(values: set[str]) -> int:
        return sum(counts[value] for value in values)

    leader = max(voters, key=lambda value: votes(voters[value]))
    for others in voters.values():
        if votes(voters[leader] - others) < _LEAD * votes(others - voters[leader]):
            return None
    return next(mention for mention in mentions if mention.value == leader)
