"""From one patient's mentions to one value for each variable, and the conflicts among them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby
from typing import NamedTuple

from recipe.kinds.variables.reading import BOUND
from recipe.kinds.variables.settings import Condition, Rule, Variable, VariablesRecipe

_AGREEMENT = 3 / 4  # of a note's mentions
_SAME_SPECIMEN, _NEXT_SPECIMEN = 150, 400  # characters
_MOST_SPECIMENS = 200
_FAILED, _SHORT, _TWO_SAMPLES = "failed check", "uncounted specimen", "two samples"


class Mention(NamedTuple):
    person_id: str
    variable: str
    value: str
    note_id: str
    start: int
    end: int
    side: str | None
    note_date: date | None
    note_type: str | None
    in_addendum: bool
    low: float | None
    comparator: str | None
    total: int | None
    is_overall: bool
    date: str | None
    historical: bool
    set_aside: str | None


class Outcome(NamedTuple):
    kept: Mention | None  # with the variable's value
    seen: list[Mention]  # one for each value of each note and side
    reason: str  # why that value, or none

    @property
    def is_conflict(self) -> bool:
        return len({mention.value for mention in self.seen}) > 1 or self.reason in (_FAILED, _SHORT, _TWO_SAMPLES)

    @property
    def confidence(self) -> float:
        """The share of the values seen that agree."""
        agreeing = sum(self.kept is not None and mention.value == self.kept.value for mention in self.seen)
        return agreeing / len(self.seen) if agreeing else 1.0


class Merger:
    def __init__(self, recipe: VariablesRecipe, local_types: Mapping[str, list[str]]) -> None:
        """`local_types` has the site's names for the recipe's note types."""
        self._recipe, self._order = recipe, recipe.order
        bound = {name.lower(): local for name, local in local_types.items()}
        self._ranks = {
            name: {
                local.lower(): rank
                for rank, source in reversed(list(enumerate(variable.sources or recipe.sources)))
                for local in bound.get(source.lower(), [source])
            }
            for name, variable in recipe.variables.items()
        }

    def merge(self, mentions: Iterable[Mention]) -> dict[str, Outcome]:
        """`mentions` are in the order of their notes' dates, then of the text."""
        own: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            own[mention.variable].append(mention)
        outcomes: dict[str, Outcome] = {}
        for name in self._order:
            variable = self._recipe.variables[name]
            outcome = self._written(name, variable, [mention for mention in own[name] if mention.set_aside != BOUND])
            if variable.total_of and not outcome.seen and (count := outcomes[variable.total_of].kept) and count.total:
                outcome = Outcome(count._replace(variable=name, value=str(count.total)), [], "")
            for rule in variable.derive:
                if any(outcomes[other].kept for other in rule.unless):
                    continue
                if evidence := _evidence(rule, outcomes, own):
                    derived = evidence._replace(variable=name, value=rule.value, total=None)
                    kept = outcome.kept
                    if not outcome.seen or (
                        rule.overrides and (not kept or self._rank(name, derived) <= self._rank(name, kept))
                    ):
                        is_new = not kept or kept.value != rule.value
                        seen = [mention for mention in outcome.seen if mention.value != variable.undecided]
                        outcome = Outcome(derived, [*seen, derived], "derived") if is_new else outcome
                    break
            if variable.keep == "sum" and outcome.kept and _is_short(outcome.kept, own[name]):
                outcome = Outcome(None, outcome.seen, _SHORT)
            if outcome.kept and (rival := self._rival(name, outcome.kept, own)):
                outcome = Outcome(None, list(dict.fromkeys([*outcome.seen, outcome.kept, rival])), _TWO_SAMPLES)
            for check in variable.checks:
                if outcome.kept and _evidence(check, outcomes, own) and not _holds(check.expect, outcome.kept):
                    outcome = Outcome(None, outcome.seen or [outcome.kept], _FAILED)
            outcomes[name] = outcome
        for name, variable in self._recipe.variables.items():
            if variable.detail_of and outcomes[variable.detail_of].reason == _TWO_SAMPLES and outcomes[name].kept:
                outcomes[name] = Outcome(None, outcomes[name].seen, _TWO_SAMPLES)
        return outcomes

    def _rival(self, name: str, kept: Mention, mentions: dict[str, list[Mention]]) -> Mention | None:
        """Another value, written or implied by a rule, that an equal source gives for another side or sample."""
        variable = self._recipe.variables[name]
        if variable.keep != "agreed" or variable.several:
            return None
        implied = [
            mention._replace(variable=name, value=rule.value)
            for rule in variable.derive
            if len(rule.when) == 1
            for other, condition in rule.when.items()
            for mention in mentions[other]
            if condition.among and _holds(condition, mention)
        ]
        # One test overrules another only on the same sample, and the two are then written together.
        can_overrule = any(rule.overrides for rule in variable.derive)
        given = [own for own in (*mentions[name], *implied) if self._rank(name, own) == self._rank(name, kept)]
        agreeing = [kept, *(own for own in given if own.value == kept.value)]
        notes, starts = {own.note_id for own in agreeing}, sorted(own.start for own in agreeing)
        for own in given:
            if own.value == kept.value or own.set_aside:
                continue
            if own.side and kept.side and own.side != kept.side:
                return own
            place = bisect_right(starts, own.start - _NEXT_SPECIMEN)
            is_near = notes != {own.note_id} or (place < len(starts) and starts[place] < own.start + _NEXT_SPECIMEN)
            if can_overrule and own.value != variable.undecided and not is_near:
                return own
        return None

    def _rank(self, name: str, mention: Mention) -> tuple[int, bool]:
        ranks = self._ranks[name]
        return ranks.get((mention.note_type or "").lower(), len(ranks) + 1_000), not mention.in_addendum

    def _written(self, name: str, variable: Variable, mentions: list[Mention]) -> Outcome:
        if variable.keep == "sum":
            parts = groupby(mentions, lambda mention: (mention.note_id, mention.in_addendum))
            mentions = [whole for _, part in parts for whole in _add_up(list(part))]
        if not mentions:
            return Outcome(None, [], "")
        seen = list({(mention.note_id, mention.side, mention.value): mention for mention in mentions}.values())
        rank = min(self._rank(name, mention) for mention in mentions)
        best = [mention for mention in mentions if self._rank(name, mention) == rank]
        decided = [mention for mention in best if mention.value != variable.undecided]
        if decided:
            best, seen = decided, [mention for mention in seen if mention.value != variable.undecided]
        if len({mention.value for mention in best}) == 1:
            return Outcome(best[0], seen, "better source")
        if prevailing := [mention for mention in best if mention.value == variable.prevails]:
            return Outcome(prevailing[0], seen, "prevails")
        if variable.several:
            return Outcome(kept := best[0]._replace(value=variable.several), [kept], "")
        if variable.keep in ("highest", "lowest"):
            order = list(variable.values)
            pick = max if variable.keep == "highest" else min
            kept = pick(best, key=lambda mention: order.index(mention.value) if order else float(mention.value))
            return Outcome(kept, seen, variable.keep)
        chosen = best[0 if variable.note == "first" else -1]
        # Notes of one day, or without a date, have no order.
        day = [mention for mention in best if mention.note_date == chosen.note_date]
        if variable.keep in ("first", "last"):
            return Outcome(day[0 if variable.keep == "first" else -1], seen, variable.keep)
        [(value, count)] = Counter(mention.value for mention in day).most_common(1)
        if count < _AGREEMENT * len(day):
            return Outcome(None, seen, "no agreement")
        kept = next(mention for mention in day if mention.value == value)
        return Outcome(kept, seen, "majority" if count < len(day) else f"{variable.note} note")


