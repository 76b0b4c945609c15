"""Keeps a site's SuperNode process running, and answers the messages that it hands over."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from flwr.app import Error, Message

from recipe_adapters.errors import RecipeError
from recipe_federation.line import Handler

SENT = "sent"
RESTART = 75  # The exit status of a node that has lost its coordinator.
HANDLER_FAILED = Error(code=2, reason="site-error")
LAST_REPLY_SECONDS = 300


class Supervisor:
    def __init__(self, address: str, authority: Path, key: Path, home: Path, handle: Handler) -> None:
        self._address, self._home, self._handle = address, home, handle
        self._command = [sys.executable, "-P", "-m", "recipe_federation.flower.node", address, str(authority), str(key)]
        self._log = home / "supernode.log"
        self._failure = f"The connection to the coordinator stopped unexpectedly. See {self._log}."
        self._stopping = False
        self._busy = threading.Lock()
        self._node = self._start()
        self._thread = threading.Thread(target=self._run, name="supernode", daemon=True)
        self._thread.start()

    def check(self) -> None:
        if not self._thread.is_alive():
            raise RecipeError(self._failure)

    def stop(self) -> None:
        self._stopping = True
        if self._busy.acquire(timeout=LAST_REPLY_SECONDS):
            self._busy.release()
        self._node.terminate()
        self._thread.join(3)
        self._node.kill()
        self._thread.join(3)

    def _start(self) -> subprocess.Popen[bytes]:
        exempt = os.environ.get("no_proxy", os.environ.get("NO_PROXY", ""))
        direct = ",".join(filter(None, [exempt, "localhost,127.0.0.1,::1"]))
        environment = {**os.environ, "FLWR_HOME": str(self._home), "no_proxy": direct, "NO_PROXY": direct}
        with self._log.open("wb") as log:
            # In its own session, Ctrl-C reaches only the parent, which first lets the last reply leave.
            return subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment,
                start_new_session=True,
            )

    def _run(self) -> None:
        while True:
            with suppress(EOFError, OSError, pickle.UnpicklingError), self._node as node:
                assert node.stdin and node.stdout
                self._converse(node.stdout, node.stdin)
            with self._busy:
                if self._node.wait() != RESTART or self._stopping:
                    return
                self._node = self._start()

    def _converse(self, heard: IO[bytes], said: IO[bytes]) -> None:
        while isinstance(received := pickle.load(heard), Message):
            with self._busy:
                if self._stopping:
                    return
                pickle.dump(self._reply_to(received), said, pickle.HIGHEST_PROTOCOL)
                said.flush()
                del received
                pickle.load(heard)  # SENT
        self._failure = f"Cannot join the coordinator at {self._address}: {received}."

    def _reply_to(self, message: Message) -> Message:
        try:
            return self._handle(message)
        except Exception:  # Its text may quote a note.
            return Message(HANDLER_FAILED, reply_to=message)
