"""Bots for all three games. They see a `Position`, which holds just what a player sees."""

from pgnet.bots.levels import LEVELS, decide

__all__ = ["LEVELS", "decide"]
