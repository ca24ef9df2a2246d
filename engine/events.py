"""What a move brought about, and why. `Position.play` returns these for a log to tell.

A seat may be `RIVAL`, which stands for the Trust or the Bank.
"""

from dataclasses import dataclass
from enum import Enum, auto

from engine.components import Plant


class Why(Enum):
    """Why a plant left the market unsold."""

    TOO_SMALL = auto()  # its number is no higher than the largest network
    NOBODY_BOUGHT = auto()
    DISCOUNT_UNSOLD = auto()
    BELOW_DISCOUNT = auto()  # drawn below the discounted plant
    STEP_2 = auto()
    LAST_CARD = auto()  # it leaves with the step 3 card or the end card
    ROUND_END = auto()
    FUEL_RESHUFFLE = auto()


@dataclass(slots=True)
class Event:
    pass


@dataclass(slots=True)
class RoundBegan(Event):
    round: int
    last: bool


@dataclass(slots=True)
class StepBegan(Event):
    step: int


@dataclass(slots=True)
class OrderSet(Event):
    """The order was worked out anew. `ranks` holds each seat's (cities or income, best plant)."""

    order: tuple[int, ...]
    before: tuple[int, ...]
    ranks: tuple[tuple[int, int], ...]


@dataclass(slots=True)
class Discounted(Event):
    plant: Plant


@dataclass(slots=True)
class DiscountEnded(Event):
    """A lower plant was drawn."""

    plant: Plant


@dataclass(slots=True)
class PlantSold(Event):
    seat: int
    plant: Plant
    price: int


@dataclass(slots=True)
class PlantScrapped(Event):
    seat: int
    plant: Plant
    payout: int


@dataclass(slots=True)
class PlantDrawn(Event):
    plant: Plant


@dataclass(slots=True)
class PlantRemoved(Event):
    plant: Plant
    why: Why


@dataclass(slots=True)
class PlantBuried(Event):
    plant: Plant


@dataclass(slots=True)
class LastCardDrawn(Event):
    """The step 3 card, or the card game's end card, came up."""


@dataclass(slots=True)
class FuelBought(Event):
    """`spilled` units of a fuel card did not fit and became singles."""

    seat: int
    fuel: str
    units: int
    price: int
    spilled: int = 0


@dataclass(slots=True)
class FuelLost(Event):
    seat: int
    fuel: str
    units: int


@dataclass(slots=True)
class FuelRefilled(Event):
    """`short` tokens were due but not in the supply."""

    fuel: str
    units: int
    short: int


@dataclass(slots=True)
class FuelReshuffled(Event):
    pass


@dataclass(slots=True)
class Built(Event):
    seat: int
    city: str
    price: int


@dataclass(slots=True)
class Paid(Event):
    """`powered` is in cities, or is the output in the card game."""

    seat: int
    powered: int
    income: int
