"""One peer's part in a game that has started."""
