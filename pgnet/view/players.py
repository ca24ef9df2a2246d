"""The players in turn order, with the Trust or the Bank in its place: one row each."""

from collections.abc import Mapping

from engine import Plant, Position
from engine.fuel.market import RIVAL
from pgnet.view import plants, text
from pgnet.view.scene import Scene
from pgnet.view.text import Line
from pgnet.view.theme import ACCENT, BOLD, DIM, FAINT, GOOD, SELECTED, ink

#: Ever tighter forms of the table: the longest name, and whether plants and fuel are abbreviated.
_FORMS = ((20, False, False), (12, False, False), (12, False, True), (12, True, False))
_FORMS_WHEN_NARROW = ((12, True, True), (8, True, True), (5, True, True))


def turn_order(position: Position) -> list[int]:
    """The seats, with the rival, who is always second."""
    first, *rest = position.order
    return [first, *[RIVAL] * bool(position.rival), *rest]


def plants_of(position: Position, seat: int) -> tuple[Plant, ...]:
    return (
        position.rival.plants if seat == RIVAL and position.rival else position.players[seat].plants
    )


def fuel_of(position: Position, seat: int) -> Mapping[str, int]:
    if seat == RIVAL and position.rival:
        return dict(position.rival.fuel)
    return {fuel: units for fuel, units in position.players[seat].fuel.items() if units}


def players_table(scene: Scene, width: int) -> list[Line]:
    """`Power` is what a player's fuel can run, out of what their plants could."""
    position = scene.position
    seats = turn_order(position)
    titles = ["Turn order", "Money", "Cities" if position.setup.board else "Income", "Power"]
    heads: list[Line] = [[(FAINT, "─ "), (BOLD, titles[0])]]
    heads += [[(DIM, title)] for title in (*titles[1:], "Plants", "Fuel", "")]
    figures = [_figures(scene, seat) for seat in seats]
    for longest, short_plants, short_fuel in _FORMS + _FORMS_WHEN_NARROW:
        rows = [
            [
                _name(scene, seat, longest),
                *row,
                owned,
                _fuel(position, seat, short_fuel),
                scene.notes.get(seat, []),
            ]
            for seat, row, owned in zip(seats, figures, _plants(scene, short_plants), strict=True)
        ]
        lines = _tabulate([heads, *rows], "  " if longest > 8 else " ")
        if max(map(text.width, lines)) <= width:
            break
    return lines


def players_line(scene: Scene, width: int) -> Line:
    """Everyone's cities and money, on one line."""
    position = scene.position

    def form(named: bool, power: bool) -> Line:
        parts = []
        for seat in position.order:
            player, money = position.players[seat], scene.money(seat)
            part = [(ACCENT, "▶" * (seat == position.to_move)), *scene.cast.chip(seat)]
            part += [("", " "), *scene.cast.label(seat)] * named
            part += [(BOLD, f" ${money}")] * (money is not None)
            part += [("", f" {len(player.cities)}⌂")]
            parts.append(part + [(DIM, f" power {player.best_output()}")] * power)
        return text.joined(parts, "  " if power else " ")

    return text.first_fitting(width, form(True, True), form(False, True), form(False, False))


def own_cards(scene: Scene, width: int) -> list[Line]:
    """The viewer's plants as cards, beside their fuel and the room for more."""
    position, seat = scene.position, scene.viewer
    if seat is None or not position.players[seat].plants:
        return []
    player, cards = position.players[seat], []
    size = min(14, width // max(4, len(player.plants)))
    for plant in player.plants:
        style = _plant_style(scene, seat, plant)
        foot = [(style, "✓ runs")] if _runs(scene, seat, plant) else []
        lines = plants.card(plant, position.edition, size, "" if style == BOLD else style, foot)
        cards.append([text.aimed(line, "owned", plant.name) for line in lines])
    store = [
        [(ink(fuel), f" {fuel:8}"), (BOLD, str(units)), (DIM, f" of {player.storage.limit(fuel)}")]
        for fuel, units in player.fuel.items()
        if player.storage.limit(fuel)
    ]
    used = size * len(cards)
    row = text.beside(plants.in_a_row(cards), used, store if width - used >= 17 else [])
    return [text.rule(f"{scene.cast.name(seat)}’s plants", width), *row]


def _name(scene: Scene, seat: int, longest: int) -> Line:
    position = scene.position
    mark = (DIM, "  ")
    if seat == position.to_move:
        mark = (ACCENT, "▶ ")
    elif seat != RIVAL and position.waiting and seat not in position.waiting:
        mark = (DIM, "✓ ")
    style, name = scene.who(seat)[0]
    style += " underline" * (seat == scene.viewer)
    return [mark, *scene.cast.chip(seat), ("", " "), (style, text.clip(name, longest))]


def _figures(scene: Scene, seat: int) -> list[Line]:
    position = scene.position
    if seat == RIVAL:
        houses = sum(RIVAL in slots for slots in position.houses.values())
        assert position.rival is not None
        spare = [(DIM, f"+{position.rival.houses}")] * bool(position.rival.houses)
        return [[], [("", f"{houses:3}"), *spare] if position.houses else [], []]
    player, money = position.players[seat], scene.money(seat)
    rank = len(player.cities) if position.setup.board else f"${player.income}"
    return [
        [(DIM, "    ?") if money is None else (BOLD, f"${money}".rjust(5))],
        [(BOLD, f"{rank:>3}")],
        [("", f"{player.best_output():2}"), (DIM, f"/{player.capacity}")],
    ]


def _plants(scene: Scene, short: bool) -> list[Line]:
    """Each seat's plants, in columns unless they are abbreviated."""
    position, rows = scene.position, []
    for seat in turn_order(position):
        row = []
        for plant in plants_of(position, seat):
            style = _plant_style(scene, seat, plant)
            chip = plants.chip(plant, position.edition, short=short, style=style)
            chip[1] = (GOOD, "✓") if _runs(scene, seat, plant) else chip[1]
            chip.insert(0, ("", " " * (len(plant.name) == 1)))
            row.append(text.aimed(chip, "owned", plant.name) if seat == scene.viewer else chip)
        rows.append(row)
    most = max(map(len, rows))
    return _tabulate([row + [[]] * (most - len(row)) for row in rows], " ")


def _runs(scene: Scene, seat: int, plant: Plant) -> bool:
    fired = seat == scene.position.to_move and plant in scene.position.fired
    return fired or (seat == scene.viewer and plant.name in scene.marked)


def _plant_style(scene: Scene, seat: int, plant: Plant) -> str:
    if seat == scene.viewer and scene.chosen("owned") == plant.name:
        return SELECTED
    return GOOD if _runs(scene, seat, plant) else BOLD


def _fuel(position: Position, seat: int, short: bool) -> Line:
    return text.joined(
        [(BOLD, str(units)), (ink(fuel), fuel[0] if short else f" {fuel}")]
        for fuel, units in fuel_of(position, seat).items()
    )


def _tabulate(rows: list[list[Line]], gap: str) -> list[Line]:
    widths = [max(map(text.width, column)) for column in zip(*rows, strict=True)]
    return [
        text.joined((text.fit(cell, size) for cell, size in zip(row, widths, strict=True)), gap)
        for row in rows
    ]
