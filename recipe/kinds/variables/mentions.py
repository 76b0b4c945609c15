"""Every value of every variable in a batch of notes."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from recipe.core.arrow import table_of
from recipe.find.note_dates import NoteDates
from recipe.find.scanner import QUALIFIERS, Match, Plan, Scanner
from recipe.find.vocabulary import Wanted
from recipe.kinds.variables import wording
from recipe.kinds.variables.categories import CategoryReader, expand, table_row
from recipe.kinds.variables.digressions import DigressionFinder, affirmed, ends_within, history_end
from recipe.kinds.variables.names import Group, group_names, objection
from recipe.kinds.variables.numbers import (
    count_beside,
    from_percent,
    from_quantity,
    leads_the_next,
    read_count,
    read_percent,
)
from recipe.kinds.variables.reading import BOUND, IMPOSSIBLE, Reading
from recipe.kinds.variables.settings import PRESENT, VariablesRecipe
from recipe.text.fold import fold
from recipe.text.note import Note, Span
from recipe.text.patterns import Pattern
from recipe.text.qualifiers import qualify
from recipe.text.quantities import find_quantities, measured
from recipe.text.sentences import sentence_around
from recipe.text.words import term_words

MENTIONS = pa.schema(
    {
        "person_id": pa.string(),
        "note_id": pa.string(),
        "note_date": pa.date32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "variable": pa.string(),
        "value": pa.string(),
        "low": pa.float64(),
        "comparator": pa.string(),
        "total": pa.int32(),
        "is_overall": pa.bool_(),
        "side": pa.string(),
        "date": pa.string(),
        "section": pa.string(),
        "in_addendum": pa.bool_(),
        **dict.fromkeys(QUALIFIERS, pa.bool_()),
        "set_aside": pa.string(),
    }
)
_OF_THE_LAST_NAME, _SENTENCE = 120, 300  # characters
_ADDENDUM = ["addendum"]
_PENDING_AFTER = re.compile(
    rf"[ :)]*(?:(?:[a-z]+ ){{0,2}}(?:is|are|was|were|est|sont|a ete|has been) "
    rf"|(?:left|right|gauche|droite?|totale?) )?{wording.PENDING.pattern}"
)
_OTHER_RESULT = re.compile(r"\W*(?!(?:is|are|was|were|est|sont|etait|negati\w+)\b)\w[^.:]{0,60}negati")
_ONGOING = re.compile(r"en cours|in progress|will")  # of a treatment, these do not mean that it has not begun


class MentionFinder:
    def __init__(self, recipe: VariablesRecipe, plan: Plan) -> None:
        self._language, self._variables, lists = plan.language, recipe.variables, plan.vocabulary.list_terms()
        self._owners = recipe.owners()
        self._fillers = frozenset(word for term in expand(recipe.fillers, lists) for word in term_words(term))
        self._categories = {
            name: CategoryReader(variable, lists, self._fillers)
            for name, variable in recipe.variables.items()
            if variable.type == "category" and variable.is_named
        }
        self._labels = {name for name, own in recipe.variables.items() if own.is_named and own.type != "presence"}
        self._sides = {side: Pattern(patterns, lists) for side, patterns in recipe.sides.items()}
        self._subjects = {subject: Pattern(patterns, lists) for subject, patterns in recipe.subjects.items()}
        self._digressions = {
            name: DigressionFinder(own, lists, plan.language) for name, own in recipe.digressions.items()
        }
        rules = [rule for own in recipe.variables.values() for rule in (*own.derive, *own.checks)]
        timed = [(name, own.before, own.after) for rule in rules for name, own in rule.when.items()]
        self._dated = {name for names in timed if any(names[1:]) for name in names}
        self._scanner = Scanner(self._for_results(plan))

    def _for_results(self, plan: Plan) -> Plan:
        """In "A negative" and "A+", the name is neither denied nor another word."""
        searches, wanted = dict(plan.searches), dict(plan.vocabulary.searches)
        for name in self._labels:
            searches[name] = searches[name].model_copy(update={"negated": "any"})
            signed = {f"{term}+*": entry for term, entry in wanted[name].terms.items() if not term.endswith("*")}
            wanted[name] = Wanted(wanted[name].terms | signed, wanted[name].cancelling)
        return replace(plan, searches=searches, vocabulary=replace(plan.vocabulary, searches=wanted))

    def __call__(self, notes: pa.Table) -> pa.Table:
        rows = []
        columns = (notes[name].to_pylist() for name in ("person_id", "note_id", "note_date", "text", "date_order"))
        for person, note_id, note_date, text, date_order in zip(*columns, strict=True):
            note = Note(text)
            found = list(self._read(note))
            sides = _without_idle(self._side_cues(note)) if found else []
            subjects = _without_idle(self._subject_cues(note)) if found else []
            digressions = {name: find(note) for name, find in self._digressions.items() if found}
            dates = NoteDates(note.tidy, self._language, note_date, date_order)
            for name, match, own in found:
                reason = match.set_aside or own.set_aside
                if reason == "negated" and name in self._labels and self._variables[name].negated != "no":
                    reason = ""
                variable = self._variables[name]
                if not variable.any_subject and reason in ("", BOUND, IMPOSSIBLE):
                    within = (
                        about
                        for about, spans in digressions.items()
                        if ends_within(spans, own.end) and about not in variable.read_in
                    )
                    is_other = _cue_for(note.tidy, subjects, own) == "other"
                    reason = "other subject" if is_other else next(within, reason)
                when = dates.nearest(own.start, own.end) if name in self._dated and not reason else None
                flags = match.qualifiers._replace(negated=reason == "negated")
                value = own.value, own.low, own.comparator or None, own.total, own.is_overall
                place = _cue_for(note.tidy, sides, own), when, match.section.label, match.section.is_among(_ADDENDUM)
                span = note.original(own.start, own.end)
                rows.append((person, note_id, note_date, *span, name, *value, *place, *flags, reason or None))
        return table_of(rows, MENTIONS)

    def _read(self, note: Note) -> Iterator[tuple[str, Match, Reading]]:
        """At offsets of the tidied text."""
        text, labels, alone = note.folded.decode("latin-1"), [], []
        for match in self._scanner.scan(note.tidy):
            if match.search not in self._labels:
                alone.append(self._affirmed(note.tidy, text, match))
            elif match.set_aside not in ("excluded", "lacks context"):
                sign = text.find("+", match.start + 1, match.end)
                labels.append(match._replace(end=sign) if sign > 0 else match)
        groups = group_names(text, ((match.start, match.end, match.search) for match in labels))
        places = [(group, place) for group in groups for place in range(len(group.names))]
        starts = [group.names[place].start for group, place in places]
        found = [
            (match.search, match, own)
            for match in labels
            if (own := self._beside(note, text, match, *places[bisect_left(starts, match.start + 1) - 1]))
        ]
        found += [(self._owners[match.search][0], match, own) for match in alone if (own := self._alone(text, match))]
        reach: dict[tuple[str, bool], int] = {}
        for name, match, own in sorted(found, key=lambda each: (each[2].start, -each[2].end)):
            key = name, own.set_aside == BOUND
            if own.start >= reach.get(key, 0):  # the same words give a variable one value
                reach[key] = own.end
                yield name, match, own

    def _affirmed(self, tidy: str, text: str, match: Match) -> Match:
        """In "a carcinoma, marker negative", the last word is another name's result and denies nothing."""
        if match.set_aside != "negated" or not _OTHER_RESULT.match(text, match.end):
            return match
        floor = max(0, match.start - _SENTENCE)
        if qualify(tidy[floor : match.end], match.start - floor, match.end - floor, self._language).negated:
            return match
        variable, flags = self._variables[self._owners[match.search][0]], match.qualifiers._replace(negated=False)
        reason = next((name for name in QUALIFIERS if getattr(flags, name) and getattr(variable, name) == "no"), "")
        return match._replace(qualifiers=flags, set_aside=reason)

    def _beside(self, note: Note, text: str, match: Match, group: Group, place: int) -> Reading | None:
        variable = self._variables[match.search]
        if group.is_header and variable.type in ("category", "percent"):
            named = sorted({own for name in group.names for own in name.variables} & self._categories.keys())
            if row := table_row(text, group, [self._categories[name] for name in named]):
                return self._in_cell(note, text, match, row[place])
        if variable.type == "category":
            return self._categories[match.search].read(text, group, place)
        if variable.type == "count":
            return count_beside(text, match.start, match.end, variable, self._fillers)
        if variable.type == "percent" and (
            own := read_percent(text, note.tidy, group, place, variable, self._language, self._fillers)
        ):
            return own
        # Only the untouched text still shows a table's columns.
        is_table = len(group.names) > 1 and note.tidy is not note.text
        start, end = note.original(match.start, match.end) if is_table else (match.start, match.end)
        source = note.text if is_table else note.tidy
        values = measured(source, start, end, variable.measure, self._language)
        if variable.keep in ("highest", "lowest"):  # of those within the name's own pattern
            inside = [own for own in values if start <= own.start < end]
            values = sorted(inside, key=lambda own: own.value, reverse=variable.keep == "highest") or values
        for found in values[:1]:
            written = fold(source[found.start : found.end + 2])
            if variable.type == "percent" and "%" not in written and (variable.plausible is None or "+" in written):
                return None  # a bare number may be a score
            if is_table:
                found = found._replace(start=note.in_tidy(found.start), end=note.in_tidy(found.end))
            if leads_the_next(text, group, found.end):
                return None
            if found.end <= match.start and group.floor and found.start - group.floor < _OF_THE_LAST_NAME:
                return None  # "A: positive, 90% B: negative"
            return from_quantity(found, match.start, match.end, objection(text, match.start, match.end, *found[:2]))
        return None

    def _in_cell(self, note: Note, text: str, match: Match, cell: Span) -> Reading | None:
        if reader := self._categories.get(match.search):
            return next((Reading(match.start, end, value) for _, end, value in reader.values_in(text, *cell)), None)
        found = [own for own in find_quantities(note.tidy, self._language, *cell) if own.unit == "%"]
        return from_percent(found[0], match.start, match.end, self._variables[match.search], "") if found else None

    def _alone(self, text: str, match: Match) -> Reading | None:
        name, part = self._owners[match.search]
        variable, start, end = self._variables[name], match.start, match.end
        if variable.type == "count":
            own = read_count(text, start, end, part, variable)
            is_denied = own and own.value != "0" and wording.DENIAL.search(text, max(0, start - 16), start)
            return own._replace(set_aside="negated") if own and is_denied else own
        after = _PENDING_AFTER.match(text, end)
        if (after and not _ONGOING.search(after[0])) or wording.PENDING_BEFORE.search(text, max(0, start - 120), start):
            return Reading(start, end, part or PRESENT, "pending")
        reason = objection(text, start, end, start, end)
        return Reading(start, end, part or PRESENT, "" if reason == "negated" else reason)

    def _side_cues(self, note: Note) -> list[tuple[int, str]]:
        return sorted((start, side) for side, own in self._sides.items() for start, _ in own.find(note.folded))

    def _subject_cues(self, note: Note) -> list[tuple[int, str]]:
        """A line of history turns the note only until its end."""
        cues = []
        for start, end in affirmed(note, self._subjects["other"], self._language) if "other" in self._subjects else []:
            cues.append((start, "other"))
            if last := history_end(note, start, end):
                cues.append((last, "own"))
        if cues and "own" in self._subjects:
            cues += [(start, "own") for start, _ in self._subjects["own"].find(note.folded)]
        return sorted(cues)


def _without_idle(cues: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """When all the cues say the same, the first speaks for the whole note."""
    return cues if len({label for _, label in cues}) > 1 else cues[:1]


def _cue_for(text: str, cues: list[tuple[int, str]], reading: Reading) -> str | None:
    """The last side or subject named before the value, unless its sentence names one only after it."""
    if len(cues) < 2:
        return cues[0][1] if cues else None
    left, right = sentence_around(text, reading.start, reading.end)
    place = bisect_left(cues, (reading.end,))
    if place < len(cues) and cues[place][0] < right and not (place and cues[place - 1][0] >= left):
        return cues[place][1]
    return cues[place - 1][1] if place else None
