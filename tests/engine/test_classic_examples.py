"""The worked examples of the Czech and the Hungarian rulebook of the classic game."""

import pytest

from engine import Position, Setup
from tests.engine.scene import Scene

FUELS = ("coal", "oil", "garbage", "uranium")


def test_the_opening_has_plants_3_to_10_and_50_elektro_each():
    position = Position(Setup.of(players=3, order=[0, 1, 2], regions=["east", "south", "west"]))
    assert [plant.number for plant in position.current_market] == [3, 4, 5, 6]
    assert [plant.number for plant in position.market[4:]] == [7, 8, 9, 10]
    assert [player.money for player in position.players] == [50, 50, 50]


def test_the_cheapest_fuels_start_at_1_3_7_and_14():
    market = Scene().fuel_market
    assert [market.prices(fuel)[0] for fuel in FUELS] == [1, 3, 7, 14]
    assert [market.stock[fuel] + market.supply[fuel] for fuel in FUELS] == [24, 24, 24, 12]


@pytest.mark.parametrize(("plant", "cities", "income"), [(19, 3, 44), (19, 1, 22), (14, 5, 33)])
def test_a_garbage_plant_burns_two_however_few_cities_it_powers(plant, cities, income):
    scene = Scene().give(0, [plant], garbage=4, cities=cities).begin("power")
    scene.play(f"run {plant}").refuses(f"run {plant}", "has run already")
    assert scene.pay("pass") == -income
    assert scene.held(0) == {"garbage": 2}


def test_a_plant_does_not_run_on_half_its_fuel():
    Scene().give(0, [14], garbage=1).begin("power").refuses("run 14", "needs 2 garbage")


@pytest.mark.parametrize("plant", [14, 19])
def test_the_lowest_bid_is_the_plants_number(plant):
    scene = Scene().lay([plant, *range(20, 27)]).begin("auction")
    scene.refuses(f"auction {plant} {plant - 1}", f"start at {plant}")
    assert scene.moves[0] == f"auction {plant} {plant}"


@pytest.mark.parametrize(
    ("plant", "order"),
    [
        (19, "garbage 4"),
        (14, "garbage 4"),
        (3, "oil 4"),
        (5, "coal 4"),
        (5, "coal 1 oil 3"),
        (46, "coal 2 oil 4"),
        (46, "oil 6"),
    ],
)
def test_a_plant_stores_fuel_for_two_runs(plant, order):
    scene = Scene().give(2, [plant]).begin("fuel").play(f"buy {order}")
    assert scene.moves == ["pass"]


def test_an_ecological_plant_stores_nothing_and_runs_on_nothing():
    scene = Scene().give(2, [13], cities=1).begin("fuel")
    assert scene.moves == ["pass"]
    assert scene.begin("power").turn_of(2).pay("run 13", "pass") == -22


@pytest.mark.parametrize(
    ("plant", "each", "mixes"),
    [
        (5, 2, ["coal coal", "coal oil", "oil oil"]),
        (46, 3, ["coal coal coal", "coal coal oil", "coal oil oil", "oil oil oil"]),
    ],
)
def test_a_hybrid_burns_any_mix(plant, each, mixes):
    scene = Scene().give(0, [plant], coal=each, oil=each).begin("power")
    assert scene.moves == [*(f"run {plant} {mix}" for mix in mixes), "pass"]


def test_turn_order_goes_by_cities_then_by_the_highest_plant():
    dia, csilla, anna, bence = range(4)
    scene = Scene(players=4).give(anna, [8], cities=6).give(dia, [30], cities=4)
    scene.give(bence, [7, 17], cities=5).give(csilla, [14, 15], cities=5)
    assert scene.begin("order").order == (anna, bence, csilla, dia)


ZDENEK, CENDA = ANNA, BENCE = 0, 1


@pytest.mark.parametrize(
    ("step", "seat", "prices"),
    [
        (1, ZDENEK, {"Jacksonville": 10, "Knoxville": 22, "Memphis": 24, "New Orleans": 17}),
        (1, ZDENEK, {"New Orleans": 26}),
        (1, CENDA, {"Knoxville": 15, "Memphis": 16, "New Orleans": 17, "Jacksonville": 17}),
        (2, ZDENEK, {"Jacksonville": 10}),
        (
            2,
            ZDENEK,
            {"Atlanta": 22, "Knoxville": 15, "Birmingham": 18, "Memphis": 16, "New Orleans": 17},
        ),
        (2, CENDA, {"Savannah": 22, "Jacksonville": 10}),
    ],
)
def test_building_in_the_american_south(step, seat, prices):
    scene = american_south(step).turn_of(seat)
    assert {city: scene.pay(f"build {city}") for city in prices} == prices


def test_a_city_takes_one_house_in_step_1():
    scene = american_south(step=1)
    for city in "Birmingham", "Atlanta", "Savannah", "Raleigh":
        scene.refuses(f"build {city}", "full in step 1")


