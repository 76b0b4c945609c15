"""Finds all that a recipe looks for in a note. One pass finds the terms; the costly steps run only around a match."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from recipe.core.tables import QUALIFIERS
from recipe.find.habits import Habits
from recipe.find.pipes.finding import Finding
from recipe.find.settings import Search
from recipe.find.vocabulary import Vocabulary
from recipe.text.note import Note, Span, folded
from recipe.text.patterns import Pattern, PatternSet
from recipe.text.qualifiers import Qualifiers, qualify
from recipe.text.quantities import Measure, Quantity
from recipe.text.sections import Section, Sections
from recipe.text.sentences import sentence_around
from recipe.text.shared_heads import SharedHeads
from recipe.text.terms import Terms

PATTERN = "pattern"  # in place of a term's name
_CANCELS = ""


class _Context:
    """A note's sections and the qualifiers of its spans, each worked out when it is first asked for."""

    def __init__(self, text: str, language: str, sections: Sections) -> None:
        self._text = text
        self._sections = sections
        self._language = language
        self._qualified: dict[tuple[int, int, bool], Qualifiers] = {}

    def qualifiers(self, start: int, end: int, is_measure: bool) -> Qualifiers:
        key = start, end, is_measure
        if key not in self._qualified:
            self._qualified[key] = qualify(self._text, start, end, self._language, is_measure=is_measure)
        return self._qualified[key]

    @cached_property
    def section_at(self) -> Callable[[int], Section]:
        return self._sections.of(self._text)


@dataclass(slots=True)
class Match:
    """Many lead to no value, so a match is judged only on demand."""

    search: str
    start: int
    end: int
    term: str
    other_sense: str  # why the words mean something else here, or empty
    _settings: Search
    _context: _Context
    finding: Finding | None = None  # if a pipe found it
    _lead: int = 0  # as the finding's, in this text
    _set_aside: str | None = None

    @property
    def is_term(self) -> bool:
        """Whether a term found it, and not a pattern or a pipe."""
        return self.term != PATTERN and not self.finding

    @property
    def section(self) -> Section:
        return self._context.section_at(self.start)

    @property
    def qualifiers(self) -> Qualifiers:
        qualifiers = self._context.qualifiers(self.start + self._lead, self.end, self._settings.names_a_measure)
        return qualifiers._replace(negated=True) if self.finding and self.finding.is_negated else qualifiers

    @property
    def set_aside(self) -> str:
        """Why it does not count, or empty."""
        if self._set_aside is None:
            self._set_aside = self._judge()
        return self._set_aside

    def given_by_pipe(self, measure: Measure) -> Quantity:
        assert self.finding
        value = float(self.finding.value)
        low, high = measure.plausible or (value, value)
        return Quantity(self.start, self.end, value, is_plausible=low <= value <= high)

    def _judge(self) -> str:
        if self.other_sense:
            return self.other_sense
        search = self._settings
        if search.sections and not self.section.is_among(search.sections):
            return "other section"
        if search.skip_sections and self.section.is_among(search.skip_sections):
            return "other section"
        qualifiers = self.qualifiers
        for qualifier in QUALIFIERS:
            applies = getattr(qualifiers, qualifier)
            if getattr(search, qualifier) == ("no" if applies else "yes"):
                return qualifier if applies else f"not {qualifier}"
        return ""


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to build a scanner."""

    language: str
    searches: dict[str, Search]
    vocabulary: Vocabulary
    habits: Habits


class Scanner:
    def __init__(self, plan: Plan) -> None:
        self._language = plan.language
        self._searches = plan.searches
        wanted = {name: plan.vocabulary.searches[name] for name in plan.searches}
        terms = [(term, (name, entry.name)) for name, words in wanted.items() for term, entry in words.terms.items()]
        terms += [(term, (name, _CANCELS)) for name, words in wanted.items() for term in words.cancelling]
        self._terms = Terms(terms, plan.language, plan.habits.misspellings)
        # A terminology has each phrase in full, and too many to split.
        typed = [(term, key) for term, key in terms if key[1] != _CANCELS and wanted[key[0]].terms[term].is_typed]
        self._shared_heads = SharedHeads(typed, plan.language)
        self._patterns = PatternSet(_compiled(plan, "patterns"))
        self._near = _compiled(plan, "near")
        self._unless = _compiled(plan, "unless")
        titles = [title for search in plan.searches.values() for title in (*search.sections, *search.skip_sections)]
        self._sections = Sections(plan.language, plan.habits.titles, titles)
        self._find_with_pipes = _pipe_finder(plan)

    def scan(self, text: str) -> Iterator[Match]:
        """At offsets of the untouched text."""
        note = Note(text)
        return self._matches(note, text, note.original)

    def scan_tidy(self, note: Note) -> Iterator[Match]:
        """At offsets of the note's tidied text."""
        return self._matches(note, note.tidy, lambda start, end: (start, end))

    def _matches(self, note: Note, text: str, span_in_text: Callable[[int, int], Span]) -> Iterator[Match]:
        by_search: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for start, end, (name, term) in chain(self._terms.find(note), self._shared_heads.find(note)):
            by_search[name].append((start, end, term))
        for name, start, end in self._patterns.find(note.folded):
            by_search[name].append((start, end, PATTERN))
        findings: dict[tuple[str, int, int, str], Finding] = {}
        for found in self._find_with_pipes(note):
            by_search[found.search].append((found.start, found.end, found.term))
            findings.setdefault((found.search, found.start, found.end, found.term), found)
        if not by_search:
            return
        context = _Context(text, self._language, self._sections)
        for name, matches in by_search.items():
            for start, end, term, is_cancelled in _longest(matches):
                span = span_in_text(start, end)
                other_sense = "excluded" if is_cancelled else self._other_sense(name, text, span)
                match = Match(name, *span, term, other_sense, self._searches[name], context)
                if findings and (finding := findings.get((name, start, end, term))):
                    match.finding = finding
                    match.other_sense = finding.objection or other_sense
                    match._lead = span_in_text(start + finding.lead, end)[0] - match.start
                yield match

    def _other_sense(self, name: str, text: str, span: Span) -> str:
        search = self._searches[name]
        if search.near or search.unless:
            sentence = folded(text[slice(*sentence_around(text, *span, self._language))])
            if search.unless and self._unless[name].is_in(sentence):
                return "excluded"
            if search.near and not self._near[name].is_in(sentence):
                return "lacks context"
        return ""


