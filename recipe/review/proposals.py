"""The queue of synonym proposals. Word vectors take a while, so they are learned in the background, on first use."""

import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import asdict
from threading import Lock
from typing import Any

from recipe.core.progress import Progress
from recipe.find.synonyms import Synonyms
from recipe.text.synonyms.proposals import Proposal
from recipe_adapters.errors import RecipeError

_MARKED = re.compile(r"(?P<before>.*?)«(?P<mention>[^«»\s][^«»]*)»(?P<after>.*)", re.DOTALL)  # French quotes are spaced


class ProposalQueue:
    def __init__(self, load: Callable[[Progress], Synonyms]) -> None:
        self._load, self._lock, self._closed = load, Lock(), False
        self._pool = ThreadPoolExecutor(1)
        self._loading: Future[Synonyms] | None = None
        self._shown: dict[str, Proposal] = {}
        self._passed: defaultdict[str, list[tuple[str, bool | None]]] = defaultdict(list)  # by reviewer

    def next(self, reviewer: str) -> dict[str, Any] | None:
        with self._lock:
            if (synonyms := self._synonyms()) is None:
                return {"loading": True}
            skipped = {key for key, accepted in self._passed[reviewer] if accepted is None}
            for concept in synonyms.concepts:
                for proposal in synonyms.proposals(concept):
                    if (key := f"{proposal.synonym_of}|{proposal.term}") not in skipped:
                        self._shown[key] = proposal
                        return self._item(key)
            return None

    def answer(self, key: str, reviewer: str, value: str | None) -> None:
        with self._lock:
            if key not in self._shown or value not in ("yes", "no", None):
                raise RecipeError("This proposal is not in the queue. Reload the page.")
            accepted = None if value is None else value == "yes"
            if accepted is not None:
                self._decide(key, accepted)
            self._passed[reviewer].append((key, accepted))

    def undo(self, reviewer: str) -> dict[str, Any] | None:
        with self._lock:
            if not self._passed[reviewer]:
                return None
            key, accepted = self._passed[reviewer][-1]
            if accepted is not None:
                self._decide(key, None)
            self._passed[reviewer].pop()
            return self._item(key)

    def close(self) -> None:
        """Waits for the loading to unwind, which removes its scratch copy of the notes."""
        self._closed = True
        self._pool.shutdown()

    def _synonyms(self) -> Synonyms | None:
        loading = self._loading = self._loading or self._pool.submit(self._load, self._stop_if_closed)
        if not loading.done():
            return None
        if loading.exception():
            self._loading = None  # the next visit tries again
        return loading.result()

    def _stop_if_closed(self, label: str, done: int, total: int | None) -> None:
        if self._closed:
            raise CancelledError

    def _decide(self, key: str, accepted: bool | None) -> None:
        assert self._loading
        self._loading.result().decide(self._shown[key].synonym_of, self._shown[key].term, accepted)

    def _item(self, key: str) -> dict[str, Any]:
        proposal = self._shown[key]
        passages = [cut.groupdict() for example in proposal.examples if (cut := _MARKED.fullmatch(example))]
        return asdict(proposal) | {"id": key, "choices": ["yes", "no"], "passages": passages}
