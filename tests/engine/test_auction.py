"""The auction and what follows a purchase, which all the games share."""

import pytest

from engine import Move, Payout, Position, Setup
from tests.engine.scene import Scene, names


def test_nominating_goes_by_turn_order_and_bidding_clockwise():
    scene = Scene(players=4)
    scene.position.order = (2, 1, 3, 0)
    speakers = [scene.begin("auction").to_move]
    speakers += [scene.play(move).to_move for move in ("auction 3", "pass", "pass", "pass")]
    assert speakers == [2, 3, 0, 1, 1]


def test_the_highest_bidder_pays_and_who_dropped_out_stays_out():
    scene = Scene().begin("auction").play("auction 5 7", "pass", "bid 9", "bid 10")
    assert scene.to_move == 2
    scene.play("pass")
    assert (scene.players[0].money, names(scene.players[0].plants)) == (40, [5])


def test_an_outbid_nominator_nominates_again_or_passes():
    scene = Scene().begin("auction").play("auction 3", "bid 4", "pass", "pass")
    assert (scene.to_move, scene.asking, scene.moves[-1]) == (0, "nominate", "pass")
    assert scene.play("auction 4").auction.bidders == (2, 0), "a buyer bids no more"


def test_who_sits_out_bids_no_more():
    assert Scene().begin("auction").play("pass", "auction 3").auction.bidders == (2, 1)


def test_the_last_player_left_pays_the_minimum():
    assert Scene().begin("auction").turn_of(2).pay("auction 5 20") == 5


def test_bids_must_rise_and_be_affordable_and_for_the_current_market():
    scene = Scene().begin("auction")
    scene.refuses("auction 7", "future market")
    scene.refuses("auction 20 20", "not in the market")
    scene.refuses("auction 3 51", "you have 50")
    scene.play("auction 3 10").refuses("bid 10", "11 or more")
    scene.refuses("bid 51", "you have 50")


def test_everyone_must_buy_in_round_1():
    scene = Scene(round=1).begin("auction")
    scene.refuses("pass", "must buy")
    scene.play("auction 3", "bid", "pass", "pass").refuses("pass", "must buy")


def test_the_order_is_redone_right_after_the_first_auction_only():
    moves = "auction 3", "pass", "pass", "auction 6", "pass", "auction 4"
    first = Scene(round=1).begin("auction").play(*moves)
    assert (first.order, first.phase, first.to_move) == ((1, 2, 0), "fuel", 0)
    assert Scene(round=2).begin("auction").play(*moves).order == (0, 1, 2)


def test_who_can_afford_nothing_may_pass_in_round_1_and_ranks_last():
    scene = Scene(round=1).give(0, money=2).begin("auction")
    assert scene.moves == ["pass"]
    assert scene.play("pass", "auction 3", "pass", "auction 4").order == (2, 1, 0)


def test_a_player_is_asked_even_when_passing_is_the_only_move():
    scene = Scene().give(1, money=0).give(2, money=0).begin("auction").play("auction 3")
    assert (scene.to_move, scene.moves) == (1, ["pass"])
    for phase in "fuel", "build":
        assert (scene.begin(phase).to_move, scene.moves) == (2, ["pass"])


def test_the_phase_ends_as_soon_as_the_market_is_empty():
    scene = Scene().lay_step_3([20]).begin("auction").play("auction 20", "pass", "pass")
    assert scene.phase == "fuel"


def test_the_lowest_plant_goes_when_nobody_buys():
    scene = Scene().lay(range(3, 11), deck=[20, 21]).begin("auction").finish_phase()
    assert scene.on_show == [*range(4, 11), 20]


def test_plant_13_is_drawn_first_and_by_chance():
    position = Position(Setup.of(players=2, order=[0, 1], regions=["east", "south", "west"]))
    position.play(Move.parse("auction 3 3"))
    position.play(Move.parse("pass"))
    assert position.chances() == {Move("draw", "13"): 1}


def buying(plant, owned, *, players=3, demolition=False, **fuel):
    """The last player buys `plant` on top of those `owned`."""
    scene = Scene(players=players, demolition=demolition).lay([plant, *range(33, 40)], [40, 42])
    last = players - 1
    return scene.give(last, owned, **fuel).begin("auction").turn_of(last).play(f"auction {plant}")


