"""A line for each player across the rounds, marked with their letter."""

from collections.abc import Sequence

from pgnet.view.canvas import Canvas
from pgnet.view.scene import Cast
from pgnet.view.text import Line, Rect
from pgnet.view.theme import BOLD, DIM, FAINT, ink

_AXIS = 4
#: Beside the plot, room for the chips of players who end level.
_CHIPS = 10


def chart(
    series: Sequence[Sequence[int]], ranking: Sequence[int], cast: Cast, width: int, height: int
) -> list[Line]:
    """`series` has each seat's figure by round. Where lines meet, the better ranked is on top."""
    canvas, rounds = Canvas(Rect(0, 0, width, height)), len(series[0])
    top, floor = max(1, *map(max, series)), height - 2
    step = min(16.0, (width - _AXIS - 1 - _CHIPS) / rounds)

    def level(value: int) -> int:
        return floor - round(value * floor / top)

    def column(number: float) -> int:
        return _AXIS + 1 + int(number * step)

    for y in range(floor + 1):
        canvas.put(_AXIS, y, FAINT, "│")
    for value in sorted(range(top + 1), key=lambda value: -abs(value * floor / top % 1 - 0.01)):
        canvas.write(0, level(value), [(DIM, f"{value:3} "), (FAINT, "┤")])
    every = 1 + int((len(str(rounds)) + 0.5) / step)
    for number in range(every, rounds + 1, every):
        canvas.write(column(number) - len(str(number)), floor + 1, [(DIM, str(number))])

    ends: dict[int, Line] = {}
    for place, seat in reversed(list(enumerate(ranking))):
        style, y = ink(cast.colour(seat)), floor
        for number, value in enumerate(series[seat]):
            # Each seat climbs in a column of its own, so that no climb hides another.
            climb = column(number + place / (len(series) + 1))
            cells = range(column(number), column(number + 1))
            _draw_round(canvas, cells, climb, (y, level(value)), style, cast.letter(seat))
            y = level(value)
        ends[y] = cast.chip(seat) + ends.get(y, [])
    for y, chips in ends.items():
        canvas.write(column(rounds), y, chips)
    return canvas.lines()


def _draw_round(
    canvas: Canvas, cells: range, climb: int, levels: tuple[int, int], style: str, letter: str
) -> None:
    before, after = levels
    for x in cells:
        canvas.put(x, before if x < climb else after, style, "─")
    if before != after:
        for y in range(min(levels), max(levels)):
            canvas.put(climb, y, style, "│")
        canvas.put(climb, before, style, "╯" if after < before else "╮")
        canvas.put(climb, after, f"{style} {BOLD}", letter)
