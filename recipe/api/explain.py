"""`recipe explain`."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from recipe.core.run import AnyPath, Run
from recipe.corpus.run_notes import load_notes
from recipe.engine.workspace import Workspace, temporary_workspace
from recipe.evaluation.gold import of_known_patients
from recipe.kinds.cohort.settings import CohortRecipe
from recipe.text.sentences import sentence_around
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.gold import Answer


@dataclass(frozen=True)
class Evidence:
    note_id: str
    start: int
    end: int
    set_aside: str | None  # why it does not count
    date: str | None
    value: float | None
    sentence: str | None  # with the mention between « and »; None when the note has changed since the run
    by_misspelling: bool = False  # it matches only by a spelling learned at this site


@dataclass(frozen=True)
class Reason:
    criterion: str
    rule: str
    status: str
    source: str
    confidence: float | None
    mentions: list[Evidence]
    parts: list["Reason"]


@dataclass(frozen=True)
class ValueReason:
    variable: str
    value: str | None
    source: str | None
    is_learned: bool
    text_value: str | None  # what the notes alone give. The next three are about it
    confidence: float | None
    inferred: bool
    evidence: Evidence | None
    candidates: dict[str, float]  # with their probabilities, from the likeliest


@dataclass(frozen=True)
class Explanation:
    person_id: str
    criteria: list[Reason] = field(default_factory=list)
    variables: list[ValueReason] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def explain(folder: AnyPath, person: str, *, site: AnyPath | None = None) -> Explanation:
    """Why a patient meets each criterion, or has each variable's value. It quotes their notes, which it reads again."""
    run = Run.open(folder)
    if run.task not in ("cohort", "variables"):
        raise ConfigError(
            f"{folder} is not the run of a cohort or variables recipe. Its results.csv gives the evidence for each row."
        )
    with temporary_workspace() as work:
        work.view("patients", [run.parquet("patients")])
        try:
            person = of_known_patients(work.db, [Answer(person.strip(), "", None)], "patients")[0][0].person_id
        except RecipeError:
            raise RecipeError(f"No patient of {folder} has exactly that id. Copy it from results.csv.") from None
        load_notes(work, run, run.site(site), [person])
        texts = dict(work.db.execute("SELECT note_id, text FROM notes").fetchall())
        if run.task == "cohort":
            return Explanation(person, criteria=_criteria(work, run, person, texts))
        return Explanation(person, variables=list(_variables(work, run, person, texts)))


def _variables(work: Workspace, run: Run, person: str, texts: dict[str, str]) -> Iterator[ValueReason]:
    def rows(name: str) -> list[dict[str, Any]]:
        work.view(name, [run.parquet(name)])
        return work.rows(f"FROM {name} WHERE person_id = $id", id=person)

    results = {row["variable"]: row for row in rows("results")}
    by_text = {row["variable"]: row for row in rows("text_results")}
    learned = run.manifest.get("learned", {})
    candidates = [row for row in rows("candidates") if row["variable"] in learned] if learned else []
    for name in run.manifest["variables"]:
        result = results.get(name, {})
        read = by_text.get(name, {})
        place = {key: read.get(key) for key in ("note_id", "start", "end")}
        yield ValueReason(
            variable=name,
            value=result.get("value"),
            source=result.get("source"),
            is_learned=name in learned,
            text_value=read.get("value"),
            confidence=read.get("confidence"),
            inferred=bool(read.get("inferred")),
            evidence=_evidence(place, texts.get(read["note_id"]), run.language) if read.get("note_id") else None,
            candidates={row["value"]: row["probability"] for row in candidates if row["variable"] == name},
        )


def _criteria(work: Workspace, run: Run, person: str, texts: dict[str, str]) -> list[Reason]:
    recipe = CohortRecipe.model_validate(run.manifest["recipe"])
    for name in ("parts", "mentions"):
        work.view(name, [run.parquet(name)])
    decided = {row["criterion"]: row for row in work.rows("FROM parts WHERE person_id = $id", id=person)}
    mentions = work.rows(_MENTIONS, id=person)
    told: set[str] = set()

    def reason(name: str) -> Reason:
        """A part that several criteria share is told in full once."""
        node = recipe.graph[name]
        result = decided[name]
        places = []
        parts = []
        if name not in told:
            told.add(name)
            places = [mention for mention in mentions if mention["criterion"] == name]
            parts = [reason(part) for part in node.parts.values()]
        if node.criterion.learn and result["note_id"]:
            places.append(result)
        return Reason(
            criterion=name,
            rule=node.criterion.in_words(),
            status=result["status"],
            source=result["source"],
            confidence=result["confidence"],
            mentions=[_evidence(place, texts.get(place["note_id"]), run.manifest["language"]) for place in places],
            parts=parts,
        )

    return [reason(name) for name in dict.fromkeys([*recipe.shown, *recipe.required])]


def _evidence(row: dict[str, Any], text: str | None, language: str) -> Evidence:
    start = row["start"]
    end = row["end"]
    sentence = None
    if text is not None:
        left, right = sentence_around(text, start, end, language)
        sentence = " ".join(f"{text[left:start]}«{text[start:end]}»{text[end:right]}".split())
    return Evidence(
        row["note_id"],
        start,
        end,
        row.get("set_aside"),
        row.get("date"),
        row.get("value"),
        sentence,
        bool(row.get("by_misspelling")),
    )


_MENTIONS = """
SELECT * REPLACE (coalesce(date, note_date::TEXT) AS date) FROM mentions WHERE person_id = $id
ORDER BY set_aside IS NOT NULL, note_date DESC, note_id, start"""
