"""Which of a game's messages, entries apart, a peer takes in."""

from collections import defaultdict
from typing import Generic

from protocol.game import G
from protocol.gossip.budget import Budget
from protocol.gossip.chat import Talk
from protocol.gossip.presence import Presence
from protocol.limits import WINDOW
from protocol.log.evidence import conflict
from protocol.match.desk import OF_ONE_EPOCH, Desk
from protocol.match.docket import Docket
from protocol.wire.codec import AnyMessage, Message
from protocol.wire.company import Remark, Whereabouts
from protocol.wire.lobby import Founding
from protocol.wire.play import Ack, Leave, Outcome, Proof, Request, Reveal, Seal, Stance, Vote

# How often a member's new addresses are stored, so that it cannot fill the disk with them.
_MOVES_AT_ONCE = 8
_MOVES_PER_SECOND = 1 / 60


class Inbox(Generic[G]):
    def __init__(self, desk: Desk[G], docket: Docket[G], presence: Presence, talk: Talk) -> None:
        self._desk, self._log, self._room = desk, desk.log, desk.room
        self._docket, self._presence, self._talk = docket, presence, talk
        self._stored_addresses: dict[bytes, tuple[str, ...]] = {}
        self._moves: defaultdict[bytes, Budget] = defaultdict(
            lambda: Budget(_MOVES_AT_ONCE, _MOVES_PER_SECOND)
        )

    def take(self, message: AnyMessage) -> bool:
        """Says whether the message is to be passed on. Raises Invalid for a false signature."""
        body = message.body
        if isinstance(body, OF_ONE_EPOCH) and body.epoch != self._log.tip.epoch:
            return False
        match body:
            case Ack() | Reveal() | Vote() | Seal() | Leave() | Outcome():
                return message.signer in self._room.members and self._take_binding(message)
            case Stance():
                return message.signer in self._room.members and self._room.admit(message)
            case Request():
                return self._room.admit(message)
            case Whereabouts():
                return self._take_whereabouts(message)
            case Remark():
                return self._take_remark(message)
            case Proof():
                self._docket.consider(body)
        return False

    def compare(self, founding: Message[Founding]) -> None:
        """Another game's founding may show that a founder of this one has signed two charters."""
        for ours in self._log.founding.body.endorsements:
            for theirs in founding.body.endorsements:
                if conflict(ours, theirs):
                    self._docket.accuse(ours, theirs)

    def _take_binding(self, message: AnyMessage) -> bool:
        desk, rival = self._desk, self._desk.board.rival(message)
        if rival and conflict(rival, message):
            self._docket.accuse(rival, message)
        if not self._admit(message):
            return False
        if message.signer == desk.me:
            desk.silence(self._log.tip.epoch)
        # Their signers may be gone by the time that this peer is restored.
        return not isinstance(message.body, Leave | Outcome) or self._keep(message)

    def _admit(self, message: AnyMessage) -> bool:
        """These two kinds come as fast as bots play, so their place bounds them, not their rate."""
        if not isinstance(message.body, Ack | Reveal):
            return self._room.admit(message)
        if message.body.seq > self._log.tip.seq + WINDOW or not self._desk.board.is_news(message):
            return False
        self._log.notary.check(message)
        self._desk.board.put(message)
        return True

    def _take_remark(self, message: Message[Remark]) -> bool:
        """Visitors can make up keys without end, so theirs are not stored."""
        if not self._talk.receive(message):
            return False
        return message.signer not in self._log.tip.roster.names or self._keep(message)

    def _take_whereabouts(self, message: Message[Whereabouts]) -> bool:
        if not self._presence.receive(message):
            return False
        key, addresses = message.signer, message.body.addresses
        moved = key in self._room.members and self._stored_addresses.get(key) != addresses
        if moved and self._moves[key].allows(self._desk.out.now):  # else at a later heartbeat
            self._moves[key].spend()
            self._stored_addresses[key] = addresses
            self._keep(message)
        return True

    def _keep(self, message: AnyMessage) -> bool:
        self._desk.out.store(message)
        return True
