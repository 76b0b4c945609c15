"""The labelled patients: whose label counts, which variables have enough, and their notes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial

from recipe.engine.shards import Shards
from recipe.engine.workspace import Workspace
from recipe.kinds.variables.learning.model import FOLDS
from recipe.kinds.variables.learning.records import BLANK_NOTES, NOTE_EXTRAS
from recipe.kinds.variables.learning.scorer import Examples, Label
from recipe.kinds.variables.learning.targets import Classes, Target
from recipe.kinds.variables.questions import FEWEST_LABELS, categories_of
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.kinds.variables.variable import Variable
from recipe.learn.team import Team
from recipe.scorers.vocabulary import FEWEST_PATIENTS
from recipe.supervise.settle import settle
from recipe.supervise.source import LabelSource, Rank

_ENOUGH_PATIENTS = 2_000  # with fewer, patients that only the rules answer for are added
_MOST_PATIENTS = 20_000
_MOST_CHARACTERS = 2_000_000_000
_BATCH_CHARACTERS = 4_000_000


def voted_variables(work: Workspace, sources: Iterable[LabelSource], recipe: VariablesRecipe) -> list[str]:
    """Those for which a source gives some patient a value."""
    voted = set()
    for source in sources:
        if source.rank > Rank.SEEDS:
            source.cast(work, "votes_to_list")
            voted |= {row["question"] for row in work.rows(_VOTED)}
    return [name for name in recipe.shown if name in voted]


def label_patients(work: Workspace, sources: Iterable[LabelSource], recipe: VariablesRecipe) -> None:
    """Creates `patient_labels`, and `folds`, which has every labelled patient, and some others if those are few."""
    settle(work, sources)
    work.db.execute(_PATIENT_LABELS, {"names": recipe.shown})
    work.db.execute(_ANSWERED, {"names": recipe.shown})
    work.db.execute(_FOLDS, {"seed": recipe.seed})


def count_labels(work: Workspace) -> dict[str, int]:
    return dict(work.db.execute("SELECT question, count(*) FROM patient_labels GROUP BY ALL").fetchall())


def declare_learned(work: Workspace, names: list[str]) -> None:
    """Creates `learned_variables`."""
    work.db.execute("CREATE OR REPLACE TABLE learned_variables AS SELECT unnest($1::TEXT[]) AS question", [names])


def choose_targets(work: Workspace | None, recipe: VariablesRecipe, team: Team) -> list[Target]:
    """Needs `merged`. A coordinator has no workspace."""
    labelled = _values_by_variable(work, "SELECT question, value FROM patient_labels")
    by_rules = _values_by_variable(work, _VERDICTS)
    of_unlabelled = _values_by_variable(work, _OF_UNLABELLED)
    patients = Counter(f"{name}\n{value}" for name in by_rules for value in by_rules[name])
    patients |= Counter(
        f"{name}\n{value}" for name in recipe.variables for value in labelled[name] + of_unlabelled[name]
    )
    shared = defaultdict(set)
    for word in team.shared_words("values", patients):
        name, _, value = word.partition("\n")
        shared[name].add(value)

    def choose(name: str, variable: Variable, team: Team) -> Target:
        """It is learned if it has enough labels, which with the rules give more than one value."""
        named = sorted({*shared[name], *categories_of(variable)})
        [labels] = team.add(f"{name}/labels", [len(labelled[name])])
        values = labelled[name] + of_unlabelled[name]
        sizes = Classes.of(variable, values, named, True, team, f"{name}/labelled").sizes
        is_learned = bool(labels >= FEWEST_LABELS) and sum(size >= FEWEST_PATIENTS for size in sizes) >= 2
        return Target.of(name, variable, values if is_learned else by_rules[name], named, is_learned, team)

    targets = team.together([partial(choose, name, variable) for name, variable in recipe.variables.items()])
    return [target for target in targets if sum(target.class_sizes) >= FEWEST_PATIENTS]


def draw_sample(work: Workspace, seed: int) -> None:
    """Creates `sample`: the patients to learn from, in an order that gives every variable its share."""
    limits = {"patients": _MOST_PATIENTS, "characters": _MOST_CHARACTERS, "batch": _BATCH_CHARACTERS}
    work.db.execute(_SAMPLE, limits | {"seed": seed})


def read_examples(work: Workspace | None) -> Examples:
    """Needs `sample`. A party with no example gets a blank patient, so that every array has a row."""
    if work is None or not work.rows("FROM sample LIMIT 1"):
        return Examples(lambda: iter([BLANK_NOTES]), {}, set(), lambda done, steps: None)
    work.engine.need_notes("FROM note_index SEMI JOIN sample USING (person_id)")
    labels: dict[str, dict[str, Label]] = defaultdict(dict)
    for question, person_id, *label in work.db.execute(_SAMPLE_LABELS).fetchall():
        labels[question][person_id] = Label(*label)

    shards = Shards.of(work, _SAMPLE_NOTES)
    listed = {person_id for (person_id,) in work.db.execute(_LISTED).fetchall()}
    return Examples(partial(iter, shards), labels, listed, partial(work.progress, "Learning variables"))


def _values_by_variable(work: Workspace | None, query: str) -> dict[str, list[str]]:
    values = defaultdict(list)
    for name, value in work.db.execute(f"{query} ORDER BY ALL").fetchall() if work else ():
        values[name].append(value)
    return values


_VOTED = """
SELECT DISTINCT question FROM votes_to_list SEMI JOIN note_index USING (person_id)
WHERE note_id IS NULL AND label AND value != 'not stated' AND weight > 0"""

_PATIENT_LABELS = f"""
CREATE OR REPLACE TABLE patient_labels AS
SELECT person_id, question, value, max(rank) AS rank, least(sum(weight), 1) AS weight,
    max(rank) >= {Rank.TABLE:d} AS is_trusted
