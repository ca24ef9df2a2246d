"""A turn in the making: moves played on a copy of the position, which nobody else sees yet."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import PASS, Move, Position


@dataclass(frozen=True)
class Draft:
    start: Position
    position: Position
    moves: tuple[Move, ...] = ()
    #: The draft before the latest thing that the player did.
    undone: "Draft | None" = None
    #: Moves that were asked for beyond a draw, and have to wait for it.
    rest: tuple[Move, ...] = ()

    @classmethod
    def on(cls, position: Position) -> "Draft":
        return cls(position, position)

    @property
    def seat(self) -> int:
        return self.start.seat

    @property
    def spent(self) -> int:
        return self.start.players[self.seat].money - self.position.players[self.seat].money

    @property
    def is_complete(self) -> bool:
        """Whether it must be sent: the turn is over, or chance has to turn up a card."""
        if self.moves[-1:] == (PASS,) or self.position.to_move != self.seat:
            return True
        return self.position.asking not in (self.start.asking, "dump")

    def extended(self, moves: Sequence[Move]) -> "Draft":
        """This draft with `moves` as one more step. Raises `IllegalMove` if any is refused."""
        position, draft = self.position.copy(), self
        for count, move in enumerate(moves, 1):
            position.play(move)
            played = (*self.moves, *moves[:count])
            draft = Draft(self.start, position, played, self, tuple(moves[count:]))
            if draft.is_complete:
                break
        return draft
