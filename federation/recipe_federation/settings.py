"""The coordinator's `federation.yaml`."""

from pathlib import Path

from pydantic import Field, PositiveInt

from recipe_adapters.installed_languages import LanguageCode
from recipe_adapters.setting_types import Address, Typed
from recipe_adapters.yaml_files import Settings


class FederationTerms(Settings):
    fewest_sites: int = Field(3, ge=2, description="The fewest sites with examples that a sum may be over.")
    plain_averaging: bool = Field(False, description="Take each site's weights unmasked.")
    round_timeout: PositiveInt = Field(3600, description="Seconds to wait for enough sites before failing.")
    patience: int = Field(600, ge=0, description="Seconds to wait for slower sites once there are enough.")
    reply_timeout: PositiveInt = Field(300, description="Seconds for one message to go and come back.")


class Coordinator(FederationTerms):
    address: Address = Field(description="Where sites connect, as host:port. The certificate names this host.")
    listen: Address | None = Field(None, description="Where to listen, if a router forwards the address here.")
    recipe: Typed = "recipe.yaml"
    language: LanguageCode
    encoder: Path | None = Field(None, description="A local folder that holds the recipe's encoder.")
