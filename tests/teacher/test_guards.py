"""Where notes go, and what a failing server costs."""

import logging
import socket
import time
import traceback

import pytest

import recipe
from recipe_adapters.site import load_site

KEY = "sk-0123456789"


@pytest.fixture
def offline(monkeypatch):
    def refuse(*arguments, **keys):
        raise AssertionError("a socket was opened, or a name resolved")

    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, refuse)


def site_with(ward, url, **keys):
    written = "task: cohort\ncriteria: {stroke: {description: A stroke.}}"
    return ward.write(written, {"p0": "Is well."}, teacher={"url": url, "model": "any"} | keys)


@pytest.mark.parametrize(
    "host", ["llm.invalid", "192.0.2.1:8080", "127.0.0.1.invalid", "localhost.invalid", "[2001:db8::1]", "0.0.0.0"]
)
def test_an_address_outside_the_machine_needs_permission(ward, offline, host):
    with pytest.raises(recipe.ConfigError, match="allow_remote: true"):
        load_site(site_with(ward, f"http://{host}/v1"))
    assert not load_site(site_with(ward, f"http://{host}/v1", allow_remote=True)).teacher.is_local


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("http://LOCALHOST:11434/v1/", "http://localhost:11434/v1"),
        (" http://127.0.0.1:8080/v1/chat/completions", "http://127.0.0.1:8080/v1"),
        ("https://[::1]:8000/v1", "https://[::1]:8000/v1"),
    ],
)
def test_an_address_on_the_machine_is_taken_as_typed(ward, offline, typed, url):
    assert load_site(site_with(ward, typed)).teacher.url == url


@pytest.mark.parametrize(
    "keys",
    [
        {"url": f"http://user:{KEY}@127.0.0.1/v1"},
        {"url": f"http://127.0.0.1/v1?key={KEY}"},
        {"url": "127.0.0.1:8080"},
        {"url": "http://127.0.0.1:port/v1"},
        {"url": "http://127.0.0.1/v1", "key_variable": KEY},
    ],
)
def test_a_wrong_setting_is_refused_and_not_repeated(ward, offline, keys):
    with pytest.raises(recipe.ConfigError, match="teacher") as refusal:
        load_site(site_with(ward, **keys))
    assert KEY not in str(refusal.value)


def test_proxy_variables_are_ignored_and_the_key_is_sent(unit, teacher, start_teacher, monkeypatch):
    proxy = start_teacher()
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SITERECIPE_TEACHER_KEY", f"{KEY}\n")
    unit.run()
    assert proxy.requests == []
    assert {(asked.path, asked.headers["Authorization"]) for asked in teacher.requests} == {
        ("/v1/chat/completions", f"Bearer {KEY}")
    }
    assert all(asked.passages.count("Chart ") == 1 for asked in teacher.requests)
    assert KEY.encode() not in unit.stored()


def test_a_named_key_that_is_not_set_stops_the_dry_run(unit):
    assert [problem.code for problem in recipe.validate(unit.site(key_variable="NO_SUCH")).problems] == ["teacher-key"]


def test_a_redirect_is_not_followed(unit, teacher, start_teacher):
    other = start_teacher()
    teacher.answer = lambda asked: lambda to: to.reply(307, Location=f"{other.url}/chat/completions")
    with pytest.raises(recipe.RecipeError, match="redirects"):
        unit.run()
    assert other.requests == []


