"""Bots for all three games. They see a `Position`, which holds just what a player sees."""

from pgnet.bots.levels import LEVELS, decide
from pgnet.bots.simulation import Results, simulate

__all__ = ["LEVELS", "Results", "decide", "simulate"]
