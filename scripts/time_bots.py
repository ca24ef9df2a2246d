"""How much CPU time a call of `decide` takes, for each level, in four-player classic games."""

import argparse
from functools import partial
from statistics import mean
from time import process_time

from engine import Move, Position, Setup
from pgnet.bots import decide, simulate

GAMES = {"easy": 100, "normal": 100, "hard": 8}


def timed(level: str, seconds: list[float], position: Position) -> list[Move]:
    start = process_time()
    moves = decide(position, level)
    seconds.append(process_time() - start)
    return moves


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for level, games in GAMES.items():
        seconds: list[float] = []
        bots = (partial(timed, level, seconds), "normal", "normal", "normal")
        simulate(Setup.of("classic", 4), bots, games)
        print(
            f"{level}: {1000 * mean(seconds):.2f} ms on average, {1000 * max(seconds):.0f} ms at "
            f"most, {sum(seconds) / games:.3f} s a game"
        )


if __name__ == "__main__":
    main()
