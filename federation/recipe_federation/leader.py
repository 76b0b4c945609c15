"""The coordinator's end of the sums: it polls the sites, waits for a quorum, and adds what they send."""

import time
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import numpy as np
from flwr.app import Message, MessageType, RecordDict
from numpy.typing import NDArray

from recipe.core.checksums import fingerprint
from recipe_adapters.errors import RecipeError
from recipe_federation.flower.secure_sum import secure_sum
from recipe_federation.journal import Journal
from recipe_federation.line import Line
from recipe_federation.pair_masks import KEY_BYTES
from recipe_federation.protocol import (
    MEANINGS,
    MOST_SITES,
    PLAIN_WEIGHTS,
    ROSTER,
    SECRET,
    Call,
    Identity,
    Status,
    drop_numbers,
    step_number,
    take_numbers,
    with_numbers,
)
from recipe_federation.roster_team import Reveal
from recipe_federation.settings import FederationTerms

Watch = Callable[[str, dict[str, str]], None]
"""Called with what the federation is at, and what each site is doing."""

_IDLE_SECONDS = 0.5
_STEPS_TO_TELL = 100
_REPLY_SECONDS_ON_FAILURE = 10


class Leader:
    def __init__(
        self,
        line: Line,
        sites: Sequence[str],
        identity: Identity,
        terms: FederationTerms,
        journal: Journal,
        watch: Watch,
    ) -> None:
        self._line = line
        self._identity = identity
        self._terms = terms
        self._journal = journal
        self._watch = watch
        self._statuses: dict[str, Status | None] = dict.fromkeys(sites)  # the last word of each
        self._nodes: dict[str, int] = {}  # the sites that answered the last poll
        self._last_sum = time.monotonic()
        self._has_summed = False

    def total(self, name: str, values: NDArray[Any], among: str = "") -> NDArray[Any]:
        return self._settle(name, lambda present: self._add(name, values, present, among))

    def meet(self) -> tuple[int, None]:
        self._settle(ROSTER, self._list_sites)
        sites = len(self._roster)
        self.step(SECRET, np.zeros(sites * KEY_BYTES, np.uint8))
        return sites, None

    def step(self, name: str, values: NDArray[Any], reveal: Reveal | None = None) -> NDArray[Any]:
        """Waits for every site of the roster. One that restarts catches up from the journal."""
        started = time.monotonic()
        total = np.zeros_like(values)
        owing = set() if self.is_settled(name) else set(self._roster)
        while owing:
            for site, reply in self._poll(name, owing).items():
                if site in owing and self._wants(site) == name:
                    with suppress(KeyError, ValueError):
                        total += take_numbers(reply.content, values)
                        owing.remove(site)
            if owing:
                self._fail_if_hopeless(name, owing, is_late=time.monotonic() - started > self._terms.round_timeout)
            else:
                self._journal.write(name, reveal(total) if reveal else total)
        return self._journal.read(name)

    @property
    def _roster(self) -> list[str]:
        return list(self._journal.sums.get(ROSTER, {}).get("sites", []))

    def _list_sites(self, present: list[str]) -> None:
        keys = {site: status.key for site in sorted(present) if (status := self._statuses[site]) and status.key}
        listed = bytes.fromhex("".join(keys.values())).ljust(MOST_SITES * KEY_BYTES, b"\0")
        self._journal.write(ROSTER, np.frombuffer(listed, np.uint8), sites=list(keys), seconds=0)

    def _fail_if_hopeless(self, name: str, owing: set[str], is_late: bool) -> None:
        for site in sorted(owing):
            status = self._statuses[site]
            is_there = status and step_number(status.wants) == step_number(name)
            if status and is_there and (status.wants != name or not status.can_send):
                raise RecipeError(
                    f"{site} can no longer take part: it has lost its folder, or is out of step with the others. "
                    "Delete the coordinator's .work folder to start over."
                )
        if is_late:
            sites = "".join(f"\n  {site}: {self._describe(site)}" for site in sorted(owing))
            raise RecipeError(f"The federation needs every site that began it. Finished sums are kept.{sites}")

    def _settle(self, name: str, make: Callable[[list[str]], None]) -> NDArray[Any]:
        """Calls `make` with the sites that are ready, once there are enough."""
        started, quorum_since = time.monotonic(), None
        while not self.is_settled(name):
            self._poll(name)
            expected = [site for site, status in self._statuses.items() if status is None or status.contributes]
            present = [site for site in expected if site in self._nodes and self._wants(site) == name]
            now = time.monotonic()
            enough = len(present) >= self._terms.fewest_sites
            quorum_since = (quorum_since or now) if enough else None
            is_late = now - started > self._terms.round_timeout
            if quorum_since and (is_late or self._waited_enough(expected, len(present), now - quorum_since)):
                make(present)
            if not self.is_settled(name) and (is_late or len(expected) < self._terms.fewest_sites):
                raise self._no_quorum(name, len(present))
        return self._journal.read(name)

    def agree(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        if not self.is_settled(name):
            self._journal.write(name, values, sites=[], seconds=0)
        return self._journal.read(name)

    def is_settled(self, name: str) -> bool:
        return self._journal.has(name)

    def hand_out(self) -> list[str]:
        """Serves the last sums until every site has the model or patience ends. Gives the sites without it."""
        deadline = time.monotonic() + self._terms.patience + _REPLY_SECONDS_ON_FAILURE
        while True:
            self._poll("handing out the result")
            self._journal.note_served(site for site, said in self._statuses.items() if said and said.state == "done")
            missing = [site for site in self._statuses if site not in self._journal.served]
            connected = [site for site in self._line.online().values() if not self._has_ended(site)]
            if not (missing or connected) or time.monotonic() > deadline:
                return missing

    @contextmanager
    def leading(self) -> Iterator[None]:
        """A failure ends the federation for all. A mere stop does not: the sites wait for a restart."""
        try:
            yield
        except Exception:
            self._announce_failure()
            raise

    def _announce_failure(self) -> None:
        with suppress(RecipeError):  # the transport may be what failed
            calls = [Message(self._call(failed=True), node, MessageType.QUERY) for node in self._line.online()]
            self._line.send_and_receive(calls, _REPLY_SECONDS_ON_FAILURE)

    def _wants(self, site: str) -> str:
        status = self._statuses[site]
        return status.wants if status else ""

    def _waited_enough(self, expected: list[str], present: int, seconds: float) -> bool:
        """After a start, a sum waits for every enrolled site; later ones only for those connected and working."""
        if self._has_summed:
            expected = [site for site in expected if site in self._nodes and not self._has_ended(site)]
        return present == len(expected) or (bool(self._journal.sums) and seconds >= self._terms.patience)

    def _has_ended(self, site: str) -> bool:
        status = self._statuses[site]
        return status is not None and status.state in ("done", "failed")

    def _poll(self, at: str, owing: Container[str] = ()) -> dict[str, Message]:
        """Asks each site where it is, and brings it the result that it waits for if there is one. Gives the replies."""
        online, calls = self._line.online(), []
        is_idle = all(
            self._has_ended(site) or (self._wants(site) == at and site not in owing) for site in online.values()
        )
        if is_idle:
            time.sleep(_IDLE_SECONDS)
        read = cache(self._journal.read)
        for node, site in online.items():
            wanted = self._wants(site)
            content = self._call(wants_share=site in owing)
            if self.is_settled(wanted):
                content = with_numbers(self._call(wanted, wants_share=site in owing), read(wanted))
            calls.append(Message(content, node, MessageType.QUERY))
        replies = {online[reply.metadata.src_node_id]: reply for reply in self._ask(calls, online)}
        self._nodes = {site: reply.metadata.src_node_id for site, reply in replies.items()}
        stage = f"sum {step_number(at) // _STEPS_TO_TELL * _STEPS_TO_TELL + 1:,}" if step_number(at) else at
        self._watch(stage, {site: self._describe(site) for site in self._statuses})
        return replies

    def _ask(self, messages: Sequence[Message], sites: dict[int, str]) -> list[Message]:
        """The well-formed replies. Notes the status that each brings."""
        replies = []
        for reply in self._line.send_and_receive(messages, self._terms.reply_timeout):
            with suppress(KeyError, ValueError):  # an error in place of content raises one too
                self._statuses[sites[reply.metadata.src_node_id]] = Status.read(reply.content)
                replies.append(reply)
        for message in messages:
            drop_numbers(message.content)
        return replies

    def _add(self, name: str, like: NDArray[Any], present: list[str], among: str) -> None:
        allowed = self._journal.sums[among]["sites"] if among else present
        able = [site for site in present if site in allowed and (status := self._statuses[site]) and status.can_send]
        sites = {self._nodes[site]: site for site in able}

        def exchange(messages: Sequence[Message]) -> list[Message]:
            for message in messages:
                message.content["said"] = self._call(name, sites=sites)["said"]
            return self._ask(messages, sites)

        summed: tuple[NDArray[Any], set[int]] | None = None
        if len(sites) >= self._terms.fewest_sites:
            add = _plain_sum if among and self._terms.plain_averaging else secure_sum
            summed = add(exchange, list(sites), self._terms.fewest_sites, like)
        elif among:  # the sites have changed in the middle of a round, which is lost
            summed = np.zeros_like(like), set()
        if summed:
            total, nodes = summed
            seconds = time.monotonic() - self._last_sum
            self._last_sum += seconds
            self._has_summed = True
            self._journal.write(name, total, sites=sorted(sites[node] for node in nodes), seconds=seconds)

    def _call(
        self, about: str = "", failed: bool = False, wants_share: bool = False, sites: dict[int, str] | None = None
    ) -> RecordDict:
        call = Call(
            identity=self._identity,
            federation=self._journal.federation,
            fewest_sites=self._terms.fewest_sites,
            plain_averaging=self._terms.plain_averaging,
            settled=list(self._journal.sums),
            steps=len(self._journal.steps),
            wants_share=wants_share,
            roster=list(map(_as_word, self._roster)),
            nodes={str(node): _as_word(site) for node, site in (sites or {}).items()},
            about=about,
            failed=failed,
        )
        return RecordDict({"said": call.record()})

    def _describe(self, site: str) -> str:
        status = self._statuses[site]
        if status and status.code:
            return f"stopped: {MEANINGS[status.code]} ({status.code})"
        if site in self._journal.served:
            return "has the result"
        if not status or site not in self._nodes:
            return "not connected"
        return "working" if status.contributes else "following, with no examples"

    def _no_quorum(self, name: str, ready: int) -> RecipeError:
        sites = "".join(f"\n  {site}: {self._describe(site)}" for site in self._statuses)
        return RecipeError(
            f'The federation failed at "{name}": it needs {self._terms.fewest_sites} sites with examples, and {ready} '
            f"took part. Finished rounds are kept.{sites}"
        )


@cache
def _as_word(site: str) -> str:
    return fingerprint(site)[:16]


def _plain_sum(
    exchange: Callable[[Sequence[Message]], list[Message]], nodes: list[int], fewest: int, like: NDArray[Any]
) -> tuple[NDArray[Any], set[int]] | None:
    given = {}
    for reply in exchange([Message(RecordDict(), node, PLAIN_WEIGHTS) for node in nodes]):
        with suppress(KeyError, ValueError):
            given[reply.metadata.src_node_id] = take_numbers(reply.content, like)
    return (np.sum(list(given.values()), axis=0, dtype=like.dtype), set(given)) if len(given) >= fewest else None
