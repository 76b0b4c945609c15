"""The transport, with real SuperNode processes, TLS and node keys, on loopback."""

import io
import os
import socket
import ssl
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import ExitStack
from http.client import HTTPSConnection

import pytest

pytest.importorskip("recipe_federation")
pytest.importorskip("flwr")

from flwr.app import ConfigRecord, Message, MessageType, RecordDict

from recipe_adapters.errors import ConfigError, RecipeError
from recipe_federation import network
from recipe_federation.credentials import make_certificates, make_site_key, read_public_key
from recipe_federation.flower import link

pytestmark = pytest.mark.services
HOST = "127.0.0.1"
NAMES = ["north", "south", "west"]
STUCK_SITE = """
import sys, time
from pathlib import Path
from recipe_federation.network import connect
def handle(message):
    print("handling", flush=True)
    time.sleep(60)
with connect("127.0.0.1", int(sys.argv[1]), Path("tls/ca.crt"), Path("north.key"), Path("stuck"), handle):
    time.sleep(60)
"""


def echo(message):
    return Message(message.content, reply_to=message)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def ask(line, value, timeout=600):
    content = RecordDict({"ask": ConfigRecord({"value": value})})
    messages = [Message(content, dst_node_id=node, message_type=MessageType.QUERY) for node in line.online()]
    return line.send_and_receive(messages, timeout)


def values(replies):
    return [reply.content["ask"]["value"] for reply in replies]


class Consortium:
    def __init__(self, folder):
        self.folder = folder
        make_certificates(folder / "tls", HOST)
        for name in [*NAMES, "stranger"]:
            make_site_key(folder / f"{name}.key", folder / f"{name}.pub")
        with socket.create_server((HOST, 0)) as free:
            self.port = free.getsockname()[1]

    def listen(self, names=NAMES):
        sites = {name: read_public_key(self.folder / f"{name}.pub") for name in names}
        return network.listen(HOST, self.port, self.folder / "tls", sites, self.folder / "coordinator")

    def connect(self, name, handle=echo, tls="tls"):
        authority, key = self.folder / tls / "ca.crt", self.folder / f"{name}.key"
        return network.connect(HOST, self.port, authority, key, self.folder / name, handle)

    def status(self, path, method="POST", headers=None):
        trust = ssl.create_default_context(cafile=self.folder / "tls/ca.crt")
        trust.verify_flags |= ssl.VERIFY_X509_STRICT
        connection = HTTPSConnection(HOST, self.port, context=trust)
        connection.request(method, path, headers=headers or {})
        status = connection.getresponse().status
        connection.close()
        return status


@pytest.fixture
def consortium(tmp_path):
    return Consortium(tmp_path)


