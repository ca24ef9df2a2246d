"""The cheapest way to buy fuel for one run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from engine import Move, Plant, Position
from engine.components import HYBRID


class Basket(NamedTuple):
    price: int = 0
    moves: tuple[Move, ...] = ()


def fuel_for_one_run(position: Position) -> list[Move]:
    """Purchases that let every plant run or, where money or fuel is short, the most output."""
    player = position.players[position.seat]
    most = sum(plant.burns for plant in player.plants)
    baskets = {fuel: _baskets(position, fuel, most) for fuel in player.fuel}
    ways = []
    for size in range(len(player.plants) + 1):
        for plants in combinations(player.plants, size):
            for needed in _needs(plants, player.storage.pair):
                lacking = {fuel: max(0, needed[fuel] - held) for fuel, held in player.fuel.items()}
                if all(units in baskets[fuel] for fuel, units in lacking.items()):
                    parts = [baskets[fuel][units] for fuel, units in lacking.items()]
                    output = sum(plant.output for plant in plants)
                    ways.append((-output, sum(part.price for part in parts), parts))
    _, _, parts = min(way for way in ways if way[1] <= player.money)
    return [move for part in parts for move in part.moves]


def _needs(plants: Sequence[Plant], pair: tuple[str, str]) -> Iterator[Counter[str]]:
    """The units that `plants` burn, for each mix that their hybrids could take."""
    burnt: Counter[str] = Counter()
    for plant in plants:
        burnt[plant.fuel] += plant.burns
    for units in range(burnt[HYBRID] + 1):
        yield burnt + Counter({pair[0]: units, pair[1]: burnt[HYBRID] - units})


def _baskets(position: Position, fuel: str, most: int) -> dict[int, Basket]:
    """By units, the cheapest way to get at least that many: one dear card may beat two cheap."""
    market, cheapest = position.fuel_market.copy(), {0: Basket()}
    while offers := market.offers(fuel):
        units, price = market.quote(offers[0])
        market.sell(position.seat, offers[0], units)
        for had, basket in list(cheapest.items()):
            larger = Basket(basket.price + price, (*basket.moves, offers[0]))
            for wanted in range(had + 1, min(had + units, most) + 1):
                cheapest[wanted] = min(larger, cheapest.get(wanted, larger))
    return cheapest
