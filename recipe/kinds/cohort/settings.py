"""The recipe file of the cohort task."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from recipe.core.limits import Limits
from recipe.core.names import Label
from recipe.find.measure_settings import MeasureSettings, Number
from recipe.find.settings import Names, Search, SearchRecipe, in_order
from recipe_adapters.problems import did_you_mean
from recipe_adapters.setting_types import Name, OneOrMore, Values
from recipe_adapters.yaml_files import Settings

MET, NOT_MET, UNKNOWN = "met", "not met", "unknown"
Status = Literal["met", "not met", "unknown"]
Kind = Literal["terms", "value", "rules", "event", "age", "sex", "logic", "learn"]
FROM_GOLD = "gold"  # in place of a list of sections
MOST_CRITERIA = 500

_UNITS = {"day": "day", "jour": "day", "week": "week", "semaine": "week", "month": "month", "moi": "month"}
_UNITS |= {"year": "year", "an": "year", "année": "year"}


def _check_duration(typed: str) -> str:
    parts = re.fullmatch(r"(\d{1,4}) *(\w+?)s?", typed.lower())
    if not parts or parts[2] not in _UNITS:
        raise ValueError(
            "give a whole number and a unit, such as 6 months; the units are days, weeks, months and years"
        )
    return f"{int(parts[1])} {_UNITS[parts[2]]}"


class BySex(Settings):
    female: Number
    male: Number


Limit = Annotated[BySex, BeforeValidator(lambda v: v if isinstance(v, dict | BySex) else {"female": v, "male": v})]


class Range(Limits[Limit]):
    """Each limit is a number, or one for each sex: {female: 1.0, male: 1.2}."""

    @model_validator(mode="after")
    def _check_limits(self) -> Self:
        low, high = self.min or self.above, self.max or self.below
        if not (low or high):
            raise ValueError("give at least one of min, max, above and below")
        if low and high and (low.female > high.female or low.male > high.male):
            raise ValueError("the lower limit is over the upper one")
        return self


class Value(Range, MeasureSettings):
    which: Literal["any", "last", "all"] = Field("any", description="Which of a patient's values must be in range.")


class Rule(Search):
    weight: Number = Field(description="Positive speaks for the criterion, and negative against it.")


Part = Annotated["Criterion", BeforeValidator(lambda typed: {"criterion": typed} if isinstance(typed, str) else typed)]
Parts = Annotated[list[Part], OneOrMore]


class Learn(Settings):
    positive: Part | None = Field(None, description="Precise rules: who meets them is a positive example.")
    negative: Part | None = Field(None, description="Likewise for negative examples.")
    event: Name | None = Field(None, description="Patients with this event type are positive examples.")
    coded: Name | None = Field(None, description="Patients with this event type and without `event` are negative ones.")
    model: Literal["stack", "forest"] = "stack"
    recall: float | None = Field(None, gt=0, lt=1, description="Set the threshold to find this share of the positives.")

    @model_validator(mode="after")
    def _check_examples(self) -> Self:
        if not (self.positive or self.event):
            raise ValueError("give `positive` or `event`, to find examples with")
        if self.coded and not self.event:
            raise ValueError("coded goes with event")
        return self


class Criterion(Search):
    description: str = ""
    hidden: bool = Field(False, description="Only a part of other criteria: leave it out of the results.")
    within: Annotated[Name, AfterValidator(_check_duration)] | None = Field(None, description="Before the index date.")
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
    def kind(self) -> Kind:
        return next(iter(self._kinds().values()))

    def _kinds(self) -> dict[str, Kind]:
        kinds: dict[str, Kind] = {"value": "value", "rules": "rules", "age": "age", "sex": "sex", "learn": "learn"}
        kinds |= dict.fromkeys(("criterion", "all", "any", "not_", "of"), "logic")
        given = {key: kind for key, kind in kinds.items() if getattr(self, key)}
        if not self.value and (self.looks_at_notes or self.event):
            given["terms" if self.looks_at_notes else "event"] = "terms" if self.looks_at_notes else "event"
        return given

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        given = [key.rstrip("_") for key in self._kinds()]
        if not given:
            raise ValueError(
                "say what decides it: terms, patterns, value, rules, event, age, sex, all, any, not or learn"
            )
        if len(given) > 1:
            raise ValueError(f"{given[0]} and {given[1]} are two criteria; join them under `all` or `any`")
        if self.value and not (self.looks_at_notes or self.event):
            raise ValueError("a value needs `terms` that name the measure, or an `event` that holds it")
        if bool(self.of) != bool(self.at_least) or (self.at_least or 0) > len(self.of):
            raise ValueError("at_least goes with `of`, a list of at least that many criteria")
        if self.codes and not self.event:
            raise ValueError("codes goes with event")
        unused = set() if self.looks_at_notes else set(Search.model_fields)
        unused |= {"within"} if self.kind in ("age", "sex", "logic") else set()
        unused |= set() if self.kind == "terms" else {"count"}
        unused |= {"otherwise"} if self.kind == "learn" else set()
        for key in sorted(unused & self.model_fields_set):
            if getattr(self, key) != Criterion.model_fields[key].default:
                raise ValueError(f"{key} has no effect beside {given[0]}; put it on the part that it should limit")
        return self

    def in_words(self) -> str:
        limits = self.value or self.age
        words = {
            "terms": f"{self.count} different terms" if self.count > 1 else "a mention",
            "value": f"{self.value.which} value" if self.value else "",
            "rules": "weighted rules",
            "event": f"an event {self.event}",
            "sex": f"sex {self.sex}",
            "logic": "not" if self.not_ else "all of" if self.all else f"at least {self.at_least or 1} of",
            "learn": "learned",
        }.get(self.kind, self.kind)
        for operator, limit in limits.limits().items() if limits else ():
            by_sex = f" (female) or {limit.male:g} (male)" if limit.male != limit.female else ""
            words += f" {operator} {limit.female:g}{by_sex}"
        return words + (f", within {self.within}(s)" if self.within else "")

    def parts(self) -> dict[str, "Criterion"]:
        """What it is made of, each under a word that tells it from the others."""
        if self.learn:
            return {key: part for key in ("positive", "negative") if (part := getattr(self.learn, key))}
        listed = [self.not_] if self.not_ else self.all or self.any or self.of
        return {str(number): part for number, part in enumerate(listed, 1)}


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
    def graph(self) -> dict[str, tuple[Criterion, dict[str, str]]]:
        """Every criterion and the names of its parts, parts first. One written inside another is named `outer/1`."""
        found: dict[str, tuple[Criterion, dict[str, str]]] = {}
        waiting = list(self.criteria.items())
        for name, criterion in waiting:
            parts = {"1": criterion.criterion} if criterion.criterion else {}
            for key, part in criterion.parts().items():
                is_name = part.criterion and not part.otherwise
                parts[key] = str(part.criterion) if is_name else f"{name}/{key}"
                waiting += [] if is_name else [(parts[key], part)]
            if name in found:
                raise ValueError(f'"{name}" is also the name of a part of another criterion; rename it')
            found[name] = criterion, parts
            if len(waiting) > MOST_CRITERIA:
                raise ValueError(f"there are over {MOST_CRITERIA} criteria, parts included")
        for name, (_, parts) in found.items():
            for needed in parts.values():
                self._require_known(needed, name, found)
        return {name: found[name] for name in in_order({k: list(v[1].values()) for k, v in found.items()}, "criteria")}

    @property
    def shown(self) -> list[str]:
        return [name for name, criterion in self.criteria.items() if not criterion.hidden]

    @property
    def required(self) -> dict[str, str]:
        """The status that an eligible patient has for each criterion, in the order of the attrition chart."""
        eligible = self.eligible or Eligible(include=self.shown)
        return dict.fromkeys(eligible.include, MET) | dict.fromkeys(eligible.exclude, NOT_MET)

    def searches(self) -> dict[str, Search]:
        found: dict[str, Search] = {}
        for name, (criterion, _) in self.graph.items():
            found |= {name: criterion} if criterion.looks_at_notes else {}
            found |= {_rule_name(name, number): rule for number, rule in enumerate(criterion.rules, 1)}
        return found

    @cached_property
    def owners(self) -> dict[str, tuple[str, int | None]]:
        """For the name of each search, its criterion and the number of its rule."""
        owners: dict[str, tuple[str, int | None]] = {name: (name, None) for name in self.graph}
        for name, (criterion, _) in self.graph.items():
            for number in range(1, len(criterion.rules) + 1):
                search = _rule_name(name, number)
                if search in owners:
                    raise ValueError(f'"{search}" is also the name of a rule of another criterion; rename it')
                owners[search] = name, number
        return owners

    def _require_known(self, name: str, user: str, known: dict[str, Any]) -> None:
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