def _pipe_finder(plan: Plan) -> Callable[[Note], Iterable[Finding]]:
    """edsnlp takes seconds to import, which only a recipe that names a pipe waits for."""
    pipes = {name: search.pipe for name, search in plan.searches.items() if search.pipe}
    if not pipes:
        return lambda note: ()
    from recipe.find.pipes.finder import PipeFinder

    return PipeFinder(pipes).find


def _compiled(plan: Plan, key: str) -> dict[str, Pattern]:
    """The patterns under this key of the recipe, for each search that has any."""
    lists = plan.vocabulary.list_terms()
    typed = {name: getattr(search, key) for name, search in plan.searches.items()}
    return {name: Pattern(patterns, lists, plan.language) for name, patterns in typed.items() if patterns}


def _longest(matches: list[tuple[int, int, str]]) -> Iterator[tuple[int, int, str, bool]]:
    """The matches that are inside no other, and whether a cancelling term touches each."""
    cancelled: list[Span] = []
    for start, end in sorted((start, end) for start, end, term in matches if term == _CANCELS):
        if cancelled and start < cancelled[-1][1]:
            start, end = cancelled[-1][0], max(end, cancelled.pop()[1])
        cancelled.append((start, end))
    reach = 0
    for start, end, term in sorted(matches, key=lambda match: (match[0], -match[1], match[2] == PATTERN, match[2])):
        if term != _CANCELS and end > reach:
            reach, before = end, bisect_left(cancelled, (end, 0))
            yield start, end, term, before > 0 and cancelled[before - 1][1] > start
