"""What the variables' stages ask of learning."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from recipe.engine.workspace import Workspace
from recipe.kinds.variables.learning.decide import UNUSUAL_SHARE
from recipe.kinds.variables.learning.examples import (
    choose_targets,
    count_labels,
    declare_learned,
    draw_sample,
    read_examples,
)
from recipe.kinds.variables.learning.scorer import Settings, VariablesScorer
from recipe.kinds.variables.questions import FEWEST_LABELS
from recipe.kinds.variables.settings import VariablesRecipe
from recipe.learn.team import Team
from recipe.scorers.vocabulary import FEWEST_PATIENTS
from recipe_adapters.problems import Problem

Learned = Mapping[str, Any]
"""By learned variable, as JSON: its labels, its threshold and its held-out figures."""

_MANY_TIMES_USUAL = 5
_FEWEST_TO_COMPARE = 20  # patients


def train_variables(
    work: Workspace | None, recipe: VariablesRecipe, language: str, folder: Path, team: Team
) -> VariablesScorer | None:
    """Needs `patient_labels`, `found` and `merged`. Writes nothing if no variable has enough labels."""
    scorer = VariablesScorer(Settings(language=language, accuracy=recipe.accuracy, targets=[]))
    scorer.settings.targets = choose_targets(work, recipe, team)
    if not scorer.settings.learned:
        return None
    if work:
        declare_learned(work, [target.name for target in scorer.settings.learned])
        draw_sample(work, recipe.seed)
    scorer.fit(read_examples(work), team)
    scorer.save(folder)
    return scorer


def describe(scorer: VariablesScorer) -> Learned:
    return {
        name: {
            "labels": sources.labels,
            "is_measured": sources.is_measured,
            "threshold": policy.threshold if policy.threshold <= 1 else None,
            "keeps_rules": policy.keeps_rules,
            **scorer.held_out[name].model_dump(),
        }
        for (name, sources), policy in zip(scorer.sources.items(), scorer.settings.policies, strict=True)
    }


def list_taught_patients(work: Workspace, recipe: VariablesRecipe) -> None:
    """Creates `seen` and `learned_from`. The sample is drawn again, since a model from the cache names no one."""
    draw_sample(work, recipe.seed)
    work.db.execute(_TAUGHT)


def unanswered(
    work: Workspace, recipe: VariablesRecipe, learned: Learned | None, asked_of_teacher: set[str]
) -> Iterator[Problem]:
    """Warns of the variables that labels do nothing for. `learned` is None in a dry run."""
    labels = count_labels(work)
    for name in recipe.shown:
        count = labels.get(name, 0)
        has_rules = recipe.variables[name].has_rules
        figures = (learned or {}).get(name)
        is_unlearned = (count < FEWEST_LABELS and name not in asked_of_teacher) if learned is None else figures is None
        if is_unlearned and not has_rules and count >= FEWEST_LABELS:
            message = (
                f"it has no rules and no model, so the notes give it no value. Its {count:,} labels lack two values "
                f"that {FEWEST_PATIENTS} patients each have. If an empty cell has a meaning, give it in `if_empty`."
            )
            yield Problem("nothing-to-read-with", "warning", f"variable {name}", message)
        elif is_unlearned and not has_rules:
            message = (
                f"it has no rules and no model, so the notes give it no value. A model needs {FEWEST_LABELS} patients "
                f"with an answer, of more than one value, and there are {count:,}. Add some to `known`, have a "
                "`teacher` read its `description`, or add terms."
            )
            yield Problem("nothing-to-read-with", "warning", f"variable {name}", message)
        elif figures and not figures["is_measured"]:
            message = (
                f"under {FEWEST_LABELS} of its labels come from a table or gold, so `accuracy` is not promised. Its "
                "figures are agreement with the other labels. To measure its accuracy, use `recipe review`."
            )
            yield Problem("accuracy-not-measured", "warning", f"variable {name}", message)
        elif figures and figures["threshold"] is None and not figures["keeps_rules"]:
            message = (
                f"no threshold reaches `accuracy: {recipe.accuracy}` on its {figures['patients']:,} held-out patients, "
                f"so the model gives no value. Its likeliest, in candidates.parquet, is the known one for "
                f"{figures['likeliest_right']:.0%} of them. Check the registry's ids and values, add known patients, "
                "or lower `accuracy`."
            )
            yield Problem("accuracy-not-reached", "warning", f"variable {name}", message)


def unlike_notes(work: Workspace) -> Iterator[Problem]:
    """Needs `learned`."""
    row = work.row(_UNUSUAL)
    if row["patients"] >= _FEWEST_TO_COMPARE and row["share"] > _MANY_TIMES_USUAL * UNUSUAL_SHARE:
        message = (
            f"the notes of {row['share']:.0%} of the patients are unlike those that it learned from, against "
            f"{UNUSUAL_SHARE:.0%} there. Its values may be right less often than `accuracy` says. Check some with "
            "`recipe review`, or add such patients to `known` and run again."
        )
        yield Problem("unlike-notes", "warning", "the model", message)


_TAUGHT = """
CREATE VIEW learned_from AS SELECT person_id FROM sample;
CREATE VIEW seen AS
SELECT DISTINCT person_id FROM answered_patients SEMI JOIN sample USING (person_id) WHERE is_trusted"""

_UNUSUAL = """
SELECT count(DISTINCT person_id) AS patients, avg(is_unusual::INTEGER) AS share
FROM (SELECT DISTINCT person_id, variable, is_unusual FROM learned)"""
