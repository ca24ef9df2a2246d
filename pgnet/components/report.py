"""Checking one file: which games and numbers of players it serves, and what it changes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine import Setup, SetupError
from engine.editions import CARDS, GAMES
from engine.names import listed
from engine.setup import MAX_PLAYERS, MIN_PLAYERS
from pgnet.components import cards, maps
from pgnet.components.files import option_for, read_any, with_cards
from pgnet.components.notes import differences, size_of
from pgnet.components.sheet import Sheet
from pgnet.errors import BadInput

Maker = Callable[[str, int], Setup]


def check(path: str | Path, game: str | None = None) -> list[str]:
    """Sentences about a file that makes a game. Without `game`, the one it is nearest to."""
    path = Path(path)
    sheet = read_any(path)
    make, games = _maker(sheet)
    game = game or games[0]
    setups, refusals = {}, {}
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        try:
            setups[players] = make(game, players)
        except SetupError as error:
            refusals[players] = str(error)
    if not setups:
        raise BadInput(f"{path}: {refusals[MIN_PLAYERS]}.")
    setup = setups[min(setups)]
    return [
        f"{path}: {_contents(sheet, setup)}, fit for {listed(setups, 'or')} players.",
        *(f"Not for {players}: {why}." for players, why in refusals.items()),
        *(differences(setup) or ["Nothing differs from the shipped set."]),
        f"Play it with: --game {game} {option_for(sheet)} {_as_typed(path)}",
    ]


def _as_typed(path: Path) -> str:
    """Double quotes keep a name with spaces whole in every system's shell."""
    return f'"{path}"' if " " in str(path) else str(path)


def _maker(sheet: Sheet) -> tuple[Maker, Sequence[str]]:
    """How to make a setup with the sheet, and the games that it suits, the likeliest first."""
    if sheet.layout is maps.MAP:
        board = maps.read_map(sheet)
        games = [game for game, edition in GAMES.items() if board.like in edition.maps]
        return lambda game, players: Setup.of(game, players, map=board), [*games, *GAMES]

    def make(game: str, players: int) -> Setup:
        return with_cards(Setup.of(game, players), sheet)

    if sheet.layout is cards.FUEL_CARDS:
        return make, [CARDS.game]
    return make, sorted(GAMES, key=lambda game: -_likeness(sheet, game))


def _likeness(sheet: Sheet, game: str) -> int:
    """How many rows read as cards of `game`, counting double those that it ships."""
    setup = Setup.of(game, demolition=True)
    shipped = {plant[:-1] for plant in setup.plants} | set(setup.demolition)
    score = -abs(len(sheet.rows) - len(setup.demolition)) * (sheet.layout is cards.DEMOLITION)
    for row in sheet.rows:
        one = sheet._replace(rows=[row])
        try:
            if sheet.layout is cards.PLANTS:
                faces = {plant[:-1] for plant in cards.read_plants(one, setup.edition)}
                score += 1 + bool(faces & shipped)
            else:
                score += 1 + (cards.read_demolition(one)[0] in shipped)
        except BadInput:
            continue
    return score


def _contents(sheet: Sheet, setup: Setup) -> str:
    if sheet.layout is maps.MAP and setup.board:
        return f"the map {setup.board.name}, with {size_of(setup.board)}"
    if sheet.layout is cards.PLANTS:
        return f"{len(setup.plants)} plants"
    if sheet.layout is cards.FUEL_CARDS:
        return f"{len(setup.fuel_cards)} fuel cards"
    return f"a Demolition stack of {len(setup.demolition)}"
