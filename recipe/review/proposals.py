"""The queue of synonym proposals. Word vectors take a while, so they are learned in the background, on first use."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import asdict
from pathlib import Path
from threading import Lock
from typing import Any

from recipe.core.progress import Progress
from recipe.core.question import NO, YES
from recipe.find.synonyms import Synonyms
from recipe.review.background import Background
from recipe.review.decisions import Decision, add_decision, erase_decision, list_decisions
from recipe.review.refusal import Refusal
from recipe.text.synonyms.proposals import Proposal
from recipe.text.synonyms.wording import TooFewWords
from recipe_adapters.lexicon import record
from recipe_adapters.site import Site

_MARKED = re.compile(r"(?P<before>.*?)«(?P<mention>[^«»\s][^«»]*)»(?P<after>.*)", re.DOTALL)  # French quotes are spaced


class ProposalQueue:
    """Every reviewer's decision is kept in the review's store. The site's lexicon has the latest."""

    def __init__(self, folder: Path, site: Site, load: Callable[[Progress], Synonyms]) -> None:
        self._folder = folder
        self._site = site
        self._loading = Background(load)
        self._lock = Lock()
        self._proposed: dict[str, Proposal] = {}
        self._shown: dict[str, str] = {}  # by reviewer

    def decisions(self) -> list[Decision]:
        return list_decisions(self._folder)

    def next(self, reviewer: str, names: Container[str]) -> dict[str, Any] | None:
        """What she has on screen, then what nobody else has, and last what she has skipped. All serve `names`."""
        with self._lock:
            self._loading.start()
            try:
                synonyms = self._loading.result()
            except TooFewWords:
                raise Refusal("too_few_words") from None
            if synonyms is None:
                return {"loading": True}
            skips = {one.id: one.number for one in self.decisions() if one.reviewer == reviewer and not one.value}
            shown = self._shown.pop(reviewer, None)
            avoided = {*skips, *self._shown.values()}
            undecided = []
            for key in self._undecided(synonyms, names):
                undecided.append(key)
                if key not in avoided and shown in (None, key):
                    break
            if not undecided:
                return None
            self._shown[reviewer] = min(undecided, key=lambda key: (skips.get(key, 0), key != shown, key in avoided))
            return self.item(self._shown[reviewer], reviewer) | {"answer": None}

    def _undecided(self, synonyms: Synonyms, names: Container[str]) -> Iterator[str]:
        for concept in synonyms.concepts:
            for proposal in synonyms.proposals(concept) if _name_in(concept) in names else ():
                self._proposed[_id(proposal)] = proposal
                yield _id(proposal)

    def history(self, reviewer: str) -> list[str]:
        return list(dict.fromkeys(one.id for one in reversed(self.decisions()) if one.reviewer == reviewer))

    def item(self, key: str, reviewer: str) -> dict[str, Any]:
        """One that was decided before this review was opened has no passages."""
        earlier = [one for one in self.decisions() if one.id == key]
        hers = [one.value for one in earlier if one.reviewer == reviewer]
        proposal = self._proposed.get(key)
        cuts = map(_MARKED.fullmatch, proposal.examples if proposal else ())
        concept, synonym_of, term = self._terms_of(key)
        return {
            "id": key,
            "name": _name_in(concept),
            "value": concept.split("/")[1] if "/" in concept else None,
            "synonym_of": synonym_of,
            "term": term,
            "mentions": proposal and proposal.mentions,
            "patients": proposal and proposal.patients,
            "choices": [YES, NO],
            "passages": [cut.groupdict() for cut in cuts if cut],
            "answer": next(filter(None, reversed(hers)), None),
            "is_skipped": bool(hers) and not hers[-1],
        }

    def answer(self, key: str, reviewer: str, value: str | None) -> str | None:
        with self._lock:
            if value not in (YES, NO, None):
                raise Refusal("choice")
            concept, synonym_of, term = self._terms_of(key)
            if value:
                record(self._site, synonym_of, term, value == YES)
            add_decision(self._folder, Decision(concept, synonym_of, term, value, reviewer))
            if self._shown.get(reviewer) == key:
                del self._shown[reviewer]
            return value

    def undo(self, decision: Decision) -> None:
        """A colleague's decision then stands, if there is one."""
        with self._lock:
            left = [one.value for one in self.decisions() if one.id == decision.id and one.value and one != decision]
            if decision.value:
                record(self._site, decision.synonym_of, decision.term, left[-1] == YES if left else None)
            erase_decision(self._folder, decision)
            self._shown[decision.reviewer] = decision.id

    def decided(self) -> list[dict[str, Any]]:
        """Each reviewer's last word on each term, the latest first."""
        last_words = {(one.id, one.reviewer): one for one in self.decisions() if one.value}
        return [asdict(one) for one in sorted(last_words.values(), key=lambda one: -one.number)]

    def close(self) -> None:
        self._loading.close()

    def _terms_of(self, key: str) -> tuple[str, str, str]:
        known: Proposal | Decision | None = self._proposed.get(key)
        known = known or next((one for one in self.decisions() if one.id == key), None)
        if known is None:
            raise Refusal("stale")
        return known.concept, known.synonym_of, known.term


def _name_in(concept: str) -> str:
    """A concept may be a part of a criterion, or one value of a variable."""
    return concept.partition("/")[0]


def _id(proposal: Proposal) -> str:
    return f"{proposal.synonym_of}|{proposal.term}"
