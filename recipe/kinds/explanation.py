"""Explains a patient's answers from the tables that every kind declares."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, TypeVar

from recipe.core.explanation import Evidence, Finding, Reason
from recipe.core.question import Question
from recipe.core.recipe_settings import Recipe
from recipe.core.run import Run
from recipe.engine.workspace import Workspace
from recipe.text.sentences import sentence_around

R = TypeVar("R", bound=Recipe)
Row = dict[str, Any]

SET_ASIDE = {
    "negated": "the note denies it",
    "family": "it is about a relative",
    "uncertain": "the note is not sure of it",
    "historical": "the note tells it as past history",
    "not negated": "the recipe wants it denied, and it is not",
    "not family": "the recipe wants it about a relative, and it is not",
    "not uncertain": "the recipe wants it in doubt, and it is not",
    "not historical": "the recipe wants it as past history, and it is not",
    "excluded": "the recipe excludes these words, or others in their sentence",
    "lacks context": "its sentence lacks the words that the recipe wants near it",
    "other section": "it is in a section that the recipe does not read",
}


@dataclass
class Patient:
    """One patient's rows and notes. Each table is read once."""

    work: Workspace
    person_id: str
    texts: Mapping[str, str]
    mentions_query: str
    _tables: dict[str, dict[str, list[Row]]] = field(default_factory=dict, init=False)

    def rows(self, table: str, key: str, column: str = "question") -> list[Row]:
        """Those with that key in that column. `table` is a name, or a query in brackets."""
        if table not in self._tables:
            self._tables[table] = defaultdict(list)
            for row in self.work.rows(f"FROM {table} WHERE person_id = $id", id=self.person_id):
                self._tables[table][row[column]].append(row)
        return self._tables[table][key]

    def mentions(self, question: str) -> list[Row]:
        """Those that count first, then from the best or the latest."""
        return sorted(self.rows(f"({self.mentions_query})", question), key=_rank)

    def sentence(self, note_id: str, start: int, end: int, language: str) -> str | None:
        text = self.texts.get(note_id)
        if text is None:
            return None
        left, right = sentence_around(text, start, end, language)
        return " ".join(f"{text[left:start]}«{text[start:end]}»{text[end:right]}".split())


@dataclass
class Explainer(Generic[R]):
    """It serves any kind as it is. A kind that has more to say names a subclass as its `explainer`.

    `work` has the tables of `Kind.open_tables`, and those of its own `open_tables`.
    """

    tables: ClassVar[tuple[str, ...]] = ()  # the other Parquet files of a run that it reads, under their own names
    wording: ClassVar[Mapping[str, str]] = SET_ASIDE  # each `set_aside`, in plain words

    recipe: R
    questions: Mapping[str, Question]
    language: str
    work: Workspace
    figures: Mapping[str, Any]  # the manifest

    def open_tables(self, run: Run) -> None:
        for name in self.tables:
            self.work.view(name, [run.parquet(name)])

    def explain(self, person_id: str, texts: Mapping[str, str]) -> list[Reason]:
        """`texts` has the patient's notes, by their id."""
        patient = Patient(self.work, person_id, texts, self.mentions_query())
        names = self.names(patient)
        told = set(names)

        def in_full(name: str) -> Reason:
            return replace(self.reason(patient, name), parts=[as_part(part) for part in self.parts(name)])

        def as_part(name: str) -> Reason:
            if name in told:
                return self.reason(patient, name).in_brief()
            told.add(name)
            return in_full(name)

        return [in_full(name) for name in names]

    # What a kind may refine

    def remarks(self, person_id: str) -> list[str]:
        """What there is to say of the patient, before any question."""
        return []

    def names(self, patient: Patient) -> Sequence[str]:
        """The questions to explain, in order."""
        return list(self.questions)

    def parts(self, name: str) -> Iterable[str]:
        question = self.questions.get(name)
        return [other for other in dict.fromkeys(question.evidence) if other != name] if question else []

    def mentions_query(self) -> str:
        """The mentions, with a `set_aside` for each that does not count."""
        return "FROM mentions"

    def in_words(self, set_aside: str) -> str:
        return self.wording.get(set_aside, set_aside)

    def reason(self, patient: Patient, name: str) -> Reason:
        """Without its parts."""
        question = self.questions.get(name)
        mentions = [self.evidence(patient, row) for row in patient.mentions(name)]
        return Reason(
            question=name,
            answers=self.findings(patient, patient.rows("results", name), mentions),
            text_answers=self.findings(patient, patient.rows("text_results", name), mentions),
            mentions=mentions,
            many=bool(question and question.many),
            is_searched=question is None or question.reads_notes,
            is_hidden=question is None,
        )

    def findings(self, patient: Patient, rows: Iterable[Row], mentions: Sequence[Evidence]) -> list[Finding]:
        """From rows with the columns of the results."""
        by_place = {mention.place: mention for mention in reversed(mentions)}
        findings = []
        for row in sorted(rows, key=lambda row: row["value"]):
            evidence = None
            if row["note_id"] is not None and row["start"] is not None:
                place = row["note_id"], row["start"], row["end"]
                evidence = by_place.get(place) or self._other_place(patient, *place)
            findings.append(
                Finding(row["value"], row["source"], row["confidence"], evidence, bool(row.get("inferred")))
            )
        return findings

    def evidence(self, patient: Patient, row: Row) -> Evidence:
        """From a row of the mentions."""
        place = row["note_id"], row["start"], row["end"]
        note_date = row["note_date"] and row["note_date"].isoformat()
        return Evidence(
            *place,
            sentence=patient.sentence(*place, self.language),
            note_date=note_date,
            date=row["date"] or note_date,
            value=row["value"],
            comparator=row.get("comparator"),
            score=row["score"],
            set_aside=row["set_aside"],
            why=row["set_aside"] and self.in_words(row["set_aside"]),
            by_misspelling=bool(row.get("by_misspelling")),
        )

    def _other_place(self, patient: Patient, note_id: str, start: int, end: int) -> Evidence:
        """Evidence that is no mention of its question, such as a passage that a model chose."""
        days = [note["note_date"] for note in patient.rows("note_index", note_id, "note_id") if note["note_date"]]
        sentence = patient.sentence(note_id, start, end, self.language)
        return Evidence(note_id, start, end, sentence, note_date=days[0].isoformat() if days else None)


def _rank(mention: Row) -> tuple[object, ...]:
    day = mention["note_date"].toordinal() if mention["note_date"] else 0
    place = mention["note_id"], mention["start"], mention["end"]
    return mention["set_aside"] is not None, -(mention["score"] or 0), -day, *place
