"""Runs pgnet from a fresh clone: a game against bots, or the command given as arguments."""

import signal
import subprocess
import sys

from environment import PROGRAMS, prepare

if __name__ == "__main__":
    prepare()
    game = subprocess.Popen([str(PROGRAMS / "pgnet"), *(sys.argv[1:] or ["play"])])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game to handle
    sys.exit(game.wait())
