"""Whether components make a game that can be finished. They may come from a file or a host."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.components import (
    ECOLOGICAL,
    FUEL_CARD_LATE_SETS,
    FUEL_CARD_PLAYERS,
    HYBRID,
    Board,
    FuelCard,
    Payout,
    Plant,
    SetupError,
    Tables,
    name_plants,
)
from engine.editions import Edition
from engine.fuel.cards import COLUMN_PRICES, CardMarket
from engine.grid import is_connected, region_choices
from engine.names import fold, listed

MAX_CITIES = 150
MAX_LINKS = 600
MAX_REGIONS = 10
MAX_CARDS = 200
MAX_NAME = 40
MAX_FIGURE = 999
MAX_BURNS = 6


def within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise SetupError(f"{what} must be from {least} to {most}, not {value}")


def check_board(board: Board) -> None:
    within("The number of cities", len(board.cities), 1, MAX_CITIES)
    within("The number of links", len(board.links), 1, MAX_LINKS)
    within("The number of regions", len(board.regions), 1, MAX_REGIONS)
    for name in (board.name, board.like or board.name, *board.regions):
        _check_name(name)
    for city in board.cities:
        within(f"The number of other names of {city.name!r}", len(city.aliases), 0, 5)
        for name in (city.name, *city.aliases):
            _check_name(name)
        within(f"The latitude of {city.name}, times 100,", city.north, -9000, 9000)
        within(f"The longitude of {city.name}, times 100,", city.east, -36000, 36000)
    _check_distinct("city", (fold(city.name) for city in board.cities))
    _check_distinct("region", map(fold, board.regions))
    cities = {city.name for city in board.cities}
    for a, b, cost in board.links:
        if a not in cities or b not in cities or a == b:
            raise SetupError(f"The link from {a!r} to {b!r} does not join two cities of the map")
        within(f"The cost from {a} to {b}", cost, 0, MAX_FIGURE)
    _check_distinct("link", (" to ".join(sorted(link[:2])) for link in board.links))
    for region in board.regions:
        if not is_connected(board, [region]):
            raise SetupError(f"The region {region} is split: link its cities to each other")


def check_regions(board: Board, tables: Tables, regions: Sequence[str], end_at: int) -> None:
    """Check the chosen `regions` or, if there are none, all that chance may choose."""
    for region in regions:
        if region not in board.regions:
            raise SetupError(f"There is no region {region!r}; the map has {listed(board.regions)}")
    if regions and not len(regions) == len(set(regions)) == tables.regions:
        raise SetupError(f"This many players need {tables.regions} different regions")
    if regions and not is_connected(board, regions):
        raise SetupError(f"The regions {listed(regions)} do not touch")
    choices = [regions] if regions else region_choices(board, tables.regions)
    if not choices:
        raise SetupError(f"This many players need {tables.regions} regions that touch")
    for choice in choices:
        cities = sum(city.region in choice for city in board.cities)
        if cities < end_at:
            raise SetupError(
                f"The game ends at {end_at} cities, but {listed(choice)} have only {cities}"
            )


def check_plants(plants: Sequence[Plant], edition: Edition, tables: Tables, players: int) -> None:
    within("The number of plants", len(plants), 1, MAX_CARDS)
    if tuple(plants) != name_plants(plants):
        raise SetupError("The plants must be in order and named by their numbers")
    for plant in plants:
        kinds = (*edition.fuels, HYBRID, ECOLOGICAL)
        if plant.fuel not in kinds:
            raise SetupError(f"Plant {plant.name} burns {plant.fuel!r}, not {listed(kinds, 'or')}")
        within("A plant's number", plant.number, 1, MAX_FIGURE)
        least, most = (0, 0) if plant.fuel == ECOLOGICAL else (1, MAX_BURNS)
        within(f"The fuel that plant {plant.name} burns", plant.burns, least, most)
        within(f"The output of plant {plant.name}", plant.output, 1, MAX_FIGURE)
    dark = sum(plant.dark for plant in plants)
    light = len(plants) - dark
    if edition.random_opening:
        needed = edition.market_size + edition.dark_on_top + tables.dark_removed
        within("The number of plants with dark backs", dark, needed, MAX_CARDS)
    else:
        within("The number of plants with dark backs", dark, 0, 0)
        light -= edition.market_size
    if light < tables.light_removed + players:
        raise SetupError(f"{len(plants)} plants are too few for {players} players")


def check_fuel_cards(
    cards: Sequence[FuelCard], edition: Edition, tables: Tables, players: int
) -> None:
    within("The number of fuel cards", len(cards), 0, MAX_CARDS)
    marks = (*FUEL_CARD_PLAYERS, *FUEL_CARD_LATE_SETS)
    for card in cards:
        if card.fuel not in edition.fuels:
            raise SetupError(f"A fuel card shows {card.fuel!r}, not {listed(edition.fuels, 'or')}")
        if card.mark not in marks:
            raise SetupError(f"A fuel card is marked {card.mark!r}, not {listed(marks, 'or')}")
        within("The units on a fuel card", card.units, 1, MAX_BURNS)
    needed = tables.column_height * len(COLUMN_PRICES)
    if len(CardMarket.opening(cards, players, tables.column_height).deck) < needed:
        raise SetupError(f"{players} players need at least {needed} fuel cards")


def check_demolition(payouts: Sequence[Payout]) -> None:
    within("The number of Demolition cards", len(payouts), 0, MAX_CARDS)
    for payout in payouts:
        for amount in payout:
            within("A Demolition payout", amount, 0, MAX_FIGURE)


def _check_name(name: str) -> None:
    tidy = name.isprintable() and name == " ".join(name.split()) and "," not in name
    if not (tidy and fold(name) and len(name) <= MAX_NAME):
        raise SetupError(
            f"{name[:MAX_NAME]!r} is no usable name: use up to {MAX_NAME} printable "
            "characters, with a letter or digit and no comma"
        )


def _check_distinct(kind: str, keys: Iterable[str]) -> None:
    for key, count in Counter(keys).items():
        if count > 1:
            raise SetupError(f"The {kind} {key!r} appears {count} times")
