"""The people at the keyboards. They are erratic while the faults last, and sensible after."""

from contextlib import suppress

from protocol.errors import Declined
from protocol.views import Phase
from tests.protocol.simulator.node import Watcher
from tests.protocol.toy import some_turn

PATIENCE = 1.5


class People(Watcher):
    def __init__(self, world, promises, cheats):
        self.world, self.promises, self.cheats = world, promises, cheats
        self.pace = world.rng.choice([0.05, 0.2, 0.4])
        self._busy = set()

    def ticked(self, node):
        if node.number not in self._busy and (self.world.calm or self._is_called(node.table)):
            self._busy.add(node.number)
            pace = 0.05 if self.world.calm else self.pace
            self.world.after(self.world.rng.expovariate(1 / pace), self._act, node)

    def _is_called(self, table):
        in_lobby = table.phase is Phase.LOBBY and table.is_member
        return in_lobby or table.can_play or table.silenced or table.requests or table.motions

    def _act(self, node):
        self._busy.remove(node.number)
        if node.table and node.table.phase in (Phase.LOBBY, Phase.PLAYING):
            with suppress(Declined):
                if self._decide(node, node.table):
                    node.wake()

    def _decide(self, node, table):
        """Do one thing, and say whether there was any."""
        if table.phase is Phase.LOBBY:
            return not table.lobby.ready and (table.set_ready() or True)
        if table.can_play:
            return self.cheats.instead_of_turn(node) or self._play(node, table)
        if table.silenced:
            return not table.requests and (table.ask_for_seat() or True)
        for motion in table.motions:
            if motion.open_to_me:
                table.answer(motion.id, self._likes(table, motion))
                return True
        return table.is_member and not self._backs_something(table) and self._move(table)

    def _play(self, node, table):
        moves = some_turn(table.position, self.world.rng)
        self.promises.intended(node, moves)
        table.play(moves)
        return True

    def _likes(self, table, motion):
        if not self.world.calm:
            return self.world.chance(0.9)
        return bool(motion.removes) and set(self._unfit(table)) <= set(motion.removes)

    def _backs_something(self, table):
        backed = [motion for motion in table.motions if table.me in motion.agreed]
        return any(not self.world.calm or self._likes(table, motion) for motion in backed)

    def _move(self, table):
        if not self.world.calm:
            for request in table.requests[:1]:
                table.propose_seating(request.peer)
            return bool(table.requests)
        unfit = self._unfit(table)
        if not unfit or self.world.now - table.waiting.since < PATIENCE:
            return False
        table.propose_removal(unfit)
        return True

    def _unfit(self, table):
        """The members who are gone for good, or cannot be trusted."""
        unfit = {node.key for node in self.world.nodes if node.gone or not node.honest}
        return [peer.key for peer in table.peers if peer.member and peer.key in unfit]
