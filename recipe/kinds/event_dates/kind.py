"""Event dates: on which days did each event happen?"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from recipe.core.display import Block, Table
from recipe.core.question import Question
from recipe.core.recipe_file import RecipeFile
from recipe.core.sql import identifier, quoted
from recipe.evaluation.gold import Gold
from recipe.evaluation.scoring import Score, with_interval
from recipe.kinds.event_dates.card import caveats
from recipe.kinds.event_dates.explanation import DateExplainer
from recipe.kinds.event_dates.federated import TrainingJob
from recipe.kinds.event_dates.model_file import read_model_file
from recipe.kinds.event_dates.seed_preview import show_seeds
from recipe.kinds.event_dates.settings import ISO_LENGTHS, EventDatesRecipe
from recipe.kinds.event_dates.stages import DateStages
from recipe.kinds.event_dates.teaching import question_about
from recipe.kinds.kind import Figures, Kind, SuspectList
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.frames import TableInput
from recipe_adapters.gold import read_gold_dates
from recipe_adapters.output_files import set_mode
from recipe_adapters.site import DateOrder, Site

_LIKELY = 0.5


class EventDates(Kind[EventDatesRecipe]):
    settings = EventDatesRecipe
    stages = DateStages
    explainer = DateExplainer
    federated = TrainingJob
    report = Path(__file__).with_name("report.html")
    question_column = "event_type"
    value_column = "event_date"
    suspect_list = SuspectList("suspect_labels.csv", value_column="date")

    def ask(self) -> list[Question]:
        return [question_about(name, self.recipe) for name in self.recipe.events]

    def needs_model(self, question: str) -> bool:
        return True

    def loaded_from(self, file: RecipeFile) -> Self:
        """The recipe then names its encoder, and never by a path."""
        name = self.recipe.encoder_for(self.language)
        folder = file.folder_of("model", "encoder") / Path(name).expanduser()
        if folder.is_dir() or name.startswith(("/", ".", "~")):
            return self._with_encoder(folder.name, folder)
        return self._with_encoder(name, name)

    def at_site(self, site: Site) -> Self:
        orders = {source.date_order or site.date_order for source in site.notes}
        if self.recipe.date_finder == "edsnlp" and (site.language != "fr" or "mdy" in orders):
            raise ConfigError(f"{site.recipe}: date_finder is edsnlp, which reads only French with the day first.")
        return replace(self, encoder=site.resources.encoder or self.encoder)

    def with_model(self, model: Path) -> Self:
        """The site's recipe chooses the notes and what to keep; the model brings the method that it learned by."""
        file = read_model_file(model)
        if file.language != self.language:
            raise RecipeError(
                f"The model was trained on notes in language {file.language}, and the site's are in {self.language}."
            )
        if unknown := [name for name in self.recipe.events if name not in file.recipe.events]:
            raise RecipeError(
                f"The site's recipe asks for {', '.join(unknown)}, and the model knows "
                f"{', '.join(file.recipe.events)}. Name the recipe that the model was trained with."
            )
        method = {key: getattr(file.recipe, key) for key in ("date_finder", "method", "noise", "seed")}
        method["model"] = file.recipe.model.model_copy(update={"fast": self.recipe.model.fast})
        return type(self)(self.recipe.model_copy(update=method), self.language, self.encoder)

    def fine_tuning(self, model: Path) -> Self:
        events = list(read_model_file(model, check_hashes=False).recipe.events)
        if events != list(self.recipe.events):
            raise RecipeError(f"To fine-tune this model, the recipe's events must be {', '.join(events)}.")
        return replace(self.with_model(model), first_model=model)

    def pack(self, folder: Path) -> Self:
        from recipe.kinds.event_dates.rehearsal import rehearse
        from recipe.learn.encoder import load_encoder, save_encoder
        from recipe.learn.hardware import choose_device

        assert self.encoder
        rehearse(self.recipe, load_encoder(self.encoder), choose_device("cpu"), folder)  # the site has no other
        place = f"./encoder/{Path(self.encoder).resolve().name}"
        save_encoder(self.encoder, folder / place)
        for file in (folder / place).iterdir():
            set_mode(file, 0o644)  # safetensors writes for the owner only, and a pack is for others
        return self._with_encoder(place, folder / place)

    def _with_encoder(self, name: str, source: str | Path) -> Self:
        model = self.recipe.model.model_copy(update={"encoder": name})
        return type(self)(self.recipe.model_copy(update={"model": model}), self.language, source)

    def mentions_query(self) -> str:
        """A date is stored once, with a score for each event. It is a mention of each."""
        return " UNION ALL ".join(
            _MENTIONS.format(name=quoted(name), score=identifier(f"p_{name}"), shortest=ISO_LENGTHS[event.precision])
            for name, event in self.recipe.events.items()
        )

    def suspects_query(self) -> str:
        return "SELECT person_id, question, conflicting_text_date FROM results"

    def conflicts_query(self) -> str:
        return _OTHER_DATES

    def exported_query(self) -> str:
        return _EXPORTED

    def read_gold(self, path: TableInput, date_order: DateOrder) -> Gold:
        return Gold(*read_gold_dates(path, date_order, self.recipe.events))

    def show_figures(self, figures: Figures) -> list[Block]:
        if timeline := figures.get("timeline"):
            sources = {"table": "table only", "both": "both", "text": "text only"}
            if any(dates.get("review") for dates in timeline.values()):
                sources["review"] = "review"
            rows = [(name, *map(dates.get, sources)) for name, dates in timeline.items()]
            self_trained = figures.get("model", {}).get("training", {}).get("self_trained", {})
            return [Table(("dates", *sources.values()), rows), *caveats(self_trained)]
        return list(_preview(figures))

    def show_scores(self, scores: dict[str, Score], other_measures: dict[str, Any]) -> list[Block]:
        rows = [(name, *with_interval(score), score.gold) for name, score in scores.items()]
        return [Table(("event", "precision", "recall", "F1", "gold dates"), rows)]

    def counts_to_share(self, figures: Figures) -> dict[str, dict[str, dict[str, int]]]:
        classes = figures.get("alignment", {}).get("classes", {})
        return {
            "labels": {name: {key: labels[key] for key in ("events", "positives")} for name, labels in classes.items()}
        }


