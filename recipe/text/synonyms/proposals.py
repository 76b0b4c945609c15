"""Checks candidates against the notes, and keeps those that would find something new."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import sqrt

from rapidfuzz.distance import OSA

from recipe.text.note import Note, Span
from recipe.text.sentences import sentence_around
from recipe.text.synonyms.candidates import Candidate, SynonymCandidates
from recipe.text.synonyms.wording import Wording
from recipe.text.terms import Terms, term_spellings
from recipe.text.words import term_words
from recipe_adapters.lexicon import term_key

_CHECKED_PER_PLACE = 12
_LEAST_SCORE = 0.45
_BESIDE = 25  # characters
_EXAMPLES = 3
_LONGEST_ACRONYM = 6
_SHORTEST_TYPO = 5  # letters
_KNOWN = ""


@dataclass(frozen=True)
class Proposal:
    """Counts are of the sample, and leave out what the concept's terms already find."""

    concept: str
    term: str
    synonym_of: str  # the typed term that it would count as, and its concept in the lexicon
    clue: str
    mentions: int
    patients: int
    examples: list[str] = field(repr=False)  # note text, with the term between « and »


@dataclass
class _Seen:
    places: list[tuple[int, Span]] = field(default_factory=list)  # in which note, and where
    overlapping: int = 0  # with a known term
    beside: int = 0


class Proposer:
    def __init__(self, wording: Wording, notes: Iterable[tuple[str, str]]) -> None:
        """Each note is a person_id and a text."""
        self._notes = [(person, Note(text)) for person, text in notes]
        self._language = wording.words.language
        self.candidates = SynonymCandidates(wording)
        self._candidates_of = cache(self.candidates.of)

    def propose(self, concept: str, known: dict[str, str], rejected: Collection[str], places: int) -> list[Proposal]:
        """`known` gives each term's typed one. A rejected term keeps its place, so that rounds come to an end."""
        best: dict[str, tuple[Candidate, str]] = {}
        spellings = {spelling for term in known for spelling in term_spellings(term, self._language)}
        trusted = set(filter(self.candidates.is_common, known)) or known
        origins = _without_typos(known)
        found = [(one, typed) for term, typed in origins.items() for one in self._candidates_of(term, term in trusted)]
        for candidate, typed in sorted(found, key=lambda pair: -pair[0].score):
            plain = " ".join(term_words(candidate.term))
            if len(best) >= _CHECKED_PER_PLACE * places or candidate.score < _LEAST_SCORE:
                break
            if not any(f" {spelling} " in f" {plain} " for spelling in spellings):
                best.setdefault(plain, (candidate, typed))
        seen = self._look_for([candidate.term for candidate, _ in best.values()], known)
        ranked = [(self._score(one, seen[one.term]), one, typed) for one, typed in best.values() if one.term in seen]
        kept: list[Proposal] = []
        taken: set[str] = set()
        for score, candidate, typed in sorted(ranked, key=lambda row: -row[0]):
            if len(kept) == places or score < _LEAST_SCORE:
                break
            proposal = self._describe(concept, candidate, typed, seen[candidate.term].places)
            if " ".join(term_words(proposal.term)) not in taken:
                taken |= term_spellings(proposal.term, self._language)
                kept.append(proposal)
        refused = set(map(term_key, rejected))
        return [proposal for proposal in kept if term_key(proposal.term) not in refused]

    def patients(self, terms: Iterable[str]) -> Counter[str]:
        wanted = Terms([(term, term) for term in terms], self._language)
        pairs = {(term, person) for person, note in self._notes for _, _, term in wanted.find(note)}
        return Counter(term for term, _ in pairs)

    def _look_for(self, terms: list[str], known: Iterable[str]) -> dict[str, _Seen]:
        wanted = Terms([*((term, term) for term in terms), *((term, _KNOWN) for term in known)], self._language)
        seen: dict[str, _Seen] = defaultdict(_Seen)
        for number, (_, note) in enumerate(self._notes if terms else ()):
            matches = list(wanted.find(note))
            anchors = [(start, end) for start, end, term in matches if term == _KNOWN]
            for start, end, term in matches:
                if term != _KNOWN:
                    gap = min((max(left - end, start - right) for left, right in anchors), default=_BESIDE)
                    if gap < 0:
                        seen[term].overlapping += 1
                    else:
                        seen[term].places.append((number, (start, end)))
                        seen[term].beside += gap < _BESIDE and note.folded[start - 1 : start] != b"("
        return {term: own for term, own in seen.items() if own.places}

    def _score(self, candidate: Candidate, seen: _Seen) -> float:
        """Nobody writes a term next to its synonym: that is a list ("nausea and vomiting") or a longer phrase."""
        if candidate.clue == "defined in brackets":
            return candidate.score
        count = len(seen.places)
        together = (seen.beside + seen.overlapping) / (count + seen.overlapping + 1)
        return candidate.score - 0.5 * sqrt(together) + 0.025 * min(count.bit_length(), 6)

    def _describe(self, concept: str, candidate: Candidate, typed: str, places: Sequence[tuple[int, Span]]) -> Proposal:
        written = Counter(" ".join(self._notes[note][1].tidy[slice(*span)].split()) for note, span in places)
        plain = term_words(candidate.term)
        term = max(written, key=lambda form: (term_words(form) == plain, written[form]))  # a singular finds its plural
        if term.istitle() or term[1:].islower() or (term.isupper() and len(term) > _LONGEST_ACRONYM):
            term = term.lower()
        by_person = {self._notes[note][0]: (note, span) for note, span in places}
        examples: dict[str, None] = {}
        for note, span in by_person.values():
            examples[_quote(self._notes[note][1], span, self._language)] = None
            if len(examples) == _EXAMPLES:
                break
        term = term.translate(str.maketrans("|{}*", "    "))
        return Proposal(concept, term, typed, candidate.clue, len(places), len(by_person), list(examples))


def _without_typos(known: dict[str, str]) -> dict[str, str]:
    """The terms to search from. What is near a typo is another typo, or noise.

    >>> list(_without_typos(dict.fromkeys(["récidive", "rechute", "recidve"], "récidive")))
    ['récidive', 'rechute']
    """
    kept: dict[str, str] = {}
    for term, typed in known.items():
        is_typo = len(term) >= _SHORTEST_TYPO and any(
            OSA.distance(term_key(term), term_key(other)) <= 2 for other in kept
        )
        if term == typed or not is_typo:
            kept[term] = typed
    return kept


def _quote(note: Note, span: Span, language: str) -> str:
    text = note.text
    start, end = note.original(*span)
    left, right = sentence_around(text, start, end, language)
    return " ".join(f"{text[left:start]}«{text[start:end]}»{text[end:right]}".split())
