"""Separate processes on loopback play to the end."""

import pytest

from tests.support.peers import pgnet, verified


def test_six_peers_agree_on_every_entry_and_every_record_verifies(peers):
    table = peers.table(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"])
    results = [peer.finish() for peer in table]

    hashes = table[0].hashes()
    assert list(hashes) == list(range(1, len(hashes) + 1))
    assert len(hashes) > 200
    for seed, (peer, over) in enumerate(zip(table, results, strict=True)):
        assert peer.hashes() == hashes
        report = verified(over["record"], PYTHONHASHSEED=str(seed))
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
    assert verified(over["record"])["game"] == title


def test_only_the_host_needs_the_file_of_a_custom_component(peers, tmp_path):
    plants = tmp_path / "plants.csv"
    assert pgnet("components", "export", "plants", "-o", plants).returncode == 0
    lines = plants.read_text("utf-8-sig").splitlines()
    plants.write_text("\n".join(lines[:-1]), "utf-8")

    host = peers.start("Ada", "host", "--players", 2, "--plants", plants, "--auto", "easy")
    invite = host.wait("invite")["invite"]
    plants.unlink()
    guest = peers.start("Bo", "join", invite, "--auto", "easy")

    assert "50" in " ".join(guest.wait("start")["notes"])
    assert verified(guest.finish()["record"])["finished"]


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
    assert verified(over["record"])["players"] == ["Ada", "Bo"]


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
    assert errors["dance"] == "'dance' is neither a move nor a command"
    assert verified(player.finish()["record"])["finished"]
