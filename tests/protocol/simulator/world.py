"""A fake clock and network. All chance in a run comes from one seeded generator."""

import heapq
import itertools
import random
from collections import Counter


class World:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.now = 100.0
        self.nodes = []
        self.edges = set()  # (a, b) and (b, a), wherever two machines can link up
        self.blocked = set()  # (sender, receiver), whose frames vanish without a sign
        self.loss = self.duplication = 0.0
        self.delay = 0.002
        self.calm = False
        self.tally = Counter()
        self._agenda = []
        self._order = itertools.count()

    def after(self, seconds, action, *arguments):
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), action, arguments))

    def run(self, seconds, until=lambda: False):
        """Returns whether the condition came true in time."""
        end = self.now + seconds
        while self._agenda and self._agenda[0][0] <= end:
            self.now, _, action, arguments = heapq.heappop(self._agenda)
            action(*arguments)
            if until():
                return True
        self.now = end
        return False

    def chance(self, probability):
        return self.rng.random() < probability

    def running(self):
        return [node for node in self.nodes if node.table]

    def connect(self, one, other):
        if one is not other and (one.number, other.number) not in self.edges:
            self.edges |= {(one.number, other.number), (other.number, one.number)}
            self.bring_up(one, other)

    def bring_up(self, one, other):
        if one.table and other.table:
            one.link_up(other.number)
            other.link_up(one.number)

    def neighbours(self, node):
        return [other for other in self.nodes if (node.number, other.number) in self.edges]

    def send(self, sender, receiver, frame):
        if (sender, receiver) in self.blocked or self.chance(self.loss):
            return
        for _ in range(1 + self.chance(self.duplication)):
            delay = self.delay * self.rng.expovariate(1)  # which also reorders
            self.after(delay, self.nodes[receiver].receive, sender, frame)
