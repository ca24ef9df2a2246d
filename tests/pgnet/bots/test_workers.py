"""Ctrl-C ends a simulation's processes at once and in silence, whenever it comes."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")

#: Each worker loads the script anew. It reports that and its game, and waits for the test.
SCRIPT = """
import os, signal, sys, time
from engine import Setup
from pgnet.bots import simulate

def ponderer(position):
    os.write(1, b"thinking\\n")
    time.sleep(600)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        simulate(Setup.of("classic", 2), [ponderer, ponderer], games=8, jobs=2)
    except KeyboardInterrupt:
        sys.exit(130)
else:
    os.write(1, b"loading\\n")
    os.read(0, 1)
"""


@pytest.mark.parametrize(
    ("stage", "send"),
    [("loading", "killpg"), ("thinking", "killpg"), ("thinking", "kill")],
    ids=["while they load", "while they play", "only the parent"],
)
def test_ctrl_c_ends_every_process_without_a_traceback(tmp_path, stage, send):
    script = tmp_path / "match.py"
    script.write_text(SCRIPT)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    match = subprocess.Popen([sys.executable, script], start_new_session=True, text=True, **pipes)
    try:
        assert [match.stdout.readline() for _ in range(2)] == ["loading\n"] * 2
        if stage == "thinking":
            print("go", file=match.stdin, flush=True)
            assert match.stdout.readline() == "thinking\n"
        getattr(os, send)(match.pid, signal.SIGINT)
        _, errors = match.communicate(timeout=30)
    finally:
        match.kill()
    assert (match.returncode, errors) == (130, "")
