"""The recipe file of the cohort task."""

from collections.abc import Container
from functools import cached_property
from typing import Annotated, Any, Final, Literal, NamedTuple, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from recipe.core.durations import Duration
from recipe.core.names import Label
from recipe.find.settings import Names, Search, SearchRecipe, in_order
from recipe.kinds.cohort.limits import Range, Value
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import Name, Number, OneOrMore, Values
from recipe_adapters.yaml_files import Settings

Status = Literal["met", "not met", "unknown"]
MET: Final = "met"
NOT_MET: Final = "not met"
UNKNOWN: Final = "unknown"
DecidedBy = Literal["terms", "value", "rules", "event", "age", "sex", "logic", "learn"]
_DECIDED_BY: dict[str, DecidedBy] = {
    **{key: key for key in get_args(DecidedBy) if key != "logic"},
    **dict.fromkeys(("criterion", "all", "any", "not_", "of"), "logic"),
}
FROM_GOLD = "gold"  # in place of a list of sections
MOST_CRITERIA = 500


class Rule(Search):
    weight: Number = Field(description="Positive speaks for the criterion, and negative against it.")


Part = Annotated["Criterion", BeforeValidator(lambda typed: {"criterion": typed} if isinstance(typed, str) else typed)]
Parts = Annotated[list[Part], OneOrMore]


class Learn(Settings):
    positive: Part | None = Field(None, description="Precise rules: who meets them is a positive example.")
    negative: Part | None = Field(None, description="Likewise for negative examples.")
    event: Name | None = Field(None, description="Patients with this event type are positive examples.")
    coded: Name | None = Field(None, description="Patients with this event type and without `event` are negative ones.")
    model: Literal["stack", "forest"] = Field("stack", description="Has no effect: both train the same model.")
    recall: float | None = Field(None, gt=0, lt=1, description="Set the threshold to find this share of the positives.")

    @model_validator(mode="after")
    def _check_examples(self) -> Self:
        if self.coded and not self.event:
            raise ValueError("coded goes with event")
        return self


