"""Whatever keeps a player from a table gets one clear sentence, and harms nobody."""

import socket
from dataclasses import replace

from pgnet.net import Invite
from tests.support.peers import pgnet, refusal


def test_a_mistyped_invite(peers):
    invite = peers.start("Ada", "host").wait("invite")["invite"]
    mistyped = invite[:20] + ("a" if invite[20] != "a" else "b") + invite[21:]
    assert "invite" in refusal(pgnet("join", mistyped, "--json"), 2)


def test_the_invite_of_another_table(peers):
    host = peers.start("Ada", "host")
    invite = Invite.parse(host.wait("invite")["invite"])
    wrong = replace(invite, secret=bytes(len(invite.secret)))
    assert "invite" in refusal(pgnet("join", wrong, "--json"), 1)
    assert {len(lobby["seats"]) for lobby in host.all("lobby")} == {1}


def test_a_table_without_enough_free_seats(peers):
    invite = peers.start("Ada", "host", "--players", 2).wait("invite")["invite"]
    done = pgnet("join", invite, "--name", "Bo", "--name", "Cy", "--json")
    assert "table is full" in refusal(done, 1)


def test_a_table_that_is_full_and_has_started(peers):
    host, guest = peers.table(["Ada", "Bo"], seat=())
    guest.wait("start")
    sentence = refusal(pgnet("join", host.wait("invite")["invite"], "--json"), 1)
    assert "pgnet watch" in sentence


def test_a_named_port_that_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = refusal(pgnet("host", "--json", "--bind", f"127.0.0.1:{port}"), 1)
    assert str(port) in sentence
    assert "in use" in sentence


def test_a_check_of_the_connection_takes_no_seat(peers):
    host = peers.start("Ada", "host", "--players", 2)
    invite = host.wait("invite")["invite"]
    assert "can be reached" in pgnet("join", "--check", invite).stdout
    assert host.all("start") == []
    host.kill()
    assert "127.0.0.1" in refusal(pgnet("join", "--check", invite), 1)
