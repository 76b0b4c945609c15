"""The answers that the site already has.

Leaves in the database `known_values`, and `noisy_values`, which also has the `source` that gave each row. Both are
of the patients in `note_index`. `all_known_values` has both kinds, and covers the whole site even when it is sampled.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import pyarrow as pa

from recipe.core.question import Question
from recipe.core.typed_values import Spellings
from recipe.corpus.known_cells import Cell, CellReader
from recipe.corpus.spelt_ids import SPELLINGS, ambiguous_ids
from recipe.engine.staging import stage
from recipe.engine.workspace import Workspace
from recipe_adapters.answers import AnswerLayout
from recipe_adapters.problems import Problem, Severity, shape
from recipe_adapters.reading import Reading
from recipe_adapters.schema import ANSWER_CELLS
from recipe_adapters.site import Site

KNOWN = "known"  # the name that all the sources that are not noisy have together

_MEANINGS = pa.schema(dict.fromkeys(("name", "cell", "value"), pa.string()))


@dataclass(frozen=True)
class KnownNeeds:
    """What a recipe takes from `known`."""

    name_column: str
    value_column: str
    questions: Mapping[str, Question]
    is_needed: bool = True  # a model may be applied to patients or questions of which nothing is known


def source_names(site: Site) -> list[str]:
    """For each entry of `known`, its name as a source of labels."""
    names = []
    noisy = 0
    for source in site.known:
        noisy += source.noisy
        names.append(f"noisy {noisy}" if source.noisy else KNOWN)
    return names


class KnownAnswers:
    """It is read before the notes, so that a sample can favour its patients, and matched to them after."""

    def __init__(self, reading: Reading, work: Workspace, needs: KnownNeeds | None) -> None:
        self.problems: list[Problem] = []
        self.spellings = Spellings()
        self._reading = reading
        self._site = reading.site
        self._work = work
        self._needs = needs
        self._severity_if_useless: Severity = "error" if needs and needs.is_needed else "warning"

    def read(self) -> None:
        """Creates `read_known`, with the ids as they are written."""
        self._work.db.execute(_NOTHING_READ)
        if self._needs is None:
            return
        unrelated: list[Problem] = []
        entries = sorted(enumerate(source_names(self._site)), key=lambda entry: entry[1] != KNOWN)
        for index, name in entries:  # a noisy source does not choose how a value is spelt
            unrelated += self._read_source(index, name, self._needs)
        if len(unrelated) == len(self._site.known):
            unrelated = [replace(problem, severity=self._severity_if_useless) for problem in unrelated]
        self.problems += unrelated

    def patients(self) -> set[str]:
        """Those who have an answer that is not noisy, as `plain_id` spells them."""
        query = f"SELECT DISTINCT plain_id(person_id) AS id FROM read_known WHERE source = '{KNOWN}'"
        return {row["id"] for row in self._work.rows(query)}

    def match(self) -> None:
        """Needs `patients_with_notes` and `note_index`."""
        spellings = SPELLINGS.format(given="read_known", patients="patients_with_notes")
        self._work.db.execute(_MATCHED.format(spellings=spellings, known=KNOWN))
        self.problems += self._unmatched_ids()
        for row in self._work.rows(_SEVERAL_VALUES):
            message = (
                f"a patient has several values of {row['question']}, and is left out for it. To keep one, "
                "filter the rows with `where`."
            )
            self.problems.append(Problem("known-several-values", "warning", row["source"], message, row["patients"]))

    def _read_source(self, index: int, name: str, needs: KnownNeeds) -> Iterator[Problem]:
        """Gives a problem if the source has nothing for this recipe."""
        layout = AnswerLayout(needs.name_column, needs.value_column, list(needs.questions), self._site.known[index])
        table = f"known_cells_{index}"
        stage(self._work, table, ANSWER_CELLS, self._reading.known(index, layout))
        cells = [Cell(**row) for row in self._work.rows(_CELLS.format(table=table), names=layout.names)]
        reader = CellReader(self._site, index, layout, needs.questions, self.spellings)
        meanings = [{"name": cell.question, "cell": cell.written, "value": reader.read(cell)} for cell in cells]
        self._work.db.register("known_meanings", pa.Table.from_pylist(meanings, _MEANINGS))
        self._work.db.execute(_ADD.format(table=table), {"entry": index, "source": name})
        self.problems += reader.problems()
        other_rows = self._work.row(_OTHER_ROWS.format(table=table), names=layout.names)["rows"]
        if cells and other_rows:
            message = (
                f"a row of {self._subject(index)} has a {needs.name_column} that the recipe lacks, and is ignored. "
                "If it is the recipe's under another name, map it with `names`."
            )
            place = self._site.place(("known", index))
            self.problems.append(Problem("known-other-rows", "warning", place, message, other_rows))
        if not cells and index not in self._reading.failed("known"):
            message = (
                f"{self._subject(index)} has no {needs.value_column} for any of: {', '.join(layout.names)}. It needs "
                f"the columns {needs.name_column} and {needs.value_column}, or a column for each {needs.name_column}. "
                "Map your own columns with `columns`, and the names in a long table with `names`."
            )
            yield Problem("known-no-names", "warning", self._site.place(("known", index)), message)

    def _unmatched_ids(self) -> Iterator[Problem]:
        in_notes = self._work.row("SELECT min(person_id) AS example FROM patients_with_notes")["example"]
        if in_notes is None:
            return
        for ids in self._work.rows(_IDS):
            place = self._site.place(("known", ids["entry"]))
            subject = self._subject(ids["entry"])
            if ids["ambiguous"]:
                yield Problem("known-ambiguous-id", "error", place, ambiguous_ids(ids["ambiguous"], subject))
            elif ids["without_notes"] == ids["patients"]:
                message = (
                    f"no patient of {subject} has a note. Its ids are shaped {shape(ids['example'])}, and the notes' "
                    f"{shape(in_notes)}. Check that person_id is the same id in both, or add `clean_ids`."
                )
                yield Problem("known-no-match", self._severity_if_useless, place, message)
            elif ids["without_notes"]:
                message = f"{ids['without_notes']:,} of the {ids['patients']:,} patients of {subject} have no note."
                yield Problem("known-without-notes", "warning", place, message)

    def _subject(self, index: int) -> str:
        return f"{self._site.key_name(('known', index))} ({self._site.known[index].label})"


_NOTHING_READ = "CREATE TABLE read_known (entry INTEGER, source TEXT, person_id TEXT, question TEXT, value TEXT)"

_CELLS = """
SELECT name AS question, cell AS written, count(*) AS rows, arg_min(place, (length(place), place)) AS place
FROM {table} WHERE cell IS NOT NULL AND list_contains($names, name)
GROUP BY name, cell ORDER BY rows DESC, name, cell"""

_OTHER_ROWS = "SELECT count(*) AS rows FROM {table} WHERE list_contains($names, name) IS NOT true"

_ADD = """
INSERT INTO read_known
SELECT DISTINCT $entry, $source, person_id, name, value
FROM {table} JOIN known_meanings USING (name, cell) WHERE value IS NOT NULL"""

_MATCHED = """
CREATE TABLE known_ids AS {spellings};

CREATE TABLE matched_known AS
SELECT source, in_notes AS person_id, question, min(value) AS value, min(value) != max(value) AS has_several
FROM read_known JOIN known_ids ON person_id = given WHERE in_notes IS NOT NULL
GROUP BY source, in_notes, question;

CREATE VIEW all_known_values AS SELECT source, person_id, question, value FROM matched_known WHERE NOT has_several;

CREATE TABLE known_values AS
SELECT person_id, question, value FROM all_known_values SEMI JOIN note_index USING (person_id) WHERE source = '{known}';

CREATE TABLE noisy_values AS
FROM all_known_values SEMI JOIN note_index USING (person_id) WHERE source != '{known}'"""

_SEVERAL_VALUES = """
SELECT source, question, count(*) AS patients FROM matched_known WHERE has_several
GROUP BY source, question ORDER BY source, question"""

_IDS = """
SELECT entry, count(*) AS patients, min(person_id) AS example,
    count(*) FILTER (given IS NULL) AS without_notes,
    count(*) FILTER (given IS NOT NULL AND in_notes IS NULL) AS ambiguous
FROM (SELECT DISTINCT entry, person_id FROM read_known) LEFT JOIN known_ids ON person_id = given
GROUP BY entry ORDER BY entry"""
