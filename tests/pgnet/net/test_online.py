"""Whole sessions on loopback: what their players are told about the network."""

import asyncio
from contextlib import suppress

import pytest

from engine import Setup
from pgnet.errors import BadInput, Failure
from pgnet.launch import local, online
from pgnet.launch.runner import Launch
from pgnet.net import Invite, knock, mesh
from pgnet.session import network, saved
from pgnet.session.game import Terms
from protocol import Declined, Notice, Phase, Player
from tests.pgnet.net.peers import LOOPBACK, until
from tests.support.peers import pgnet

WHERE = {"bind": "127.0.0.1:0", "advertise": (), "relay": ()}
TERMS = Terms(Setup.of("classic", 2))


class Seat:
    """One player's program, with a front end that only keeps the notices."""

    def __init__(self, world, home):
        self.launch = Launch({"home": home, "json": True, "auto": None, "pace": 0})
        self.notices = []
        self._running = None
        world.cleanup.push_async_callback(self.stop)

    @property
    def session(self):
        return self.launch.session

    async def host(self, **where):
        await online.host(self.launch, WHERE | where, TERMS, [Player("Ada")], private=False)
        return self._run()

    async def join(self, invite):
        await online.join(self.launch, WHERE, invite, [Player("Bo")])
        return self._run()

    async def resume(self, **where):
        session, identity = local.restore(self.launch, saved.to_resume(self.launch.home))
        await online.come_back(session, identity, WHERE | where, None)
        return self._run()

    async def notice(self):
        await until(lambda: self.notices)
        return self.notices.pop(0)

    async def stop(self):
        if self._running:
            self._running.cancel()
            with suppress(asyncio.CancelledError):
                await self._running
            self._running = None
            await self.session.close()

    def _run(self):
        self._running = asyncio.create_task(self.session.run(self._front_end))
        return self

    async def _front_end(self, session):
        session.listen(lambda event: isinstance(event, Notice) and self.notices.append(event.text))
        await asyncio.Future()


async def start_game(world, folder):
    ada = await Seat(world, folder / "ada").host()
    bo = await Seat(world, folder / "bo").join(ada.session.invite())

    def has_begun():
        for session in (ada.session, bo.session):
            if (lobby := session.table.lobby) and not lobby.free:
                with suppress(Declined), session.acting() as table:
                    table.set_ready(True)
        return ada.session.table.phase is bo.session.table.phase is Phase.PLAYING

    await until(has_begun)
    return ada, bo


async def test_a_game_resumes_while_its_relay_is_down_and_says_what_was_tried(
    world, tmp_path, monkeypatch
):
    monkeypatch.setattr(network, "ALONE_SECONDS", 0.1)
    ada, bo = await start_game(world, tmp_path)
    address, relay = ada.session.door_address, world.unused_address()
    await ada.stop()
    await bo.stop()
    bo = await Seat(world, tmp_path / "bo").resume(relay=[str(relay)])
    assert Invite.parse(bo.session.invite()).issuer.relays == (relay,)
    notice = await bo.notice()
    assert notice.startswith(f"Cannot reach Ada ({address}: nobody is listening")
    assert "connect INVITE" in notice


async def test_the_host_is_told_when_a_visitor_gives_up(world, tmp_path):
    ada = await Seat(world, tmp_path).host()
    await until(lambda: ada.session.network.mesh._door.is_open)

    async def deny(words):
        await until(lambda: ada.session.knocks)
        return False

    with pytest.raises(Failure, match="did not confirm"):
        await knock(ada.session.network.mesh.addresses, LOOPBACK, "Cy", deny)
    assert await ada.notice() == "Cy is no longer asking to join."


async def test_a_host_who_advertises_is_told_when_the_usual_port_was_taken(
    world, tmp_path, monkeypatch
):
    taken = world.peer().mesh.port
    for module in (mesh, network):
        monkeypatch.setattr(module, "DEFAULT_PORT", taken)
    ada = await Seat(world, tmp_path).host(bind="127.0.0.1", advertise=["localhost:9"])
    port = ada.session.network.mesh.port
    assert f"listens on port {port}, as {taken} was taken" in await ada.notice()


async def test_connect_refuses_a_useless_invite_at_once(world, tmp_path):
    ada = await Seat(world, tmp_path).host()
    with pytest.raises(BadInput, match="your own"):
        ada.session.connect(ada.session.invite())
    with pytest.raises(BadInput, match="another table"):
        ada.session.connect(str(world.peer().mesh.invite()))


async def test_an_invite_that_was_broken_in_two_needs_no_quotes(world):
    word = str(world.peer().mesh.invite())
    done = await asyncio.to_thread(pgnet, "join", "--check", word[:30], word[30:])
    assert (done.returncode, done.stderr) == (0, "")
    assert "can be reached" in done.stdout
