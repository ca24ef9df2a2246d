"""Power Grid in the terminal, peer to peer."""

__version__ = "1.0.0"
