"""The easy bot takes the cheapest sensible thing, and never looks at the other players.

It buys the cheapest plant that lets it grow, fuel for one run, and the cheapest cities that it
can power. Money that it has no other use for goes into cities, so its games always end.
"""

from collections.abc import Callable
from math import inf
from operator import attrgetter

from engine import PASS, Move, Plant, Position
from engine.components import HYBRID
from engine.player import Player
from pgnet.bots.basket import Basket
from pgnet.bots.forecast import is_overdue
from pgnet.bots.routes import Sites

#: How far above a plant's number it bids.
MARKUP = 2
#: How many new cities it buys fuel for.
GROWTH = 3
#: With more money than this, it builds cities that it cannot power.
IDLE_MONEY = 100

_output = attrgetter("output")


def decide(position: Position) -> list[Move]:
    assert position.asking is not None
    return _ANSWERS[position.asking](position, position.players[position.seat])


def _nominate(position: Position, me: Player) -> list[Move]:
    least = _least_output(position, me)
    for plant in position.current_market:
        if plant.output >= least and (price := position.minimum_bid(plant)) <= me.money:
            return [Move("auction", plant.name, price)]
    return [PASS]


def _bid(position: Position, me: Player) -> list[Move]:
    assert position.auction is not None
    plant, bid, _ = position.auction
    affordable = bid < me.money and bid < plant.number + MARKUP
    if affordable and plant.output >= _least_output(position, me):
        return [Move("bid", "", bid + 1)]
    return [PASS]


def _least_output(position: Position, me: Player) -> float:
    """The output from which a plant is worth buying."""
    if position.round == 1:
        return 0
    tables, outputs = position.setup.tables, [plant.output for plant in me.plants]
    scrapped = min(outputs) if len(outputs) == tables.max_plants else 0
    if not position.houses:
        return scrapped + 2
    unused = sum(outputs) - len(me.cities)
    if unused > 1 or sum(outputs) >= tables.cities_to_end:
        return inf
    return scrapped + (2 if unused == 1 else 1)


def _scrap(position: Position, me: Player) -> list[Move]:
    outputs = {plant.name: plant.output for plant in me.plants}
    return [min(position.legal(), key=lambda move: outputs[move.name])]


def _first_legal(position: Position, me: Player) -> list[Move]:
    return position.legal()[:1]


def _buy(position: Position, me: Player) -> list[Move]:
    """Fuel for the largest plants first, until they would power a few more cities than it has."""
    plants = sorted(me.plants, key=_output, reverse=True)
    if not position.houses:
        return _buy_cards(position, plants)
    # Where fuel costs more than it earns, spending freely would leave it poor for ever.
    basket = Basket(position, min(me.money, me.income // 2) if is_overdue(position) else me.money)
    wanted = len(me.cities) + GROWTH
    for count, plant in enumerate(plants, 1):
        wanted -= plant.output
        if wanted <= 0 or count == len(plants):
            basket.cover(plants[:count])
            break
    return basket.moves()


def _buy_cards(position: Position, plants: list[Plant]) -> list[Move]:
    me = position.players[position.seat]
    spare = me.fuel.copy()
    for plant in plants:
        fuels = me.storage.pair if plant.fuel == HYBRID else (plant.fuel,)
        for _ in range(plant.burns):
            fuel = max(fuels, key=spare.__getitem__)
            if spare[fuel]:
                spare[fuel] -= 1
            elif cards := [move for move in position.legal() if move.name in fuels]:
                return [min(cards, key=lambda card: (card.price, -card.amount))]
    return [PASS]


def _build(position: Position, me: Player) -> list[Move]:
    if me.money < position.setup.tables.slot_costs[0]:
        return [PASS]
    unused = me.capacity - len(me.cities)
    if unused <= 0 and me.money <= IDLE_MONEY:
        return [PASS]
    sites = Sites(position, position.seat)
    route = sites.route(me.money, unused) if unused > 0 else sites.route(me.money - IDLE_MONEY, 1)
    moves = route.moves(len(route.cities))
    # Stopping short of `PASS` leaves it to the next call to spend any idle money.
    return moves if moves and me.money - route.totals[-1] > IDLE_MONEY else [*moves, PASS]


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
