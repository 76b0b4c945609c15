"""Running a kind's job over one party's end of the sums."""

from importlib.metadata import version
from typing import Any, Protocol

from recipe.core.checksums import fingerprint
from recipe.core.version import code_version
from recipe.kinds.federated import FederatedJob
from recipe_federation.averaging import Channel, FederatedTeam
from recipe_federation.protocol import Identity
from recipe_federation.roster_team import Roster, RosterTeam

Job = FederatedJob[Any, Any, Any]

_PROTOCOL = [f"recipe_federation.{module}" for module in ("averaging", "leader", "member", "network", "roster_team")]


class Party(Channel, Roster, Protocol):
    """The coordinator's or a site's end of both sorts of sum."""


def identity_of(job: Job) -> Identity:
    """What a site and the coordinator must have in common."""
    code = fingerprint(job.code_version(), code_version(*_PROTOCOL))[:12]
    encoder = ""
    if job.encoder:
        encoder = fingerprint(job.encoder.weights_hash, job.encoder.tokenizer.pieces.vocabulary())
    return Identity(
        version=f"{version('siterecipe')} {code}, Flower {version('flwr')}",
        encoder=encoder,
        recipe=fingerprint(job.recipe_hash(), job.language),
    )


def run_over(job: Job, federation: str, party: Party) -> Any:
    averaging = job.averaging()
    return job.run(FederatedTeam(party, averaging) if averaging else RosterTeam(party), federation)
