"""What a table must be told about a setup: how it differs from the box, and what is made up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from engine import Board, FuelCard, Payout, Plant, Setup, shipped
from engine.components import ECOLOGICAL
from engine.names import listed

#: The changes to one component that are spelled out; the rest are only counted.
MAX_CHANGES = 5

#: For each stand-in, what `pgnet components export` calls it and the option that replaces it.
_REAL_VALUES = {
    "plant cards": ("plants", "--plants"),
    "fuel cards": ("fuel-cards", "--fuel-cards"),
    "Demolition payouts": ("demolition", "--demolition-cards"),
}


def describe(setup: Setup) -> list[str]:
    """Plain sentences for a lobby, and none if the game is played as it comes in the box."""
    return [*_length(setup), *differences(setup), *_stand_ins(setup)]


def differences(setup: Setup) -> list[str]:
    """A sentence for each component that is not the shipped one."""
    game = setup.game
    changes = {
        "plants": _plant_changes(shipped.plants(game), setup.plants),
        "fuel cards": _fuel_card_changes(shipped.fuel_cards(game), setup.fuel_cards),
        "Demolition payouts": _payout_changes(shipped.demolition(game), setup.demolition),
    }
    return _map(setup) + [
        f"The {part} differ from the shipped ones: {_some(found)}."
        for part, found in changes.items()
        if found
    ]


def _length(setup: Setup) -> list[str]:
    if setup.board is None:
        return [f"The game ends after round {setup.end_at} at the latest."] if setup.end_at else []
    usual = shipped.tables(setup.edition, setup.players).cities_to_end
    if setup.end_at in (0, usual):
        return []
    return [f"The game ends at {counted(setup.end_at, 'city', 'cities')}, not at {usual}."]


def _stand_ins(setup: Setup) -> list[str]:
    if not setup.stand_ins:
        return []
    names, options = zip(*(_REAL_VALUES[part] for part in setup.stand_ins), strict=True)
    return [
        f"The {listed(setup.stand_ins)} are stand-ins made for pgnet, not the printed values.",
        f"To use the real ones, run 'pgnet components export {' '.join(names)} --game "
        f"{setup.game}', type in your own cards, and host with {listed(options)}.",
    ]


def _map(setup: Setup) -> list[str]:
    board, maps = setup.board, setup.edition.maps
    if board is None:
        return []
    names = {city.name for city in board.cities}
    original = max(map(shipped.board, shipped.MAPS), key=lambda other: _shared(names, other))
    if 2 * _shared(names, original) <= len(original.cities):
        sentences = [f"The map {board.name} is not a shipped one: it has {size_of(board)}."]
    elif changes := _city_changes(original, board) + _link_changes(original, board):
        sentences = [
            f"The map {board.name} differs from the shipped {original.name}: {_some(changes)}."
        ]
    elif board.name != original.name:
        sentences = [f"The map {board.name} is the shipped {original.name} under another name."]
    else:
        sentences = []
    rules = board.like if board.like in maps else maps[0]
    if rules != original.name or sentences:
        sentences.append(f"The map is played by the rules and fuel tables of {rules}.")
    return sentences


def size_of(board: Board) -> str:
    cities = counted(len(board.cities), "city", "cities")
    regions = counted(len(board.regions), "region", "regions")
    return f"{cities} in {regions} and {counted(len(board.links), 'link', 'links')}"


def counted(count: int, one: str, several: str) -> str:
    return f"{count} {one if count == 1 else several}"


def _shared(names: set[str], board: Board) -> int:
    return sum(city.name in names for city in board.cities)


def _city_changes(original: Board, board: Board) -> list[str]:
    old, new = ({city.name: city for city in each.cities} for each in (original, board))
    changes = [f"{name} is gone" for name in old if name not in new]
    for name, city in new.items():
        if name not in old:
            changes.append(f"{name} is new")
        elif city.region != old[name].region:
            changes.append(f"{name} is in {city.region}, not {old[name].region}")
    if redrawn := sum(
        c._replace(region=old[n].region) != old[n] for n, c in new.items() if n in old
    ):
        changes.append(
            f"{counted(redrawn, 'city has', 'cities have')} other coordinates or aliases"
        )
    return changes


def _link_changes(original: Board, board: Board) -> list[str]:
    old, new = ({(min(a, b), max(a, b)): n for a, b, n in each.links} for each in (original, board))
    changes = []
    for a, b in sorted(old | new):
        was, cost = old.get((a, b)), new.get((a, b))
        if cost is None:
            changes.append(f"the link from {a} to {b} is gone")
        elif was is None:
            changes.append(f"a new link from {a} to {b} costs {cost}")
        elif cost != was:
            changes.append(f"{a} to {b} costs {cost}, not {was}")
    return changes


def _plant_changes(original: Sequence[Plant], plants: Sequence[Plant]) -> list[str]:
    old, new = (Counter(plant._replace(name="") for plant in each) for each in (original, plants))
    gone, added = list((old - new).elements()), list((new - old).elements())
    changes = []
    for number in sorted({plant.number for plant in gone + added}):
        pairs = zip_longest(*([p for p in each if p.number == number] for each in (gone, added)))
        for was, plant in pairs:
            if plant is None:
                changes.append(f"plant {number} is gone")
            elif was is None:
                changes.append(f"a new plant {number} {_face(plant)}")
            elif was.dark != plant.dark:
                back = "dark" if plant.dark else "light"
                changes.append(f"plant {number} has a {back} back and {_face(plant)}")
            else:
                changes.append(f"plant {number} {_face(plant)} (shipped: {_face(was)})")
    return changes


def _face(plant: Plant) -> str:
    fuel = "nothing" if plant.fuel == ECOLOGICAL else f"{plant.burns} {plant.fuel}"
    return f"burns {fuel} for {plant.output}"


def _fuel_card_changes(original: Iterable[FuelCard], cards: Iterable[FuelCard]) -> list[str]:
    old, new = Counter(original), Counter(cards)
    return [
        f"{counted(new[card], 'card', 'cards')} of {card.units} {card.fuel} marked {card.mark}, "
        f"not {old[card]}"
        for card in sorted(old | new)
        if old[card] != new[card]
    ]


def _payout_changes(original: Sequence[Payout], stack: Sequence[Payout]) -> list[str]:
    if not stack:
        return []
    changes = [
        f"card {place} pays {card.first}, then {card.later}"
        for place, (was, card) in enumerate(zip_longest(original, stack), 1)
        if card and card != was
    ]
    if len(stack) != len(original):
        changes.insert(0, f"{counted(len(stack), 'card', 'cards')}, not {len(original)}")
    return changes


def _some(changes: list[str]) -> str:
    rest = len(changes) - MAX_CHANGES
    more = [f"and {counted(rest, 'more change', 'more changes')}"] if rest > 0 else []
    return "; ".join(changes[:MAX_CHANGES] + more)
