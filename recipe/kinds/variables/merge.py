"""From one patient's mentions to one value for each variable, and the conflicts among them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from recipe.core.question import NO
from recipe.kinds.variables.corrections import corrected
from recipe.kinds.variables.outcomes import FAILED_CHECK, TWO_SAMPLES, UNCOUNTED, Outcome, ValueMention
from recipe.kinds.variables.reading import BOUND
from recipe.kinds.variables.rules import Mentions, evidence_for, holds
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.shapes import Derivation
from recipe.kinds.variables.sums import add_up, is_incomplete
from recipe.kinds.variables.variable import Variable
from recipe.kinds.variables.votes import commonest

_AGREEMENT = 3 / 4  # of a day's numbers
_SAME_SAMPLE = 400  # characters
_NOTHING = Outcome()


class Merger:
    def __init__(self, recipe: VariablesRecipe, local_types: Mapping[str, list[str]]) -> None:
        """`local_types` has the site's names for the recipe's note types."""
        self._mergers = []
        for name in recipe.order:
            variable = recipe.variables[name]
            ranks = _ranks_of(variable.sources or recipe.sources, local_types)
            self._mergers.append(_VariableMerger(name, variable, ranks))
        self._wholes = {name: variable.detail_of for name, variable in recipe.variables.items() if variable.detail_of}

    def rank_of(self, variable: str) -> Callable[[ValueMention], float]:
        """How far this variable trusts a mention's type of note. The lower, the more."""
        return next(merger.rank_of_note for merger in self._mergers if merger.name == variable)

    def merge(
        self, mentions: Iterable[ValueMention], settled: Mapping[str, Outcome] | None = None
    ) -> dict[str, Outcome]:
        """`mentions` are in the order of their notes' dates, then of the text. Those of the `settled` are not read."""
        by_variable: dict[str, list[ValueMention]] = defaultdict(list)
        for mention in mentions:
            by_variable[mention.variable].append(mention)
        counted: dict[str, list[ValueMention]] = {}
        outcomes: dict[str, Outcome] = {}
        for merger in self._mergers:
            if settled and (outcome := settled.get(merger.name)) is not None:
                counted[merger.name] = [mention for mention in outcome.seen if not mention.is_denial]
                outcomes[merger.name] = outcome
                continue
            if merger.is_only_written and merger.name not in by_variable:
                counted[merger.name] = []
                outcomes[merger.name] = _NOTHING
                continue
            replaced = dict.fromkeys(corrected(by_variable[merger.name]))
            standing = [mention for mention in by_variable[merger.name] if mention not in replaced]
            counted[merger.name] = [mention for mention in standing if mention.is_affirmed]
            outcome = merger.merge(counted, outcomes)
            if not outcome.kept and not outcome.seen and (denial := last_denial(standing)):
                outcome = Outcome(denial, [denial])
            if outcome.kept and (wrong := [mention for mention in replaced if mention.is_affirmed]):
                outcome = outcome._replace(seen=[*wrong, *outcome.seen], reason="corrected")
            outcomes[merger.name] = outcome
        for detail, whole in self._wholes.items():
            if outcomes[detail].kept and outcomes[whole].reason == TWO_SAMPLES:
                outcomes[detail] = Outcome(None, outcomes[detail].seen, TWO_SAMPLES)
        return outcomes


def last_denial(mentions: list[ValueMention]) -> ValueMention | None:
    """The `no` of a presence that is only denied or suspected. A suspicion stands until a later note denies it.

    >>> denied = ValueMention("yes", note_id="1", is_denial=True)
    >>> suspected = ValueMention("yes", note_id="2", set_aside="uncertain")
    >>> last_denial([suspected, denied]).value
    'no'
    >>> last_denial([denied, suspected]) is None
    True
    """
    of_last_note = [mention for mention in mentions if mention.note_id == mentions[-1].note_id]
    if of_last_note and all(mention.is_denial for mention in of_last_note):
        return of_last_note[-1]._replace(value=NO)
    return None


def _ranks_of(sources: Sequence[str], local_types: Mapping[str, list[str]]) -> dict[str, int]:
    """By the site's name for a type of note. The most trusted has 0."""
    bound = {name.lower(): names for name, names in local_types.items()}
    ranks: dict[str, int] = {}
    for rank, source in enumerate(sources):
        for name in bound.get(source.lower(), [source]):
            ranks.setdefault(name.lower(), rank)
    return ranks


