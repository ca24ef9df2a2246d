"""The values that messages are built from, with their bounds."""

from typing import Annotated, NamedTuple

from protocol import limits
from protocol.wire.codec import Size

Key = Annotated[bytes, Size(32, 32)]
Hash = Annotated[bytes, Size(32, 32)]
Keys = Annotated[tuple[Key, ...], Size(0, limits.MAX_PEERS)]
SeatNumber = Annotated[int, Size(0, limits.MAX_SEATS - 1)]
Colour = Annotated[int, Size(0, limits.COLOURS - 1)]
Name = Annotated[str, Size(0, limits.MAX_NAME)]
Level = Annotated[str, Size(0, limits.MAX_LEVEL)]
Address = Annotated[str, Size(0, limits.MAX_ADDRESS)]
Move = Annotated[str, Size(0, limits.MAX_MOVE, cleaned=False)]  # illegal unless already clean

PER_PEER = Size(0, limits.MAX_PEERS)
PER_SEAT = Size(0, limits.MAX_SEATS)


class Options(NamedTuple):
    """What a table plays. Only the rules read `setup`; `clock` is seconds a turn, or 0."""

    setup: Annotated[bytes, Size(0, limits.MAX_SETUP)]
    seats: Annotated[int, Size(limits.MIN_SEATS, limits.MAX_SEATS)]
    clock: int = 0


class Player(NamedTuple):
    """Who sits in a seat: a person, or a bot of some level."""

    name: Name
    bot: Level | None = None


class Seat(NamedTuple):
    peer: Key
    name: Name
    colour: Colour
    bot: Level | None


Players = Annotated[tuple[Player, ...], PER_SEAT]
Seats = Annotated[tuple[Seat, ...], PER_SEAT]
