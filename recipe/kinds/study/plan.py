"""From a study's settings and the questions of its recipes, to a typed column for each name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from recipe.core.language import typed_in_any_language
from recipe.core.question import Question
from recipe.kinds.study import terms
from recipe.kinds.study.answers import Asked
from recipe.kinds.study.cells import Column, Rule
from recipe.kinds.study.fields import BOOLEAN, DATE, NUMBER, TEXT, WHOLE_NUMBER, Field, ValueType
from recipe.kinds.study.formulas import read_formula
from recipe.kinds.study.functions import extreme
from recipe.kinds.study.period import Period, read_period
from recipe.kinds.study.questions import UsedQuestions
from recipe.kinds.study.rules.answered import Answered, type_of
from recipe.kinds.study.rules.calculated import FACTS, Calculated, Fact, TimeToEvent
from recipe.kinds.study.rules.dated import COUNT, Events, Measures, Series
from recipe.kinds.study.settings import ENDS, INDEX_DATE, ColumnSettings, StudyRecipe
from recipe.kinds.study.table import outputs_of
from recipe.kinds.study.terms import NUMBERS, Term
from recipe.text.fold import fold
from recipe_adapters.problems import did_you_mean

_DEEPEST = 15  # columns that rest on each other


@dataclass
class PlanError(Exception):
    keys: tuple[str, ...]  # in the recipe
    cause: str


class Plan:
    """Raises a PlanError for the first mistake."""

    def __init__(self, recipe: StudyRecipe, questions: Mapping[str, Mapping[str, Question]]) -> None:
        self.by_table: dict[str, Column] = {}
        self.places: dict[str, str] = {}  # by table, where the recipe asks for it
        self._questions = UsedQuestions(questions)
        self._settings = ({INDEX_DATE: recipe.index_date} if recipe.index_date else {}) | recipe.columns
        self._names = [*self._settings, *FACTS, *self._questions.names]
        self._named: dict[str, Column] = {}
        self._given: dict[str, Column] = {}  # facts and questions
        self._under_way: list[tuple[str, ...]] = []
        self.columns = {name: self._column(name) for name in self._settings}
        self.shown = [column for name, column in self.columns.items() if not self._settings[name].hidden]
        self._refuse_taken_names()
        self.steps = [self._step(name, settings) for name, settings in recipe.population.items()]
        self.groups = [self._group(name) for name in recipe.group_by]

    def asked_for(self, name: str) -> list[Asked]:
        """The used recipes' questions that a column of the table rests on, with those that choose the population."""
        tables = [output.table for output in outputs_of(self.shown) if output.field.name == name]
        tables += [column.table for column in (*self.steps, self.columns.get(INDEX_DATE)) if column]
        for table in tables:
            tables += [needed for needed in self.by_table[table].rule.inputs if needed not in tables]
        return [asked for table in tables for asked in self.by_table[table].rule.questions]

    def _refuse_taken_names(self) -> None:
        names = {column.field.name.lower(): column.field.name for column in self.shown}
        for output in outputs_of(self.shown):
            if output.field.belongs_to and (name := names.get(output.field.name.lower())):
                raise PlanError(
                    _keys_of(name), f"{output.field.belongs_to} comes with a column of this name; rename it"
                )

    def _step(self, name: str, settings: ColumnSettings) -> Column:
        with self._reading("population", name):
            column = self._build(name, settings)
            terms.require(column.term, BOOLEAN, user="a step of the population")
            return column

    def _group(self, name: str) -> Column:
        with self._reading("group_by"):
            shown = {column.field.name.lower(): column for column in self.shown}
            if name.lower() not in shown:
                raise ValueError(f'"{name}" is not a column of the table.{did_you_mean(name, shown)}')
            if shown[name.lower()].field.type == DATE:
                raise ValueError(f"{name} is a date; group by a column such as `year({name})`")
            return shown[name.lower()]

    def _column(self, name: str) -> Column:
        if name not in self._named:
            with self._reading(*_keys_of(name)):
                self._named[name] = self._build(name, self._settings[name])
                if name == INDEX_DATE:
                    terms.require(self._named[name].term, DATE, user="it")
        return self._named[name]

    @contextmanager
    def _reading(self, *keys: str) -> Iterator[None]:
        if keys in self._under_way:
            circle = [earlier[-1] for earlier in self._under_way[self._under_way.index(keys) :]]
            raise PlanError(keys, f"these columns are circular: {' needs '.join([*circle, keys[-1]])}")
        if len(self._under_way) > _DEEPEST:
            raise PlanError(keys, f"columns may rest on later ones {_DEEPEST} deep; list each after those that it uses")
        self._under_way.append(keys)
        try:
            yield
        except ValueError as error:
            raise PlanError(keys, str(error)) from None
        self._under_way.pop()

    # Names

    def _formula(self, typed: str) -> Term:
        return read_formula(typed, self._names, lambda name: self._look_up(name).term)

    def _date(self, typed: str) -> Term:
        term = self._formula(typed)
        terms.require(term, DATE, user=f'"{typed}"')
        return term

    def _is_column(self, name: str) -> bool:
        """In its own settings, a column's name has its other meaning, as in `grade: grade`."""
        return name in self._settings and self._under_way[-1] != _keys_of(name)

    def _look_up(self, name: str) -> Column:
        if self._is_column(name):
            return self._column(name)
        if name not in self._given:
            self._given[name] = self._fact(name) if name in FACTS else self._bare_question(name)
        return self._given[name]

    def _fact(self, name: str) -> Column:
        values = ("female", "male") if name == "sex" else ()
        return self._add(Field(name, FACTS[name], values=values, definition=name.replace("_", " ")), Fact(name))

    def _bare_question(self, name: str) -> Column:
        if name.lower() == INDEX_DATE:
            raise ValueError("the study has no index date. Add one, such as `index_date: {first: biopsy}`")
        if name.lower() == "age" and not self._questions.has(name):
            raise ValueError("an age needs a date. Add a column such as `age: {age_at: index_date}`")
        hints = [other for other in self._names if other != name]
        return self._answered(name, self._questions.with_one_answer(name, hints), Period())

    def _dates_or_events(self, typed: Sequence[str], start: str, written_by: str | None) -> list[Column]:
        """What is neither a date of the study nor a formula is an event, whose first date from `start` is taken.

        A death is taken whenever it was, or one before the start would leave the patient alive.
        """
        dates = [name.lower() for name in self._names if self._is_column(name) or name in FACTS]
        columns = []
        for one in typed:
            has_signs = one[0].isdigit() or any(sign in one for sign in ("+", "(", " - "))
            if one.lower() in dates or (has_signs and not self._questions.has(one)):
                columns.append(self._named_term(one, self._date(one)))
            else:
                first = {"first": one, "from": None if _is_death(one) else start, "written_by": written_by}
                columns.append(self._build(one, ColumnSettings.model_validate(first)))
        return columns

    # Columns

    def _build(self, name: str, settings: ColumnSettings) -> Column:
        build = {
            "formula": self._calculated,
            "criterion": self._criterion,
            "variable": self._variable,
            "measure_": self._measure,
            "age_at": self._age,
            "delay_to": self._delay,
            "time_to": self._time_to_event,
        }.get(settings.holds, self._events)
        column = build(name, settings)
        description = settings.description or column.field.description
        field = replace(column.field, name=name, description=description, definition=settings.in_words())
        return replace(column, field=field)

    def _add(self, field: Field, rule: Rule, read: Callable[[str], str] | None = None) -> Column:
        table = f"cell_{len(self.by_table)}"
        last_day = f"{table}.last_day" if field.type == DATE else ""
        term = Term(field.type, f"{table}.value", last_day, f"{table}.absent", (table,), field.unit, field.values)
        self.by_table[table] = Column(field, rule, table, replace(term, read=read))
        self.places[table] = " ".join(self._under_way[-1]).replace("columns ", "column ", 1)
        return self.by_table[table]

    def _named_term(self, name: str, term: Term) -> Column:
        """A term that is one column keeps that column's evidence."""
        if term.inputs and (column := self.by_table[term.inputs[0]]).term == term:
            return replace(column, field=replace(column.field, event=None))
        return self._add(Field(name, cast(ValueType, term.type), term.unit, term.values), Calculated(term), term.read)

    def _calculated(self, name: str, settings: ColumnSettings) -> Column:
        term = self._formula(str(settings.formula))
        if settings.unit and settings.unit != term.unit:
            terms.require(term, *NUMBERS, user="`unit`")
            if term.unit:
                raise ValueError(f"its formula is in {term.unit}, and `unit` would not convert it")
            term = replace(term, unit=settings.unit)
        return self._named_term(name, term)

    def _events(self, name: str, settings: ColumnSettings) -> Column:
        names = getattr(settings, settings.holds)
        found = {one: None if settings.codes else self._questions.event(one) for one in names}
        rule = Events(
            period=read_period(settings, self._date),
            keep=settings.holds,
            from_recipes=tuple(filter(None, found.values())),
            from_site=tuple(one for one, asked in found.items() if not asked),
            codes=tuple(settings.codes or ()),
            recipes_events=(*self._questions.events, *self._settings),
        )
        return self._add(Field(name, WHOLE_NUMBER if rule.keep == COUNT else DATE), rule)

    def _criterion(self, name: str, settings: ColumnSettings) -> Column:
        asked = self._questions.with_one_answer(settings.criterion or str(settings.variable))
        if settings.written_by and settings.given(*ENDS, "within") and not asked.question.unknown:
            raise ValueError(
                f"{asked.question.name} is read from the notes of its period, so it takes no written_by. Move the "
                "period's end, or go by the values' own dates with `keep` and a variable that has `series`"
            )
        return self._answered(name, asked, read_period(settings, self._date))

    def _answered(self, name: str, asked: Asked, period: Period) -> Column:
        question = asked.question
        if question.is_timed and not period.limits:
            raise ValueError(
                f"{question.name} has a window or an age, so it needs a date. "
                f"Write {{criterion: {question.name}, as_of: index_date}}, or as_of: last_note"
            )
        return self._of_question(name, question, Answered(period, asked))

    def _variable(self, name: str, settings: ColumnSettings) -> Column:
        question = (asked := self._questions.with_one_answer(str(settings.variable))).question
        if not settings.given("keep", "side", "specimen"):
            return self._criterion(name, settings)
        if not question.has_series:
            raise ValueError(
                f"keep, side and specimen choose among values over time: give {question.name} `series: true`"
            )
        if settings.keep in ("highest", "lowest") and type_of(question) == TEXT:
            raise ValueError(f"keep: {settings.keep} needs a number, and {question.name} is a category")
        period = read_period(settings, self._date)
        rule = Series(period, settings.keep or "last", asked, settings.side, tuple(settings.specimen))
        return self._of_question(name, question, rule)

    def _of_question(self, name: str, question: Question, rule: Rule) -> Column:
        type_ = type_of(question)
        values = [choice for choice in question.choices if type_ == TEXT and question.read_cell(choice)]
        field = Field(name, type_, question.unit, tuple(values), question.description, definition=question.name)
        return self._add(field, rule, partial(_read_answer, question))

    def _measure(self, name: str, settings: ColumnSettings) -> Column:
        period = read_period(settings, self._date)
        codes = tuple(settings.codes or ())
        rule = Measures(period, settings.keep or "last", str(settings.measure_), codes, settings.measure)
        return self._add(Field(name, NUMBER, settings.unit or ""), rule)

    def _age(self, name: str, settings: ColumnSettings) -> Column:
        birth = self._date("birth_date")
        day = self._date(str(settings.age_at))
        years = (
            f"if({day.last_day} < {birth.sql}, NULL, date_sub('year', {birth.middle_day}, {day.middle_day}))::DOUBLE"
        )
        return self._named_term(name, terms.made_of([birth, day], WHOLE_NUMBER, years, unit="years"))

    def _delay(self, name: str, settings: ColumnSettings) -> Column:
        start = settings.from_ or INDEX_DATE
        end = _earliest(self._dates_or_events(settings.delay_to, start, None))
        return self._named_term(name, terms.time_between(self._date(start), end, _time_unit(settings)))

    def _time_to_event(self, name: str, settings: ColumnSettings) -> Column:
        start = settings.from_ or INDEX_DATE
        events = self._dates_or_events(settings.time_to, start, settings.written_by)
        censors = self._dates_or_events(settings.censor, start, settings.written_by)
        rule = TimeToEvent(
            start=self._date(start),
            event=_earliest(events),
            events=tuple(column.table for column in events),
            censor=_earliest(censors) if censors else None,
            followed_until=self._date(settings.followed_until or "last_note"),
            unit=_time_unit(settings),
        )
        type_: ValueType = WHOLE_NUMBER if rule.unit == "day" else NUMBER
        return self._add(Field(name, type_, f"{rule.unit}s", event=f"{name}_event"), rule)


def _keys_of(name: str) -> tuple[str, ...]:
    return (INDEX_DATE,) if name == INDEX_DATE else ("columns", name)


def _is_death(event: str) -> bool:
    return fold(event.rpartition(".")[2]) in typed_in_any_language().death


def _earliest(dates: Sequence[Column]) -> Term:
    return extreme("least", *(column.term for column in dates)) if len(dates) > 1 else dates[0].term


def _time_unit(settings: ColumnSettings) -> str:
    if unit := typed_in_any_language().durations.get((settings.unit or "days").lower()):
        return unit
    raise ValueError("unit must be one of: days, weeks, months, years")


def _read_answer(question: Question, typed: str) -> str:
    if (value := question.read_cell(typed)) is None:
        raise ValueError("a value")
    return value