class _VariableMerger:
    def __init__(self, name: str, variable: Variable, ranks: dict[str, int]) -> None:
        self.name = name
        self.is_only_written = not (variable.derive or variable.total_of)
        self._variable = variable
        self._ranks = ranks

    def merge(self, mentions: Mentions, outcomes: Mapping[str, Outcome]) -> Outcome:
        """`outcomes` has the variables that this one's rules need."""
        variable = self._variable
        outcome = self._written_or_bound(mentions[self.name])
        if variable.total_of and not outcome.seen and (count := outcomes[variable.total_of].kept) and count.total:
            outcome = Outcome(count._replace(variable=self.name, value=str(count.total)))
        for rule in variable.derive:
            if rule.replaces and not (outcome.kept and outcome.kept.value in rule.replaces):
                continue
            stoppers = [outcomes[other].kept for other in rule.unless]
            is_stopped = any(stopper and not stopper.is_denial for stopper in stoppers)
            if not is_stopped and (evidence := evidence_for(rule, outcomes, mentions)):
                outcome = self._derived(outcome, rule, evidence)
                break
        kept = outcome.kept
        if not kept:
            return outcome
        if variable.keep == "sum" and is_incomplete(kept, mentions[self.name], variable.summed_over):
            return Outcome(None, outcome.seen, UNCOUNTED)
        if rival := self._rival(kept, mentions):
            return Outcome(None, list(dict.fromkeys([*outcome.seen, kept, rival])), TWO_SAMPLES)
        for check in variable.checks:
            applies = not check.when or evidence_for(check, outcomes, mentions)
            if applies and not holds(check.expect, kept):
                return Outcome(None, outcome.seen or [kept], FAILED_CHECK)
        return outcome

    def rank_of_note(self, mention: ValueMention) -> float:
        return self._ranks.get((mention.note_type or "").lower(), float("inf"))

    def _rank(self, mention: ValueMention) -> tuple[float, bool]:
        """The lower, the more trusted. An addendum wins over its report."""
        return self.rank_of_note(mention), not mention.in_addendum

    def _written_or_bound(self, mentions: list[ValueMention]) -> Outcome:
        """A bound is never reported. But one that rules out the value competes with it, as a later "<0.1" with 45."""
        if not mentions:
            return _NOTHING
        bounds = [mention for mention in mentions if mention.set_aside == BOUND]
        outcome = self._written([mention for mention in mentions if mention.set_aside != BOUND])
        if not bounds or self._variable.type == "count":
            return outcome
        if not outcome.seen:
            return Outcome(bound=self._written(bounds).kept)
        kept = outcome.kept
        if not kept:
            return outcome
        outcome = self._written([one for one in mentions if one.set_aside != BOUND or _rules_out(one, kept)])
        if outcome.kept and outcome.kept.set_aside == BOUND:
            return Outcome(None, outcome.seen, BOUND, bound=outcome.kept)
        return outcome

    def _written(self, mentions: list[ValueMention]) -> Outcome:
        """From the best source that gives a value."""
        variable = self._variable
        if variable.keep == "sum":
            reports = groupby(mentions, lambda mention: (mention.note_id, mention.in_addendum))
            mentions = [summed for _, counts in reports for summed in add_up(list(counts), variable.summed_over)]
        if not mentions:
            return Outcome()
        seen = list({(mention.note_id, mention.side, mention.as_written): mention for mention in mentions}.values())
        best_rank = min(map(self._rank, mentions))
        best = [mention for mention in mentions if self._rank(mention) == best_rank]
        if decided := self._decided(best):
            best = decided
            seen = self._decided(seen)
        if variable.keep == "commonest":
            return self._voted(best, mentions, seen)
        if len({mention.value for mention in best}) == 1:
            return Outcome(best[0], seen, "better source")
        if prevailing := [mention for mention in best if mention.value == variable.prevails]:
            return Outcome(prevailing[0], seen, "prevails")
        if variable.several:
            several = best[0]._replace(value=variable.several)
            return Outcome(several, [several])
        kept, reason = choose_among(best, variable)
        return Outcome(kept, seen, reason)

    def _voted(self, best: list[ValueMention], mentions: list[ValueMention], seen: list[ValueMention]) -> Outcome:
        """A lesser source may still refine the best one's value. A value that the kept one refines is no conflict."""
        broader = self._variable.broader
        values = {mention.value for mention in best}
        lesser = [mention for mention in mentions if mention.value not in values]
        refining = [mention for mention in lesser if not values.isdisjoint(broader.get(mention.value, ()))]
        prevailing = [mention for mention in best if mention.value == self._variable.prevails]
        codes = [mention for mention in best if mention.is_overall]
        kept = commonest(prevailing or codes or best + refining, broader)
        if not kept:
            return Outcome(None, seen, "no agreement")
        implied = broader.get(kept.value, ())
        return Outcome(kept, [mention for mention in seen if mention.value not in implied], "majority")

    def _decided(self, mentions: Iterable[ValueMention]) -> list[ValueMention]:
        return [mention for mention in mentions if mention.value != self._variable.undecided]

    def _derived(self, written: Outcome, rule: Derivation, evidence: ValueMention) -> Outcome:
        """A rule fills a missing value. With `overrides`, it also replaces one that has no better source."""
        if rule.replaces:
            return _renamed(written, rule)
        derived = evidence._replace(
            variable=self.name,
            value=rule.value,
            comparator=None,
            total=None,
            is_denial=self._variable.type == "presence" and rule.value == NO,
        )
        if written.kept and written.kept.value == rule.value:
            return written
        overrides = rule.overrides and (not written.kept or self._rank(derived) <= self._rank(written.kept))
        if written.seen and not overrides:
            return written
        return Outcome(
            derived, [*self._decided(written.seen), derived], "derived", is_inferred=evidence.value != rule.value
        )

    def _rival(self, kept: ValueMention, mentions: Mentions) -> ValueMention | None:
        """Another value, written or implied by a rule, that an equal source gives for another side or sample."""
        variable = self._variable
        if variable.keep != "agreed" or variable.several:
            return None
        given = [*mentions[self.name], *self._implied(mentions)]
        equals = [mention for mention in given if self._rank(mention) == self._rank(kept)]
        agreeing = [kept, *(mention for mention in equals if mention.value == kept.value)]
        agreeing_notes = {mention.note_id for mention in agreeing}
        agreeing_starts = sorted(mention.start for mention in agreeing)
        can_overrule = any(rule.overrides for rule in variable.derive)
        for other in equals:
            if other.value == kept.value or other.set_aside:
                continue
            if other.side and kept.side and other.side != kept.side:
                return other
            # One test overrules another only on the same sample, and the two are then written together.
            is_apart = agreeing_notes == {other.note_id} and not _has_near(agreeing_starts, other.start)
            if can_overrule and is_apart and other.value != variable.undecided:
                return other
        return None

    def _implied(self, mentions: Mentions) -> list[ValueMention]:
        """Each mention of another category that gives this variable a value by itself."""
        return [
            mention._replace(variable=self.name, value=rule.value)
            for rule in self._variable.derive
            if len(rule.when) == 1 and not rule.replaces
            for other, condition in rule.when.items()
            for mention in mentions[other]
            if condition.among and holds(condition, mention)
        ]


