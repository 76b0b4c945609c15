import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

import recipe
from recipe.cli import federate
from recipe.cli.failures import describe
from recipe.cli.main import app


def test_help_and_the_dry_run_load_nothing_heavy(clinic):
    script = f"""
import sys, recipe, recipe.cli.main
assert not {{"torch", "edsnlp", "pyarrow", "pydantic"}} & sys.modules.keys()
assert recipe.validate({str(clinic.write())!r}).ok
assert not {{"torch", "edsnlp"}} & sys.modules.keys()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_every_help_page_is_plain_and_explains_its_arguments():
    commands = [[command.callback.__name__] for command in app.registered_commands]
    commands += [["federate", command.callback.__name__] for command in federate.app.registered_commands]
    pages = {" ".join(words): CliRunner().invoke(app, [*words, "--help"]).output for words in [[], *commands]}
    for page in pages.values():
        assert page.startswith("Usage:")
        assert "\\" not in page
    assert pages["run"].count("The site file.  [required]") == 1
    assert pages["federate enrol"].count("The public half of a site's key.") == 1


def misspell_a_key(clinic):
    clinic.recipe["metod"] = "default"


def name_a_missing_column(clinic):
    clinic.site["notes"]["columns"] = {"text": "TEXTE"}


def empty_the_notes(clinic):
    (clinic.folder / "empty.csv").touch()
    clinic.site["notes"]["source"] = "empty.csv"


def name_a_missing_encoder(clinic):
    clinic.recipe["model"]["encoder"] = "nobody/nothing"


@pytest.mark.parametrize(
    ("mistake", "status", "words"),
    [
        (misspell_a_key, 2, 'Did you mean "method"'),
        (name_a_missing_column, 1, 'Did you mean "text"'),
        (empty_the_notes, 1, "empty"),
        (name_a_missing_encoder, 1, "could not be fetched"),
    ],
)
def test_a_mistake_gives_one_message_and_leaves_earlier_results(
    mistake, status, words, clinic, trained, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    out = shutil.copytree(trained.run.folder, tmp_path / "out")
    before = {path: path.read_bytes() for path in out.glob("[!.]*.*")}
    mistake(clinic)
    done = cli("run", clinic.write(), "--out", out, "--forget-removed")
    (message,) = done.stderr.splitlines()
    assert done.returncode == status
    assert words in message
    assert {path: path.read_bytes() for path in before} == before
    assert not (out / ".work" / "scratch").exists()


def test_an_unexpected_error_shows_its_place_and_not_its_text():
    with pytest.raises(ValueError, match="secret") as caught:
        int("secret")
    message, status = describe(caught.value)
    assert (status, "secret" in message, "test_cli.py" in message) == (1, False, True)


def test_evaluate_prints_intervals(trained, cli):
    done = cli("evaluate", trained.run.folder, "--gold", trained.folder / "gold.csv")
    assert "800 patients, with 95% intervals" in done.stdout


def test_the_vaers_example_reads_the_download(tmp_path):
    example = shutil.copytree(Path(__file__).parents[2] / "examples" / "vaers", tmp_path / "vaers")
    (example / "data").mkdir(exist_ok=True)
    (example / "data" / "1900VAERSDATA.csv").write_text(
        "VAERS_ID,RECVDATE,SYMPTOM_TEXT,DATEDIED,VAX_DATE,ONSET_DATE\n1,01/02/2001,Fever on 12/19/00.,,,12/19/2000\n"
    )
    assert recipe.validate(example / "site.yaml").preview["alignment"]["classes"]["onset"]["positives"] >= 1


@pytest.mark.services
def test_the_report_renders_in_chromium(trained, tmp_path):
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={tmp_path}", "--dump-dom"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    command = ["chromium", *flags, trained.run.report.as_uri()]
    page = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    assert page.count("<svg") >= 5
    assert "http" not in page.replace("http-equiv", "")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_run_leaves_no_copy_of_the_notes(clinic, tmp_path, stop):
    command = [sys.executable, "-m", "recipe", "run", clinic.write(), "--out", tmp_path / "run"]
    scratch = tmp_path / "run" / ".work" / "scratch"
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)) as process:
        while process.poll() is None and not any(scratch.glob("pile-*")):
            time.sleep(0.005)
        process.send_signal(stop)
    assert process.returncode != 0
    assert not scratch.exists()
