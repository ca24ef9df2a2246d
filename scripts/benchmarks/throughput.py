"""Whole games a second, and the cost of verifying one."""

import json
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from benchmarks.tools import PGNET, next_event, seconds, table
from pgnet.session.records import open_record
from protocol.wire import crypto


def games(_: Path) -> Iterator[str]:
    command = "simulate --games 1000 --levels easy,easy,easy,easy --seed 1 --jobs 1 --json"
    report = json.loads(subprocess.check_output([PGNET, *command.split()]))
    yield f"games a second: {report['finished'] / report['seconds']:.0f}"


def verify(_: Path) -> Iterator[str]:
    for players in (2, 4, 6):
        yield f"verify, {players} peers: {_verify(_record_of_real_peers(players))}"


def _verify(record: Path) -> str:
    with patch.object(crypto, "is_signature", wraps=crypto.is_signature) as spy:
        open_record(record)
    calls = [call.args for call in spy.call_args_list]
    checks = [(Ed25519PublicKey.from_public_bytes(key), signed) for key, *signed in calls]
    whole = seconds(lambda: open_record(record), 9)
    floor = seconds(lambda: [key.verify(*signed) for key, signed in checks], 9)
    command = seconds(lambda: subprocess.check_output([PGNET, "verify", record]), 5)
    return (
        f"{whole * 1e3:.0f} ms; its {len(checks)} signatures alone {floor * 1e3:.0f} ms; "
        f"{whole / floor:.2f} times the floor; with Python's start {command * 1e3:.0f} ms"
    )


def _record_of_real_peers(players: int) -> Path:
    peers = table(players, "--auto easy")
    with ThreadPoolExecutor(players) as readers:
        over, *_ = readers.map(lambda peer: next_event(peer, "over"), peers)
    for peer in peers:
        peer.communicate()
    return Path(over["record"])
