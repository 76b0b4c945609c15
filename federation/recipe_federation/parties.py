"""The coordinator and a site, each running the ordinary training over its end of the sums."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from recipe.engine.version import code_hash, hash_sources
from recipe.engine.workspace import fingerprint
from recipe.learn.encoder import Encoder
from recipe.tasks.event_dates.examples import TrainingSet
from recipe.tasks.event_dates.training import Training
from recipe_federation.averaging import Channel, FederatedTeam
from recipe_federation.leader import Leader
from recipe_federation.member import Member
from recipe_federation.protocol import Identity


def identify(training: Training, encoder: Encoder) -> Identity:
    code = fingerprint(code_hash(), hash_sources(Path(__file__).parent))[:12]
    return Identity(
        version=f"{version('siterecipe')} {code}, Flower {version('flwr')}",
        encoder=fingerprint(encoder.weights_hash, json.loads(encoder.tokenizer.definition)["model"]["vocab"]),
        recipe=fingerprint(training.recipe_hash, training.language),
    )


def train(
    training: Training,
    encoder: Encoder,
    channel: Channel,
    federation: str,
    data: Callable[[], TrainingSet] | None = None,
    earlier: Path | None = None,
) -> Path:
    """The model's folder. A party without `data` only follows."""
    recipe = training.recipe
    team = FederatedTeam(channel, recipe.federation.rounds, recipe.federation.proximal)
    return training.model(federation, data or (lambda: TrainingSet.empty(recipe)), encoder.copy(), team, earlier)


@contextmanager
def leading(leader: Leader) -> Iterator[None]:
    """A failure ends the federation for all. A mere stop does not: the sites wait for a restart."""
    try:
        yield
    except Exception:
        leader.announce_failure()
        raise


@contextmanager
def taking_part(member: Member) -> Iterator[None]:
    try:
        yield
    except Exception:
        member.leave(succeeded=False)
        raise
    member.leave(succeeded=True)
