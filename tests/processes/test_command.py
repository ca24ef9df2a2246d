"""The command as a whole: starting, failing, and its records."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from pgnet.net import Invite
from tests.support.peers import pgnet, refusal


@pytest.fixture
def record(peers):
    game = peers.start("Ada", "play", "--players", 2, "--end-at", 3, "--auto", "easy")
    return Path(game.finish()["record"])


def test_help_loads_nothing_heavy():
    script = "import sys, pgnet.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"zmq", "cryptography", "prompt_toolkit", "zeroconf", "asyncio", "engine", "protocol"}
    assert heavy.isdisjoint(loaded)


def test_playing_alone_loads_no_network_library():
    script = "import sys, pgnet.launch.local; print(*sys.modules)"
    assert "zmq" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("play --players 7", 2, "--players"),
        ("play --pace nan", 2, "--pace"),
        ("play --game cards --map usa", 2, "has no map"),
        ("play --players 3 --regions northwest,south,southwest", 2, "do not touch"),
        ("host --bind nowhere:99999", 2, "99999"),
        ("verify missing\x1b[2J.pgnet", 2, "missing?[2J.pgnet"),
        ("resume", 1, "no saved game"),
        ("resume nonesuch", 2, "pgnet games"),
        ("join", 1, "loopback"),
    ],
)
def test_an_error_is_one_line(arguments, status, words):
    assert words in refusal(pgnet(*arguments.split()), status)


def test_verify_names_the_place_of_a_changed_byte_or_a_cut(record):
    sound = record.read_bytes()
    middle = len(sound) * 3 // 4
    record.write_bytes(sound[:middle] + bytes([sound[middle] ^ 1]) + sound[middle + 1 :])
    assert "damaged within bytes" in refusal(pgnet("verify", record), 1)

    record.write_bytes(sound[:-1])
    done = pgnet("verify", "--json", record)
    assert f"cut off at byte {len(sound) - 1}" in refusal(done, 1)
    assert json.loads(done.stdout)["valid"] is False


def test_export_replaces_no_file_unasked(record, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("mine")
    export = ("export", "--home", tmp_path / "Ada", "-o", precious)
    assert "--force" in refusal(pgnet(*export), 2)
    assert precious.read_text() == "mine"
    assert pgnet(*export, "--force").returncode == 0
    assert precious.read_bytes() == record.read_bytes()


def test_a_damaged_game_is_listed_and_refused(record, tmp_path):
    (store,) = (tmp_path / "Ada" / "games").glob("*.game")
    store.write_bytes(store.read_bytes()[:5000])
    assert "unreadable" in pgnet("games", "--home", tmp_path / "Ada").stdout
    assert "damaged" in refusal(pgnet("resume", "--json", "--home", tmp_path / "Ada"), 1)


def test_the_debug_log_holds_no_secret_name_or_chat(peers, tmp_path, monkeypatch):
    monkeypatch.setenv("PGNET_DEBUG_LOG", str(log := tmp_path / "debug.log"))
    host, guest = peers.table(["Adalbert", "Boadicea"], seat=())
    host.send("say the password is swordfish")
    guest.wait("start")
    guest.wait("chat")
    invite = host.wait("invite")["invite"]
    secret = Invite.parse(invite).secret

    text = log.read_text("utf-8")
    assert "Started" in text
    for private in (invite, secret.hex(), repr(secret), "swordfish", "Adalbert", "Boadicea"):
        assert private not in text


def test_a_shell_can_complete_commands():
    assert "_PGNET_COMPLETE" in pgnet("completion", "bash").stdout
    done = pgnet(_PGNET_COMPLETE="bash_complete", COMP_WORDS="pgnet ho", COMP_CWORD="1")
    assert done.stdout.split() == ["plain,host"]