class Criterion(Search):
    description: str = ""
    hidden: bool = Field(False, description="Only a part of other criteria: leave it out of the results.")
    within: Duration | None = Field(None, description="Before the index date.")
    count: int = Field(1, ge=1, description="How many different terms must be found.")
    otherwise: Status | None = Field(None, description="The status when nothing is found.")
    value: Value | None = Field(None, description="The terms name a measure, which must be in this range.")
    event: Name | None = Field(None, description="An event type that meets the criterion, or holds the measure.")
    codes: Values | None = Field(None, description="Only the events with these codes; E11* is a prefix.")
    rules: list[Rule] = Field([], description="Weighted rules: the sign of their sum decides.")
    age: Range | None = Field(None, description="In whole years, at the index date.")
    sex: Literal["female", "male"] | None = None
    criterion: Name | None = Field(None, description="The same as this other criterion.")
    all: Parts = Field([], description="Every one of these criteria, named or written here.")
    any: Parts = Field([], description="One of them at least.")
    not_: Part | None = Field(None, alias="not")
    at_least: int | None = Field(None, ge=1)
    of: Parts = Field([], description="What at_least counts.")
    learn: Learn | None = None

    @property
    def names_a_measure(self) -> bool:
        return self.value is not None

    @property
    def decided_by(self) -> DecidedBy:
        return _DECIDED_BY[self._deciding_keys()[0]]

    @property
    def takes_sections_from_gold(self) -> bool:
        return self.sections == [FROM_GOLD]

    def _deciding_keys(self) -> list[str]:
        """A valid criterion has one. Terms and an event go together, and with a value they only say where it is."""
        keys = [key for key in _DECIDED_BY if key not in ("terms", "event") and getattr(self, key)]
        if self.looks_at_notes and not self.value:
            keys.append("terms")
        elif self.event and not self.value:
            keys.append("event")
        return keys

    @model_validator(mode="before")
    @classmethod
    def _learn_what_is_only_described(cls, typed: Any) -> Any:
        if not isinstance(typed, dict) or not typed.get("description"):
            return typed
        deciding = (*(key.rstrip("_") for key in _DECIDED_BY), "concepts", "patterns", "contrast", "pipe")
        return typed | {"learn": {}} if all(typed.get(key) is None for key in deciding) else typed

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        given = [key.rstrip("_") for key in self._deciding_keys()]
        if not given:
            raise ValueError(
                "say what decides it: terms, patterns, pipe, value, rules, event, age, sex, all, any, not or learn; "
                "or give it a description alone"
            )
        if self.learn and not (self.learn.positive or self.learn.event or self.description):
            raise ValueError("give `positive` or `event` under learn, to find examples with, or a description")
        if len(given) > 1:
            raise ValueError(f"{given[0]} and {given[1]} are two criteria; join them under `all` or `any`")
        if self.value and not (self.looks_at_notes or self.event):
            raise ValueError("a value needs `terms` that name the measure, or an `event` that holds it")
        if bool(self.of) != bool(self.at_least) or (self.at_least or 0) > len(self.of):
            raise ValueError("at_least goes with `of`, a list of at least that many criteria")
        if self.codes and not self.event:
            raise ValueError("codes goes with event")
        for key in sorted(self._keys_without_effect() & self.model_fields_set):
            if getattr(self, key) != Criterion.model_fields[key].default:
                raise ValueError(f"{key} has no effect beside {given[0]}; put it on the part that it should limit")
        return self

    def _keys_without_effect(self) -> set[str]:
        keys: set[str] = set()
        if not self.looks_at_notes:
            keys.update(Search.model_fields)
        if self.decided_by in ("age", "sex", "logic"):
            keys.add("within")
        if self.decided_by != "terms":
            keys.add("count")
        if self.learn:
            keys.add("otherwise")
        return keys

    def in_words(self) -> str:
        """
        >>> Criterion(terms="creatinine", value={"above": {"female": 1, "male": 1.2}}, within="6 months").in_words()
        'any value > 1 (female) or 1.2 (male), within 6 month(s)'
        >>> Criterion(terms="ASAT", value={"unit": "U/L", "min": "LIN", "max": "2,5 N"}).in_words()
        'any value >= LLN <= 2.5 x ULN'
        """
        words = self._test_in_words()
        if limits := self.value or self.age:
            words += f" {limits.in_words()}"
        if self.within:
            words += f", within {self.within}(s)"
        return words

    def for_page(self) -> dict[str, object] | None:
        """Its limits and its window, for the review page to word in any language."""
        limits = self.value or self.age
        if not limits and not self.within:
            return None
        return {
            "of": self.value.which if self.value else self.age and "age",
            "bounds": limits.by_sex() if limits else [],
            "unit": self.value and self.value.unit,
            "within": self.within and self.within.split(),
        }

    def _test_in_words(self) -> str:
        if self.value:
            return f"{self.value.which} value"
        if self.not_:
            return "not"
        if self.all:
            return "all of"
        return {
            "terms": f"{self.count} different terms" if self.count > 1 else "a mention",
            "rules": "weighted rules",
            "event": f"an event {self.event}",
            "age": "age",
            "sex": f"sex {self.sex}",
            "logic": f"at least {self.at_least or 1} of",
            "learn": "learned",
        }[self.decided_by]

    def parts(self) -> dict[str, "Criterion"]:
        """What it is made of, each under a word that tells it from the others."""
        if self.learn:
            return {key: part for key in ("positive", "negative") if (part := getattr(self.learn, key))}
        listed = [self.not_] if self.not_ else self.all or self.any or self.of
        return {str(number): part for number, part in enumerate(listed, 1)}


class Node(NamedTuple):
    criterion: Criterion
    parts: dict[str, str]  # their names in the graph, under the words of `Criterion.parts`


class SearchOwner(NamedTuple):
    criterion: str
    rule: int | None  # counted from 1


