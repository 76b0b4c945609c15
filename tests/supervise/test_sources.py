import random
from datetime import date

import pyarrow as pa
import pytest

from recipe.api.files import load_files
from recipe.api.validate import checked
from recipe.core.tables import VOTES
from recipe.engine.workspace import temporary_workspace
from recipe.kinds.event_dates.align import align, load_events
from recipe.kinds.event_dates.mentions import find_mentions
from recipe.kinds.event_dates.settings import EventDatesRecipe
from recipe.supervise.figures import describe_sources
from recipe.supervise.gold import GoldLabels
from recipe.supervise.settle import settle
from recipe.supervise.source import LabelSource, Rank
from recipe_adapters.gold import Answer


class Listed(LabelSource):
    def __init__(self, name, rank, rows):
        self.name = name
        self.rank = rank
        self.rows = rows

    def votes(self, work):
        return work.db.from_arrow(pa.Table.from_pylist(self.rows, VOTES))


class Registry(LabelSource):
    """The example of docs/architecture.md."""

    name = "registry"
    rank = Rank.TABLE

    def __init__(self, path):
        self.path = path

    def votes(self, work):
        rows = work.db.read_csv(self.path, header=True, all_varchar=True)
        return rows.select("person_id, criterion AS question, status AS value")


@pytest.mark.parametrize("seed", range(8))
def test_a_vote_wins_unless_a_stronger_trusted_source_speaks_of_its_mention_or_its_patient(work, seed):
    draw = random.Random(seed)

    def any_vote():
        place = draw.choice([{}, *({"note_id": note, "start": start} for note in "mn" for start in (0, 9))])
        return {"person_id": draw.choice("abcd"), "question": draw.choice("xy"), "weight": draw.choice((0, 1)), **place}

    def subject(vote):
        return vote["person_id"], vote["question"], vote.get("note_id"), vote.get("start")

    sources = [
        Listed(f"s{n}", draw.choice([Rank.TABLE, Rank.REVIEW, Rank.GOLD]), [any_vote() for _ in range(8)])
        for n in range(4)
    ]
    settle(work, sources)

    expected = set()
    taken = set()
    for source in sorted(sources, key=lambda source: -source.rank):
        subjects = set(map(subject, source.rows))
        expected |= {(*one, source.name) for one in subjects if taken.isdisjoint({one, (*one[:2], None, None)})}
        taken |= subjects
    winners = work.db.execute("SELECT person_id, question, note_id, start, source FROM winning_votes").fetchall()
    assert set(winners) == expected
    assert len(winners) < work.row("SELECT count(*) AS votes FROM votes")["votes"] == 32


def guesses(name, truth, accuracy, rank=Rank.NOISY, patients=None):
    draw = random.Random(name)
    rows = []
    for person in patients or truth:
        wrong = draw.choice(sorted(set("abc") - {truth[person]}))
        rows.append(
            {"person_id": person, "question": "q", "value": truth[person] if draw.random() < accuracy else wrong}
        )
    return Listed(name, rank, rows)


@pytest.fixture
def truth(work):
    truth = {str(number): "abc"[number % 3] for number in range(600)}
    work.db.register("note_index", pa.table({"person_id": list(truth)}))
    return truth


def share_right(work, truth):
    winners = work.db.execute("SELECT person_id, value FROM winning_votes").fetchall()
    assert len(winners) == len(truth)
    return sum(truth[person] == value for person, value in winners) / len(truth)


def test_weak_sources_are_weighed_by_their_agreement_which_is_not_called_accuracy(work, truth):
    accuracies = {"careless": 0.4, "fair": 0.8, "good": 0.9}
    settle(work, [guesses(name, truth, accuracy) for name, accuracy in accuracies.items()])
    figures = describe_sources(work)
    assert {row["source"]: row["reliability"] for row in figures} == pytest.approx(accuracies, abs=0.08)
    assert {row["accuracy"] for row in figures} == {None}
    assert share_right(work, truth) > 0.86


def test_a_few_trusted_labels_tell_which_of_two_weak_sources_to_believe(work, truth):
    table = guesses("table", truth, 1, Rank.TABLE, list(truth)[:60])
    settle(work, [guesses("rules", truth, 0.6, Rank.SEEDS), guesses("teacher", truth, 0.97), table])
    figures = {row["source"]: row for row in describe_sources(work)}
    assert share_right(work, truth) > 0.95
    assert [figures[name]["accuracy"] for name in ("rules", "teacher")] == pytest.approx([0.6, 0.97], abs=0.12)
    assert (figures["table"]["coverage"], figures["rules"]["checked"], figures["rules"]["compared"]) == (0.1, 60, 600)
    assert 200 < figures["rules"]["conflicts"] < 300


def test_a_source_that_does_no_better_than_a_guess_teaches_nothing(work, truth):
    settle(work, [guesses("teacher", truth, 0.1), guesses("table", truth, 1, Rank.TABLE, list(truth)[:100])])
    assert work.row("SELECT max(weight) AS most FROM winning_votes WHERE source = 'teacher'") == {"most": 0}


