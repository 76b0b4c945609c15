import shutil
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import recipe
from recipe.review.answers import is_scoring, list_answers
from recipe.review.session import open_session
from recipe.review.verdicts import blind_values
from recipe_adapters.errors import RecipeError

FEVER = "task: cohort\ncriteria:\n  fever: {terms: fever}"
TEXTS = ["😀 Fe\u0301e Zanzibarite has fever.", "No fever.", "Feels hot.", "Walks daily."]
NOTES = {f"patient-{number:03}": TEXTS[number % 4] for number in range(80)}


def truth(person):
    return "met" if NOTES[person] in (TEXTS[0], TEXTS[2]) else "not met"


def go_through(session, queue, reviewer, say=truth):
    items = []
    while item := session.next(queue, reviewer):
        session.answer(item.id, reviewer, say(item.person_id))
        items.append(item)
    return items


@pytest.fixture
def run(ward):
    ward.run(FEVER, NOTES)
    return ward.out


def test_scoring_is_blind_and_apart_from_training(run):
    with open_session(run) as session:
        scored, trained = go_through(session, "score", "a"), go_through(session, "train", "a")
        found = session.progress("a")
    assert {item.person_id for item in scored} == set(filter(is_scoring, NOTES))
    assert {item.suggestion for item in scored} == {None}
    assert not any(is_scoring(item.person_id) for item in trained)
    assert {item.suggestion for item in trained} == {"met", "not met"}
    texts = [NOTES[item.person_id] for item in scored]
    recall = texts.count(TEXTS[0]) / (texts.count(TEXTS[0]) + texts.count(TEXTS[2]))
    assert found["scores"]["all"]["recall"]["value"] == round(recall, 4)
    assert found["score"] == {"done": len(scored), "left": 0}
    assert {item.passages[0].mention for item in scored} == {"fever", ""}


def test_an_item_stays_until_answered_and_undo_brings_it_back(run):
    with open_session(run) as session:
        first = session.next("score", "a")
        assert session.next("score", "a") == first != session.next("score", "b")
        session.answer(first.id, "a", None)
        assert session.next("score", "a") != first
        assert session.undo("b") == []
        assert session.undo("a")[0].person_id == first.person_id
        assert session.next("score", "a") == first
    with open_session(run) as later:
        later.answer(first.id, "a", "met")
        later.answer(first.id, "a", None)
    assert [answer.value for answer in list_answers(run)] == ["met", None]


def test_two_sessions_lose_nothing_and_give_an_agreement(run):
    with open_session(run) as one, open_session(run) as other, ThreadPoolExecutor() as pool:
        done = list(pool.map(go_through, (one, other), ("score", "train"), "aa"))
        again = go_through(other, "agree", "b", lambda _: "met")
        assert one.next("agree", "a") is None
        found = one.progress("b")
    assert len(list_answers(run)) == len(done[0]) + len(done[1]) + len(again)
    share = sum(truth(item.person_id) == "met" for item in done[0]) / len(done[0])
    assert found["agreement"] == {"items": len(done[0]), "share": round(share, 4), "kappa": 0}


def test_no_note_text_stays(run):
    (run / ".work" / "review-killed").mkdir()
    (run / ".work" / "review-killed" / "records.sqlite").write_text(TEXTS[0])
    with open_session(run) as session:
        go_through(session, "score", "a")
    assert not any(b"Zanzibarite" in path.read_bytes() for path in run.rglob("*") if path.is_file())
    assert (run / "review.sqlite").stat().st_mode & 0o077 == 0


def test_bad_input_is_refused_unquoted(run):
    with open_session(run) as session:
        item = session.next("score", "a")
        for call in (
            lambda: session.answer(item.id, "a", "SECRET"),
            lambda: session.answer("SECRET", "a", "met"),
            lambda: session.correct("SECRET", "fever", "met", "a"),
            lambda: session.correct(item.person_id, "SECRET", "met", "a"),
        ):
            with pytest.raises(RecipeError) as raised:
                call()
            assert "SECRET" not in str(raised.value)
    assert list_answers(run) == []


