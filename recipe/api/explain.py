"""`recipe explain`."""

from dataclasses import replace

from recipe.api.explanation import Explanation
from recipe.core.explanation import Reason
from recipe.core.run import AnyPath, Run
from recipe.corpus.run_notes import load_notes
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.evaluation.gold import of_known_patients
from recipe.kinds.registry import kind_of
from recipe.review.remarks import with_review
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.gold import Answer
from recipe_adapters.problems import did_you_mean
from recipe_adapters.site import AnySite

_NOTES = "SELECT count(*) AS notes FROM note_index WHERE person_id = $id"


def explain(
    folder: AnyPath, person: str | int, *, site: AnySite | None = None, question: str | None = None
) -> Explanation:
    """Why a patient has each answer, or that of one `question`. It quotes their notes, which it reads again."""
    run = Run.open(folder)
    kind = kind_of(run)
    with temporary_workspace() as work:
        kind.open_tables(work, run)
        explainer = kind.explaining(work, run.manifest)
        explainer.open_tables(run)
        person_id = _as_the_run_spells_it(work, run, str(person))
        load_notes(work, run, run.site(site), [person_id])
        texts = dict(work.db.execute("SELECT note_id, text FROM notes").fetchall())
        notes = work.row(_NOTES, id=person_id)["notes"]
        remarks = explainer.remarks(person_id)
        reasons = explainer.explain(person_id, texts)
    if changed := notes - len(texts):
        remarks.append(f"{changed:,} note(s) have changed or gone since the run, and cannot be quoted.")
    reasons = with_review(reasons, person_id, run, kind)
    if question is not None and reasons:
        reasons = [_only(reasons, question)]
    return Explanation(person_id, run.task, notes, remarks, reasons)


def _as_the_run_spells_it(work: Workspace, run: Run, person: str) -> str:
    try:
        [answer], _ = of_known_patients(work.db, [Answer(person.strip(), "", None)], "patients")
    except RecipeError:
        raise RecipeError(f"No patient of {run.folder} has exactly that id. Copy it from results.csv.") from None
    return answer.person_id


def _only(reasons: list[Reason], question: str) -> Reason:
    """That question, with the parts that other questions share told in full."""
    in_full = {reason.question: reason for top in reasons for reason in top.with_parts()}
    names = [name for name in in_full if name.lower() == question.strip().lower()]
    if not names:
        asked = [reason.question for reason in reasons]
        raise ConfigError(f"--question must be one of: {', '.join(asked)}.{did_you_mean(question, asked)}")

    def unfold(reason: Reason) -> Reason:
        whole = in_full.pop(reason.question, None)
        if whole is None:
            return reason.in_brief()
        return replace(whole, parts=list(map(unfold, whole.parts)))

    return unfold(in_full[names[0]])
