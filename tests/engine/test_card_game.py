"""The card game's plants, order and end, with the Polish rulebook's examples.

The rules are tested with a deck of their own, so that the stand-in values are free to change.
"""

import pytest

from engine import Plant
from engine.events import FuelReshuffled
from tests.engine.scene import Scene, names

SMALL = [
    Plant(2, "coal", 1, 4, dark=True),
    Plant(3, "gas", 1, 4, dark=True),
    Plant(4, "coal", 2, 6, dark=True),
    Plant(5, "coal", 2, 5, dark=True),
    Plant(5, "gas", 2, 5, dark=True),
    Plant(5, "oil", 2, 5, dark=True),
    Plant(6, "uranium", 1, 6, dark=True),
    Plant(7, "hybrid", 3, 8, dark=True),
    Plant(8, "none", 0, 6, dark=True),
    Plant(9, "oil", 1, 7, dark=True),
    Plant(10, "none", 0, 7, dark=True),
]
LARGE = [
    Plant(11, "hybrid", 2, 8),
    Plant(12, "coal", 3, 9),
    *(Plant(number, "none", 0, number - 9) for number in range(13, 40)),
]
BURIED = [36, 37, 38, 39]


def table(players=3, **options):
    return Scene("cards", players, plants=SMALL + LARGE, **options)


class TestAuction:
    def test_everyone_starts_with_12(self):
        assert [player.money for player in table().players] == [12, 12, 12]

    def test_the_third_plant_is_sold_and_its_replacement_is_sorted_in(self):
        scene = table().lay([2, 3, 4, 6, 7, 8, 9, 10], ["5a", 20]).begin("auction")
        scene.play("auction 4", "pass", "pass")
        assert names(scene.current_market) == [2, 3, "5a", 6]

    @pytest.mark.parametrize(("old", "new"), [("5a", "5b"), ("5b", "5a")])
    def test_of_equal_numbers_the_newcomer_is_the_higher(self, old, new):
        scene = table().lay([2, 3, 4, old, 7, 8, 9, 10], [new, 20]).begin("auction")
        scene.play("auction 2", "pass", "pass")
        assert names(scene.current_market) == [3, 4, old, new]

    def test_the_back_of_the_top_card_is_public(self):
        scene = table().lay(range(6, 14), [20, 2, 21]).begin("auction")
        assert scene.deck.back == "light"
        assert scene.play("auction 6", "pass", "pass").deck.back == "dark"

    def test_a_plant_drawn_below_the_discount_leaves_ends_it_and_is_replaced(self):
        scene = table().lay(range(6, 14), [3, 2, 20]).begin("auction")
        assert scene.moves[0] == "auction 6 1"
        scene.play("auction 7", "pass", "pass")
        assert (scene.removed, scene.moves[:2]) == ([3], ["auction 2 2", "auction 6 6"])
        assert scene.finish_phase().removed == [3]

    def test_an_equal_number_is_not_below_the_discount(self):
        scene = table().lay(["5b", *range(7, 14)], ["5a", 20]).begin("auction")
        scene.play("auction 7", "pass", "pass")
        assert scene.moves[:2] == ["auction 5b 1", "auction 5a 5"]

    def test_the_token_comes_off_before_the_replacement_is_drawn(self):
        bought = table().lay(range(6, 14), [3]).begin("auction").turn_of(2).play("auction 6")
        unsold = table().lay(range(6, 14), [3]).begin("auction").finish_phase()
        assert (bought.on_show[0], bought.removed) == (3, [])
        assert (unsold.on_show[0], unsold.removed) == (3, [6])

    def test_the_plant_just_bought_cannot_be_scrapped(self):
        scene = table().give(2, [20, 21, 22]).begin("auction").turn_of(2).play("auction 2")
        assert scene.moves == ["scrap 20", "scrap 21", "scrap 22"]

    @pytest.mark.parametrize(
        ("plants", "order"),
        [(("5a", 6, 4), (1, 0, 2)), (("5a", "5b", 4), (1, 0, 2)), (("5a", "5b", "5c"), (2, 1, 0))],
    )
    def test_after_round_1_equal_plants_swap_places(self, plants, order):
        scene = table(round=1).lay([4, "5a", "5b", "5c", 6, 7, 8, 9], [20, 21, 22, 23])
        for seat, plant in enumerate(plants):
            scene.give(seat, [plant], money=0)
        assert scene.begin("auction").finish_phase().order == order


class TestIncome:
    def test_gosia_burns_3_coal_and_1_uranium_for_16_and_swaps_places_with_maciek(self):
        maciek, gosia = 0, 1
        scene = table(2).give(maciek, [8, 17])
        store = [("coal", 2, 2), ("coal", 2, 3), ("uranium", 1, 1)]
        scene.give(gosia, [2, 4, 6], cards=store).lay_fuel({}, discards="").begin("power")
        assert scene.pay("run 8", "run 17", "pass") == -14
        scene.play("run 2", "run 4", "run 6")
        assert scene.fuel_market.held[gosia] == (("coal", 1, 3),)
        assert scene.fuel_market.discards == (("coal", 2), ("uranium", 1))
        assert (scene.pay("pass"), scene.order) == (-16, (gosia, maciek))

    def test_1_elektro_is_paid_only_if_nothing_ran(self):
        scene = table().give(0, [8]).give(1, [10]).begin("power")
        assert (scene.pay("run 8", "pass"), scene.pay("pass")) == (-6, -1)

    def test_equal_incomes_go_by_the_highest_plant_owned(self):
        scene = table().give(0, [15]).give(1, [8, 20]).give(2, [30]).begin("power")
        assert scene.play("run 15", "pass", "run 8", "pass", "pass").order == (1, 0, 2)

    def test_players_level_on_both_reverse_their_order(self):
        scene = table().give(0, ["5a"]).give(1, ["5b"]).give(2, ["5c"])
        assert scene.begin("power").finish_phase().order == (2, 1, 0)


