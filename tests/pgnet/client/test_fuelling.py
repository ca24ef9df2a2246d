from engine import Position, Setup
from engine.components import Plant
from engine.fuel.cards import Card
from pgnet.client.turn.fuelling import fuel_for_one_run
from pgnet.client.turn.plan import asked
from pgnet.client.turn.prices import spelled
from tests.pgnet.client.positions import turn_to


def bought(position):
    return spelled(sorted(fuel_for_one_run(position)))


def test_it_buys_only_what_is_lacking():
    assert bought(turn_to("buy", [3, 4, 13], coal=1)) == "buy coal; buy oil 2"
    assert bought(turn_to("buy", [3, 4, 13], coal=2, oil=3)) == ""


def test_a_hybrid_takes_whichever_is_cheaper_unit_by_unit():
    position = turn_to("buy", [5])
    position.fuel_market.stock.update(coal=22, oil=22)
    assert bought(position) == "buy coal; buy oil"


def test_short_of_money_it_fuels_the_most_output():
    assert bought(turn_to("buy", [3, 10], money=7)) == "buy coal 2"


def test_a_fuel_that_is_sold_out_does_not_stop_the_others():
    position = turn_to("buy", [4, 11])
    position.fuel_market.stock["uranium"] = 0
    assert bought(position) == "buy coal 2"


def test_one_dear_card_beats_two_cheap_ones():
    position = Position(Setup.of("cards", 3, order=[0, 1, 2]))
    position.players[0].set_plants([Plant(9, "coal", 3, 7, name="9")])
    position.fuel_market.columns |= {2: (Card("coal", 1), Card("coal", 2)), 3: (Card("coal", 3),)}
    assert bought(asked(position, 0, "buy")) == "buy coal 3 for 3"
