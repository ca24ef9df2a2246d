"""Play random games of every kind, and check the engine's invariants on the way.

    python scripts/soak.py [--games 1000]

A failure names its seed: `random_game(setup_of(...), seed)` plays the same game again.
"""

import time

import click

from tests.engine.invariants import COMBINATIONS, random_game, setup_of


@click.command(help=__doc__)
@click.option("--games", default=1000, show_default=True, help="Of each combination.")
@click.option("--check-every", default=50, show_default=True, help="Moves between checks.")
@click.option("--probe-every", default=400, show_default=True, help="Moves between probes.")
def soak(games: int, check_every: int, probe_every: int) -> None:
    for where, players, demolition in COMBINATIONS:
        name = f"{where}, {players} players{', Demolition' if demolition else ''}"
        setup, rounds = setup_of(where, players, demolition), []
        for seed in range(games):
            try:
                rounds.append(random_game(setup, seed, check_every, probe_every).round)
            except Exception as error:
                error.add_note(f"{name}, seed {seed}")
                raise
        click.echo(f"{name}: {games} games ended, in {min(rounds)} to {max(rounds)} rounds")
    click.echo(f"{games * len(COMBINATIONS)} games in {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    soak()
