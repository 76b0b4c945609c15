"""The real command, and the browsers of its reviewers."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Reviewer:
    """At one tab of a browser."""

    def __init__(self, page):
        self.page = page

    def __call__(self, selector, **options):
        return self.page.locator(selector, **options)

    def sign(self, name):
        self(".welcome input").fill(name)
        self.page.keyboard.press("Enter")
        self("nav").wait_for()
        return self

    def settle(self):
        """The id of the case on screen."""
        return self(".item[aria-busy=false]").get_attribute("data-item")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            shown = self.settle()
        return shown

    def answer(self):
        """With the first choice's key."""
        return self.press(self(".choice kbd").first.inner_text())

    def tab(self, name):
        self(f"nav [name={name}]").click()
        return name == "patients" or self.settle()

    def type_in(self, text):
        self("dialog[open] input").fill(text)
        self.page.keyboard.press("Enter")

    def open_patient(self, typed):
        self.tab("patients")
        self("main form input").fill(typed)
        self.page.keyboard.press("Enter")
        self(".findings h1").wait_for()

    def row(self, name):
        return self(".findings tr:has(.review)", has=self("th", has_text=re.compile(f"^{name}(not in the results)?$")))

    def change(self, row, choice=None, typed=None):
        self.row(row).locator(".review button").first.click()
        if typed:
            self.type_in(typed)
        else:
            self("dialog").get_by_role("button", name=choice, exact=True).click()
        expect(self("dialog")).to_be_hidden()

    def retrain(self):
        self.page.get_by_text("Retrain with these answers").click()
        expect(self("#runs")).to_contain_text("The results have every answer.", timeout=120_000)

    def invite(self):
        self.page.get_by_text("Invite a colleague").click()
        link = self("dialog input").input_value()
        self.page.keyboard.press("Escape")
        return link


class Desk:
    def __init__(self, browser):
        self.browser, self.server, self.contexts, self.errors = browser, None, [], []

    def start(self, run, first="pass", name="first"):
        if self.server:
            self.kill()
        program = f"{first}; from recipe.cli.main import main; main()"
        command = [sys.executable, "-c", program, "review", str(run), "--no-browser"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        link = next((line.strip() for line in self.server.stdout if "http://" in line), None)
        assert link, self.server.stderr.read()
        reviewer = self.enter(link, name)
        reviewer.settle()
        return reviewer

    def enter(self, link, name, context=None):
        """In a browser of their own, unless one is given."""
        if context is None:
            self.contexts.append(context := self.browser.new_context(viewport={"width": 1280, "height": 720}))
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(link)
        reviewer = Reviewer(page).sign(name)
        assert "token" not in page.url
        return reviewer

    def kill(self):
        server, self.server = self.server, None
        server.kill()
        assert server.communicate()[1] == ""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "Install Chromium."
        expect.set_options(timeout=15_000)
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--no-first-run"])


@pytest.fixture
def desk(browser):
    yield (desk := Desk(browser))
    for context in desk.contexts:
        context.close()
    if desk.server:
        desk.kill()
    assert desk.errors == []