def _preview(figures: Figures) -> Iterator[Block]:
    seeds = figures.get("seeds", {})
    if alignment := figures.get("alignment"):
        header = ("silver labels", "table dates", "in the notes", "by chance", "positives", "negatives")
        classes = alignment["classes"].items()
        if rows := [_label_row(name, labels) for name, labels in classes if labels["events"] or name not in seeds]:
            yield Table(header, rows)
    if seeds:
        yield from show_seeds(seeds)
    if estimate := figures.get("estimate"):
        minutes = max(estimate["seconds"] / 60, 1)
        time = f"{minutes:.0f} min" if minutes < 120 else f"{minutes / 60:,.0f} h"
        gigabytes = max(estimate["disk_bytes"] / 1e9, 0.1)
        yield f"A rough estimate for the whole site, without a GPU: {time} and {gigabytes:,.1f} GB of disk."


def _label_row(name: str, labels: Figures) -> tuple[object, ...]:
    negatives = labels["negatives"] + labels["weak_negatives"]
    rates = f"{labels['match_rate']:.0%}", f"{labels['chance_rate']:.0%}"
    return name, labels["events"], *rates, labels["positives"], negatives


# A date that is coarser than the event allows offers no value.
_MENTIONS = """
SELECT person_id, note_id, note_date, start, "end", date, family, planned, {name} AS question, {score} AS score,
    if(length(date) >= {shortest}, date, NULL) AS value
FROM stored_mentions"""

# The mentions behind each date of the results, then the likely ones that the results leave out on purpose.
_EXPORTED = f"""
WITH chosen AS (
    SELECT m.*, true AS happened FROM mentions m SEMI JOIN results r
        ON (m.person_id, m.question) = (r.person_id, r.question) AND r.source != 'table'
        AND ((m.note_id, m.start) = (r.note_id, r.start) OR (score >= {_LIKELY} AND starts_with(r.value, m.date)))
    WHERE NOT planned AND NOT family
    UNION ALL SELECT *, false FROM mentions WHERE (planned OR family) AND score >= {_LIKELY})
SELECT person_id, note_id, start, "end", happened,
    CASE WHEN planned OR first_day(date) > note_date THEN 'future' WHEN last_day_of(date) < note_date THEN 'past'
        WHEN note_date IS NOT NULL THEN 'present' END AS temporal,
    format('event_type={{}};event_date={{}};subject={{}};planned={{}};score={{:.4f}}',
        replace(question, ';', ','), date, if(family, 'family', 'patient'), planned, score) AS modifiers
FROM chosen"""

_OTHER_DATES = """
SELECT person_id, question, t.value, false AS inferred, t.note_id, t.start, t."end"
FROM text_results t JOIN uncorrected u USING (person_id, question) WHERE t.value = u.conflicting_text_date"""
