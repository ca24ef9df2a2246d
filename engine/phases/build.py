"""Phase 4: building, last player first. A city costs its cheapest free slot and route."""

from engine import plant_market, rival
from engine.events import Built
from engine.moves import PASS, IllegalMove, Move
from engine.state import Question, State


def begin(state: State) -> None:
    state.phase = "build"
    state.waiting = state.order[::-1]
    state.then(_next_turn)


def costs(state: State, seat: int) -> dict[str, int]:
    """The price of each city that is open to `seat`, affordable or not."""
    slots, step = state.setup.tables.slot_costs, state.step
    return {
        city: slots[len(houses)] + route
        for (city, houses), route in zip(
            state.houses.items(), state.players[seat].reach, strict=True
        )
        if len(houses) < step and seat not in houses
    }


def _next_turn(state: State) -> None:
    if state.waiting:
        state.ask(BUILD, state.waiting[0])


def _legal(state: State) -> list[Move]:
    money = state.players[state.seat].money
    prices = costs(state, state.seat).items()
    return [Move("build", city) for city, price in prices if price <= money] + [PASS]


def _on_build(state: State, move: Move) -> None:
    seat, city = state.seat, move.name
    player, houses = state.players[seat], state.houses.get(city)
    if houses is None:
        raise IllegalMove(f"{city} is not in play")
    if seat in houses:
        raise IllegalMove(f"You are in {city} already")
    if len(houses) >= state.step:
        raise IllegalMove(f"{city} is full in step {state.step}")
    place = state.grid.place[city]
    price = state.setup.tables.slot_costs[len(houses)] + player.reach[place]
    if price > player.money:
        raise IllegalMove(f"{city} costs {price} and you have {player.money}")

    routes = state.grid.routes[place]
    if player.cities:
        routes = tuple([a if a < b else b for a, b in zip(player.reach, routes, strict=True)])
    player.reach = routes
    player.money -= price
    player.cities += (city,)
    state.houses[city] += (seat,)
    state.events.append(Built(seat, city, price))
    rival.follow_into(state, city)
    if len(player.cities) > state.largest_network:
        state.largest_network = len(player.cities)
        state.then(plant_market.replace_small_plants, _next_turn)


def _on_pass(state: State, move: Move) -> None:
    state.waiting = state.waiting[1:]
    state.then(_next_turn)


BUILD = Question("build", "build a city, or pass", {"build": _on_build, "pass": _on_pass}, _legal)
