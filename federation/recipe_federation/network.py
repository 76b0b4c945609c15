"""The two ends of a federation over the network. Sites connect outward only, and the coordinator opens one port."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler
from pathlib import Path

from flwr.app import Message

from recipe_adapters.errors import ConfigError, RecipeError
from recipe_federation.credentials import read_authority, read_private_key
from recipe_federation.line import Handler, Line
from recipe_federation.supervisor import Supervisor


@contextmanager
def listen(host: str, port: int, tls: Path, sites: dict[str, bytes], home: Path) -> Iterator[Line]:
    """The coordinator's end. Exactly `sites`, public keys by name, may connect."""
    from recipe_federation.flower.link import BODY_LIMITS, Link
    from recipe_federation.gateway import Gate, serve

    keys = list(sites.values())
    if twins := [name for name, key in sites.items() if keys.count(key) > 1]:
        raise ConfigError(f"Sites {', '.join(twins)} share a key. Each site must make its own.")
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _logging_to(home / "superlink.log"):
        link = Link(sites)
        with serve(Gate(link, BODY_LIMITS, link.refuse), host, port, tls) as running:
            yield _WatchedLine(link, running)


@contextmanager
def connect(
    host: str, port: int, authority: Path, key: Path, home: Path, handle: Handler
) -> Iterator[Callable[[], None]]:
    """A site's end: a thread calls `handle`. Gives a function that raises once the connection can never work."""
    read_authority(authority)
    read_private_key(key)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    supervisor = Supervisor(f"[{host}]:{port}" if ":" in host else f"{host}:{port}", authority, key, home, handle)
    try:
        yield supervisor.check
    finally:
        supervisor.stop()


@dataclass
class _WatchedLine:
    line: Line
    running: Callable[[], bool]

    def online(self) -> dict[int, str]:
        self._check()
        return self.line.online()

    def send_and_receive(self, messages: Sequence[Message], timeout: float) -> list[Message]:
        self._check()
        return self.line.send_and_receive(messages, timeout)

    def _check(self) -> None:
        if not self.running():
            raise RecipeError("The coordinator's server stopped unexpectedly. Start it again to resume.")


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """Keep the libraries' logs off the terminal."""
    file = RotatingFileHandler(path, maxBytes=2**20, backupCount=1, encoding="utf-8")
    file.setLevel(logging.WARNING)
    loggers = [logging.getLogger(name) for name in ("flwr", "uvicorn", "asyncio")]
    before = [(logger, logger.handlers, logger.propagate) for logger in loggers]
    for logger in loggers:
        logger.handlers, logger.propagate = [file], False
    try:
        yield
    finally:
        for logger, handlers, propagate in before:
            logger.handlers, logger.propagate = handlers, propagate
        file.close()
