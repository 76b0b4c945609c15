"""A site's end of the sums. Training runs in one thread and blocks on a sum; the transport's thread answers for it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from flwr.app import Message, MessageType, RecordDict
from numpy.typing import NDArray

from recipe.core.checksums import fingerprint
from recipe.core.progress import Progress, no_progress
from recipe_adapters.errors import RecipeError
from recipe_adapters.site import Federation
from recipe_federation.audit import AuditLog
from recipe_federation.flower.secure_sum import Masker
from recipe_federation.memory import Memory, digest_of
from recipe_federation.pair_masks import KEY_BYTES
from recipe_federation.protocol import (
    MEANINGS,
    MOST_SITES,
    PLAIN_WEIGHTS,
    ROSTER,
    SECRET,
    Call,
    Code,
    Identity,
    Refusal,
    Status,
    step_number,
    take_numbers,
    with_numbers,
)
from recipe_federation.roster_team import Reveal
from recipe_federation.steps import Steps

WAITING = "Seconds spent waiting for the others"

_HOLD_SECONDS = 1  # a computing site keeps a poll this long, to answer the moment that it is ready
_GOODBYE_SECONDS = 15
_TO_CONSENT = " If that is agreed, have the coordinator start over, and delete {}."


@dataclass
class _Wanted:
    name: str
    values: NDArray[Any]
    may_send: bool
    is_weights: bool
    result: NDArray[Any] | None = None


class Member:
    def __init__(
        self,
        identity: Identity,
        terms: Federation,
        contributes: bool,
        audit: AuditLog,
        memory: Path,
        progress: Progress = no_progress,
        data_hash: str = "",
    ) -> None:
        self._identity = identity
        self._terms = terms
        self._contributes = contributes
        self._audit = audit
        self._memory = Memory(memory)
        self._data_hash = data_hash
        self._steps: Steps | None = None
        self._same_as_offered = False
        self._progress = progress
        self._waited = 0
        self._masker = Masker(terms.fewest_sites)
        self._changed = threading.Condition()
        self._call: Call | None = None
        self._heard = time.monotonic()
        self._wanted: _Wanted | None = None
        self._last_word: Status | None = None
        self._last_word_sent = False
        self._stopped: str | None = None
        self.check_connection: Callable[[], None] = lambda: None  # raises when it can never work

    def federation(self) -> str:
        """Waits for the coordinator, and gives the name of its federation."""
        self._wait(lambda: self._call is not None)
        assert self._call is not None
        return self._call.federation

    def total(self, name: str, values: NDArray[Any], among: str = "") -> NDArray[Any]:
        self.federation()  # its first call says which sums are made
        is_open = not self.is_settled(name)
        if not among:
            self._same_as_offered = self._memory.was_offered(digest_of(name, values), is_open)
        # Weights are scaled by the sum before them. After a restart on other data they could overflow it.
        may_send = self._contributes and is_open and self._same_as_offered
        return self._result_of(_Wanted(name, values, may_send, is_weights=bool(among)))

    def agree(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        return self._result_of(_Wanted(name, values, may_send=False, is_weights=False))

    def meet(self) -> tuple[int, bytes | None]:
        self._steps = steps = Steps(self._memory, self.federation())
        listed = self._result_of(_Wanted(ROSTER, np.zeros(MOST_SITES * KEY_BYTES, np.uint8), self._contributes, False))
        keys = [row.tobytes() for row in listed.reshape(-1, KEY_BYTES) if row.any()]
        assert self._call
        with self._refusing():
            data = fingerprint(self._identity.recipe, self._data_hash)
            steps.agree_to(self._call.roster, keys, self._terms.fewest_sites, data)
        self._raise_if_stopped()
        sealed = self.step(SECRET, steps.masks.seal() if steps.masks else np.zeros(len(keys) * KEY_BYTES, np.uint8))
        return len(keys), steps.masks.unseal(sealed) if steps.masks else None

    def step(self, name: str, values: NDArray[Any], reveal: Reveal | None = None) -> NDArray[Any]:
        assert self._steps
        return self._result_of(_Wanted(name, values, may_send=self._steps.masks is not None, is_weights=False))

    def is_settled(self, name: str) -> bool:
        return self._call is not None and name in self._call.settled

    @contextmanager
    def taking_part(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.leave(succeeded=False)
            raise
        self.leave(succeeded=True)

    def leave(self, succeeded: bool) -> None:
        """Gives the coordinator a moment to hear how it ended."""
        with self._changed:
            self._end("" if succeeded else "site-error")
            self._changed.wait_for(lambda: self._last_word_sent or not self._call, _GOODBYE_SECONDS)

    def stop(self, reason: str) -> None:
        with self._changed:
            self._stopped = self._stopped or reason
            self._changed.notify_all()

    def handle(self, message: Message) -> Message:
        """Answers the coordinator. Whatever goes wrong leaves as a fixed code."""
        with self._changed:
            kind, about, content = "status", "", RecordDict()
            with self._refusing():
                if self._last_word is None:
                    kind, about, content = self._obey(message)
            content["said"] = self._status().record()
            self._audit.write(kind, about, content)
            self._last_word_sent = self._last_word is not None
            self._changed.notify_all()
        return Message(content, reply_to=message)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            code = error.code if isinstance(error, Refusal) else "bad-instruction"
            advice = _TO_CONSENT.format(self._memory.folder) if code in ("other-sites", "other-data") else ""
            with self._changed:
                self._end(code)
            self.stop(f"This site refused the federation: {MEANINGS[code]} ({code}).{advice}")

    def _obey(self, message: Message) -> tuple[str, str, RecordDict]:
        """The kind of reply, the sum that it is about, and what it holds besides the status."""
        call = self._accept(Call.read(message.content))
        wanted = self._wanted if self._wanted and self._wanted.name == call.about else None
        kind = message.metadata.message_type
        if kind == MessageType.QUERY:
            if wanted:
                wanted.result = take_numbers(message.content, wanted.values)
                self._wanted = None
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._wanted or self._last_word, _HOLD_SECONDS)
            waiting = self._wanted
            if waiting and waiting.may_send and call.wants_share and step_number(waiting.name) == call.steps + 1:
                assert self._steps
                share = self._steps.share_of(waiting.name, waiting.values)
                return "masked sum", waiting.name, with_numbers(RecordDict(), share)
        elif kind == MessageType.TRAIN:
            if self._steps:
                raise Refusal("bad-instruction")
            if wanted and wanted.may_send and self._masker.is_under_way(message, wanted.name):
                stage, content = self._masker.answer(
                    message, wanted.name, wanted.values, partial(self._bind, call, wanted)
                )
                return f"secure sum: {stage}", wanted.name, content
        elif kind != PLAIN_WEIGHTS or not call.plain_averaging or (wanted and not wanted.is_weights):
            raise Refusal("bad-instruction")
        elif wanted and wanted.may_send:
            return "plain weights", wanted.name, with_numbers(RecordDict(), wanted.values)
        return "status", "", RecordDict()

    def _bind(self, call: Call, wanted: _Wanted, nodes: list[int]) -> None:
        sites = {call.nodes[str(node)] for node in nodes}
        if len(sites) != len(nodes):
            raise Refusal("bad-instruction")
        digest = digest_of(self._identity.recipe + self._data_hash + wanted.name, wanted.values)
        self._memory.bind(f"{call.federation} {wanted.name}", digest, sites)

    def _accept(self, call: Call) -> Call:
        objections: dict[Code, bool] = {
            "other-version": call.identity.version != self._identity.version,
            "other-encoder": call.identity.encoder != self._identity.encoder,
            "other-recipe": call.identity.recipe != self._identity.recipe,
            "other-federation": call.federation != (self._call or call).federation,
            "too-few-sites": self._contributes and call.fewest_sites < self._terms.fewest_sites,
            "plain-averaging": self._contributes and call.plain_averaging and not self._terms.plain_averaging,
        }
        for code, applies in objections.items():
            if applies:
                raise Refusal(code)
        if call.failed:
            self.stop(
                "The federation failed at the coordinator. Join again once it is restarted: finished rounds are kept."
            )
            self._end("site-error")
        self._call = call
        self._heard = time.monotonic()
        return call

    def _status(self) -> Status:
        if self._wanted is None:
            return self._last_word or Status(state="computing", contributes=self._contributes)
        name, may_send = self._wanted.name, self._wanted.may_send
        key = self._steps.key.hex() if self._steps and name == ROSTER else ""
        return self._last_word or Status(
            state="waiting", wants=name, can_send=may_send, contributes=self._contributes, key=key
        )

    def _end(self, code: Code) -> None:
        ended = Status(state="failed" if code else "done", contributes=self._contributes, code=code)
        self._last_word = self._last_word or ended
        self._changed.notify_all()

    def _result_of(self, wanted: _Wanted) -> NDArray[Any]:
        with self._changed:
            self._wanted = wanted
            self._changed.notify_all()
        self._wait(lambda: wanted.result is not None)
        assert wanted.result is not None
        return wanted.result

    def _wait(self, is_over: Callable[[], bool]) -> None:
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: self._stopped or is_over(), 1) and not self._stopped:
                    return
            self._raise_if_stopped()
            if time.monotonic() - self._heard > self._terms.timeout:
                raise RecipeError(
                    f"No word from the coordinator for {self._terms.timeout:,} seconds. Check federation.coordinator "
                    "and the firewall, then join again: finished rounds are kept."
                )
            self.check_connection()
            self._waited += 1
            self._progress(WAITING, self._waited, None)

    def _raise_if_stopped(self) -> None:
        if self._stopped:
            raise RecipeError(self._stopped)