FROM winning_votes SEMI JOIN note_index USING (person_id)
WHERE note_id IS NULL AND label AND rank > {Rank.SEEDS:d}
    AND value != 'not stated' AND list_contains($names::TEXT[], question)
GROUP BY person_id, question, value HAVING sum(weight) > 0
QUALIFY row_number() OVER (PARTITION BY person_id, question ORDER BY sum(weight) DESC, value) = 1"""

# Also with the answers of reviewers who found no value, which weigh nothing as labels.
_ANSWERED = f"""
CREATE OR REPLACE TABLE answered_patients AS
SELECT question, person_id, value, weight, rank, is_trusted FROM patient_labels
UNION ALL
SELECT DISTINCT question, person_id, '', 0, rank, true FROM winning_votes SEMI JOIN note_index USING (person_id)
WHERE rank = {Rank.REVIEW:d} AND value = 'not stated' AND list_contains($names::TEXT[], question)"""

_LISTED = f"SELECT DISTINCT person_id FROM patient_labels WHERE rank != {Rank.REVIEW:d}"

_FOLDS = f"""
CREATE OR REPLACE TABLE folds AS
WITH patients AS (
    SELECT person_id, true AS is_labelled FROM answered_patients
    UNION SELECT person_id, false FROM winning_votes ANTI JOIN answered_patients USING (person_id)
    WHERE rank = {Rank.SEEDS:d})
SELECT person_id, (ceil(draw($seed, 'fold:' || person_id) * {FOLDS}) - 1)::INTEGER AS fold, is_labelled
FROM patients
QUALIFY is_labelled OR row_number() OVER (ORDER BY is_labelled DESC, draw($seed, person_id)) <= {_ENOUGH_PATIENTS}"""

_VERDICTS = "SELECT variable, value FROM merged SEMI JOIN folds USING (person_id) WHERE confidence IS NOT NULL"
_OF_UNLABELLED = f"{_VERDICTS} AND (person_id, variable) NOT IN (SELECT (person_id, question) FROM patient_labels)"

_SAMPLE = """
CREATE OR REPLACE TABLE sample AS
WITH turns AS (
    SELECT person_id, row_number() OVER (PARTITION BY question ORDER BY draw($seed, person_id)) AS turn
    FROM answered_patients SEMI JOIN learned_variables USING (question)),
patients AS (
    SELECT person_id, min(turn) AS turn FROM turns GROUP BY ALL
    UNION ALL SELECT person_id, NULL FROM folds WHERE NOT is_labelled),
sizes AS (SELECT person_id, sum(characters) AS characters FROM note_index GROUP BY ALL)
SELECT person_id, (sum(characters) OVER in_turn // $batch)::INTEGER AS shard
FROM patients JOIN sizes USING (person_id)
WINDOW in_turn AS (ORDER BY turn NULLS LAST, person_id)
QUALIFY row_number() OVER in_turn <= $patients AND sum(characters) OVER in_turn <= $characters"""

_SAMPLE_LABELS = """
SELECT question, person_id, value, weight, rank FROM answered_patients SEMI JOIN sample USING (person_id)"""

_SAMPLE_NOTES = f"""
SELECT person_id, note_id, text, extra, shard
FROM notes JOIN sample USING (person_id) JOIN ({NOTE_EXTRAS}) USING (person_id, note_id)"""
