"""Starting up, redrawing, and what a peer costs while it waits."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import pexpect

from benchmarks.tools import PGNET, next_event, seconds, start

IDLE_SECONDS = 30
#: Output that pauses for this long has ended.
QUIET = 0.15


def screen(_: Path) -> Iterator[str]:
    usage = seconds(lambda: subprocess.check_output([PGNET, "--help"]), 15)
    yield f"pgnet --help: {usage:.3f} s"
    for command, sign in (("", "Host"), ("play --players 6", "Round 1")):
        first = statistics.median(_first_screen(command, sign) for _ in range(7))
        yield f"first screen of 'pgnet {command}': {first:.2f} s"
    game = _terminal("play --players 6 --game deluxe --pace 0")
    game.expect("Round 1")
    time.sleep(3)  # until the bots have moved
    _drain(game)
    redraws = [_redraw(game, key) for key in ("a", "u", "\x7f", "\x7f") * 15]
    game.terminate(force=True)
    median, worst = statistics.median(redraws), max(redraws)
    yield f"redraw after a key, 140x45: median {median * 1e3:.0f} ms, worst {worst * 1e3:.0f} ms"


def idle(_: Path) -> Iterator[str]:
    """One of six peers, with the full screen, while nobody moves."""
    with ExitStack() as stack:
        host = start("host --players 6")
        stack.callback(host.kill)
        invite = next_event(host, "invite")["invite"]
        for _seat in range(4):
            stack.callback(start(f"join {invite}").kill)
        player = _terminal(f"join {invite}")
        stack.callback(player.terminate, force=True)
        _agree_to_start(player)
        time.sleep(10)
        _drain(player)
        before = _cpu_seconds(player.pid)
        time.sleep(IDLE_SECONDS)
        share = (_cpu_seconds(player.pid) - before) / IDLE_SECONDS
        resident = int(Path(f"/proc/{player.pid}/statm").read_text().split()[1])
    megabytes = resident * os.sysconf("SC_PAGE_SIZE") / 1e6
    yield f"a waiting peer: {share:.2%} of a core, {megabytes:.0f} MB"


def _agree_to_start(player: pexpect.spawn) -> None:
    """Again and again, since each peer who sits down withdraws all agreement."""
    for _ in range(30):
        player.send("\r")
        if player.expect([pexpect.TIMEOUT, "Round 1"], timeout=2):
            return
    raise SystemExit("The game did not start.")


def _terminal(command: str) -> pexpect.spawn:
    environment = os.environ | {"TERM": "xterm-256color"}
    child = pexpect.spawn(PGNET, command.split(), dimensions=(45, 140), env=environment)
    child.delaybeforesend = None
    return child


def _first_screen(command: str, sign: str) -> float:
    began = time.perf_counter()
    child = _terminal(command)
    child.expect(sign)
    took = time.perf_counter() - began
    child.terminate(force=True)
    return took


def _redraw(child: pexpect.spawn, key: str) -> float:
    began = time.perf_counter()
    child.send(key)
    return _drain(child) - began


def _drain(child: pexpect.spawn) -> float:
    """Read until all is quiet, and say when the last byte came."""
    last = time.perf_counter()
    with suppress(pexpect.TIMEOUT):
        while child.read_nonblocking(1 << 16, QUIET):
            last = time.perf_counter()
    return last


def _cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9
