"""Reads every value in a note: beside a variable's name, or in words that need no name."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice, pairwise
from typing import NamedTuple

from recipe.core.question import YES
from recipe.find.scanner import Match, Plan, Scanner
from recipe.find.vocabulary import Wanted
from recipe.kinds.variables.categories import CategoryReader, table_row
from recipe.kinds.variables.cells import CellFinder
from recipe.kinds.variables.corrections import CorrectionReader
from recipe.kinds.variables.counts import CountReader
from recipe.kinds.variables.names import NameGrouper, Naming
from recipe.kinds.variables.neighbours import NeighbourReader
from recipe.kinds.variables.numbers import NumberReader
from recipe.kinds.variables.phrasing import Phrasing
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, NEGATED, NOT_DENIED, PENDING, ValueReading
from recipe.kinds.variables.settings import Owner, VariablesRecipe
from recipe.kinds.variables.variable import PIPE, WRITTEN_CODE
from recipe.text.note import Note, Span
from recipe.text.patterns import Pattern
from recipe.text.sentences import sentence_around

_SENTENCE = 300  # characters
_FOLLOWS_WITHIN = 400
_OTHER_VALUE = "other value"  # a pipe's, which is not among the variable's


class Statement(NamedTuple):
    variable: str
    match: Match  # its name, or the words that need none
    reading: ValueReading
    has_wrong_neighbour: bool = False  # its words are then about something else, and need no qualifiers


class NoteReader:
    def __init__(self, recipe: VariablesRecipe, plan: Plan) -> None:
        self._variables = recipe.variables
        self._owners = recipe.owners()
        self._phrasing = Phrasing(recipe, plan.vocabulary.list_terms(), plan.language)
        self._categories: dict[str, CategoryReader] = {}
        self._counts: dict[str, Callable[[], CountReader]] = {}  # slow to make, so each waits for its first mention
        self._numbers: dict[str, NumberReader] = {}
        for name, variable in recipe.variables.items():
            if variable.type == "category" and variable.is_named:
                self._categories[name] = CategoryReader(variable, self._phrasing)
            elif variable.type == "count":
                self._counts[name] = cache(partial(CountReader, variable, self._phrasing))
            elif variable.is_number:
                self._numbers[name] = NumberReader(variable, self._phrasing)
        self._labels = {name for name, variable in recipe.variables.items() if variable.is_label}
        self._scanner = Scanner(_for_results(_with_pipes_as_parts(plan, self._owners), self._labels))
        self._follows = {
            name: Pattern(variable.follows, self._phrasing.lists, plan.language)
            for name, variable in recipe.variables.items()
            if variable.follows
        }
        self._notes_with = {
            name: Pattern(variable.notes_with, self._phrasing.lists, plan.language)
            for name, variable in recipe.variables.items()
            if variable.notes_with
        }
        self._neighbours = {
            name: NeighbourReader(variable, self._phrasing.lists, plan.language)
            for name, variable in recipe.variables.items()
            if variable.beside or variable.not_beside
        }
        self._codes = {
            name: Pattern([variable.code], {}, plan.language)
            for name, variable in recipe.variables.items()
            if variable.code and variable.code_in
        }
        self._cells = CellFinder(plan.language)
        self._corrections = CorrectionReader(plan.language)
        self._grouper = NameGrouper(self._phrasing.words)

    def read(self, note: Note) -> list[Statement]:
        """In the order of the text."""
        text = note.folded.decode("latin-1")
        matches = self._matches(note)
        if not matches:
            return []
        corrections = self._corrections.stretches(note)
        names = [match for match in matches if match.search in self._labels]
        statements = list(self._beside_names(note, text, names, corrections))
        statements += self._without_names(note, text, [match for match in matches if match.search not in self._labels])
        statements = list(_without_overlaps(statements))
        if not corrections:
            return statements
        return [
            statement._replace(reading=self._corrections.judged(text, statement.reading, corrections))
            for statement in statements
        ]

    def _matches(self, note: Note) -> list[Match]:
        matches = list(self._scanner.scan_tidy(note))
        variables = {self._owners[match.search].variable for match in matches}
        for variable in variables & self._notes_with.keys():
            if not self._notes_with[variable].is_in(note.folded):
                matches = [match for match in matches if self._owners[match.search].variable != variable]
        if variables.isdisjoint(self._follows):
            return matches
        return [match for match in matches if self._is_in_context(note, match)]

    def _without_names(self, note: Note, text: str, matches: list[Match]) -> Iterator[Statement]:
        by_neighbours: dict[str, list[tuple[Match, Owner]]] = defaultdict(list)
        for match in matches:
            owner = self._owners[match.search]
            if owner.part == WRITTEN_CODE and owner.variable in self._codes:
                yield from self._code(note, text, match, owner.variable)
            elif owner.variable in self._neighbours:
                by_neighbours[owner.variable].append((match, owner))
            elif reading := self._alone(text, match):
                yield Statement(owner.variable, match, reading)
        for variable, owned in by_neighbours.items():
            for match, reason in self._neighbours[variable].judge(note.folded, owned):
                if reason:
                    value = self._stated_by(match).value
                    aside = ValueReading(match.start, match.end, value, reason)
                    yield Statement(variable, match, aside, has_wrong_neighbour=True)
                elif reading := self._alone(text, match):
                    yield Statement(variable, match, reading)

    def _code(self, note: Note, text: str, match: Match, variable: str) -> Iterator[Statement]:
        for start, end in islice(self._codes[variable].find(note.folded[match.start : match.end]), 1):
            code = text[match.start + start : match.start + end].upper()
            yield Statement(variable, match, ValueReading(match.start, match.end, code, is_overall=True))

    def _is_in_context(self, note: Note, match: Match) -> bool:
        """Whether it comes after what its variable `follows`, as a second test after the first."""
        follows = self._follows.get(self._owners[match.search].variable)
        if not follows:
            return True
        end = sentence_around(note.tidy, match.start, match.end, self._phrasing.language)[1]
        return follows.is_in(note.folded[max(0, match.start - _FOLLOWS_WITHIN) : end])

    def _beside_names(
        self, note: Note, text: str, matches: list[Match], corrections: list[Span]
    ) -> Iterator[Statement]:
        names = [(match, self._end_of_name(text, match)) for match in matches if not match.other_sense]
        groups = self._grouper.group(text, ((name.start, end, name.search) for name, end in names))
        places = [(group, place) for group in groups for place in range(len(group.names))]
        starts = [group.names[place].start for group, place in places]
        for name, end in names:
            group, place = places[bisect_right(starts, name.start) - 1]
            naming = Naming(note, text, name.start, end, group, place, name.is_term)
            if naming.is_within_a_measure(name.search):
                naming = naming.moved_to(naming.span)
            for reading in self._readings(name.search, naming, corrections):
                yield Statement(name.search, name, reading)

    def _end_of_name(self, text: str, name: Match) -> int:
        """The sign of "A+" is its value. A number's pattern may run past signs to its own."""
        if not name.is_term and self._variables[name.search].type == "number":
            return name.end
        sign = text.find("+", name.start + 1, name.end)
        return sign if sign > 0 else name.end

    def _readings(self, variable: str, naming: Naming, corrections: list[Span]) -> list[ValueReading]:
        """The name's corrected value, or else those in its cells, or else the one beside it."""
        replacement = self._corrections.replacement(naming, corrections)
        if replacement and (reading := self._beside(variable, replacement)):
            return [reading._replace(start=naming.start, is_correction=True)]
        if self._variables[variable].type in ("category", "percent"):
            reader = self._categories.get(variable) or self._numbers[variable]
            cells = self._cells.cells_of(naming)
            readings = [reading for cell in cells if (reading := reader.in_cell(naming, cell))]
            if readings or (cells and variable in self._categories):
                return readings[:1] + [reading._replace(start=last.end) for last, reading in pairwise(readings)]
        reading = self._beside(variable, naming) or self._awaited(naming)
        return [reading] if reading else []

    def _awaited(self, naming: Naming) -> ValueReading | None:
        """As in "A and B are pending". It has no value, and only tells why there is none."""
        if naming.group.shares(naming.place) and self._phrasing.is_awaited(naming.text, naming.group.end):
            return ValueReading(naming.name.start, naming.name.end, "", PENDING)
        return None

    def _beside(self, variable: str, naming: Naming) -> ValueReading | None:
        if variable in self._counts:
            return self._counts[variable]().beside(naming)
        reader = self._categories.get(variable) or self._numbers[variable]
        if self._variables[variable].type == "number":
            return reader.beside(naming)
        if naming.group.is_header:
            in_header = {other for name in naming.group.names for other in name.variables}
            readers = [self._categories[other] for other in sorted(in_header & self._categories.keys())]
            if row := table_row(naming.text, naming.group, readers, self._phrasing):
                return reader.in_cell(naming, row[naming.place])
        reading = reader.beside(naming)
        if (reading and not reading.set_aside) or not naming.group.shares(naming.place):
            return reading
        for clause in self._phrasing.clauses_instead(naming, reading.set_aside if reading else ""):
            if instead := reader.in_cell(naming, clause):
                return instead
        return reading

    def _alone(self, text: str, match: Match) -> ValueReading | None:
        owner = self._owners[match.search]
        span = (match.start, match.end)
        if owner.variable in self._counts:
            count = self._counts[owner.variable]().within(text, *span, form=owner.part)
            lead = text[max(0, match.start - _SENTENCE) : match.start]
            if count and count.value != "0" and self._phrasing.ends_in_denial(lead):
                return count._replace(set_aside=NEGATED)
            if count and self._phrasing.is_awaited(text, count.end):
                return count._replace(set_aside=PENDING)
            return count
        reason = PENDING if self._phrasing.is_to_come(text, *span) else self._phrasing.objection(text, span, span)
        if reason == NEGATED:
            reason = ""  # the scanner has judged that, from the whole sentence
        if not reason and match.set_aside == NEGATED and not self._is_plain_denial(text, match):
            reason = NOT_DENIED
        stated = self._stated_by(match)
        return stated._replace(set_aside=stated.set_aside or reason)

    def _is_plain_denial(self, text: str, match: Match) -> bool:
        if match.finding:
            return match.finding.is_negated or self._phrasing.is_plain_denial(text, match.start + match.finding.lead)
        return self._phrasing.is_plain_denial(text, match.start)

    def _stated_by(self, match: Match) -> ValueReading:
        """The value of words that need no name."""
        owner = self._owners[match.search]
        variable = self._variables[owner.variable]
        span = (match.start, match.end)
        if not match.finding:
            return ValueReading(*span, owner.part or YES)
        given = match.finding.value
        if variable.type == "presence":
            return ValueReading(*span, YES)
        if variable.type == "category":
            category = variable.category_of(given)
            return ValueReading(*span, category or given, "" if category else _OTHER_VALUE)
        is_plausible = given and match.given_by_pipe(variable.measure).is_plausible
        return ValueReading(*span, given, "" if is_plausible else IMPOSSIBLE)


