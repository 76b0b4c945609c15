"""Every use of Flower's internals, which is why its version is pinned. Other modules import only `flwr.app`."""
