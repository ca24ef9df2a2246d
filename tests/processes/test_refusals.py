"""Whatever keeps a player from a table gets one clear sentence, and harms nobody."""

from dataclasses import replace

from pgnet.net import Invite
from tests.support.in_process import pgnet_here
from tests.support.peers import refusal


def test_those_who_are_turned_away_leave_the_table_as_it_was(peers):
    host = peers.start("Ada", "host", "--players", 2)
    invite = host.wait("invite")["invite"]

    mistyped = invite[:20] + ("a" if invite[20] != "a" else "b") + invite[21:]
    assert "invite" in refusal(pgnet_here("join", mistyped, "--json"), 2)

    parsed = Invite.parse(invite)
    of_another_table = replace(parsed, secret=bytes(len(parsed.secret)))
    assert "invite" in refusal(pgnet_here("join", of_another_table, "--json"), 1)

    too_many = pgnet_here("join", invite, "--name", "Bo", "--name", "Cy", "--json")
    assert "table is full" in refusal(too_many, 1)

    assert "can be reached" in pgnet_here("join", "--check", invite).stdout
    host.kill()
    assert {len(lobby["seats"]) for lobby in host.all("lobby")} == {1}
    assert "127.0.0.1" in refusal(pgnet_here("join", "--check", invite), 1)


def test_a_table_that_is_full_and_has_started(peers):
    host, guest = peers.table(["Ada", "Bo"], seat=())
    guest.wait("start")
    sentence = refusal(pgnet_here("join", host.wait("invite")["invite"], "--json"), 1)
    assert "pgnet watch" in sentence
