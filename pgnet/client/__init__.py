"""All that a person does at the keyboard.

`desk` is the core. The full `screen` and the line-by-line `plain` game are two ways to show it.
Each is imported when it is needed, since prompt_toolkit is slow to load.
"""

from pgnet.client.dialogs import choose, confirm, menu
from pgnet.client.front_ends import run
from pgnet.client.look import Look

__all__ = ["Look", "choose", "confirm", "menu", "run"]
