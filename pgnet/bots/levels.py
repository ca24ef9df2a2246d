"""The levels by name, and the one way to ask any of them."""

from engine import Move, Position
from pgnet.bots import easy, normal

LEVELS = ("easy", "normal", "hard")


def decide(position: Position, level: str = "normal", seed: int = 0) -> list[Move]:
    """What a bot plays for the seat to move: one move or more, legal in that order.

    Play them until chance or another seat comes to move, and then ask again. The same position,
    level and seed always give the same answer, and `position` is left as it was.
    """
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}; choose easy, normal or hard")
    if not isinstance(position.to_move, int):
        raise ValueError("No player is to move")
    return easy.decide(position) if level == "easy" else normal.decide(position)
