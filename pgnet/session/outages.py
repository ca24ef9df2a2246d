"""Tells the player what has been out of reach for a while, what was tried, and what to do."""

import asyncio
from collections.abc import Callable, Iterator

from pgnet.net import Mesh, tried
from pgnet.session.game import Game
from protocol.table import Table
from protocol.views import PeerView, Phase

#: An outage is told when two looks in a row find it, so that a short break mends unremarked.
LOOK_SECONDS = 5.0

_IN_THE_LOBBY = "If the host's pgnet has stopped, quit, and join the table that they open next."
_IN_A_GAME = (
    "If they are playing, ask one of them for an invite, and type: connect INVITE. If that fails "
    "too, they need a forwarded port, a VPN or a relay."
)
_ABOUT_A_RELAY = "Have it restarted, or name another: relay HOST:PORT."


async def report_outages(table: Table[Game], mesh: Mesh, notify: Callable[[str], None]) -> None:
    """Run until the game is over."""
    suspected: dict[str, str] = {}
    told: list[str] = []
    while table.phase is not Phase.OVER:
        found = dict(_outages(table, mesh))
        for subject in told:
            if subject not in found:
                notify(f"{subject} can be reached again.")
        lasting = [subject for subject in found if subject in suspected]
        for subject in lasting:
            if subject not in told:
                notify(found[subject])
        suspected, told = found, lasting
        await asyncio.sleep(LOOK_SECONDS)


def _outages(table: Table[Game], mesh: Mesh) -> Iterator[tuple[str, str]]:
    """What is out of reach, and the sentences that say so."""
    for probe in mesh.lost_relays:
        yield f"The {probe.way}", _sentences(f"the {probe.way} ({probe.finding})", _ABOUT_A_RELAY)
    missed = [
        f"{peer.name} ({tried(failures)})"
        for peer in _missed(table)
        if (failures := mesh.failures(peer.key))
    ]
    if missed:
        advice = _IN_THE_LOBBY if table.lobby else _IN_A_GAME
        yield "The table", _sentences(" or ".join(missed), advice)


def _missed(table: Table[Game]) -> list[PeerView]:
    """The absent players, if it looks as though this peer is the one that is cut off."""
    others = [peer for peer in table.peers if peer.member and not peer.me]
    absent = [peer for peer in others if not peer.connected]
    if table.lobby:  # a host who is still there frees the seats of the absent
        return [] if table.lobby.hosting else absent
    return absent if absent == others else []


def _sentences(what: str, advice: str) -> str:
    return f"Cannot reach {what}. pgnet keeps trying. {advice}"
