"""Everything that shows a game, as functions from a position to lines of (style, text) pairs.

`game_view` composes the screen, `plain` says the same in sentences, and the log tells a `History`.
Nothing here reads a key or writes to a terminal.
"""

from pgnet.view.game import Frame, city_towards, game_view
from pgnet.view.history import History
from pgnet.view.log import log_entries, log_lines, log_sentences
from pgnet.view.map.preview import board_preview
from pgnet.view.scene import Cast, Scene
from pgnet.view.status import stand_in_notice
from pgnet.view.text import Line, Rect, Target, target_at
from pgnet.view.theme import Theme

__all__ = [
    "Cast",
    "Frame",
    "History",
    "Line",
    "Rect",
    "Scene",
    "Target",
    "Theme",
    "board_preview",
    "city_towards",
    "game_view",
    "log_entries",
    "log_lines",
    "log_sentences",
    "stand_in_notice",
    "target_at",
]