def _add_up(counts: list[Mention]) -> list[Mention]:
    """A report counts each specimen, and often repeats a count or their sum."""
    if len(counts) > _MOST_SPECIMENS:
        return []
    if overall := [mention for mention in counts if mention.is_overall]:
        summed = _add_up([own for own in counts if not own.is_overall]) if len(overall) < len(counts) else []
        stated = max(int(own.value) for own in overall)
        if larger := [own for own in counts if own.total and int(own.value) > stated]:
            return [overall[0], larger[0]]  # one specimen has more, so the stated count is not of them all
        if len(overall) == 1 and summed and summed[0].value == overall[0].value and not overall[0].total:
            return summed
        return overall
    parts: list[Mention] = []
    for own in counts:
        count, total = sum(int(part.value) for part in parts), sum(part.total or 0 for part in parts)
        if len(parts) > 1 and own.value == str(count) and own.total and own.total >= total - 1 and own.total > 1:
            return [own._replace(is_overall=True)]
        is_sum = len(parts) > 1 and own.value == str(count) != "0" and own.start - parts[-1].end > _NEXT_SPECIMEN
        if not is_sum and not any(_repeats(own, part) for part in parts):
            parts.append(own)
    shown = max(parts, key=lambda part: (int(part.value), part.total or 0))
    count, total = sum(int(part.value) for part in parts), sum(part.total or 0 for part in parts)
    if len(parts) > 2 and (count, total) == (2 * int(shown.value), 2 * (shown.total or 0)):
        return [shown]  # the sum came first
    return [shown._replace(value=str(count), total=total if all(part.total for part in parts) else None)]


