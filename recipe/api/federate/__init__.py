"""`recipe federate`."""

from importlib.util import find_spec

from recipe_adapters.errors import ConfigError

if find_spec("flwr") is None:
    raise ConfigError('Training across sites needs Flower. In the project, run `pip install ".[federation]"`.')