class TestScrapping:
    def test_the_market_is_refilled_first(self):
        scene = buying(20, [3, 4, 5])
        assert (scene.asking, scene.on_show[-1]) == ("scrap", 40)

    def test_the_plant_just_bought_is_spared_in_classic(self):
        scene = buying(20, [3, 4, 5])
        assert scene.moves == ["scrap 3", "scrap 4", "scrap 5"]
        scene.refuses("scrap 20", "just bought")
        scene.refuses("pass", "scrap one of your plants")

    def test_two_players_keep_four_plants_in_classic(self):
        assert buying(20, [3, 4, 5], players=2).phase == "fuel"
        assert buying(20, [3, 4, 5, 6], players=2).asking == "scrap"

    def test_all_fuel_that_fits_is_kept_also_on_the_new_plant(self):
        scene = buying(20, [6, 8, 13], coal=6, garbage=2).play("scrap 8")
        assert scene.held(2) == {"coal": 6, "garbage": 2}

    def test_what_cannot_be_kept_returns_to_the_supply_at_once(self):
        scene = buying(10, [6, 8, 13], coal=6).play("scrap 8")
        assert (scene.held(2), scene.phase) == ({"coal": 4}, "fuel")
        assert (scene.fuel_market.supply["coal"], scene.fuel_market.stock["coal"]) == (2, 24)

    def test_the_owner_picks_unit_by_unit_where_two_fuels_compete(self):
        scene = buying(18, [5, 8, 13], coal=6, oil=2).play("scrap 8")
        assert (scene.held(2), scene.moves) == ({"coal": 4, "oil": 2}, ["dump coal", "dump oil"])
        scene.refuses("dump garbage", "Only coal and oil")
        scene.play("dump oil", "dump coal")
        assert (scene.held(2), scene.phase) == ({"coal": 3, "oil": 1}, "fuel")


class TestDemolition:
    STACK = (Payout(5, 2), Payout(9, 4))

    def scrapping_round(self, scene, seats):
        """What each of `seats` is paid for a scrap in one auction phase."""
        scene.lay(range(20, 28), range(28, 36)).begin("auction")
        paid = []
        for seat in seats:
            scene.turn_of(seat).players[seat].money = 50
            scene.play(scene.moves[0])
            while scene.asking == "bid":
                scene.play("pass")
            paid.append(-scene.pay(scene.moves[0]))
        if scene.phase == "auction":
            scene.finish_phase()
        return paid

    def full_table(self, where="germany", players=3, demolition=STACK):
        scene = Scene(where, players, demolition=demolition)
        for seat in range(players):
            scene.give(seat, range(10 + 3 * seat, 13 + 3 * seat))
        return scene

    @pytest.mark.parametrize("where", ["germany", "north-america", "cards"])
    def test_the_first_scrap_of_a_phase_pays_more_than_the_later_ones(self, where):
        assert self.scrapping_round(self.full_table(where), [0, 1, 2]) == [5, 2, 2]

    def test_one_card_leaves_per_phase_with_a_payout_and_the_last_stays(self):
        scene = self.full_table()
        rounds = [self.scrapping_round(scene, seats) for seats in ([], [1], [0, 2], [2])]
        assert rounds == [[], [5], [9, 4], [9]]

    def test_without_it_a_scrap_pays_nothing(self):
        assert self.scrapping_round(self.full_table(demolition=False), [0]) == [0]

    def test_the_price_is_paid_first(self):
        scene = self.full_table().lay(range(20, 28), [30]).give(0, money=19).begin("auction")
        scene.refuses("auction 20", "you have 19")

    @pytest.mark.parametrize("where", ["europe", "cards"])
    def test_the_rivals_scrap_neither_pays_nor_counts(self, where):
        scene = self.full_table(where, players=2).give_rival(16, 17, 18)
        assert self.scrapping_round(scene, [1]) == [5]
        scene = self.full_table(where, players=2).give_rival(16, 17, 18)
        self.scrapping_round(scene, [])
        assert (names(scene.rival.plants), scene.demolition_payout()) == ([17, 18, 23], 5)

    def test_in_the_card_game_gosia_gets_1_and_the_next_player_nothing(self):
        assert self.scrapping_round(self.full_table("cards", demolition=True), [0, 1]) == [1, 0]
