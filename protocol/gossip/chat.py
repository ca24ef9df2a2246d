"""Signed chat. It is no part of the log or the record."""

from collections.abc import Callable

from protocol.errors import Declined
from protocol.events import Chat
from protocol.gossip.board import REMARKS_KEPT
from protocol.gossip.budget import Budget
from protocol.gossip.room import Room
from protocol.limits import MAX_CHAT
from protocol.text import clean
from protocol.wire.codec import MAX_INTEGER, Message
from protocol.wire.company import Remark


class Talk:
    def __init__(self, room: Room, speaker: Callable[[bytes], str | None]) -> None:
        """`speaker` names a peer, or gives None for one who has no say."""
        self._room = room
        self._speaker = speaker
        self._budget = Budget(REMARKS_KEPT, 1)

    def say(self, text: str) -> Message[Remark]:
        room, text = self._room, clean(text)
        if self._speaker(room.me) is None:
            raise Declined("Only players can chat; ask for a seat first.")
        if not 0 < len(text) <= MAX_CHAT:
            raise Declined(f"A chat message needs 1 to {MAX_CHAT} characters.")
        if not self._budget.allows(room.out.now):
            raise Declined("You are chatting too fast; wait a few seconds.")
        self._budget.spend()
        said = [m.body.serial for m in room.board.of(Remark).values() if m.signer == room.me]
        message = room.post(Remark(min(max(said, default=0) + 1, MAX_INTEGER), text))
        self._show(message)
        return message

    def receive(self, message: Message[Remark]) -> bool:
        if self._speaker(message.signer) is None or not self._room.admit(message):
            return False
        self._show(message)
        return True

    def _show(self, message: Message[Remark]) -> None:
        peer = message.signer
        name = self._speaker(peer) or ""
        self._room.out.show(Chat(peer, name, message.body.text, peer == self._room.me))