def american_south(step):
    scene = Scene("usa", step=step, regions=["southeast", "south", "midwest"])
    scene.give(ZDENEK, money=200, cities=["Savannah", "Raleigh"])
    return scene.give(CENDA, money=200, cities=["Birmingham", "Atlanta"]).begin("build")


@pytest.mark.parametrize(
    ("step", "seat", "prices"),
    [
        (1, ANNA, {"Duisburg": 10}),
        (1, ANNA, {"Dortmund": 12}),
        (1, ANNA, {"Aachen": 21}),
        (1, BENCE, {"Duisburg": 12}),
        (2, ANNA, {"Köln": 21}),
        (2, ANNA, {"Düsseldorf": 17, "Köln": 19}),
    ],
)
def test_building_on_the_ruhr(step, seat, prices):
    scene = Scene(step=step).give(ANNA, cities=["Essen", "Münster"])
    scene.give(BENCE, cities=["Düsseldorf", "Köln"]).begin("build").turn_of(seat)
    assert {city: scene.pay(f"build {city}") for city in prices} == prices


def test_the_sixth_city_removes_plant_6_but_no_plant_that_is_owned():
    scene = Scene().lay([6, 7, 8, 9, 10, 11, 12, 13], deck=[20, 21])
    scene.give(2, [3, 4, 5], cities=5).begin("build")
    scene.play(scene.moves[0])
    assert scene.on_show == [7, 8, 9, 10, 11, 12, 13, 20]
    assert len(scene.players[2].plants) == 3
    assert (scene.to_move, scene.asking) == (2, "build")


def test_the_fifteenth_city_removes_plant_15_and_then_a_14_that_is_drawn():
    scene = Scene(step=2).lay([15, *range(20, 27)], deck=[14, 30, 31])
    scene.give(2, [10], cities=14).begin("build")
    scene.play(scene.moves[0])
    assert scene.removed == [15, 14]
    assert scene.on_show == [*range(20, 27), 30]


@pytest.mark.parametrize(("cities", "income"), [(0, 10), (4, 54), (6, 73)])
def test_income_is_for_cities_powered_and_the_surplus_is_lost(cities, income):
    scene = Scene().give(0, [7, 10, 15], cities=cities, oil=6, coal=8).begin("power")
    assert scene.pay("run 7", "run 10", "run 15", "pass") == -income
    assert scene.held(0) == {"coal": 4, "oil": 3}


def refilled(scene):
    """The fields on which each fuel's new tokens land, dearest first."""
    market = scene.fuel_market
    before = market.stock.copy()
    scene.finish_phase()
    return {fuel: list(market.prices(fuel)[::-1][before[fuel] :]) for fuel in FUELS}


def test_the_refill_for_five_in_step_1_with_only_four_coal_in_the_supply():
    scene = Scene(players=5, round=1).give(4, [4, 8], money=99).give(3, [3, 6])
    scene.begin("fuel").play("buy coal 10", "pass", "buy oil 2 garbage 1")
    scene.fuel_market.take_back(4, "coal", 4)
    assert refilled(scene.begin("power")) == {
        "coal": [4, 3, 3, 3],
        "oil": [3, 3, 2, 2],
        "garbage": [7, 6, 6],
        "uranium": [12, 10],
    }


def test_the_refill_for_three_in_step_2():
    scene = Scene(players=3, step=2)
    scene.fuel_market.stock.update(coal=14, oil=16, garbage=5, uranium=2)
    scene.fuel_market.supply.update(coal=10, oil=8, garbage=19, uranium=10)
    assert refilled(scene.begin("power")) == {
        "coal": [4, 3, 3, 3, 2],
        "oil": [3, 3, 2],
        "garbage": [7, 6],
        "uranium": [12],
    }


@pytest.mark.parametrize(
    ("players", "figures", "refills"),
    [
        (2, (3, 8, 4, 10, 21), "343 224 123 111"),
        (3, (3, 8, 3, 7, 17), "453 234 123 111"),
        (4, (4, 4, 3, 7, 17), "564 345 234 122"),
        (5, (5, 0, 3, 7, 15), "575 456 335 232"),
        (6, (5, 0, 3, 6, 14), "796 567 356 233"),
    ],
)
def test_the_printed_tables(players, figures, refills):
    t = Setup.of("classic", players).tables
    assert (
        t.regions,
        t.light_removed,
        t.max_plants,
        t.cities_to_step_2,
        t.cities_to_end,
    ) == figures
    assert " ".join("".join(map(str, track.refill)) for track in t.fuel_tracks) == refills
    assert t.income[:11] == (10, 22, 33, 44, 54, 64, 73, 82, 90, 98, 105)
    assert t.income[11:] == (112, 118, 124, 129, 134, 138, 142, 145, 148, 150)