def test_an_unknown_format_is_refused(run):
    with closing(sqlite3.connect(run / "review.sqlite")) as db:
        db.execute("PRAGMA user_version = 7")
    with pytest.raises(RecipeError, match=r"version 7.*version 2"), open_session(run):
        pass


def test_dates_are_typed_in_the_sites_order(trained, tmp_path):
    run = shutil.copytree(trained.run.folder, tmp_path / "run", ignore=shutil.ignore_patterns(".work", "model"))
    with open_session(run) as session:
        item = session.next("score", "a")
        year, month, day = item.candidate.split("-")
        assert item.passages[0].mention == f"{month}/{day}/{year}"
        session.answer(item.id, "a", "12/03/2020")
        wrong = next(found for found in session.patient("00001") if found.name == "biopsy").value
        session.correct("00001", "biopsy", "1/2/2015", "a", instead_of=wrong)
        shown = [(found.candidate, found.correction) for found in session.patient("00001") if found.name == "biopsy"]
    assert (list_answers(run)[0].value, list_answers(run)[0].instead) == ("no", "2020-12-03")
    assert shown == [("2015-01-02", "yes"), (wrong, "no")]


def test_the_day_of_a_month_that_is_right_is_no_error(clinic, trained, tmp_path):
    person = next(person for person in map(str, range(9000, 9100)) if is_scoring(person))
    clinic.add_note(person, "month", "2021-03-01", "Biopsy was done on March 2019.")
    run = recipe.predict(clinic.write(), trained.run.folder / "model", tmp_path / "run").folder
    with open_session(run) as session:
        key = person, "biopsy", "2019-03"
        item_id = session._id("score", key)
        session.answer(item_id, "a", "03/14/2019")
        assert blind_values(session.log.answers(), session.log.present) == {key: ["yes"]}
        session.answer(item_id, "a", "04/14/2019")
        assert blind_values(session.log.answers(), session.log.present) == {key: ["no"]}
        session.undo("a")
    results = recipe.predict(clinic.write(), trained.run.folder / "model", run).table().to_pylist()
    hers = [(row["event_date"], row["source"]) for row in results if row["person_id"] == person]
    assert hers == [("2019-03-14", "review")]


def test_a_skipped_case_comes_back_after_a_pause_and_then_only_at_the_end(run):
    with open_session(run) as session:
        skipped, order = session.next("score", "a").id, []
        while (item := session.next("score", "a")) and order.count(skipped) < 3:
            order.append(item.id)
            session.answer(item.id, "a", None if item.id == skipped else "met")
    assert [place for place, shown in enumerate(order) if shown == skipped] == [0, 21, len(order) - 1]
    assert len(set(order)) == len(session.sample.draws)


def test_answers_on_gaps_give_a_variable_a_model(registry):
    """Only the shape has rules, which leave it no gap, and she finds no weight."""
    registry.known = {}
    registry.recipe = """
        task: variables
        variables:
          shape: {type: category, values: {round: [round], oval: [oval], flat: [flat]}}
          risk: {type: category, values: {low: [], high: []}}
          weight: {type: number}
        """
    registry.learn()
    with open_session(registry.out) as session:
        for _ in range(50):
            item = session.next("train", "a")
            said = "not stated" if item.name == "weight" else registry.truth[item.person_id][item.name]
            session.answer(item.id, "a", said)
    asked = Counter(answer.name for answer in list_answers(registry.out))
    assert asked["risk"] >= 30 and asked["weight"] <= 4
    results = registry.learn().results()
    unasked = list(filter(is_scoring, registry.truth))
    given = [results.get((person, "risk"), {}).get("value") == registry.truth[person]["risk"] for person in unasked]
    assert sum(given) > 0.9 * len(unasked)
    assert not any(name == "weight" for _, name in results)
