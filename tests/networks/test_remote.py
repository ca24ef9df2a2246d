"""Players in separate homes, each behind a router that lets nothing in."""

import subprocess
import sys
from pathlib import Path

from tests.networks.players import (
    NAMES,
    assert_finished,
    assert_unreadable,
    chat,
    let_bots_play,
    play_until,
    seat_by_invite,
    until_connected,
)


def start_relay(machine, tap):
    program = Path(__file__).with_name("tapped_relay.py")
    words = (sys.executable, program, tap, "relay", "--bind", "*")
    relay = machine.start(*words, stdout=subprocess.PIPE, text=True)
    assert machine.address in relay.stdout.readline()
    return relay


def test_two_players_behind_routers_finish_with_one_reachable_host(lab):
    internet = lab.network()
    table = seat_by_invite([internet.host(), internet.home().host(), internet.home().host()])
    play_until(table, 1)
    let_bots_play(table)
    assert_finished(table)


def test_three_behind_routers_finish_through_a_relay_that_restarts_and_reads_nothing(lab):
    internet = lab.network()
    server, tap = internet.host(), lab.folder / "tap"
    relay = start_relay(server, tap)
    table = seat_by_invite([internet.home().host() for _ in NAMES], "--relay", server.address)
    play_until(table, 10)
    chat(table)
    relay.kill()
    until_connected(table[0], 1)
    start_relay(server, tap)
    let_bots_play(table)
    assert_finished(table)
    assert_unreadable(tap.read_bytes(), table)


def test_a_remote_player_stays_when_the_host_leaves_and_another_member_invites_them(lab):
    internet = lab.network()
    home = internet.home()
    machines = [home.host(), home.host(), internet.home().host()]
    home.forward(17420, machines[0])
    host, neighbour, remote = table = seat_by_invite(machines, "--advertise", home.router.address)
    play_until(table, 10)
    host.send("leave")
    assert host.exit_status() == 0
    until_connected(remote, 1)

    home.forward(4000, machines[1])
    since = len(neighbour.events)
    neighbour.send(f"address {home.router.address}:4000", "invite")
    invite = neighbour.wait("invite", since=since)["invite"]
    remote.send(f"connect {invite}")
    let_bots_play([neighbour, remote])
    assert len(assert_finished([neighbour, remote])["handovers"]) == 1
