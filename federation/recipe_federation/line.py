"""What the rounds need of a transport, be it the network or one process."""

from collections.abc import Callable, Sequence
from typing import Protocol

from flwr.app import Message

Handler = Callable[[Message], Message]
"""A site's answer to one message."""


class Line(Protocol):
    """The coordinator's end."""

    def online(self) -> dict[int, str]:
        """The name of each connected site, by its node id."""

    def send_and_receive(self, messages: Sequence[Message], timeout: float) -> list[Message]:
        """The replies that came in time. A site that is lost gives none, or an error."""
