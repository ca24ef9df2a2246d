"""The transport between machines: discovery, IPv6, routers and changing addresses."""

import sys
from pathlib import Path

import pytest

from pgnet.net import Invite


def puppet(machine, *commands):
    process = machine.peer(program=(sys.executable, Path(__file__).with_name("puppet.py")))
    process.send(*commands)
    return process


def assert_linked(sender, receiver, link=1):
    sender.wait("up", lambda event: event["link"] == link)
    sender.send(f"send {link} hello")
    assert receiver.wait("frame")["text"] == "hello"


def browse_until(browser, condition):
    for _ in range(10):
        since = len(browser.events)
        browser.send("browse")
        if condition(listings := browser.wait("tables", since=since)["listings"]):
            return listings
    pytest.fail(f"still listed: {listings}")


@pytest.mark.parametrize("ipv6", [True, False], ids=["routable", "link-local"])
def test_a_table_that_opens_later_is_found_and_joined_with_only_ipv6(lab, ipv6):
    lan = lab.network(ipv4=False, ipv6=ipv6)
    host, visitor = puppet(lan.host(), "listen_on *"), puppet(lan.host(), "visit")
    visitor.wait("looking")
    host.send("host")
    assert host.wait("words") == visitor.wait("words")
    assert_linked(visitor, host)


def test_a_listing_is_on_every_interface_and_follows_the_lobby(lab):
    machine = lab.network().host()
    second = machine.also_on(lab.network()).network
    host, browser = puppet(machine, "host"), puppet(second.host(), "listen_on 0.0.0.0")
    listing = {"host": "Ada", "game": "classic", "map": "germany", "free_seats": 2}
    assert browse_until(browser, bool) == [listing]
    host.send("list 1")
    browse_until(browser, lambda listings: listings == [listing | {"free_seats": 1}])
    browser.send("visit")
    assert_linked(browser, host)
    host.send("start")
    browse_until(browser, lambda listings: not listings)


def test_private_tables_and_loopback_peers_stay_off_the_lan(lab):
    lan = lab.network()
    with lan.capture() as packets:
        host = puppet(lan.host(), "host private")
        invite = host.wait("open")["invite"]
        assert_linked(puppet(lan.host(), f"join {invite}"), host)
        machine = lan.host()
        local = puppet(machine, "listen_on 127.0.0.1:0", "host", "browse", f"join {invite}")
        assert "bound to loopback" in local.wait("failure")["text"]
    assert b"CURVE" in packets
    assert b"_tcp" not in packets
    assert bytes(map(int, machine.address.split("."))) not in packets


def test_a_host_is_joined_by_address_where_multicast_is_blocked(lab):
    lan = lab.network()
    machine = lan.host()
    machine.drop_incoming("udp dport 5353")
    host = puppet(machine, "host")
    host.wait("open")
    assert_linked(puppet(lan.host(), f"visit {machine.address}"), host)


def test_a_running_peer_that_moves_finds_one_that_was_resumed_elsewhere(lab):
    lan = lab.network()
    here, there = lan.host(), lan.host()
    host = puppet(here, "host")
    opened = host.wait("open")
    guest = puppet(there, f"join {opened['invite']}")
    assert_linked(guest, host)
    host.kill()
    here.move()
    there.move()
    assert_linked(guest, puppet(here, f"resume {opened['identity']}"), link=2)
    assert Invite.parse(guest.wait("moved")["invite"]).issuer.addresses[0].host == there.address


def test_a_host_behind_a_router_needs_a_forwarded_port(lab):
    internet = lab.network()
    home, remote = internet.home(), internet.home().host()
    machine = home.host()
    host = puppet(machine, "host")
    host.send(f"advertise {home.router.address}")
    invite = host.wait("moved")["invite"]
    guest = puppet(remote, f"join {invite}")
    failure = guest.wait("failure")["text"]
    assert all(word in failure for word in (home.router.address, machine.address, "forward"))
    home.forward(17420, machine)
    assert_linked(guest, host)