def test_three_sites_answer_and_nothing_is_kept_or_printed(consortium, monkeypatch, capfd):
    with socket.socket() as closed, consortium.listen() as line, ExitStack() as sites:
        closed.bind((HOST, 0))
        monkeypatch.setenv("https_proxy", f"http://{HOST}:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        for name in NAMES:
            sites.enter_context(consortium.connect(name))
        until(lambda: sorted(line.online().values()) == NAMES)
        for value in ["small", "small", os.urandom(22_000_000)]:
            replies = ask(line, value)
            assert [each == value for each in values(replies)] == [True] * 3
            assert {reply.metadata.src_node_id for reply in replies} == set(line.online())
        state = line.line._state
        assert (state.num_message_ins(), state.num_message_res(), state._object_push_sessions) == (0, 0, {})
        assert len(state.object_store) == 0
    assert capfd.readouterr() == ("", "")


def test_unknown_key_and_wrong_authority_are_refused(consortium):
    make_certificates(consortium.folder / "other", HOST)
    with (
        consortium.listen() as line,
        consortium.connect("stranger") as stranger,
        consortium.connect("north", tls="other") as doubter,
    ):
        with pytest.raises(RecipeError, match="not enrolled"):
            until(stranger)
        with pytest.raises(RecipeError, match="not trusted"):
            until(doubter)
        assert line.online() == {}


def test_certificate_of_another_host_is_refused(consortium):
    (consortium.folder / "tls/server.key").unlink()
    make_certificates(consortium.folder / "tls", "coordinator.example")
    with consortium.listen(), consortium.connect("north") as check, pytest.raises(RecipeError, match="host name"):
        until(check)


def test_public_port_offers_only_the_fleet_to_enrolled_sites(consortium):
    with consortium.listen():
        for path in [
            "/v1/control/start-run",
            "/v1/control/register-node",
            "/v1/fleet/register-node",
            "/v1/runtime/acquire-task",
            "/v1/fleet/get-run/../../control/start-run",
            "/v1/fleet/get%2Drun",
            "/docs",
        ]:
            assert consortium.status(path) == 404
        assert consortium.status("/v1/fleet/get-run", "GET") == 404
        assert consortium.status("/v1/fleet/get-run") == 403
        assert consortium.status("/v1/fleet/push-object", headers={"Content-Length": str(2**31)}) == 413
        assert consortium.status("/v1/fleet/push-object", headers={"Transfer-Encoding": "chunked"}) == 411
        with pytest.raises(RecipeError, match="already in use"), consortium.listen():
            pass


def test_two_sites_cannot_share_a_key(consortium):
    make_site_key(consortium.folder / "north.key", consortium.folder / "south.pub")
    with pytest.raises(ConfigError, match="north, south share a key"), consortium.listen():
        pass


def test_bundle_stays_shut_and_exceptions_stay_home(consortium, monkeypatch):
    marker, bundle = consortium.folder / "imported", io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        archive.writestr("app.py", f"open({str(marker)!r}, 'w').close()")
        archive.writestr("pyproject.toml", '[tool.flwr.app.components]\nclientapp = "app:app"\n')
    monkeypatch.setattr(link, "BUNDLE", bundle.getvalue())

    def fail(message):
        raise ValueError("Zanzibar")

    with consortium.listen() as line, consortium.connect("north", fail):
        until(line.online)
        (reply,) = ask(line, "hello")
    assert reply.error.reason == "site-error"
    assert "Zanzibar" not in repr(reply)
    assert not any(b"Zanzibar" in path.read_bytes() for path in consortium.folder.rglob("*") if path.is_file())
    assert not marker.exists()
    assert not list(consortium.folder.rglob("app.py"))


def test_killed_site_ends_the_wait_and_rejoins(consortium):
    command = [sys.executable, "-c", STUCK_SITE, str(consortium.port)]
    with consortium.listen() as line, subprocess.Popen(command, cwd=consortium.folder, stdout=subprocess.PIPE) as site:
        threading.Thread(target=lambda: (site.stdout.readline(), site.kill()), daemon=True).start()
        until(line.online)
        assert ask(line, "lost") == []
        assert line.online() == {}  # So its SuperNode went with it.
        with consortium.connect("north"):
            until(line.online)
            assert values(ask(line, "back")) == ["back"]


def test_sites_follow_a_restarted_coordinator_unless_removed(consortium):
    with consortium.connect("north") as north, consortium.connect("south") as south:
        with consortium.listen() as line:
            until(lambda: len(line.online()) == 2)
            assert values(ask(line, "first")) == ["first"] * 2
        with consortium.listen(["north"]) as line:
            until(line.online)
            assert values(ask(line, "second")) == ["second"]
            north()
            with pytest.raises(RecipeError, match="not enrolled"):
                until(south)


def test_late_reply_is_dropped_and_last_reply_leaves(consortium):
    last = threading.Event()

    def slow(message):
        if values([message]) == ["last"]:
            last.set()
        time.sleep(0.5)
        return echo(message)

    def site():
        with consortium.connect("north", slow):
            last.wait(60)

    with consortium.listen() as line:
        thread = threading.Thread(target=site)
        thread.start()
        until(line.online)
        assert ask(line, "late", timeout=0.3) == []
        assert values(ask(line, "last")) == ["last"]
        thread.join()