def before_the_end(deck=(), buried=BURIED, players=3):
    return table(players).lay(range(20, 28), deck, buried)


def rest_of_round(scene):
    now = scene.round
    while scene.round == now:
        scene.finish_phase()
    return scene


class TestEndCard:
    def test_until_it_comes_the_highest_plant_is_buried(self):
        scene = before_the_end([13]).begin("power").finish_phase()
        assert (scene.on_show, scene.last_round) == ([13, *range(20, 27)], False)

    def test_in_the_auction_it_leaves_last_and_that_rounds_update_removes_the_lowest(self):
        scene = before_the_end().give(0, money=30).begin("auction")
        scene.play("auction 22", "pass", "pass")
        assert len(scene.current_market) == 4
        scene.finish_phase()
        assert (scene.removed, scene.on_show) == ([20, 21], [23, 24, 25, 26, 27, 36])
        assert not scene.last_round
        assert rest_of_round(scene).on_show == [24, 25, 26, 27, 36, 37]
        assert (scene.last_round, len(scene.current_market)) == (True, 6)

    def test_as_the_unsold_discounts_replacement(self):
        scene = before_the_end().begin("auction").finish_phase()
        assert scene.on_show == list(range(22, 28))
        assert rest_of_round(scene).last_round

    def test_behind_a_plant_drawn_below_the_discount(self):
        scene = before_the_end([13]).give(0, money=30).begin("auction")
        scene.play("auction 22", "pass", "pass").finish_phase()
        assert (scene.removed, scene.on_show) == ([13, 20], [21, 23, 24, 25, 26, 27])

    def test_after_the_banks_take(self):
        scene = before_the_end(players=2).begin("auction").finish_phase()
        assert (scene.removed, scene.on_show) == ([20, 21], [22, 24, 25, 26, 27, 36])

    def test_in_the_update_it_leaves_with_the_lowest_plant(self):
        scene = before_the_end().begin("power").finish_phase()
        assert (scene.on_show, scene.last_round) == (list(range(21, 27)), True)

    def test_in_a_fuel_reshuffle_the_update_is_skipped(self):
        scene = before_the_end()
        scene.fuel_market.columns[4], scene.fuel_market.deck = (), ()
        scene.begin("power").finish_phase()
        assert FuelReshuffled() in scene.events
        assert (scene.on_show, scene.last_round) == (list(range(22, 28)), True)

    def test_the_last_round_is_marked_by_the_card_also_when_the_deck_runs_dry(self):
        scene = rest_of_round(before_the_end(buried=[]).begin("auction"))
        assert (len(scene.market), scene.last_round) == (5, True)

    def test_the_last_round_has_an_auction_and_fuel_but_no_income(self):
        scene = before_the_end().begin("power").finish_phase()
        money = [player.money for player in scene.players]
        assert scene.finish_phase().phase == "fuel"
        assert scene.finish_phase().phase == "over"
        assert [player.money for player in scene.players] == money

    def test_a_short_game_ends_with_the_round_that_was_agreed(self):
        scene = table(end_at=3).begin("power").finish_phase()
        assert scene.finish_phase().finish_phase().phase == "over"


class TestScore:
    def result(self, scene):
        scene.position.last_round = True
        return scene.begin("fuel").finish_phase().result

    def test_gosia_scores_26_for_her_plants_and_2_for_23_elektro(self):
        result = self.result(table().give(0, [9, 12, 19], oil=1, coal=3, money=23))
        assert (result.standings[0], result.winners) == ((28, 3, 19), (0,))

    def test_a_plant_without_fuel_scores_nothing_and_nor_does_the_1_elektro(self):
        assert self.result(table().give(0, [12], coal=2, money=9)).scores[0] == 0

    @pytest.mark.parametrize(
        ("first", "second", "winners"),
        [
            (([8], 14), ([16], 3), (0,)),
            (([8], 13), ([16], 3), (1,)),
            (([8], 19), ([16], 10), (1,)),
            ((["5a"], 23), (["5b"], 23), (0, 1)),
        ],
    )
    def test_ties_go_to_the_cash_left_over_then_to_the_highest_plant(self, first, second, winners):
        scene = table().give(0, first[0], money=first[1]).give(1, second[0], money=second[1])
        assert self.result(scene).winners == winners


class TestBank:
    def test_it_takes_the_fourth_plant_once_after_the_first_purchase_or_pass(self):
        scene = table(2).lay(range(6, 14), range(20, 26)).begin("auction")
        assert names(scene.play("auction 6", "pass").rival.plants) == [10]
        assert names(scene.play("auction 7").rival.plants) == [10]
        assert names(scene.begin("auction").play("pass").rival.plants) == [10, 12]

    def test_it_scraps_its_oldest_plant_even_for_a_lower_one(self):
        scene = table(2).lay(range(6, 14), [20, 21]).give_rival(30, 15, 16).begin("auction")
        assert names(scene.play("pass").rival.plants) == [15, 16, 9]

    def test_in_the_last_round_it_takes_the_sixth(self):
        scene = before_the_end(players=2).begin("power").finish_phase()
        assert names(scene.play("pass").rival.plants) == [26]
