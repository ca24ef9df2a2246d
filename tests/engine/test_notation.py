"""Moves as they are printed, and as people type them."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import AmbiguousMove, IllegalMove, MalformedMove, Move, MoveError, read_moves
from engine.moves import VERBS
from tests.engine.scene import Scene
from tests.engine.test_card_game import table


@cache
def positions():
    fuel_cards = {1: "gas 1", 2: "coal 2, coal 3, gas 2", 3: "coal 1, coal 3"}
    scenes = {
        "nominate": Scene().begin("auction"),
        "bid": Scene().begin("auction").play("auction 4 6"),
        "buy": Scene().give(2, [5, 8]).begin("fuel"),
        "germany": Scene(players=5).begin("build"),
        "europe": Scene("europe", 5).begin("build"),
        "place": Scene("north-america", 2),
        "run": Scene().give(0, [5, 10, 29], coal=2, oil=1).begin("power"),
        "one mix": Scene().give(0, [5], oil=3).begin("power"),
        "scrap": Scene().give(2, [20, 21, 22]).begin("auction").turn_of(2).play("auction 3"),
        "twins": table().lay([4, "5a", "5b", 6, "5c"]).begin("auction"),
        "one twin": table().lay([2, 3, 4, "5b", "5a"]).begin("auction"),
        "cards": table().give(2, [12]).lay_fuel(fuel_cards).begin("fuel"),
    }
    chance = Scene().begin("auction").turn_of(2).position
    chance.play(Move("auction", "3", 3))
    return {name: scene.position for name, scene in scenes.items()} | {"draw": chance}


@pytest.mark.parametrize(
    ("where", "typed", "printed"),
    [
        ("nominate", "  AUCTION   05 ", "auction 5 5"),
        ("nominate", "auction 5 7", "auction 5 7"),
        ("nominate", "Done", "pass"),
        ("bid", "bid", "bid 7"),
        ("buy", "buy coal 3", "buy coal; buy coal; buy coal"),
        ("buy", "buy 2 c, 1 OIL", "buy coal; buy coal; buy oil"),
        ("germany", "build Koln", "build Köln"),
        ("germany", "build KOELN", "build Köln"),
        ("germany", "build Ko\u0308ln", "build Köln"),
        ("germany", "build cologne", "build Köln"),
        ("germany", "build frankfurt main", "build Frankfurt (Main)"),
        ("germany", "build frankf", "build Frankfurt (Main)"),
        ("germany", "build duis, essen", "build Duisburg; build Essen"),
        ("europe", "build Kobenhavn", "build København"),
        ("europe", "build copenhagen", "build København"),
        ("place", "place new york n", "place New York N"),
        ("run", "run 10", "run 10"),
        ("run", "run 10 coal coal", "run 10"),
        ("run", "run 5 oil coal", "run 5 coal oil"),
        ("one mix", "run 5", "run 5 oil oil"),
        ("scrap", "scrap 21", "scrap 21"),
        ("twins", "auction 4", "auction 4 1"),
        ("twins", "auction 5B", "auction 5b 5"),
        ("one twin", "auction 5", "auction 5b 5"),
        ("cards", "buy gas", "buy gas 1 for 1"),
        ("cards", "buy coal 3", "buy coal 3 for 2"),
        ("cards", "buy 3 coal for 3", "buy coal 3 for 3"),
        ("draw", "draw 035", "draw 35"),
    ],
)
def test_typed_forms(where, typed, printed):
    assert "; ".join(map(str, read_moves(positions()[where], typed))) == printed


@pytest.mark.parametrize(
    ("where", "typed", "error", "why"),
    [
        ("nominate", "", MalformedMove, "Type a move"),
        ("nominate", "aution 4", MalformedMove, "did you mean auction"),
        ("nominate", "auction", MalformedMove, "auction PLANT"),
        ("nominate", "auction four", MalformedMove, "not the number of a plant"),
        ("nominate", "auction 4 -5", MalformedMove, "whole number"),
        ("nominate", "auction \x1b[2J", MalformedMove, "plain text"),
        ("nominate", "pass " * 300, MalformedMove, "at most 1000"),
        ("nominate", "build Essen", IllegalMove, "cannot build now"),
        ("buy", "buy coal 0", MalformedMove, "1 to 99"),
        ("buy", "buy wood", MalformedMove, "not a fuel"),
        ("germany", "build Esssen", MalformedMove, "did you mean Essen"),
        ("germany", "build D", AmbiguousMove, "Dortmund, Dresden, Duisburg or Düsseldorf"),
        ("run", "run 29", AmbiguousMove, "run 29 coal or run 29 oil"),
        ("twins", "auction 5", AmbiguousMove, "5a or 5b"),
        ("cards", "buy coal", AmbiguousMove, "buy coal 2 for 2 or buy coal 3 for 2"),
        ("draw", "draw step3", IllegalMove, "Chance cannot"),
    ],
)
def test_each_kind_of_mistake_has_its_own_error(where, typed, error, why):
    with pytest.raises(error, match=why):
        read_moves(positions()[where], typed)


@pytest.mark.parametrize(
    "text", ["Pass", "pass ", "bid 07", "bid", "auction 5", "buy coal 3", "run  5", "bid ５", ""]
)
def test_a_move_has_only_one_printed_form(text):
    with pytest.raises(MalformedMove):
        Move.parse(text)


WORDS = st.sampled_from(
    ["coal", "oil", "g", "for", ",", "0", "1", "3", "5", "5a", "10", "29", "Essen", "new", "²", "٣"]
) | st.text(max_size=6)
TYPED = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS),
    st.lists(WORDS, max_size=5),
)


@given(st.lists(WORDS, max_size=5), st.text())
def test_no_text_crashes_and_a_refusal_changes_nothing(words, noise):
    for original in positions().values():
        texts = [" ".join([verb, *words]) for verb in original.question.answers]
        for text in (*texts, noise):
            position = original.copy()
            before = position.canonical()
            try:
                for move in read_moves(position, text):
                    position.play(move)
                    assert Move.parse(str(move)) == move
                    before = position.canonical()
            except MoveError as error:
                assert str(error).isprintable()  # noqa: PT017
                assert position.canonical() == before


@given(TYPED)
def test_what_parses_prints_back_the_same(text):
    with suppress(MalformedMove):
        assert str(Move.parse(text)) == text