def choose_among(mentions: list[ValueMention], variable: Variable) -> tuple[ValueMention | None, str]:
    """One of the mentions of equal sources that differ, by the variable's `keep` and `note`, and the reason.

    >>> grade = Variable(type="number", terms=["grade"])
    >>> kept, reason = choose_among([ValueMention(value) for value in "2223"], grade)
    >>> kept.value, reason
    ('2', 'majority')
    >>> choose_among([ValueMention(value) for value in "223"], grade)
    (None, 'no agreement')

    A category's mentions are not votes, since each may be of another specimen or site:

    >>> margin = Variable(type="category", terms=["margin"], values={"clear": [], "involved": []})
    >>> choose_among([ValueMention("clear")] * 3 + [ValueMention("involved")], margin)
    (None, 'no agreement')
    """
    if variable.keep in ("highest", "lowest"):
        pick = max if variable.keep == "highest" else min
        size = list(variable.values).index if variable.values else float
        return pick(mentions, key=lambda mention: size(mention.value)), variable.keep
    day = mentions[0 if variable.note == "first" else -1].note_date
    of_day = [mention for mention in mentions if mention.note_date == day]  # notes of one day have no order
    if variable.keep in ("first", "last"):
        return of_day[0 if variable.keep == "first" else -1], variable.keep
    [(value, count)] = Counter(mention.value for mention in of_day).most_common(1)
    needed = _AGREEMENT if variable.is_number else 1
    if count < needed * len(of_day):
        return None, "no agreement"
    kept = next(mention for mention in of_day if mention.value == value)
    return kept, "majority" if count < len(of_day) else f"{variable.note} note"


def _renamed(written: Outcome, rule: Derivation) -> Outcome:
    """The same evidence, under the rule's value."""

    def renamed(mention: ValueMention) -> ValueMention:
        return mention._replace(value=rule.value) if mention.value in rule.replaces else mention

    return written._replace(kept=written.kept and renamed(written.kept), seen=list(map(renamed, written.seen)))


def _rules_out(bound: ValueMention, mention: ValueMention) -> bool:
    low, high = bound.ends
    return not low <= float(mention.value) <= high


def _has_near(sorted_starts: list[int], start: int) -> bool:
    place = bisect_right(sorted_starts, start - _SAME_SAMPLE)
    return place < len(sorted_starts) and sorted_starts[place] < start + _SAME_SAMPLE
