"""The rows of the patient view."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from recipe.core.question import NO, YES, Question
from recipe.core.run import Run
from recipe.review.answers import Key
from recipe.review.items import Conflict, Finding, Said
from recipe.review.records import Records, Tables
from recipe.review.verdicts import Verdict

_PLACE = 'note_id, start, "end"'
_RESULT = f"person_id, question AS name, value, source, confidence, {_PLACE}"
_ANSWERS = "SELECT person_id, question AS name, value FROM"
TABLES: Tables = {
    "programs": (
        f"""SELECT person_id, name, value, source, confidence, {_PLACE},
            coalesce(inferred AND source != 'table', false) AS inferred
        FROM (SELECT {_RESULT} FROM uncorrected UNION ALL SELECT {_RESULT} FROM hidden_results)
        LEFT JOIN remarks USING (person_id, name)""",
        "person_id",
    ),
    "changes": (
        f"""SELECT *, true AS is_added FROM ({_ANSWERS} results EXCEPT {_ANSWERS} uncorrected)
        UNION ALL SELECT *, false FROM ({_ANSWERS} uncorrected EXCEPT {_ANSWERS} results)""",
        "person_id",
    ),
    "conflicts": (f"SELECT person_id, question AS name, value, inferred, {_PLACE} FROM conflicting", "person_id"),
}


@dataclass(frozen=True)
class Findings:
    run: Run
    records: Records
    questions: Mapping[str, Question]  # hidden ones too

    def of_patient(self, person: str, verdicts: Mapping[Key, Verdict]) -> list[Finding]:
        """In the recipe's order. Every question has a row."""
        programs = self._by_name("programs", person)
        changes = self._by_name("changes", person)
        conflicts = self._by_name("conflicts", person)
        found = []
        for name, question in self.questions.items():
            said = {key[2]: verdict for key, verdict in verdicts.items() if key[:2] == (person, name)}
            rows = list(self._rows(person, question, programs[name], said))
            rows[0] = replace(rows[0], conflicts=self._conflicts(conflicts[name]))
            is_added = {row["value"]: bool(row["is_added"]) for row in changes[name]}
            found += [self._with_review(row, said.get(row.candidate), is_added) for row in rows]
        return found

    def _by_name(self, table: str, person: str) -> dict[str, list[sqlite3.Row]]:
        rows = defaultdict(list)
        for row in self.records.of_patient(table, person):
            rows[row["name"]].append(row)
        return rows

    def _rows(
        self, person: str, question: Question, programs: list[sqlite3.Row], said: Mapping[str, Verdict]
    ) -> Iterator[Finding]:
        """The program's answers and, where there can be several, the others that a reviewer has spoken of."""
        rows = {}
        for row in programs:
            candidate = row["value"] if question.many else ""
            answer = row["value"], row["source"], row["confidence"], self.records.passage_of(row), bool(row["inferred"])
            rows[candidate] = Finding(question.name, *answer, candidate=candidate)
        for date in said.keys() - rows.keys() - {""}:
            passage = next(iter(self.records.passages(person, [date])), None)
            rows[date] = Finding(question.name, passage=passage, candidate=date)
        yield from [rows[candidate] for candidate in sorted(rows)] or [Finding(question.name)]

    def _conflicts(self, rows: list[sqlite3.Row]) -> list[Conflict]:
        by_value = {row["value"]: row for row in rows}
        return [Conflict(value, self.records.passage_of(row), bool(row["inferred"])) for value, row in by_value.items()]

    def _with_review(self, finding: Finding, verdict: Verdict | None, is_added: dict[str, bool]) -> Finding:
        """`is_added` has the values that the run's corrections put in the results, or else took out."""
        if verdict:
            dissent = list(map(Said.of, verdict.dissent))
            finding = replace(
                finding, review=Said.of(verdict), dissent=dissent, is_in_results=verdict.answer.is_in(self.run)
            )
        question = self.questions[finding.name]
        if finding.correction or not is_added:
            return finding
        if not question.many:
            return replace(finding, followed=next(filter(is_added.get, is_added), question.nothing))
        if finding.candidate in is_added:
            return replace(finding, followed=YES if is_added[finding.candidate] else NO)
        return finding
