"""Playing games out between bots, with no table and no network."""

from collections.abc import Callable, Sequence
from random import Random

from engine import Move, Position, Setup
from pgnet.dice import settle

#: Given a position with its seat to move, a bot returns one move or more.
Bot = Callable[[Position], Sequence[Move]]

#: A game is given up here: on a map of one's own, the cities may fill up with no one at the end.
MAX_ROUNDS = 5000


def play_on(position: Position, bots: Sequence[Bot], dice: Random, last_round: int) -> None:
    """Play until the game is over, or a player is to move in a round after `last_round`."""
    settle(position, dice)
    play = position.play
    while position.result is None and position.round <= last_round:
        seat = position.seat
        moves = bots[seat](position)
        if not moves:
            raise ValueError(f"The bot in seat {seat} returned no move")
        for move in moves:
            play(move)
            if position.to_move != seat:
                settle(position, dice)
                break


def play_game(setup: Setup, bots: Sequence[Bot], dice: Random) -> Position:
    position = Position(setup)
    play_on(position, bots, dice, MAX_ROUNDS)
    return position
