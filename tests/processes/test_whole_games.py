"""Separate processes on loopback play to the end."""

import json
import subprocess

import pytest

from tests.support.in_process import pgnet_here
from tests.support.peers import PATIENCE, PGNET, verified


def verified_here(record):
    return json.loads(pgnet_here("verify", "--json", record).stdout)


def test_six_peers_agree_on_every_entry_and_every_record_verifies(peers):
    table = peers.table(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"])
    results = [peer.finish() for peer in table]

    hashes = table[0].hashes()
    assert list(hashes) == list(range(1, len(hashes) + 1))
    assert len(hashes) > 200
    assert all(peer.events[-1]["event"] == "over" for peer in table)
    for seed, (peer, over) in enumerate(zip(table, results, strict=True)):
        assert peer.hashes() == hashes
        record = over["record"]
        report = verified(record, PYTHONHASHSEED=str(seed)) if seed < 2 else verified_here(record)
        assert report["valid"] is report["finished"] is True
        assert report["state_hash"] == over["state_hash"] == hashes[len(hashes)]
        assert report["winners"] == over["winners"] == results[0]["winners"]
        assert report["culprits"] == []


@pytest.mark.parametrize(
    ("options", "title"),
    [
        (["--game", "deluxe", "--demolition"], "deluxe, north-america, Demolition"),
        (["--map", "europe", "--end-at", "8"], "deluxe, europe"),
        (["--game", "cards", "--demolition"], "cards, Demolition"),
    ],
)
def test_each_edition_finishes_and_verifies(peers, options, title):
    host, guest = peers.table(["Ada", "Bo"], *options)
    over = guest.finish()
    assert host.finish()["state_hash"] == over["state_hash"]
    assert verified_here(over["record"])["game"] == title


def test_only_the_host_needs_the_file_of_a_custom_component(peers, tmp_path):
    plants = tmp_path / "plants.csv"
    assert pgnet_here("components", "export", "plants", "-o", plants).returncode == 0
    lines = plants.read_text("utf-8-sig").splitlines()
    plants.write_text("\n".join(lines[:-1]), "utf-8")

    table = ("--players", 2, "--plants", plants, "--end-at", 5)
    host = peers.start("Ada", "host", *table, "--auto", "easy")
    invite = host.wait("invite")["invite"]
    plants.unlink()
    guest = peers.start("Bo", "join", invite, "--auto", "easy")

    assert "50" in " ".join(guest.wait("start")["notes"])
    assert verified_here(guest.finish()["record"])["finished"]


def test_two_peers_share_a_home_though_nobody_reads_the_hosts_events():
    seat = ["--json", "--auto", "easy"]
    table = ["host", "--players", "3", "--bots", "1", "--level", "easy", "--end-at", "4"]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*PGNET, *table, *seat], **streams) as host:
        try:
            invite = json.loads(host.stdout.readline())["invite"]
            host.stdin.write((b"x" * 4000 + b"\n") * 500)  # its refusals fill any pipe
            guest = pgnet_here("join", invite, *seat)
            outputs = host.communicate(timeout=PATIENCE)[0], guest.stdout
        finally:
            host.kill()
    assert host.returncode == guest.returncode == 0
    records = {json.loads(output.splitlines()[-1])["record"] for output in outputs}
    assert [verified_here(record)["unsigned"] for record in records] == [[], []]


def test_a_spectator_verifies_a_game_from_the_middle_and_cannot_move(peers):
    host, guest = peers.table(["Ada", "Bo"], "--end-at", 5, seat=())
    guest.wait_for_entry(1)
    spectator = peers.start("Cy", "watch", host.wait("invite")["invite"])
    spectator.wait_for_entry(1)
    spectator.send("say let me play")
    spectator.wait("error")
    guest.send("say good luck")
    assert spectator.wait("chat") == {"event": "chat", "name": "Bo", "text": "good luck"}

    for player in (host, guest):
        player.send("away easy")
    over = spectator.finish()
    assert over["state_hash"] == host.finish()["state_hash"]
    assert spectator.all("turn") == []
    assert {event["splits_table"] for event in guest.all("peers")} == {False}
    assert verified_here(over["record"])["players"] == ["Ada", "Bo"]


def test_a_program_plays_through_standard_input(peers):
    player = peers.start("Ada", "play", "--players", 2, "--level", "easy", "--end-at", 2)
    player.send("scrap 99", "dance")
    seen = 0
    while (turn := player.wait("turn", since=seen))["state"]["phase"] != "build":
        seen = player.events.index(turn, seen) + 1
        player.send(turn["legal"][0].upper())
    assert turn["state"]["players"][0]["plants"] != []
    player.send("away easy")

    errors = {event["line"]: event["error"] for event in player.all("error")}
    assert errors["scrap 99"].startswith("You cannot scrap now")
    assert errors["dance"].startswith("'dance' is neither a move nor a command")
    assert verified_here(player.finish()["record"])["finished"]