def _rule_name(criterion: str, number: int) -> str:
    return f"{criterion}/rule {number}"


class Eligible(Settings):
    include: Names = Field([], description="Criteria that must be met.")
    exclude: Names = Field([], description="Criteria that must not be.")


class CohortRecipe(SearchRecipe):
    task: Literal["cohort"]
    criteria: dict[Label, Part] = Field(min_length=1)
    eligible: Eligible | None = Field(None, description="By default, a patient must meet every criterion.")

    @cached_property
    def graph(self) -> dict[str, Node]:
        """Every criterion, parts first. One written inside another is named `outer/1`.

        >>> criteria = {"stroke": {"terms": "stroke"}, "at risk": {"any": ["stroke", {"age": {"min": 75}}]}}
        >>> CohortRecipe(name="trial", task="cohort", criteria=criteria).graph["at risk"].parts
        {'1': 'stroke', '2': 'at risk/2'}
        """
        nodes: dict[str, Node] = {}
        waiting = list(self.criteria.items())
        for name, criterion in waiting:
            parts = {"1": criterion.criterion} if criterion.criterion else {}
            for key, part in criterion.parts().items():
                if part.criterion and not part.otherwise:
                    parts[key] = part.criterion
                else:
                    parts[key] = f"{name}/{key}"
                    waiting.append((parts[key], part))
            if name in nodes:
                raise ValueError(f'"{name}" is also the name of a part of another criterion; rename it')
            nodes[name] = Node(criterion, parts)
            if len(waiting) > MOST_CRITERIA:
                raise ValueError(f"there are over {MOST_CRITERIA} criteria, parts included")
        needs = {name: list(node.parts.values()) for name, node in nodes.items()}
        for name, part_names in needs.items():
            for part_name in part_names:
                self._require_known(part_name, name, nodes)
        return {name: nodes[name] for name in in_order(needs, "criteria")}

    @property
    def shown(self) -> list[str]:
        return [name for name, criterion in self.criteria.items() if not criterion.hidden]

    @property
    def required(self) -> dict[str, str]:
        """The status that an eligible patient has for each criterion, in the order of the attrition chart."""
        eligible = self.eligible or Eligible(include=self.shown)
        return dict.fromkeys(eligible.include, MET) | dict.fromkeys(eligible.exclude, NOT_MET)

    def searches(self) -> dict[str, Search]:
        searches: dict[str, Search] = {}
        for name, node in self.graph.items():
            if node.criterion.looks_at_notes:
                searches[name] = node.criterion
            for number, rule in enumerate(node.criterion.rules, 1):
                searches[_rule_name(name, number)] = rule
        return searches

    @cached_property
    def owners(self) -> dict[str, SearchOwner]:
        """By the name of each search."""
        owners = {name: SearchOwner(name, rule=None) for name in self.graph}
        for name, node in self.graph.items():
            for number in range(1, len(node.criterion.rules) + 1):
                search = _rule_name(name, number)
                if search in owners:
                    raise ValueError(f'"{search}" is also the name of a rule of another criterion; rename it')
                owners[search] = SearchOwner(name, number)
        return owners

    def _require_known(self, name: str, user: str, known: Container[str]) -> None:
        if name not in known:
            raise ValueError(f'{user} names "{name}", which is not under criteria.{did_you_mean(name, self.criteria)}')

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if len({name.lower() for name in self.criteria}) < len(self.criteria):
            raise ValueError("two criteria have the same name but for letter case; rename one")
        if "all" in self.criteria or not self.shown:
            raise ValueError('at least one criterion must not be hidden, and none may be named "all"')
        if self.eligible and (not self.required or set(self.eligible.include) & set(self.eligible.exclude)):
            raise ValueError("eligible must name criteria, each under one of include and exclude")
        for name in self.required:
            self._require_known(name, "eligible", self.criteria)
        for name, search in self.searches().items():
            if not search.looks_at_notes:
                raise ValueError(f"{name} needs terms or patterns")
        _ = self.owners
        return self


Learn.model_rebuild()
