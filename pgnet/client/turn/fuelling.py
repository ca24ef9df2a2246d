"""The cheapest way to buy fuel for one run."""

from heapq import heappop, heappush
from itertools import combinations, count

from engine import Move, Plant, Position
from engine.components import HYBRID
from engine.player import Player


def fuel_for_one_run(position: Position) -> list[Move]:
    """Purchases that let every plant run or, where money or fuel is short, the most output."""
    plants = position.players[position.seat].plants
    sets = [chosen for size in range(len(plants)) for chosen in combinations(plants, size + 1)]
    for output in sorted({_output(chosen) for chosen in sets}, reverse=True):
        ways = [_cheapest(position, chosen) for chosen in sets if _output(chosen) == output]
        if possible := [way for way in ways if way is not None]:
            return list(min(possible)[1])
    return []


def lacking(player: Player, plants: tuple[Plant, ...]) -> tuple[str, ...]:
    """The fuels of which one is needed next for `plants` to run together; none if they can."""
    left, mixed = player.fuel.copy(), 0
    for plant in plants:
        if plant.fuel == HYBRID:
            mixed += plant.burns
        elif plant.burns:
            left[plant.fuel] -= plant.burns
            if left[plant.fuel] < 0:
                return (plant.fuel,)
    pair = player.storage.pair
    return pair if mixed > sum(left[fuel] for fuel in pair) else ()


def _output(plants: tuple[Plant, ...]) -> int:
    return sum(plant.output for plant in plants)


def _cheapest(start: Position, plants: tuple[Plant, ...]) -> tuple[int, tuple[Move, ...]] | None:
    """A search by price, since with fuel cards the cheapest card is not always the best buy."""
    seat, arrival = start.seat, count(1)
    frontier: list[tuple[int, int, tuple[Move, ...], Position]] = [(0, 0, (), start)]
    seen = set()
    while frontier:
        spent, _, moves, position = heappop(frontier)
        wanted = lacking(position.players[seat], plants)
        if not wanted:
            return spent, moves
        for move in position.legal():
            bought = tuple(sorted((*moves, move)))
            if move.name in wanted and bought not in seen:
                seen.add(bought)
                price, after = position.fuel_market.quote(move)[1], position.copy()
                after.play(move)
                heappush(frontier, (spent + price, next(arrival), (*moves, move), after))
    return None
