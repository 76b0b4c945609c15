import errno
import socket
from concurrent.futures import CancelledError
from contextlib import closing
from threading import Event

import pytest
from starlette.testclient import TestClient

import recipe
from recipe.api.again import can_run_again, run_again
from recipe.core.progress import no_progress
from recipe.review.background import Background
from recipe.review.guard import Guard
from recipe.review.review import Commands, Review
from recipe.review.server import create_app, listen
from recipe.review.session import Session

RECIPE = "task: cohort\ncriteria:\n  gout: {terms: [gout]}\n"
NOTE = "🙂 Re\u0301sume\u0301: has gout."
ADDRESS = "http://127.0.0.1:8123"
ME = {"reviewer": "first"}


@pytest.fixture
def guard():
    return Guard(8123)


@pytest.fixture
def stranger(ward, guard):
    ward.run(RECIPE, {"p1": NOTE, "p2": "No gout."})
    commands = Commands(can_run_again, run_again, open_synonyms=None)
    with closing(Review(recipe.Run.open(ward.out), None, commands, no_progress)) as review:
        yield TestClient(create_app(review, guard), base_url=ADDRESS)


@pytest.fixture
def client(stranger, guard):
    admitted = TestClient(stranger.app, base_url=ADDRESS)
    link = guard.new_link()
    assert admitted.get(link).status_code == 200
    admitted.headers["X-Token"] = link.split("=")[1]
    return admitted


def test_nothing_is_served_without_the_link(stranger, client):
    for path in ("/", "/main.js", "/?token=", "/?token=é", "/absent"):
        assert stranger.get(path).status_code == 403
    stranger.cookies.set("recipe-review-8123", "wrong")
    assert stranger.post("/api/notes", json=ME | {"person_id": "p1"}).status_code == 403


def test_the_cookie_alone_reads_no_note(stranger, client):
    stranger.cookies = client.cookies
    assert stranger.post("/api/notes", json=ME | {"person_id": "p1"}).status_code == 403


def test_a_link_works_once_and_its_cookie_after_that(stranger, client):
    link = client.post("/api/link", json=ME).json()
    cookie = stranger.get(link).headers["set-cookie"]
    assert cookie.startswith("recipe-review-8123=") and "HttpOnly" in cookie and "SameSite=strict" in cookie
    assert link.split("=")[1] not in cookie
    assert stranger.get("/").status_code == stranger.get(link).status_code == 200
    stranger.cookies.clear()
    assert stranger.get(link).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example:8123"}, {"Origin": "http://127.0.0.1:9"}, {"Origin": "null"}],
    ids=["host", "port", "null"],
)
def test_a_foreign_host_or_origin_is_refused_and_spends_no_link(client, stranger, guard, headers):
    assert client.post("/api/info", json=ME, headers=headers).status_code == 403
    assert client.post("/api/info", json=ME, headers={"Origin": ADDRESS}).status_code == 200
    link = guard.new_link()
    assert stranger.get(link, headers=headers).status_code == 403
    assert stranger.get(link).status_code == 200


def test_no_reply_may_be_kept_or_load_outside_resources(client, stranger):
    for reply in (client.get("/"), client.get("/main.js"), client.post("/api/info", json=ME), stranger.get("/")):
        assert reply.headers["cache-control"] == "no-store"
        assert reply.headers["content-security-policy"].startswith("default-src 'none'")


def in_recipe(client):
    return ME | {"edition": client.post("/api/info", json={}).json()["edition"], "recipe": "test"}


def test_an_answer_to_an_earlier_run_is_refused(client):
    body = in_recipe(client) | {"person_id": "p1", "name": "gout", "value": "met", "edition": "earlier"}
    assert client.post("/api/correct", json=body).json() == {"cause": "newer_run"}


def test_bad_calls_are_refused_and_not_quoted(client):
    assert client.post("/api/next_item", content=b" " * 100_000).status_code == 413
    assert client.post("/api/next_item", content=iter([b" " * 100_000])).status_code == 413
    for name, body, status in [
        ("next_item", {"queue": "SECRET"}, 400),
        ("next_item", {"queue": "score", "reviewer": " "}, 400),
        ("answer", {"queue": "score", "id": "SECRET", "value": "met"}, 422),
        ("correct", {"person_id": "SECRET", "name": "gout", "value": "met"}, 422),
    ]:
        reply = client.post(f"/api/{name}", json=in_recipe(client) | body)
        assert reply.status_code == status and "SECRET" not in reply.text


@pytest.mark.parametrize(
    ("error", "told"),
    [(KeyError(NOTE), "KeyError"), (OSError(errno.ENOSPC, NOTE), "No space left on device")],
)
def test_a_failure_quotes_no_note(client, monkeypatch, caplog, error, told):
    def fail(*_):
        raise error

    monkeypatch.setattr(Session, "answer", fail)
    reply = client.post("/api/answer", json=in_recipe(client) | {"queue": "score", "id": "1", "value": "met"})
    assert (reply.status_code, reply.json()) == (500, {"cause": "failed", "technical": told})
    assert "gout" not in caplog.text


def test_notes_are_cut_by_code_points_and_overlaps_repeat_nothing(client):
    at = NOTE.index("gout")
    spans = [{"note_id": "p1-1", "start": start, "end": end} for start, end in [(at, at + 4), (at + 1, at + 3)]]
    (note,) = client.post("/api/notes", json=ME | {"person_id": "p1", "spans": spans}).json()
    assert note["parts"] == [NOTE[:at], "gout", "."]


def test_it_listens_on_loopback_and_names_a_port_in_use(tmp_path):
    with listen(0) as taken:
        host, port = taken.getsockname()
        assert (host, taken.family) == ("127.0.0.1", socket.AF_INET)
        with pytest.raises(recipe.ConfigError, match=f"Port {port} cannot be used"):
            recipe.serve_review(tmp_path, port=port)


def test_closing_stops_the_work_in_the_background():
    stopped = Event()

    def load(progress):
        with pytest.raises(CancelledError):
            while not stopped.wait(0.001):
                progress("Reading", 0, None)
        stopped.set()

    work = Background(load)
    work.start()
    assert work.is_busy
    work.close()
    assert stopped.is_set()
