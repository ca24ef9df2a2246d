"""Timing, and running pgnet as a user would."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PGNET = str(Path(sys.executable).with_name("pgnet"))


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def start(command: str) -> subprocess.Popen[str]:
    arguments = [PGNET, *command.split(), "--json"]
    return subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)


def next_event(peer: subprocess.Popen[str], kind: str) -> Any:
    assert peer.stdout is not None
    return next(event for event in map(json.loads, peer.stdout) if event["event"] == kind)


def table(players: int, seat_options: str) -> list[subprocess.Popen[str]]:
    host = start(f"host --players {players} {seat_options}")
    invite = next_event(host, "invite")["invite"]
    return [host, *(start(f"join {invite} {seat_options}") for _ in range(players - 1))]
