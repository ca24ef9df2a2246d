"""The transport between machines: discovery, IPv6, routers and changing addresses."""

import sys

import pytest

from pgnet.net import Invite
from tests.support.netns import Lab
from tests.support.netns_process import Process


@pytest.fixture
def lab():
    with Lab() as lab:
        yield lab


def puppet(host, command, *bind):
    process = Process(host, sys.executable, "-m", "tests.pgnet.net.puppet", *bind)
    process.tell(command)
    return process


def assert_linked(sender, receiver, count=1):
    sender.tell(f"send {sender.expect('up', count)['link']} hello{count}")
    receiver.expect("frame", text=f"hello{count}")
    assert sender.errors == receiver.errors == ""


def browse_until(browser, condition):
    for _ in range(10):
        asked = len(browser.all("tables")) + 1
        browser.tell("browse")
        if condition(listings := browser.expect("tables", asked)["listings"]):
            return listings
    pytest.fail(f"still listed: {listings}")


@pytest.mark.parametrize("ipv6", [True, False], ids=["routable", "link-local"])
def test_a_table_is_found_and_joined_with_only_ipv6(lab, ipv6):
    lan = lab.network(ipv4=False, ipv6=ipv6)
    host, visitor = puppet(lan.host(), "host"), puppet(lan.host(), "visit")
    assert host.expect("words") == visitor.expect("words")
    assert_linked(visitor, host)


def test_a_listing_is_on_every_interface_and_follows_the_lobby(lab):
    machine = lab.network().host()
    second = machine.also_on(lab.network()).network
    host, browser = puppet(machine, "host"), puppet(second.host(), "browse")
    browser.expect("tables")
    listing = {"host": "Ada", "game": "classic", "map": "germany", "free_seats": 2}
    assert browse_until(browser, bool) == [listing]
    host.tell("list 1")
    browse_until(browser, lambda listings: listings == [listing | {"free_seats": 1}])
    browser.tell("visit")
    assert_linked(browser, host)
    host.tell("start")
    browse_until(browser, lambda listings: not listings)


def test_private_tables_and_loopback_peers_stay_off_the_lan(lab):
    lan = lab.network()
    with lan.capture() as packets:
        host = puppet(lan.host(), "host private")
        invite = host.expect("open")["invite"]
        assert_linked(puppet(lan.host(), f"join {invite}"), host)
        machine = lan.host()
        local = puppet(machine, "host", "127.0.0.1:0")
        local.tell("browse")
        local.tell(f"join {invite}")
        assert "bound to loopback" in local.expect("failure")["text"]
    assert b"CURVE" in packets
    assert b"_tcp" not in packets
    assert bytes(map(int, machine.address.split("."))) not in packets


def test_a_host_is_joined_by_address_where_multicast_is_blocked(lab):
    lan = lab.network()
    machine = lan.host()
    machine.drop_incoming("udp dport 5353")
    host = puppet(machine, "host")
    host.expect("open")
    assert_linked(puppet(lan.host(), f"visit {machine.address}"), host)


def test_a_running_peer_that_moves_finds_one_that_was_resumed_elsewhere(lab):
    lan = lab.network()
    here, there = lan.host(), lan.host()
    host = puppet(here, "host")
    opened = host.expect("open")
    guest = puppet(there, f"join {opened['invite']}")
    assert_linked(guest, host)
    host.kill()
    here.move()
    there.move()
    assert_linked(guest, puppet(here, f"resume {opened['identity']}"), count=2)
    assert Invite.parse(guest.expect("moved")["invite"]).issuer.addresses[0].host == there.address


def test_a_host_behind_a_router_needs_a_forwarded_port(lab):
    internet = lab.network()
    home, remote = internet.home(), internet.home().host()
    machine = home.host()
    host = puppet(machine, "host")
    host.tell(f"advertise {home.router.address}")
    invite = host.expect("moved")["invite"]
    guest = puppet(remote, f"join {invite}")
    failure = guest.expect("failure")["text"]
    assert all(word in failure for word in (home.router.address, machine.address, "forward"))
    home.forward(17420, machine)
    assert_linked(guest, host)
