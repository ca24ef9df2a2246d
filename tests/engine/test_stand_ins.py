"""The card game's faces and the Demolition payouts are made up, but keep every known fact."""

from collections import Counter
from itertools import combinations, pairwise, product

import pytest

from engine import FuelCard, Setup

SETUP = Setup.of("cards", 6)
PLANTS, FUEL_CARDS = SETUP.plants, SETUP.fuel_cards
SMALL = [plant for plant in PLANTS if plant.dark]
LARGE = [plant for plant in PLANTS if not plant.dark]


def burning(fuel, units):
    return [plant for plant in PLANTS if (plant.fuel, plant.burns) == (fuel, units)]


def test_there_are_13_small_plants_and_29_large_ones():
    assert (len(SMALL), len(LARGE)) == (13, 29)
    assert SMALL[-1].number < LARGE[0].number


def test_some_small_numbers_repeat():
    assert len({plant.number for plant in SMALL}) < len(SMALL)


def test_every_kind_of_plant_occurs():
    assert {plant.fuel for plant in PLANTS} == {"coal", "gas", "oil", "uranium", "hybrid", "none"}


@pytest.mark.parametrize("face", [(7, "hybrid", 3, 8), (8, "none", 0, 6), (12, "coal", 3, 9)])
def test_the_plants_that_the_rulebook_shows(face):
    assert [plant[:4] for plant in PLANTS if plant.number == face[0]] == [face]


def test_three_plants_earn_7_9_and_10_and_the_highest_is_number_19():
    assert any(
        sorted(plant.output for plant in three) == [7, 9, 10] and three[-1].number == 19
        for three in combinations(PLANTS, 3)
    )


def test_plants_for_1_coal_2_coal_and_1_uranium_earn_16_together():
    threes = product(burning("coal", 1), burning("coal", 2), burning("uranium", 1))
    assert 16 in {sum(plant.output for plant in three) for three in threes}


def test_there_is_a_plant_for_1_gas():
    assert burning("gas", 1)


def test_everyone_can_buy_in_round_1_whatever_is_drawn():
    """Eight small plants are on show, and six players take at most six of them."""
    assert max(plant.number for plant in SMALL) <= SETUP.tables.start_money == 12


def test_there_are_36_fuel_cards_of_1_to_3_units_marked_for_the_players():
    ordinary = [card for card in FUEL_CARDS if card.mark in ("2-6", "4-6", "5-6")]
    assert Counter(card.fuel for card in ordinary) == {
        "coal": 12,
        "gas": 10,
        "oil": 9,
        "uranium": 5,
    }
    assert {card.mark for card in ordinary} == {"2-6", "4-6", "5-6"}
    assert {card.units for card in FUEL_CARDS} == {1, 2, 3}


@pytest.mark.parametrize("card", [("coal", 2), ("coal", 3), ("gas", 2), ("gas", 3), ("uranium", 1)])
def test_the_fuel_cards_of_the_two_player_examples_exist(card):
    assert FuelCard(*card, "2-6") in FUEL_CARDS


def test_the_late_sets_have_four_cards_each_and_the_first_has_one_of_each_fuel():
    first = sorted(card.fuel for card in FUEL_CARDS if card.mark == "+")
    assert first == ["coal", "gas", "oil", "uranium"]
    assert sum(card.mark == "++" for card in FUEL_CARDS) == 4


@pytest.mark.parametrize(("game", "size"), [("cards", 5), ("classic", 6), ("deluxe", 6)])
def test_demolition_payouts_rise_from_card_to_card_and_favour_the_first(game, size):
    stack = Setup.of(game, demolition=True).demolition
    assert len(stack) == size
    assert all(a.first < b.first and a.later < b.later for a, b in pairwise(stack))
    assert all(card.first > card.later for card in stack)


def test_the_card_games_first_demolition_card_pays_1_and_0():
    assert Setup.of("cards", demolition=True).demolition[0] == (1, 0)


def test_both_board_games_use_the_same_demolition_cards():
    classic, deluxe = (Setup.of(game, demolition=True) for game in ("classic", "deluxe"))
    assert classic.demolition == deluxe.demolition
