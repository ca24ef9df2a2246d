"""A toy game with all that the protocol cares about: turns of several moves, draws and an end.

Chance picks who starts. A turn is any number of `add`, then `pass`, `draw` (a card from a lazy
deck, the last of which is certain) or `flip` (a chance move with one outcome).
"""

import copy

from protocol.game import CHANCE


class Toy:
    def __init__(self, setup, seats):
        try:
            self.turns_left, cards = (int(word) for word in setup.split())
        except ValueError:
            raise ValueError("This table plays a game that is not known here.") from None
        self.deck = tuple(range(1, cards + 1))
        self.scores = (0,) * seats
        self.seat = 0
        self.pending = "start"

    @property
    def to_move(self):
        if self.pending:
            return CHANCE
        return self.seat if self.turns_left else None

    @property
    def winners(self):
        return tuple(seat for seat, score in enumerate(self.scores) if score == max(self.scores))

    def chances(self):
        if self.pending == "start":
            return [(f"start {seat}", 1) for seat in range(len(self.scores))]
        if self.pending == "flip":
            return [("card 0", 1)]
        return [(f"card {card}", 1) for card in self.deck]

    def legal(self):
        if self.pending:
            return [move for move, _ in self.chances()]
        return ["add", "pass", "flip", *(["draw"] if self.deck else [])] if self.turns_left else []

    def play(self, move):
        if move not in self.legal():
            raise ValueError(f"You cannot {move} now.")
        verb, _, number = move.partition(" ")
        if verb == "start":
            self.seat, self.pending = int(number), None
        elif verb in ("draw", "flip"):
            self.pending = verb
        elif verb == "add":
            self._score(1)
        else:
            self._score(int(number or 0))
            self.deck = tuple(card for card in self.deck if str(card) != number)
            self.seat, self.pending = (self.seat + 1) % len(self.scores), None
            self.turns_left -= 1

    def _score(self, points):
        self.scores = tuple(s + points * (n == self.seat) for n, s in enumerate(self.scores))

    def copy(self):
        return copy.copy(self)

    def canonical(self):
        return self.turns_left, self.deck, self.scores, self.seat, self.pending


def setup(turns=12, cards=6):
    return b"%d %d" % (turns, cards)


def some_turn(game, rng):
    last = rng.choice([move for move in [*game.legal(), "pass"] if move != "add"])
    return ["add"] * rng.randrange(3) + [last]
