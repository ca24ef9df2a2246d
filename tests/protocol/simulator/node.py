"""One machine: a real table, a disk that loses what is not synced, and a power switch."""

import math

from protocol.table import Table
from tests.protocol.toy import Toy


class Disk:
    def __init__(self):
        self.rows = []
        self.synced = 0

    def append(self, row):
        self.rows.append(row)

    def sync(self):
        self.synced = len(self.rows)

    def lose_power(self, rng):
        del self.rows[rng.randint(self.synced, len(self.rows)) :]
        self.sync()


class Node:
    def __init__(self, world, table, watchers):
        """Watchers are told of each frame that is sent, each event and each tick."""
        self.world, self.table, self.watchers = world, table, watchers
        self.number = len(world.nodes)
        self.disk = Disk()
        self.honest = True  # and its store intact
        self.gone = False  # for good
        self.doomed = False  # to crash in the middle of its effects
        self.key = None  # in the game
        self._wakes_at = math.inf
        world.nodes.append(self)
        self.wake()

    @property
    def match(self):
        return self.table._match if self.table else None

    def link_up(self, link):
        self.table.link_up(link)
        self.wake()

    def receive(self, link, frame):
        if self.table:
            self.table.receive(link, frame, self.world.now)
            self.wake(0.004)

    def wake(self, delay=0.0):
        if self.world.now + delay < self._wakes_at:
            self._wakes_at = self.world.now + delay
            self.world.after(delay, self._tick, self._wakes_at)

    def _tick(self, booked):
        if booked != self._wakes_at:
            return
        self._wakes_at = math.inf
        if not self.table:
            return
        world, effects = self.world, self.table.tick(self.world.now)
        self.key = self.table.me if self.match else None
        steps = self.steps(effects)
        crashes = self.doomed and self.disk.synced and world.chance(0.7 if effects.sync else 0.05)
        for action, *arguments in steps[: world.rng.randint(0, len(steps)) if crashes else None]:
            action(*arguments)
        if crashes:
            self.crash(world.rng.expovariate(2))
            return
        self.wake(max(1e-6, min(60, self.table.deadline - world.now)))
        for watcher in self.watchers:
            watcher.ticked(self)

    def steps(self, effects):
        return [*self.storing(effects), *self.sending(effects), *self.showing(effects)]

    def storing(self, effects):
        return [(self.disk.append, row) for row in effects.rows] + [
            (self.disk.sync,)
        ] * effects.sync

    def sending(self, effects):
        return [(self._send, link, frame) for link, frame in effects.frames]

    def showing(self, effects):
        return [(each.shown, self, event) for event in effects.events for each in self.watchers]

    def _send(self, link, frame):
        for watcher in self.watchers:
            watcher.sent(self, frame)
        self.world.send(self.number, link, frame)

    def crash(self, downtime):
        world = self.world
        world.tally["crashes"] += 1
        self.table, self.doomed = None, False
        self.disk.lose_power(world.rng)
        for other in world.neighbours(self):
            if other.table:
                other.table.link_down(self.number)
                other.wake()
        world.after(downtime, self.restart)

    def restart(self):
        if not (self.table or self.gone):
            self.table = Table.restore(Toy, self.world.rng.randbytes, self.disk.rows)
            for other in self.world.neighbours(self):
                self.world.bring_up(self, other)
            self.wake()


class Watcher:
    def sent(self, node, frame):
        pass

    def shown(self, node, event):
        pass

    def ticked(self, node):
        pass
