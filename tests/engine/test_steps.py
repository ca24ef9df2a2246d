"""Step 2, and every way in which the step 3 card can come up."""

import pytest

from engine.events import FuelRefilled, StepBegan
from tests.engine.scene import Scene

BURIED = [40, 42, 44, 46]
MAPS = ["germany", "north-america", "europe"]


def table(where, step, deck=(), lowest=20):
    """A full market from `lowest` up. Europe's has nine plants until step 2."""
    size = 9 if (where, step) == ("europe", 1) else 8
    return Scene(where, step=step).lay(range(lowest, lowest + size), deck, BURIED)


def steps(scene):
    return [event.step for event in scene.events if isinstance(event, StepBegan)]


def refill_step(scene):
    """The column that the latest refill used."""
    tracks = scene.setup.tables.fuel_tracks
    added = {e.fuel: e.units for e in scene.events if isinstance(e, FuelRefilled)}
    [step] = [n + 1 for n in range(3) if all(t.refill[n] == added[t.fuel] for t in tracks)]
    return step


def finish_round(scene):
    for fuel in scene.edition.fuels:
        scene.fuel_market.stock[fuel], scene.fuel_market.supply[fuel] = 0, 12
    assert scene.phase == "power"
    return scene.finish_phase()


@pytest.mark.parametrize("where", MAPS)
def test_before_step_3_the_highest_plant_is_buried_each_round(where):
    scene = finish_round(table(where, 2, deck=[10, 11]).begin("power"))
    assert scene.on_show == [10, *range(20, 27)]
    assert (scene.deck.buried[-1].number, scene.removed) == (27, [])


@pytest.mark.parametrize(
    ("where", "market"),
    [
        ("germany", [*range(21, 28), 30]),
        ("north-america", [*range(21, 28), 30]),
        ("europe", list(range(21, 29))),
    ],
)
def test_step_2_begins_after_phase_4_and_removes_the_lowest_plant_once(where, market):
    scene = table(where, 1, deck=[30, 31, 32]).give(2, cities=6).begin("build")
    assert scene.play(scene.moves[0]).step == 1
    assert (scene.finish_phase().step, scene.on_show) == (2, market)
    assert refill_step(finish_round(scene)) == 2
    assert scene.begin("build").finish_phase().removed == [20]


@pytest.mark.parametrize(("players", "cities"), [(2, 10), (3, 7), (6, 6)])
def test_step_2_needs_its_number_of_cities(players, cities):
    for built, step in (cities - 1, 1), (cities, 2):
        scene = Scene(players=players).lay(range(20, 28), [30]).give(0, cities=built)
        assert scene.begin("build").finish_phase().step == step


@pytest.mark.parametrize("where", MAPS)
class TestTheStep3CardInStep2:
    def test_after_a_purchase_it_stays_until_the_phase_ends(self, where):
        scene = table(where, 2).begin("auction").play("auction 20", "pass", "pass")
        assert (scene.step, scene.on_show) == (2, list(range(21, 28)))
        scene.refuses("auction 25", "future market")
        scene.play("auction 21", "pass", "pass")
        assert (scene.step, scene.phase, scene.removed) == (3, "fuel", [22])
        assert scene.on_show == [23, 24, 25, 26, 27, 40]
        assert len(scene.current_market) == 6

    def test_after_an_idle_auction_it_leaves_after_that_removal(self, where):
        scene = table(where, 2).begin("auction").finish_phase()
        assert (scene.step, scene.removed, scene.on_show) == (3, [20, 21], list(range(22, 28)))

    def test_in_phase_4_it_leaves_at_once_and_step_3_begins_with_phase_5(self, where):
        scene = table(where, 2, lowest=8).give(2, cities=7)
        scene.give(0, cities=[scene.players[2].cities[0]]).begin("build")
        scene.play(scene.moves[0])
        assert (scene.step, scene.removed, scene.on_show) == (2, [8, 9], list(range(10, 16)))
        assert scene.players[2].cities[0] not in scene.build_costs(1)
        assert refill_step(finish_round(scene.finish_phase())) == 3
        assert scene.on_show == [*range(11, 16), 40]

    def test_behind_a_plant_that_is_too_small(self, where):
        scene = table(where, 2, deck=[5]).give(0, cities=7).begin("power")
        assert (finish_round(scene).removed, len(scene.market)) == ([5, 20], 6)

    def test_in_phase_5_the_refill_still_uses_the_old_step(self, where):
        scene = finish_round(table(where, 2).begin("power"))
        assert (refill_step(scene), scene.step, scene.phase) == (2, 3, "auction")
        assert scene.on_show == list(range(21, 27))
        assert [plant.number for plant in scene.deck.unseen] == [27, *BURIED]


def test_in_north_america_an_unsold_discount_is_replaced_before_the_card_leaves():
    scene = table("north-america", 2).begin("auction").turn_of(2).play("auction 23")
    assert (scene.removed, scene.on_show) == ([20, 21], [22, 24, 25, 26, 27, 40])


def test_the_trusts_take_can_bring_it_up():
    scene = Scene("europe", 2, step=2).lay(range(20, 28), [], BURIED).begin("auction")
    assert (scene.finish_phase().step, scene.on_show) == (3, [21, 22, 24, 25, 26, 27])


def come_up_in_step_1(where, phase):
    scene = table(where, 1, lowest=7).give(2, cities=6).begin(phase)
    if phase == "build":
        scene.play(scene.moves[0])
    return scene.finish_phase()


@pytest.mark.parametrize(
    ("phase", "removed"), [("auction", [7, 8]), ("build", [7, 8]), ("power", [7])]
)
def test_if_it_comes_first_in_classic_step_2_never_happens(phase, removed):
    scene = come_up_in_step_1("germany", phase)
    assert (steps(scene), scene.removed, len(scene.market)) == ([3], removed, 6)
    assert scene.give(1, cities=7).begin("build").finish_phase().removed == removed


@pytest.mark.parametrize("where", ["north-america", "europe"])
@pytest.mark.parametrize(
    ("phase", "removed"), [("auction", [7, 8, 9]), ("build", [7, 8, 9]), ("power", [7, 8])]
)
def test_if_it_comes_first_in_deluxe_step_2s_change_is_made_up_for(where, phase, removed):
    scene = come_up_in_step_1(where, phase)
    assert (steps(scene), scene.removed, len(scene.market)) == ([3], removed, 6)
    assert (40 in scene.on_show) == (where == "north-america")


@pytest.mark.parametrize(("where", "column"), [("germany", 3), ("north-america", 2)])
def test_as_step_2s_replacement(where, column):
    scene = table(where, 1).give(0, cities=7).begin("build").finish_phase()
    assert (scene.step, scene.on_show) == (column, list(range(22, 28)))
    assert refill_step(finish_round(scene)) == column
    assert (scene.step, scene.on_show, scene.deck.buried) == (3, [*range(23, 28), 40], ())


@pytest.mark.parametrize("where", MAPS)
def test_in_step_3_the_lowest_plant_leaves_every_round_and_play_goes_on_without_any(where):
    scene = Scene(where).lay_step_3([20, 21], deck=[30])
    markets = [scene.begin("power").finish_phase().on_show for _ in range(4)]
    assert markets == [[21, 30], [30], [], []]
    assert scene.phase == "fuel"
