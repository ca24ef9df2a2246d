"""The normal bot's fuel on a board: for the cities that it will power, and ahead of a shortage."""

from engine import Move, Position
from pgnet.bots import forecast
from pgnet.bots.basket import Basket, line_ups
from pgnet.bots.routes import Sites
from pgnet.bots.weights import BoardWeights

#: What a city powered is worth if the game may end this round: more than any fuel costs.
DECISIVE = 200


def buy(position: Position, weights: BoardWeights) -> list[Move]:
    ending = _may_end(position)
    basket, for_cities = _one_run(position, weights, ending)
    if not forecast.is_overdue(position):
        credit = 0 if ending else weights.stock_credit
        _stock_up(position, basket, basket.player.money - for_cities + credit, weights, ending)
    return basket.moves()


def _may_end(position: Position) -> bool:
    end = position.setup.tables.cities_to_end
    for seat, player in enumerate(position.players):
        missing = end - len(player.cities)
        if missing * position.setup.tables.slot_costs[0] <= player.money:
            route = Sites(position, seat).route(player.money, missing)
            if len(route.cities) == missing:
                return True
    return False


def _one_run(position: Position, w: BoardWeights, ending: bool) -> tuple[Basket, int]:
    """The fuel for the plants that pay best this round, and the price of the cities they power."""
    me, income = position.players[position.seat], position.setup.tables.income
    owned = len(me.cities)
    route = Sites(position, position.seat).route(me.money, me.capacity - owned)
    best, best_value, enough = (Basket(position, 0), 0), -1e9, owned + len(route.cities)
    for plants in line_ups(me.plants):
        output = sum([plant.output for plant in plants])
        ceiling = min(output, enough)
        if _earnings(income, ceiling, w, ending) <= best_value:
            continue
        basket = Basket(position, me.money)
        if basket.cover(plants):
            powered = min(output, owned + route.within(me.money - basket.cost))
            value = _earnings(income, powered, w, ending) - basket.cost
            if value > best_value:
                best, best_value = (basket, route.totals[max(0, powered - owned)]), value
    return best


def _earnings(income: tuple[int, ...], powered: int, w: BoardWeights, ending: bool) -> float:
    return w.fuel_for_growth * income[min(powered, len(income) - 1)] + DECISIVE * powered * ending


def _stock_up(
    position: Position, basket: Basket, budget: float, w: BoardWeights, ending: bool
) -> None:
    """Add each token that will be dearer next round, or gone. Near the end, only the latter."""
    demand = forecast.demand(position)
    for fuel, track in basket.market.tracks.items():
        refill = track.refill[position.step - 1]
        while (price := basket.price(fuel)) and basket.cost + price <= budget:
            refilled = basket.stock[fuel] + refill
            if refilled >= demand[fuel]:
                stock = refilled - w.stock_demand * demand[fuel]
                later = forecast.token_price(track.prices, stock, w.shortage)
                if ending or later * w.stored_fuel - price < w.stock_margin:
                    break
            basket.add(fuel)
