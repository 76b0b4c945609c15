"""The site file's `teacher`: a language model's server, and the rule on where notes may go."""

import ipaddress
import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PositiveInt, model_validator
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from recipe_adapters.setting_types import Typed
from recipe_adapters.yaml_files import Settings

_AN_ADDRESS = "give the server's address, such as http://127.0.0.1:8080/v1"


def _check_url(typed: str) -> str:
    """With the parser that the requests use, so that the host that is checked is the one that is called."""
    try:
        url = parse_url(typed)
    except LocationParseError:
        raise ValueError(_AN_ADDRESS) from None
    if url.auth is not None or url.query is not None or url.fragment is not None:
        raise ValueError("give the address with no password, ? or #; a key comes from the environment")
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError(_AN_ADDRESS)
    return url.url.rstrip("/").removesuffix("/chat/completions")


def _check_variable(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError("give the name of an environment variable that holds the key, not the key")
    return name


class TeacherSettings(Settings):
    url: Annotated[Typed, AfterValidator(_check_url)] = Field(description="Of a server that speaks OpenAI's protocol.")
    model: Typed = Field(description="The server's name for the model.")
    patients: PositiveInt = Field(500, description="The most patients to ask about.")
    allow_remote: bool = Field(False, description="Notes may go to this address, although it is outside the machine.")
    key_variable: Annotated[Typed, AfterValidator(_check_variable)] = Field(
        "SITERECIPE_TEACHER_KEY", description="The environment variable that holds the server's key, if it needs one."
    )
    parallel: int = Field(1, ge=1, le=256, description="How many requests to send at once.")
    timeout: float = Field(300, gt=0, le=86400, description="Seconds to wait for one reply.")
    context: int = Field(4096, ge=1024, description="The tokens that a request and its reply may take together.")

    @property
    def is_local(self) -> bool:
        """Told from the address as it is written. No name is resolved."""
        host = str(parse_url(self.url).host)
        try:
            return ipaddress.ip_address(host.strip("[]")).is_loopback
        except ValueError:
            return host == "localhost"

    @model_validator(mode="after")
    def _check_destination(self) -> Self:
        if not (self.is_local or self.allow_remote):
            raise ValueError(
                "the url is outside this machine, and notes would be sent to it. For a server on this machine, write "
                "127.0.0.1. If notes may go there, add `allow_remote: true`"
            )
        return self
