"""A federation in one process: the same leader and members, with function calls in place of the network."""

import threading
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, TypeVar

from flwr.app import Message
from numpy.typing import NDArray

from recipe.learn.hardware import release_memory
from recipe_adapters.errors import RecipeError
from recipe_federation.flower.secure_sum import without_superlink
from recipe_federation.jobs import Party
from recipe_federation.leader import Leader
from recipe_federation.member import Member
from recipe_federation.roster_team import Reveal

Program = Callable[[Party], Any]
"""What a party runs over its end of the sums, to get the result."""

T = TypeVar("T")

_FIRST_NODE = 100
_LARGE = 4_000_000  # bytes


class InProcessLine:
    def __init__(self, members: dict[str, Member]) -> None:
        without_superlink()
        self.members = members
        self.failures: list[Exception] = []
        self._names = dict(enumerate(members, _FIRST_NODE))

    def online(self) -> dict[int, str]:
        if self.failures:  # nobody is there to restart the site
            raise self.failures[0]
        return {node: name for node, name in self._names.items() if name in self.members}

    def send_and_receive(self, messages: Sequence[Message], timeout: float) -> list[Message]:
        receivers = [self.members.get(self._names[message.metadata.dst_node_id]) for message in messages]
        return [member.handle(deepcopy(sent)) for member, sent in zip(receivers, messages, strict=True) if member]


class _TakingTurns:
    """torch has one random state for all threads, so a party computes only while the others wait on a sum."""

    def __init__(self, channel: Party, turn: threading.Lock) -> None:
        self._channel, self._turn = channel, turn

    def run(self, program: Program) -> Any:
        with self._turn:
            return program(self)

    def total(self, name: str, values: NDArray[Any], among: str = "") -> NDArray[Any]:
        return self._waiting(lambda: self._channel.total(name, values, among))

    def agree(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        return self._waiting(lambda: self._channel.agree(name, values))

    def meet(self) -> tuple[int, bytes | None]:
        return self._waiting(self._channel.meet)

    def step(self, name: str, values: NDArray[Any], reveal: Reveal | None = None) -> NDArray[Any]:
        return self._waiting(lambda: self._channel.step(name, values, reveal), is_long=values.nbytes > _LARGE)

    def is_settled(self, name: str) -> bool:
        return self._channel.is_settled(name)

    def _waiting(self, wait: Callable[[], T], is_long: bool = True) -> T:
        if is_long:
            release_memory()
        self._turn.release()
        try:
            return wait()
        finally:
            self._turn.acquire()


def simulate(
    line: InProcessLine, leader: Leader, lead: Program, sites: dict[str, Program]
) -> tuple[Any, dict[str, Any]]:
    """The coordinator's result, and each site's."""
    turn, results, members = threading.Lock(), {}, dict(line.members)

    def follow(name: str) -> None:
        try:
            results[name] = _TakingTurns(members[name], turn).run(sites[name])
            members[name].leave(succeeded=True)
        except RecipeError as error:
            line.failures.append(RecipeError(f"Site {name}: {error}"))
        except Exception as error:
            line.failures.append(error)

    threads = [threading.Thread(target=follow, args=[name], daemon=True) for name in members]
    for thread in threads:
        thread.start()
    try:
        result = _TakingTurns(leader, turn).run(lead)
        leader.hand_out()
    finally:
        for member in members.values():
            member.stop("The simulation was stopped.")
        for thread in threads:
            thread.join()
        release_memory()
    return result, results
