"""The page in Chromium, by keyboard, against the real command."""

import random
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

import recipe
from recipe.review.answers import list_answers
from recipe.review.session import open_session
from recipe_adapters.lexicon import load_lexicon
from recipe_adapters.site import load_site

pytestmark = pytest.mark.services

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
COHORT = "task: cohort\ncriteria:\n  gout: {terms: [gout]}\n"
MARKUP = "👩🏽‍⚕️ Re\u0301sume\u0301 <img src=x onerror=alert(1)> </div><b>&amp; has gout <script>alert(2)</script>"
NOTES = {f"p{n}": ["Has gout.", "No gout.", "Possible gout.", "Has gout. No gout."][n % 4] for n in range(60)}
SMALL_CORPUS = "from recipe.text.synonyms import wording; wording.LEAST_WORDS = 5000; wording._EPOCHS = (10, 10)"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "Install Chromium."
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--no-first-run"])


class Desk:
    """A server, and the browsers of its reviewers."""

    def __init__(self, browser):
        self.browser, self.server, self.pages, self.errors = browser, None, [], []

    def start(self, run, first="pass"):
        program = f"{first}; from recipe.cli.main import main; main()"
        command = [sys.executable, "-c", program, "review", str(run), "--no-browser"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        return self.enter(next(line.strip() for line in self.server.stdout if "http://" in line), "first")

    def enter(self, link, name):
        self.pages.append(page := self.browser.new_context(viewport={"width": 1366, "height": 768}).new_page())
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(link)
        page.locator(".welcome input").fill(name)
        page.keyboard.press("Enter")
        settle(page)
        assert "token" not in page.url
        return page

    def kill(self):
        self.server.kill()
        assert self.server.communicate()[1] == ""


@pytest.fixture
def desk(browser):
    yield (desk := Desk(browser))
    for page in desk.pages:
        page.context.close()
    if desk.server and desk.server.poll() is None:
        desk.kill()
    assert desk.errors == []


def settle(page):
    """The id of the case on screen."""
    return page.locator(".item[aria-busy=false]").get_attribute("data-item")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        shown = settle(page)
    return shown


def answer(page):
    """With the first choice's key."""
    return press(page, page.locator(".choice kbd").first.inner_text())


def tab(page, name):
    page.locator(f"nav [name={name}]").press("Enter")


def type_in(page, key, text):
    page.keyboard.press(key)
    page.locator("dialog[open] input").fill(text)
    page.keyboard.press("Enter")


def copy_dates(request):
    return shutil.copytree(request.getfixturevalue("trained").run.folder, request.getfixturevalue("tmp_path") / "run")


def run_cohort(request):
    (ward := request.getfixturevalue("ward")).run(COHORT, NOTES)
    return ward.out


def run_variables(request):
    notes = {f"p{n}": ["ER positive. Ki-67 20%.", "ER negative. Ki-67 5%."][: n % 2 + 1] for n in range(30)}
    (ward := request.getfixturevalue("ward")).run("breast-pathology", notes)
    return ward.out


@pytest.mark.parametrize("make", [copy_dates, run_cohort, run_variables])
def test_every_queue_by_keyboard_then_a_kill(desk, request, make):
    page = desk.start(run := make(request))
    expect(page.locator(".suggestion, nav [name=patient]")).to_have_count(0)
    for queue in ("score", "train"):
        tab(page, queue)
        first = settle(page)
        assert answer(page) != first
        assert press(page, "u") == first
        answer(page), answer(page), press(page, "s"), answer(page)
        expect(page.locator(".count")).to_have_text("3")
    page.get_by_text("Invite a colleague").press("Enter")
    second = desk.enter(page.locator("dialog input").input_value(), "second")
    tab(second, "agree")
    settle(second)
    answer(second), answer(second)
    expect(second.locator(".agreement")).to_have_text("100% of 2 cases read twice")

    waiting = settle(second)
    desk.kill()
    assert answer(second) == waiting
    expect(second.locator("#alert")).to_contain_text("Not saved.")
    with open_session(run) as session:
        assert [session.progress("first")[queue]["done"] for queue in ("score", "train")] == [3, 3]
        assert session.progress("second")["agree"]["done"] == 2


def test_dates_are_typed_added_and_corrected(desk, request):
    page = desk.start(run := copy_dates(request))
    tab(page, "train")
    first = settle(page)
    type_in(page, "Enter", "some day")
    expect(page.locator("dialog .problem")).to_contain_text("Not saved.")
    page.locator("dialog input").fill("2018-02-03")
    page.keyboard.press("Enter")
    expect(page.locator("[role=status]")).to_contain_text("February 3, 2018")
    assert settle(page) != first
    page.keyboard.press("p")
    page.locator(".quote").first.press("Enter")
    expect(page.locator(".record mark")).to_have_text([page.locator(".quote mark").first.inner_text()])
    type_in(page, "d", "2017-05-06")
    expect(page.locator("table")).to_contain_text("May 6, 2017")
    page.get_by_role("button", name="Change").last.press("Enter")
    page.get_by_text("This date is wrong").press("Enter")
    expect(page.locator("table s")).not_to_have_count(0)
    person = page.locator(".findings input").input_value()
    desk.kill()
    with open_session(run) as session:
        assert ("2017-05-06", "yes") in [(finding.value, finding.correction) for finding in session.patient(person)]


def test_digits_type_a_number_and_do_not_answer(desk, ward):
    ward.run(
        "task: variables\nvariables:\n  ki67: {type: percent, terms: [Ki-67]}\n", dict.fromkeys(NOTES, "Ki-67 20%.")
    )
    page = desk.start(ward.out)
    page.keyboard.type("12.5\n")
    expect(page.locator("[role=status]")).to_have_text("✓ Saved · 12.5")
    assert [given.value for given in list_answers(ward.out)] == ["12.5"]


def test_markup_emoji_french_azerty_and_a_second_tab(desk, ward):
    site = ward.write(COHORT, {f"p{n}": [MARKUP, "Autre courrier."] for n in range(8)}, language="fr")
    site.write_text(site.read_text().replace("notes: notes.csv", "notes: {source: notes.csv, markup: none}"))
    recipe.run(site, ward.out)
    page = desk.start(ward.out)
    expect(page.locator("h1")).to_have_text("Le critère Gout est-il rempli ?")
    expect(page.locator("mark")).to_have_text(["gout"])
    page.keyboard.press("Space")
    expect(page.locator(".note")).to_have_count(2)
    assert page.locator(".cited .text").text_content() == MARKUP
    assert page.locator(".text *").all_text_contents() == ["gout"]

    first = settle(page)
    page.locator("body").dispatch_event("keydown", {"key": "&", "code": "Digit1", "repeat": True})
    assert settle(page) == first
    page.locator("body").dispatch_event("keydown", {"key": "&", "code": "Digit1"})
    expect(page.locator("[role=status]")).to_have_text("✓ Enregistré · Rempli")
    other = page.context.new_page()
    other.goto(page.url)
    assert settle(other) == settle(page) != first
    other.get_by_text("English").click()
    expect(other.locator("h1")).to_have_text("Does this patient meet the criterion Gout?")
    tab(other, "synonyms")
    expect(other.locator(".message")).to_contain_text(re.compile(r"Could not load.*words"), timeout=20_000)


def test_synonyms(desk, ward):
    draw, notes = random.Random(0), {}
    for person in range(60):
        topics = [("gout", "podagra", "tophus")[person % 3], *(f"topic{n}" for n in range(20))]
        around = [draw.sample([f"w{topic}x{n}" for n in range(8)], 4) for topic in range(len(topics))]
        notes[f"p{person}"] = ". ".join(", ".join([*a[:2], t, *a[2:]]) for a, t in zip(around, topics, strict=True))
    ward.run(COHORT, notes)
    page = desk.start(ward.out, SMALL_CORPUS)
    tab(page, "synonyms")
    page.locator("mark").first.wait_for(timeout=30_000)
    first = settle(page)
    assert press(page, "n", "u") == first
    second = press(page, "y")
    press(page, "n")
    desk.kill()
    lexicon = load_lexicon(load_site(ward.folder / "site.yaml"))
    assert [f"gout|{term}" for term in (*lexicon.synonyms("gout"), *lexicon.rejected("gout"))] == [first, second]


def test_a_suspect_label_an_inferred_value_and_a_value_of_the_registry(desk, learned, tmp_path):
    page = desk.start(run := shutil.copytree(learned.out, tmp_path / "run"))
    tab(page, "train")
    settle(page)
    while not page.get_by_text("The hospital's table says").count():
        assert press(page, "s")
    expect(page.locator(".suggestion").last).to_contain_text(learned.known[learned.mistaken]["shape"].title())
    page.keyboard.press("p")
    expect(page.locator("tr", has_text="Risk")).to_contain_text("inferred, not written")
    expect(page.locator("tr", has_text="Shape")).to_contain_text("The notes say")
    page.locator("tr", has_text="Organ").get_by_text("Change").click()
    page.locator("dialog[open] input").fill("Gall bladder")
    page.keyboard.press("Enter")
    expect(page.locator("tr", has_text="Organ")).to_contain_text("Corrected: Gall bladder")
    assert list_answers(run)[-1].value == "Gall bladder"
