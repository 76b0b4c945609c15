"""All that the coordinator and a site say to each other, besides the steps of a secure sum."""

import re
from typing import Annotated, Any, Literal

import numpy as np
from flwr.app import ConfigRecord, RecordDict
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

MOST_SITES = 100
PLAIN_WEIGHTS = "train.plain"  # a type of message; "query" polls a site, and "train" is a step of a secure sum
ROSTER = "roster"  # the sites' keys, which fix who is in the sums that are called steps
SECRET = "step 1"

Word = Annotated[str, StringConstraints(pattern=r"^[a-zA-Z0-9 ,.+-]{0,100}$")]  # safe to show and to name a file by
Code = Literal[
    "", "other-version", "other-encoder", "other-recipe", "other-federation", "too-few-sites", "plain-averaging",
    "other-sites", "other-data", "bad-instruction", "site-error",
]  # fmt: skip

MEANINGS: dict[Code, str] = {
    "other-version": "the site and the coordinator run different versions of siterecipe or Flower",
    "other-encoder": "the site and the coordinator have different weights or vocabularies for the encoder",
    "other-recipe": "the site and the coordinator have different recipes or languages",
    "other-federation": "the coordinator has started over since the site joined",
    "too-few-sites": "a sum would be over fewer sites than the site's federation.fewest_sites",
    "plain-averaging": "the coordinator asks for plain averaging, and the site's federation.plain_averaging is off",
    "other-sites": "the site's figures have been in a sum over other sites, and the difference would show one site's",
    "other-data": "the site's data has changed since it answered, and the difference would show the change",
    "bad-instruction": "the coordinator sent something that the protocol does not allow",
    "site-error": "the site failed; its own terminal says why",
}


class Refusal(Exception):
    def __init__(self, code: Code) -> None:
        self.code = code


class _Said(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    def record(self) -> ConfigRecord:
        return ConfigRecord({"json": self.model_dump_json()})

    @classmethod
    def read(cls, content: RecordDict) -> Any:
        return cls.model_validate_json(str(content.config_records["said"]["json"]))


class Identity(_Said):
    version: Word
    encoder: Word
    recipe: Word


class Call(_Said):
    """Comes with every message from the coordinator."""

    identity: Identity
    federation: Word
    fewest_sites: int
    plain_averaging: bool
    settled: list[Word] = Field(max_length=5000)  # without the steps
    steps: int = 0  # how many are made
    wants_share: bool = False  # of the next step
    roster: list[Word] = Field([], max_length=MOST_SITES)  # a hash of each site's name, in the order of their keys
    nodes: dict[Word, Word] = Field({}, max_length=MOST_SITES)  # the same, by node, for the sites of a secure sum
    about: Word = ""  # the sum that this message is a step of, or brings the result of
    failed: bool = False


class Status(_Said):
    """All that a site says in clear: no count, and no free text."""

    state: Literal["computing", "waiting", "done", "failed"]
    wants: Word = ""
    can_send: bool = False
    contributes: bool
    code: Code = ""
    key: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{64})?$")] = ""  # public, for the roster


def step_number(name: str) -> int:
    """0 for a sum that is no step."""
    return int(name.split()[1]) if re.match(r"step \d+", name) else 0


def with_numbers(content: RecordDict, values: NDArray[Any]) -> RecordDict:
    content["numbers"] = ConfigRecord({"bytes": values.tobytes()})
    return content


def drop_numbers(content: RecordDict) -> None:
    """Flower's records are reference cycles, which would hold them until Python next collects those."""
    if "numbers" in content:
        content.config_records["numbers"].clear()


def take_numbers(content: RecordDict, like: NDArray[Any]) -> NDArray[Any]:
    """Raises a ValueError unless the message holds exactly as many numbers as expected."""
    data = content.config_records["numbers"]["bytes"]
    drop_numbers(content)
    if not isinstance(data, bytes) or len(data) != like.nbytes:
        raise ValueError("wrong size")
    return np.frombuffer(data, like.dtype)