def echo(status):
    return lambda asked: (
        lambda to: to.reply(status, "Contexte : waited too long." + asked.passages + asked.headers["Authorization"])
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (echo(401), "refuses the key"),
        (echo(404), "teacher.model"),
        (echo(400), "status 400"),
        (echo(413), "teacher.context"),
        (echo(429), "teacher.parallel"),
        (echo(500), "status 500"),
        (echo(200), "not a chat completion"),
        (lambda asked: lambda to: to.complete(asked.passages), "JSON schema"),
        (lambda asked: lambda to: to.complete(asked.passages, "length"), "cut short"),
        (lambda asked: lambda to: to.wfile.write(" ".join(asked.passages.split()).encode()), "kept breaking"),
    ],
)
def test_a_server_that_always_fails_is_reported_without_its_words(unit, teacher, monkeypatch, caplog, answer, cause):
    monkeypatch.setenv("SITERECIPE_TEACHER_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    teacher.answer = answer
    with pytest.raises(recipe.RecipeError, match=cause) as failure:
        unit.run()
    told = "".join(traceback.format_exception(failure.value)) + caplog.text + unit.stored().decode("latin-1")
    assert unit.secret not in told and KEY not in told


def test_a_server_that_is_not_started_is_reported(unit):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(recipe.RecipeError, match="nothing answers"):
            unit.run(url=f"http://127.0.0.1:{unused.getsockname()[1]}/v1")


def trickle(to):
    to.reply(200, Content_Length=1000)
    for _ in range(1000):
        to.wfile.write(b" ")
        time.sleep(0.05)


def test_each_passing_failure_is_retried(unit, teacher):
    failures = {
        "p0": lambda to: to.reply(429, Retry_After=0),
        "p1": lambda to: to.reply(503),
        "p2": lambda to: time.sleep(3),
        "p3": lambda to: to.reply(200, '{"choices": [', Content_Length=500),
        "p4": lambda to: to.complete('{"quote": "', "length"),
        "p5": trickle,
    }
    teacher.answer = lambda asked: failures.pop(asked.patient, None) or unit.right_answer(asked)
    counts = unit.run(timeout=1, parallel=4)
    assert (counts["quoted"], counts["absent"], failures, unit.warnings()) == (4, 8, {}, [])


def test_a_request_that_is_too_long_is_shortened(unit, teacher):
    unit.notes = {"p0": "Had a stroke. " + "".join(f"Walked {metres} metres today. " for metres in range(400))}

    def too_long(to):
        to.reply(400, '{"error": {"type": "exceed_context_size_error"}}')

    teacher.answer = lambda asked: too_long if len(asked.text) > 3000 else unit.right_answer(asked)
    assert (unit.run()["quoted"], len(teacher.requests)) == (1, 3)


def test_one_patient_spoils_only_their_own_answer(unit, teacher):
    spoilt = {"p0": lambda to: to.reply(500), "p1": lambda to: to.complete("As you order.")}
    teacher.answer = lambda asked: spoilt.get(asked.patient) or unit.right_answer(asked)
    counts = unit.run()
    assert (counts["quoted"], counts["absent"], counts["unreadable"], len(unit.warnings())) == (3, 7, 1, 2)
    teacher.patients()
    teacher.answer = unit.right_answer
    assert (unit.run()["quoted"], teacher.patients()) == (4, ["p0", "p1"])


def test_cut_replies_are_asked_again_and_stop_no_later_run(unit, teacher):
    def cut(to):
        to.complete("Let me think", "length")

    teacher.answer = lambda asked: cut if asked.patient in ("p0", "p3") else unit.right_answer(asked)
    assert [unit.run()["unreadable"] for _ in range(2)] == [2, 2]
    teacher.answer = lambda asked: lambda to: to.reply(404)
    assert unit.run()["unreadable"] == 2
    teacher.answer = unit.right_answer
    teacher.patients()
    assert (unit.run()["quoted"], sorted(teacher.patients())) == (4, ["p0", "p3"])


def test_a_stopped_run_resumes_and_a_wrong_model_name_loses_nothing(unit, teacher):
    unit.admit(30)
    teacher.answer = lambda asked: unit.right_answer(asked) if len(teacher.requests) <= 8 else lambda to: to.reply(404)
    for model in ("mock", "mokc"):
        with pytest.raises(recipe.RecipeError, match="Finished answers are kept"):
            unit.run(model=model)
    finished = set(teacher.patients()[:8])
    teacher.answer = unit.right_answer
    steps = []
    recipe.run(unit.site(), unit.ward.out, progress=lambda *step: steps.append(step))
    assert set(teacher.patients()) == set(unit.notes) - finished
    assert ("Asking the teacher", 22, 22) in steps