def _with_pipes_as_parts(plan: Plan, owners: dict[str, Owner]) -> Plan:
    """What a pipe finds is never a name that a value follows."""
    searches = dict(plan.searches)
    for name, search in plan.searches.items():
        if search.pipe and owners[name].part != PIPE:
            searches[name] = search.model_copy(update={"pipe": None})
    return replace(plan, searches=searches)


def _for_results(plan: Plan, labels: set[str]) -> Plan:
    """In "A negative" and "A+", the name is neither denied nor another word."""
    searches = dict(plan.searches)
    wanted = dict(plan.vocabulary.searches)
    for name in labels:
        searches[name] = searches[name].model_copy(update={"negated": "any"})
        signed = {f"{term}+*": entry for term, entry in wanted[name].terms.items() if not term.endswith("*")}
        wanted[name] = Wanted(wanted[name].terms | signed, wanted[name].cancelling)
    return replace(plan, searches=searches, vocabulary=replace(plan.vocabulary, searches=wanted))


def _without_overlaps(statements: list[Statement]) -> Iterator[Statement]:
    """The same words give a variable one value, and one bound. An awaited result hides neither."""
    read_up_to: dict[tuple[str, bool, bool], int] = {}
    for statement in sorted(statements, key=lambda statement: (statement.reading.start, -statement.reading.end)):
        key = (statement.variable, statement.reading.set_aside == BOUND, statement.reading.is_awaited)
        if statement.reading.start >= read_up_to.get(key, 0):
            read_up_to[key] = statement.reading.end
            yield statement
