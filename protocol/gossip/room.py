"""A board within one scope, with the rules for putting something on it.

Anyone who holds the invite can make up keys, so the number of visitors is bounded, and so is the
rate at which each signer may replace its messages.
"""

from collections.abc import Collection
from typing import Any

from protocol.effects import Outbox
from protocol.gossip.board import REMARKS_KEPT, Board
from protocol.gossip.budget import Budget
from protocol.wire.codec import MAX_INTEGER, AnyMessage, B, Message
from protocol.wire.company import Remark
from protocol.wire.crypto import Identity
from protocol.wire.signatures import Notary, sign

MAX_VISITORS = 32


class Allowance:
    def __init__(self) -> None:
        self.remarks = Budget(REMARKS_KEPT, 1)
        self.others = Budget(40, 3)


class Room:
    def __init__(self, identity: Identity, notary: Notary, out: Outbox) -> None:
        self.identity, self.me = identity, identity.key
        self.notary, self.out = notary, out
        self.board = Board()
        self.members: Collection[bytes] = ()
        self._allowances: dict[bytes, Allowance] = {}  # the longest silent first
        self._arrivals = Budget(MAX_VISITORS, 1)

    def mine(self, kind: type[B]) -> Message[B] | None:
        return self.board.of(kind).get(self.me)

    def sign(self, body: B) -> Message[B]:
        message = sign(self.identity, self.notary.scope, body)
        self.notary.vouch(message)
        return message

    def post(self, body: B) -> Message[B]:
        message = self.sign(body)
        self.board.put(message)
        self.out.spread(message)
        return message

    def state(self, body: Any, *, again: bool = False) -> bool:
        """Have this peer's slot say this, under the next serial if it says something else.

        After a restart the slot is filled from the network, so serials need not be stored.
        """
        held = self.mine(type(body))
        if held and held.body[1:] == body[1:] and not again:
            return False
        self.post(body._replace(serial=min(held.body.serial + 1, MAX_INTEGER) if held else 1))
        return True

    def admit(self, message: AnyMessage) -> bool:
        """Put up another's message if it is news and within its signer's allowance."""
        if not self.board.is_news(message):
            return False
        budget = self._budget(message)
        if not budget.allows(self.out.now):
            return False
        self.notary.check(message)
        budget.spend()
        self._heard(message.signer)
        self.board.put(message)
        return True

    def _budget(self, message: AnyMessage) -> Budget:
        allowance = self._allowances.get(message.signer)
        if allowance is None and message.signer not in self.members:
            return self._arrivals
        allowance = allowance or Allowance()
        return allowance.remarks if isinstance(message.body, Remark) else allowance.others

    def _heard(self, key: bytes) -> None:
        allowance = self._allowances.pop(key, None)
        self._allowances[key] = allowance or Allowance()
        visitors = [
            each for each in self._allowances if each != self.me and each not in self.members
        ]
        for forgotten in visitors[:-MAX_VISITORS]:
            del self._allowances[forgotten]
            for message in self.board:
                if message.signer == forgotten:
                    self.board.remove(message)