def test_a_review_of_its_mistakes_does_not_discredit_a_weak_source(work, truth):
    seeds = guesses("seeds", truth, 0.9, Rank.SEEDS)
    mistaken = [row["person_id"] for row in seeds.rows if row["value"] != truth[row["person_id"]]]
    settle(work, [seeds, guesses("review", truth, 1, Rank.REVIEW, mistaken)])
    assert work.row("SELECT min(weight) AS least FROM winning_votes WHERE source = 'seeds'") == {"least": 1}


def test_a_noisy_source_alone_teaches_a_criterion(ward):
    """It answers for few patients, and those that it does not answer for are not taken to be negative."""
    notes = {f"{n}": "Whisky each morning." if n % 2 else "Tea at five." for n in range(400)}
    rows = [(n, "alcohol", "met" if (n % 2) != (n % 11 == 0) else "not met") for n in range(80)]
    rules = "task: cohort\ncriteria:\n  alcohol: {learn: {positive: {terms: alcoholism}}}"
    ward.folder.mkdir()
    ward.table("guesses", ("person_id", "criterion", "status"), *rows)
    answers = ward.run(rules, notes, known={"source": "guesses.csv", "noisy": True})
    assert all((answers[person]["alcohol"] == "met") == (int(person) % 2) for person in notes)
    assert ward.done.manifest["learned"]["alcohol"]["labels"] == "noisy"
    assert "nothing here measures accuracy" in (ward.out / "report.html").read_text()


def test_an_outside_source_changes_what_a_criterion_learns(ward):
    notes = {f"drinks{n}": "Whisky each morning." for n in range(31)} | {f"sober{n}": "Tea at five." for n in range(31)}
    site = ward.write("task: cohort\ncriteria:\n  alcohol: {learn: {positive: {terms: alcoholism}}}", notes)

    def learn(*sources):
        """The model's name in the cache, and its answers for two patients that no source names."""
        with temporary_workspace() as work:
            stages = checked(load_files(site), work, for_training=True)
            stages.sources += sources
            model = stages.learn(earlier=ward.out / "model")
            stages.predict(model)
            statuses = dict(work.db.execute("SELECT person_id, status FROM results").fetchall())
        return model.name, [statuses["drinks30"], statuses["sober30"]]

    def registry(met, not_met):
        rows = [(f"{met}{n}", "alcohol", "met") for n in range(30)]
        rows += [(f"{not_met}{n}", "alcohol", "not met") for n in range(30)]
        return Registry(ward.table("registry", ("person_id", "criterion", "status"), *rows, *rows))

    models, answers = zip(learn(), learn(registry("drinks", "sober")), learn(registry("sober", "drinks")), strict=True)
    assert answers == (["not met", "not met"], ["met", "not met"], ["not met", "met"])
    assert len(set(models)) == 3
    assert learn(registry("drinks", "sober"))[0] == models[1]


BIOPSY, SCAN, VISIT = "2020-03-12", "2020-04-20", "2020-05-01"
TEXT = "Biopsie le 12/03/2020. Scanner le 20/04/2020. Vue le 01/05/2020."


def said(rank, **vote):
    return Listed(rank.name.lower(), rank, [{"person_id": "p", "question": "biopsy", **vote}])


def gold(*answer):
    return GoldLabels([Answer("p", "biopsy", *answer)])


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        ([], {BIOPSY: True, SCAN: False, VISIT: False}),
        ([said(Rank.SEEDS, value=SCAN)], {BIOPSY: True, SCAN: False, VISIT: False}),
        ([said(Rank.REVIEW, value=BIOPSY, label=False)], {BIOPSY: False, SCAN: False, VISIT: False}),
        ([said(Rank.REVIEW, note_id="n", start=TEXT.index("20/04"))], {BIOPSY: True, SCAN: True, VISIT: False}),
        ([said(Rank.REVIEW, value=SCAN), gold(VISIT)], {BIOPSY: False, SCAN: False, VISIT: True}),
        ([gold(None)], {BIOPSY: False, SCAN: False, VISIT: False}),
        ([gold("2020-04")], {BIOPSY: False, VISIT: False}),
        ([gold(BIOPSY, "another note", 0, 10)], {}),
    ],
)
def test_any_source_labels_the_written_dates(work, sources, expected):
    note = {"person_id": "p", "note_id": "n", "note_date": date(2021, 1, 1), "text": TEXT, "date_order": "dmy"}
    work.db.register("mentions", find_mentions(pa.Table.from_pylist([note]), "fr", "siterecipe").mentions())
    work.db.register("site_events", pa.table({"person_id": ["p"], "event_type": ["biopsy"], "event_date": [BIOPSY]}))
    recipe = EventDatesRecipe(name="test", task="event_dates", events={"biopsy": {"keep": "best"}})
    load_events(work, recipe, set())
    align(work, recipe, sources)
    labels = work.db.execute("SELECT date, label FROM labels JOIN mentions USING (start) WHERE weight > 0").fetchall()
    assert sorted(labels) == sorted(expected.items())