def _is_short(kept: Mention, mentions: list[Mention]) -> bool:
    """Whether the note of a sum has a positive specimen that cannot be added to the others."""
    own = [mention for mention in mentions if mention.note_id == kept.note_id and mention.value != "0"]
    counted = [mention for mention in own if mention.set_aside != BOUND]
    is_stated = any(own.is_overall and (own.note_id, own.value) == (kept.note_id, kept.value) for own in mentions)
    if kept.value != "0" and (is_stated or kept.is_overall):
        return False
    # Without its total, a count cannot be told from the repeat of another.
    return (len(counted) > 1 and not all(mention.total for mention in counted)) or any(
        all(max(other.start - some.end, some.start - other.end) > _SAME_SPECIMEN for other in counted)
        for some in own
        if some.set_aside == BOUND
    )


def _repeats(own: Mention, earlier: Mention) -> bool:
    """Specimens that follow each other often have the same small count."""
    is_alike = own.value == earlier.value and (own.total == earlier.total or None in (own.total, earlier.total))
    is_small = own.value == "0" or (own.value == "1" and own.total == earlier.total and (own.total or 1) == 1)
    return is_alike and not (is_small and own.start - earlier.end < _NEXT_SPECIMEN)


def _evidence(rule: Rule, outcomes: dict[str, Outcome], mentions: dict[str, list[Mention]]) -> Mention | None:
    """The mention behind the rule's first condition, if all of them hold on one side."""
    found = []
    for name, condition in rule.when.items():
        kept = outcomes[name].kept
        if not kept and not outcomes[name].seen and condition.has_limits and mentions[name]:
            kept = mentions[name][0]  # a bound
        if kept and (other := condition.before or condition.after):
            kept = _in_order(mentions[name], mentions[other], is_before=bool(condition.before))
        if not kept or not _holds(condition, kept):
            return None
        found.append(kept)
    return found[0] if len({mention.side for mention in found} - {None}) < 2 else None


def _in_order(own: list[Mention], others: list[Mention], is_before: bool) -> Mention | None:
    """The first of `own`, if it is on that side of the first of `others`. A note's date is only the latest possible."""

    def when(mention: Mention) -> str:
        return mention.date or (str(mention.note_date) if mention.note_date else "")

    first, other = (min(filter(when, each), key=when, default=None) for each in (own, others))
    if not first or not other or when(first).startswith(when(other)) or when(other).startswith(when(first)):
        return None
    if is_before:
        return first if when(first) < when(other) and (other.date or not other.historical) else None
    return first if when(first) > when(other) and (first.date or not first.historical) else None


def _holds(condition: Condition, mention: Mention) -> bool:
    """A range or a bound must lie wholly within the limits."""
    if condition.among and mention.value not in condition.among:
        return False
    if not condition.has_limits:
        return True
    value, sign = float(mention.value), mention.comparator or ""
    low = float("-inf") if "<" in sign else value if mention.low is None else mention.low
    high = float("inf") if ">" in sign else value
    return (
        (condition.min is None or low >= condition.min)
        and (condition.max is None or high <= condition.max)
        and (condition.above is None or low > condition.above or (sign == ">" and low == condition.above))
        and (condition.below is None or high < condition.below or (sign == "<" and high == condition.below))
    )
