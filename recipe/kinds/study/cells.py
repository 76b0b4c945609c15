"""Fills a table of cells for each column, when it is first needed, for the patients who are still in the study."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from recipe.core.sql import quoted
from recipe.engine.workspace import Workspace
from recipe.kinds.study.answers import Answers, Asked
from recipe.kinds.study.fields import BOOLEAN, DATE, TEXT, Field
from recipe.kinds.study.terms import Term
from recipe_adapters.problems import Problem

NO_EVENT = "no event"
PARTIAL_DATE = "a partial date lies across a limit"


class Rule(ABC):
    """How a column is filled."""

    @property
    @abstractmethod
    def inputs(self) -> tuple[str, ...]:
        """The tables of the columns that it reads."""

    @abstractmethod
    def query(self, cells: "Cells") -> str:
        """A row for each of `study_patients`, once the inputs are filled."""

    @property
    def questions(self) -> tuple[Asked, ...]:
        """What it asks of the used recipes."""
        return ()

    def check(self, work: Workspace, language: str, place: str) -> Iterator[Problem]:
        """What the site lacks for it. This comes before any note is searched."""
        yield from ()


@dataclass(frozen=True)
class Column:
    """A column that only renames another shares its rule and its table."""

    field: Field
    rule: Rule
    table: str
    term: Term  # what a formula reads of it


@dataclass
class Cells:
    work: Workspace
    answers: Answers
    columns: Mapping[str, Column]  # by their tables
    _filled: set[str] = field(default_factory=set)

    def fill(self, table: str) -> None:
        if table in self._filled:
            return
        column = self.columns[table]
        for needed in column.rule.inputs:
            self.fill(needed)
        value_type = {DATE: "DATE", BOOLEAN: "BOOLEAN", TEXT: "TEXT"}.get(column.field.type, "DOUBLE")
        self.work.db.execute(_CELLS.format(table=table, value_type=value_type))
        self.work.db.execute(f"INSERT INTO {table} BY NAME {column.rule.query(self)}")
        self._filled.add(table)

    def joined(self, tables: Iterable[str]) -> str:
        """What a term's SQL is to be selected from."""
        return " ".join(["study_patients", *(f"JOIN {table} USING (person_id)" for table in tables)])

    def why_empty(self, absent: str, tables: Iterable[str]) -> str:
        """As SQL, for a cell that is empty: the first of its inputs that is."""
        cases = [f"WHEN {absent} AND {table}.absent THEN {self._lacks(table)}" for table in tables]
        cases += [f"WHEN {table}.missing = {quoted(PARTIAL_DATE)} THEN {table}.missing" for table in tables]
        cases += [f"WHEN {table}.value IS NULL AND NOT {table}.absent THEN {self._lacks(table)}" for table in tables]
        cases += [f"WHEN {table}.spread > 0 THEN {quoted(PARTIAL_DATE)}" for table in tables]
        return f"CASE WHEN false THEN NULL {' '.join(cases)} ELSE 'it cannot be calculated' END"

    def _lacks(self, table: str) -> str:
        return quoted(f"no {self.columns[table].field.name}")


_CELLS = """
CREATE TABLE {table} (
    person_id TEXT,
    value {value_type},  -- of a date, its first possible day
    last_day DATE,
    spread INTEGER,  -- the days between those two, or the most among the dates that it is calculated from
    missing TEXT,  -- why it is empty
    absent BOOLEAN DEFAULT false,  -- it is empty because an event never happened
    observed BOOLEAN,  -- of a time to an event: false where it is censored
    recipe TEXT, source TEXT, confidence DOUBLE, note_id TEXT, start INTEGER, "end" INTEGER)"""
