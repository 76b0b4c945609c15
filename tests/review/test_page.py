"""The page's queues in Chromium, against the real command."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

import recipe
from recipe.review.answers import is_scoring, list_answers
from recipe.review.decisions import list_decisions
from recipe.review.session import open_session
from recipe_adapters.lexicon import load_lexicon
from recipe_adapters.site import load_site

pytestmark = pytest.mark.services

COHORT = "task: cohort\ncriteria:\n  gout: {terms: [gout]}\n"
MARKUP = "👩🏽‍⚕️ Re\u0301sume\u0301 <img src=x onerror=alert(1)> </div><b>&amp; has gout <script>alert(2)</script>"
NOTES = {f"p{n}": ["Has gout.", "No gout.", "Possible gout.", "Has gout. No gout."][n % 4] for n in range(60)}
SMALL_CORPUS = "from recipe.text.synonyms import wording; wording.LEAST_WORDS = 5000; wording._EPOCHS = (10, 10)"


def copy_dates(request):
    return shutil.copytree(request.getfixturevalue("trained").run.folder, request.getfixturevalue("tmp_path") / "run")


def run_variables(request):
    notes = {f"p{n}": ["ER positive. Ki-67 20%.", "ER negative. Ki-67 5%."][: n % 2 + 1] for n in range(30)}
    (ward := request.getfixturevalue("ward")).run("breast-pathology", notes)
    return ward.out


@pytest.fixture
def run(ward):
    ward.run(COHORT, NOTES)
    return ward.out


@pytest.mark.parametrize("make", [copy_dates, run_variables])
def test_every_queue_by_keyboard_then_a_kill(desk, request, make):
    she = desk.start(run := make(request))
    expect(she(".suggestion")).to_have_count(0)
    for queue in ("score", "train"):
        first = she.tab(queue)
        assert she.answer() != first
        assert she.press("u") == first
        she.answer(), she.press("s"), she.answer()
        expect(she(".count")).to_have_text("2")
    colleague = desk.enter(she.invite(), "second")
    colleague.tab("agree")
    waiting = colleague.answer()

    desk.kill()
    assert colleague.answer() == waiting
    expect(colleague("#alert")).to_contain_text("Not saved.")
    with open_session(run) as session:
        assert [session.progress("first")[queue]["done"] for queue in ("score", "train")] == [2, 2]
        assert session.progress("second")["agree"]["done"] == 1


def test_a_key_pressed_twice_or_a_double_click_answers_once(desk, run):
    she = desk.start(run)
    she.page.keyboard.type("11", delay=150)
    she.settle()
    she(".choice").first.dblclick(delay=60)
    she.settle()
    assert len(list_answers(run)) == 2
    she.open_patient("p0")
    she.row("Gout").get_by_text("Change").dblclick(delay=60)
    expect(she("dialog")).to_be_visible()
    she.page.keyboard.press("Escape")
    she.row("Gout").get_by_text("Change").focus()
    she.page.keyboard.type("\n\n", delay=100)
    expect(she("dialog .choice").first).to_be_enabled()
    assert len(list_answers(run)) == 2


def test_looking_back_changes_nothing_and_a_skipped_case_comes_back(desk, ward):
    ward.run(COHORT, {person: NOTES[person] for person in [*filter(is_scoring, NOTES)][:5]})
    she = desk.start(ward.out)
    cases = [she.settle(), she.press("1"), she.press("2"), she.press("1")]
    before = list_answers(ward.out)
    for _ in range(3):
        she.page.keyboard.press("ArrowLeft")
    expect(she(".notice")).to_contain_text("3 cases back")
    assert she.settle() == cases[0]
    expect(she("[aria-pressed=true]")).to_contain_text("Met")
    assert she.press("ArrowRight", "ArrowRight", "ArrowRight") == cases[3]
    assert list_answers(ward.out) == before

    assert she.press("ArrowRight") not in cases
    assert she.press("1") == cases[3]
    expect(she(".told")).to_have_text("You skipped this case.")


def test_her_changed_answer_is_scored_and_not_the_second_opinion(desk, ward):
    ward.run(COHORT, {next(filter(is_scoring, NOTES)): "Has gout."})
    she = desk.start(ward.out)
    she.press("1")
    colleague = desk.enter(she.invite(), "second")
    colleague.tab("agree")
    colleague.press("1")
    she.press("ArrowLeft", "2")
    expect(she(".measure b").first).to_have_text("0%")
    expect(she(".agreement")).to_have_text("0% of 1 case read twice")
    assert recipe.evaluate(ward.out).scores["all"].precision.value == 0
    she.retrain()
    assert [(row["status"], row["source"]) for row in ward.rows("results")] == [("not met", "review")]


def test_an_invitation_in_her_browser_leaves_her_name_and_a_retyped_one_is_known(desk, run):
    she = desk.start(run, name="Première Relectrice")
    she.press("1")
    colleague = desk.enter(she.invite(), "second", she.page.context)
    colleague.settle(), colleague.press("1")
    she.page.reload()
    she.settle(), she.press("1")
    she(".reviewer").click()
    expect(she(".known button")).to_have_text(["Première Relectrice", "second"])
    she.sign("relectrice premiere").settle()
    she.press("1")
    signed = [answer.reviewer for answer in list_answers(run)]
    assert signed == ["Première Relectrice", "second", "Première Relectrice", "Première Relectrice"]


def test_the_figures_move_in_batches_and_say_what_they_cover(desk, ward):
    ward.run(COHORT + "  rabies: {terms: [rabies]}\n  adult: {age: {min: 18}}\n", NOTES, persons=[("p0", "1950-01-01")])
    she = desk.start(ward.out)
    expect(she(".covers")).to_have_text("Overall covers: Gout.")
    expect(she(".unmeasured")).to_contain_text(["Adult", "Rabies"])
    for answered in range(1, 11):
        expect(she("h1")).to_contain_text("Gout")
        she.press("1")
        expect(she(".count")).to_have_text(str(answered))
        expect(she(".intervals")).to_contain_text(f"from {answered // 10 * 10} answers")
        expect(she(".measure b").first).to_have_text("100%" if answered == 10 else "")
    found = recipe.evaluate(ward.out)
    assert (list(found.scores), list(found.unmeasured)) == (["gout", "rabies", "all"], ["rabies", "adult"])
    expect(she(".measure").first).to_contain_text(f"{found.scores['all'].precision.low:.0%} to 100%")


def test_a_number_is_shown_as_read_and_the_impossible_is_refused(desk, ward):
    size = "task: variables\nvariables:\n  size: {type: number, unit: mm, plausible: [0.1, 300], terms: [size]}\n"
    ward.run(size, dict.fromkeys(NOTES, "Size 20 mm."))
    she = desk.start(ward.out)
    she.page.keyboard.type(".5")
    expect(she(".reply")).to_have_text("Read as: 0.5 mm")
    expect(she("dialog form")).to_contain_text("mm")
    for typed in ("450", "<1", "2-3"):
        she.type_in(typed)
        expect(she("dialog .problem")).to_contain_text("Not saved. Type one exact number in mm, from 0.1 to 300.")
    she.type_in("1.5 cm")
    expect(she("[role=status]")).to_have_text("✓ Saved · 15 mm")
    she.retrain()
    assert [row["value"] for row in ward.rows("results") if row["source"] == "review"] == ["15"]


def test_markup_emoji_french_azerty_and_a_narrow_window(desk, ward):
    captions = "captions: {gout: {fr: {label: Goutte, description: Avec crise}}}\n"
    notes = {f"p{n}": [MARKUP, "Autre courrier. " * 400] for n in range(8)}
    site = ward.write(COHORT + captions, notes, language="fr")
    site.write_text(site.read_text().replace("notes: notes.csv", "notes: {source: notes.csv, markup: none}"))
    recipe.run(site, ward.out)
    she = desk.start(ward.out)
    she.page.set_viewport_size({"width": 700, "height": 600})
    expect(she("h1")).to_have_text("Le critère Goutte est-il rempli ?")
    expect(she(".description")).to_have_text("Avec crise")
    expect(she("mark")).to_have_text(["gout"])
    she.page.keyboard.press("Space")
    expect(she(".note")).to_have_count(2)
    assert she(".cited .text").text_content() == MARKUP
    assert she(".text *").all_text_contents() == ["gout"]

    first = she.settle()
    she("body").dispatch_event("keydown", {"key": "&", "code": "Digit1", "repeat": True})
    assert she.settle() == first
    she("body").dispatch_event("keydown", {"key": "&", "code": "Digit1"})
    expect(she("[role=status]")).to_have_text("✓ Enregistré · Rempli")
    she.tab("synonyms")
    expect(she(".message")).to_contain_text(re.compile(r"Chargement impossible.*trop peu de mots"), timeout=30_000)

    she.open_patient("p1")
    she.row("Goutte").get_by_text("Corriger").click()
    for shown in (".findings mark", ".record mark", "dialog .choice >> nth=0"):
        expect(she(shown)).to_be_in_viewport(ratio=0.9)
        assert she(shown).bounding_box()["y"] < she("dialog").bounding_box()["y"] or "dialog" in shown
    she.tab("score")
    desk.kill()
    she.answer()
    expect(she("#alert")).to_contain_text("Non enregistré. Le programme ne répond pas.")
    for shown in ("h1", "#alert", ".choice >> nth=-1", ".moves", "mark"):
        expect(she(shown)).to_be_in_viewport(ratio=0.9)


def test_synonyms_keep_each_reviewers_decision(desk, ward):
    draw, notes = random.Random(0), {}
    for person in range(60):
        topics = [("gout", "podagra", "tophus")[person % 3], *(f"topic{n}" for n in range(20))]
        around = [draw.sample([f"w{topic}x{n}" for n in range(8)], 4) for topic in range(len(topics))]
        notes[f"p{person}"] = ". ".join(", ".join([*a[:2], t, *a[2:]]) for a, t in zip(around, topics, strict=True))
    ward.run("lists: {inner: [topic1]}\n" + COHORT.replace("[gout]", "[gout], unless: ['{inner}x']"), notes)
    she = desk.start(ward.out, SMALL_CORPUS)
    she.tab("synonyms")
    she("mark").first.wait_for(timeout=60_000)
    expect(she(".item")).to_contain_text("It would count for: Gout")
    first = she.settle()
    assert she.press("n", "u") == first
    second = she.press("s")
    colleague = desk.enter(she.invite(), "second")
    assert colleague.tab("synonyms") == first
    colleague.press("y")
    she.press("n")
    assert she.press("ArrowLeft", "ArrowLeft") == first
    she.press("n")
    expect(she(".decision")).to_contain_text(["No · first", "No · first", "Yes · second"])
    she.press("u")
    desk.kill()
    lexicon = load_lexicon(load_site(ward.folder / "site.yaml"))
    assert [f"gout|{term}" for term in (*lexicon.synonyms("gout"), *lexicon.rejected("gout"))] == [first, second]
    assert [(one.value, one.reviewer) for one in list_decisions(ward.out) if one.value] == [
        ("yes", "second"),
        ("no", "first"),
    ]
