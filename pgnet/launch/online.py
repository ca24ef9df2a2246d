"""Openings on the network: hosting, joining, watching and coming back."""

import os
from collections.abc import Sequence

from pgnet import net
from pgnet.errors import BadInput, Failure
from pgnet.launch.local import open_table
from pgnet.launch.options import NetworkOptions
from pgnet.launch.runner import Launch
from pgnet.session.autopilot import SeatSeeker
from pgnet.session.game import Game, Terms
from pgnet.session.live import Session
from pgnet.session.network import Network
from protocol import Declined, Player, Table


async def host(
    launch: Launch, where: NetworkOptions, terms: Terms, players: Sequence[Player], private: bool
) -> Session:
    session = open_table(launch, terms, players)
    await _go_online(session, net.Identity.new(private), where)
    return session


async def join(
    launch: Launch, where: NetworkOptions, target: str | None, players: Sequence[Player]
) -> Session:
    try:
        table = Table.join(Game.opening, os.urandom, players)
    except Declined as error:
        raise BadInput(str(error)) from None
    return await _enter(launch, where, table, await _invite(launch, where, target, players[0].name))


async def watch(
    launch: Launch, where: NetworkOptions, target: str, name: str, take_over: bool = False
) -> Session:
    table = Table.watch(Game.opening, os.urandom, name)
    session = await _enter(launch, where, table, await _invite(launch, where, target, name))
    if take_over:
        session.listen(SeatSeeker(session))
    return session


async def come_back(
    session: Session, identity: bytes, where: NetworkOptions, connect: str | None
) -> None:
    """Put a restored game back on the network. What is out of reach now may be back later."""
    network = await _go_online(session, net.Identity.from_bytes(identity), where)
    if connect:
        network.connect(connect)
    session.listen(SeatSeeker(session))


async def _enter(
    launch: Launch, where: NetworkOptions, table: Table[Game], invite: net.Invite
) -> Session:
    session = launch.sit_down(table)
    network = await _go_online(session, net.Identity.invited(invite), where)
    await network.mesh.join(invite)
    return session


async def _go_online(session: Session, identity: net.Identity, where: NetworkOptions) -> Network:
    relays = [net.Address.parse(relay, net.RELAY_PORT) for relay in where["relay"]]
    network = session.network = Network(session, identity, net.Bind.parse(where["bind"]))
    session.listen(network.follow)
    for address in where["advertise"]:
        network.add_address(address)
    for relay in relays:
        await network.mesh.add_relay(relay)
    return network


async def _invite(
    launch: Launch, where: NetworkOptions, target: str | None, name: str
) -> net.Invite:
    """The invite that was given, or one won by knocking at a host's door."""
    bind = net.Bind.parse(where["bind"])
    found = net.parse_target(target) if target else None
    if isinstance(found, net.Invite):
        return found
    addresses = [found] if found else await _pick_from_lan(launch, bind)
    return await net.knock(addresses, bind, name, launch.front_end.compare_words)


async def _pick_from_lan(launch: Launch, bind: net.Bind) -> Sequence[net.Address]:
    other_ways = "give the host's invite or address: pgnet join INVITE, or pgnet join HOST[:PORT]"
    if bind.is_loopback:
        raise Failure(f"Bound to loopback, pgnet does not search the network; {other_ways}.")
    tables = await net.browse(bind) or await net.browse(bind, seconds=4)
    if not tables:
        raise Failure(f"No table was found on this network; run 'pgnet host', or {other_ways}.")
    picked = await launch.front_end.pick_table([table.listing for table in tables])
    if picked is None:
        raise Failure("No table was picked.")
    return tables[picked].addresses
