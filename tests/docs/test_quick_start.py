"""The quick start, typed in order, on small hospitals and with the tiny encoder."""

import re
import shlex
import subprocess
import sys
from dataclasses import replace
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from typer.testing import CliRunner

from recipe.cli.main import app
from recipe.kinds.registry import load_recipe
from recipe.synthetic import write_hospitals

PAGE = (Path(__file__).parents[2] / "docs/quick-start.md").read_text(encoding="utf-8")


@pytest.fixture
def small_demo(monkeypatch, encoder):
    def small_hospitals(folder, _):
        sites = write_hospitals(folder, 60)
        for site in sites:
            with site.open("a", encoding="utf-8") as file:
                file.write(f"resources: {{workers: 1, encoder: '{encoder}'}}\n")
        return sites

    def with_few_steps(path, language):
        kind = load_recipe(path, language)
        if not kind.encoder:
            return kind
        model = kind.recipe.model.model_copy(update={"steps": 20})
        return replace(kind, recipe=kind.recipe.model_copy(update={"model": model}))

    monkeypatch.setattr(import_module("recipe.api.demo"), "write_hospitals", small_hospitals)
    monkeypatch.setattr(import_module("recipe.api.files"), "load_recipe", with_few_steps)


def open_review(arguments):
    """The status with which the review answers its own link."""
    command = [sys.executable, "-m", "recipe", *arguments, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = urlsplit(next(line.strip() for line in server.stdout if "http://" in line))
            browser = HTTPConnection(link.netloc, timeout=30)
            browser.request("GET", f"{link.path}?{link.query}")
            return browser.getresponse().status
        finally:
            server.terminate()


@pytest.mark.usefixtures("small_demo")
@pytest.mark.slow
def test_the_quick_start_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    after_install = PAGE[PAGE.index("## Run the demo") :]
    for line in "".join(re.findall(r"```sh\n(.*?)```", after_install, re.S)).splitlines():
        program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        elif arguments[0] == "review":
            assert open_review(arguments) < 400
        else:
            done = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert (program, done.exit_code) == ("recipe", 0), (line, done.output)

    named = re.findall(r"`((?:hospitals|tasks|run)/[\w./-]+)`", after_install)
    assert named and [name for name in named if not Path(name).exists()] == []
    for folder in ("run", "centre", "tasks/cohort", "tasks/variables"):
        assert len(Path(folder, "results.csv").read_text(encoding="utf-8").splitlines()) > 10
