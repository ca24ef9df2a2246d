"""The easy bot takes the cheapest sensible thing, and never looks at the other players.

It buys the cheapest plant that lets it grow, fuel for one run, and the cheapest cities that it
can power. Money that it has no other use for goes into cities, so its games always end.
"""

from collections.abc import Callable
from operator import attrgetter

from engine import PASS, Move, Plant, Position
from engine.components import HYBRID
from engine.player import Player

#: How far above a plant's number it bids.
MARKUP = 2
#: With more money than this, it builds cities that it cannot power.
IDLE_MONEY = 100

_output = attrgetter("output")


def decide(position: Position) -> list[Move]:
    assert position.asking is not None
    return _ANSWERS[position.asking](position, position.players[position.seat])


def _nominate(position: Position, me: Player) -> list[Move]:
    for plant in position.current_market:
        price = position.minimum_bid(plant)
        if price <= me.money and _wants(position, me, plant):
            return [Move("auction", plant.name, price)]
    return [PASS]


def _bid(position: Position, me: Player) -> list[Move]:
    assert position.auction is not None
    plant, bid, _ = position.auction
    if bid < min(me.money, plant.number + MARKUP) and _wants(position, me, plant):
        return [Move("bid", "", bid + 1)]
    return [PASS]


def _wants(position: Position, me: Player, plant: Plant) -> bool:
    if position.round == 1:
        return True
    tables = position.setup.tables
    full = len(me.plants) == tables.max_plants
    gain = plant.output - (min(map(_output, me.plants)) if full else 0)
    if not position.houses:
        return gain > 1
    capacity = me.capacity
    if capacity > len(me.cities) + 1 or capacity >= tables.cities_to_end:
        return False
    return gain > 1 or (gain == 1 and capacity <= len(me.cities))


def _scrap(position: Position, me: Player) -> list[Move]:
    outputs = {plant.name: plant.output for plant in me.plants}
    return [min(position.legal(), key=lambda move: outputs[move.name])]


def _first_legal(position: Position, me: Player) -> list[Move]:
    return position.legal()[:1]


def _buy(position: Position, me: Player) -> list[Move]:
    """Fuel for the largest plants first, until they would power a few more cities than it has."""
    market, spare, money = position.fuel_market.copy(), me.fuel.copy(), me.money
    wanted = len(me.cities) + 3 if position.houses else me.capacity
    held, moves = me.fuel.copy(), []
    for plant in sorted(me.plants, key=_output, reverse=True):
        if wanted <= 0:
            break
        wanted -= plant.output
        fuels = me.storage.pair if plant.fuel == HYBRID else (plant.fuel,)
        for _ in range(plant.burns):
            fuel = max(fuels, key=spare.__getitem__)
            if not spare[fuel]:
                offers = [o for f in fuels if me.storage.room(held, f) for o in market.offers(f)]
                if not offers:
                    break
                offer = min(offers, key=lambda offer: market.quote(offer)[1])
                fuel, (units, price) = offer.name, market.quote(offer)
                if price > money or (position.last_round and moves):
                    return moves or [PASS]
                if not position.fuel_room(position.seat, fuel):
                    break
                units = min(units, me.storage.room(held, fuel))
                market.sell(position.seat, offer, units)
                money -= price
                held[fuel] += units
                spare[fuel] += units
                moves.append(offer)
            spare[fuel] -= 1
    return [*moves, PASS]


def _build(position: Position, me: Player) -> list[Move]:
    costs = position.build_costs(position.seat)
    if costs:
        city = min(costs, key=costs.__getitem__)
        kept = 0 if len(me.cities) < me.capacity else IDLE_MONEY
        if costs[city] + kept <= me.money:
            return [Move("build", city)]
    return [PASS]


def _run(position: Position, me: Player) -> list[Move]:
    return [*position.best_runs(position.seat), PASS]


_ANSWERS: dict[str, Callable[[Position, Player], list[Move]]] = {
    "place": _first_legal,
    "nominate": _nominate,
    "bid": _bid,
    "scrap": _scrap,
    "dump": _first_legal,
    "buy": _buy,
    "build": _build,
    "run": _run,
}
