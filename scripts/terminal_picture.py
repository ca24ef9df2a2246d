"""Turn a terminal's screen into a picture.

tmux capture-pane -e -N -p | python scripts/terminal_picture.py screen.png [--light]
"""

import argparse
import re
import sys
from functools import cache

import pyte
from PIL import Image, ImageDraw, ImageFont
from wcwidth import wcswidth

FONT_SIZE = 15
CELL_WIDTH, CELL_HEIGHT = 9, 18
MARGIN = 10
#: Ink and paper.
DARK, LIGHT = ("#d8d8d8", "#15171c"), ("#1c1c1c", "#ffffff")
#: pyte's names for the colours that Pillow knows by others.
ANSI = {"brown": "#c4a000", "blue": "#3465a4", "green": "#4e9a06", "brightblack": "#767676"}


def picture(screen: pyte.Screen, *, light: bool = False) -> Image.Image:
    ink, paper = LIGHT if light else DARK
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    draw = ImageDraw.Draw(image)
    letters = []
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = _colour(cell.fg, ink), _colour(cell.bg, paper)
            if cell.reverse:
                front, back = back, front
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            right, bottom = x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1
            draw.rectangle((x, y, right, bottom), back)
            if cell.underscore:
                draw.line((x, bottom - 1, right, bottom - 1), front)
            if cell.data.strip():
                letters.append(((x, y), cell.data, front, _font(cell.bold)))
    # Letters go last, since a wide one reaches into the next cell.
    for letter in letters:
        draw.text(*letter)
    return image


def screen_of(output: str) -> pyte.Screen:
    """A screen just large enough for lines of text with colour codes."""
    lines = output.removesuffix("\n").split("\n")
    columns = max(wcswidth(re.sub(r"\x1b\[[0-9;]*m", "", line)) for line in lines)
    screen = pyte.Screen(max(columns, 1), len(lines))
    pyte.Stream(screen).feed("\r\n".join(lines))
    return screen


def _colour(name: str, default: str) -> str:
    if name == "default":
        return default
    if re.fullmatch("[0-9a-f]{6}", name):
        return f"#{name}"
    return ANSI.get(name) or ANSI.get(name.removeprefix("bright"), name.removeprefix("bright"))


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_SIZE)


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw the screen on standard input as a picture.")
    parser.add_argument("file", help="the PNG to write")
    parser.add_argument("--light", action="store_true", help="dark text on white")
    arguments = parser.parse_args()
    screen = screen_of(sys.stdin.buffer.read().decode(errors="replace"))
    picture(screen, light=arguments.light).save(arguments.file)


if __name__ == "__main__":
    main()
