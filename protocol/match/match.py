"""A game in progress, as one member or spectator sees it. This only joins the parts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Generic

from protocol.effects import Outbox
from protocol.errors import Declined, Invalid
from protocol.game import G, Rules
from protocol.gossip.links import Links
from protocol.gossip.room import Room
from protocol.gossip.stage import Stage
from protocol.limits import MAX_MOVE, MAX_MOVES, MAX_TURN, WINDOW
from protocol.log.log import Log
from protocol.match.ballots import Ballots
from protocol.match.changes import draw_up
from protocol.match.clock import Clock
from protocol.match.desk import Desk
from protocol.match.docket import Docket
from protocol.match.duties import Duties
from protocol.match.ending import Ending
from protocol.match.inbox import Inbox
from protocol.match.intake import Intake
from protocol.match.motions import Motions
from protocol.match.seating import Seating
from protocol.match.sync import landmarks, missing_entries
from protocol.views import PeerView, Phase
from protocol.wire.codec import AnyMessage, Message, pack
from protocol.wire.crypto import Identity
from protocol.wire.fields import Options, Seat
from protocol.wire.frames import Announcement, Delivery, Parcel
from protocol.wire.lobby import Founding
from protocol.wire.play import ENTRY_BODIES, Change, Request, Turn

_TURN_OVERHEAD = 200  # bytes of an entry that are not its moves
_WORK_PER_PARCEL = 1000  # signature checks; false proofs could otherwise cost seconds


class Match(Stage, Generic[G]):
    def __init__(
        self,
        rules: Rules[G],
        founding: Message[Founding],
        identity: Identity,
        name: str,
        out: Outbox,
        links: Links,
    ) -> None:
        self.log = Log(rules, founding)
        super().__init__(Room(identity, self.log.notary, out), name)
        self.desk = Desk(self.log, self.room)
        self.docket = Docket(self.desk)
        self.inbox = Inbox(self.desk, self.docket, self.presence, self.talk)
        self.intake = Intake(self.desk, self.docket)
        self.duties = Duties(self.desk, self.intake, self.docket)
        self.seating = Seating(self.desk, self.presence)
        self.motions = Motions(self.desk, self.presence)
        self.ballots = Ballots(self.desk, self.motions, self.intake)
        self.clock = Clock(self.desk, self.duties, self.ballots)
        self.ending = Ending(self.desk, links)

    @property
    def phase(self) -> Phase:
        return Phase.OVER if self.log.is_over else Phase.PLAYING

    @property
    def options(self) -> Options:
        return self.log.charter.options

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.log.tip.roster.seats

    @property
    def height(self) -> int:
        return self.log.tip.seq

    def peers(self) -> tuple[PeerView, ...]:
        return self.presence.views(self.log.tip.roster.names, self.seats)

    def speaker(self, key: bytes) -> str | None:
        if name := self.log.tip.roster.names.get(key):
            return name
        request = self.room.board.of(Request).get(key)
        return f"{request.body.claims[0].player.name} (not seated)" if request else None

    def announcement(self, *, asks_back: bool) -> Announcement:
        # A peer that must change branches claims only what is final, to be sent the other one.
        top = self.log.final if self.intake.wanted else self.log.tip.seq
        plain = super().announcement(asks_back=asks_back)
        return plain._replace(epoch=self.log.tip.epoch, landmarks=landmarks(self.log, top))

    def tagged(self) -> dict[bytes, AnyMessage]:
        return {**self.room.board.tagged, **self.docket.tagged}

    def lacked_by(self, announcement: Announcement) -> Iterator[AnyMessage]:
        if announcement.scope != self.scope or not announcement.landmarks:
            return iter([self.log.founding])
        return chain(missing_entries(self.log, announcement), super().lacked_by(announcement))

    def receive(self, parcel: Parcel, messages: list[AnyMessage]) -> list[AnyMessage]:
        if parcel.scope != self.scope:
            for message in messages[:1]:
                if isinstance(message.body, Founding):
                    self.inbox.compare(message)
            return []
        news: list[AnyMessage] = []
        news += self.intake.take([each for each in messages if isinstance(each.body, ENTRY_BODIES)])
        enough = self.log.notary.work + _WORK_PER_PARCEL
        for message in messages:
            with suppress(Invalid):
                if self.log.notary.work < enough and self.inbox.take(message):
                    news.append(message)
        self.desk.caught_up |= parcel.delivery == Delivery.REST
        return news

    def tick(self) -> None:
        epoch = -1
        while epoch != self.log.tip.epoch:  # a hand-over gives every part something new to do
            epoch = self.log.tip.epoch
            self.duties.perform()
            self.seating.tick()
            self.motions.tick()
            self.ballots.tick()
        self.clock.tick()
        self.ending.tick()

    def say(self, text: str) -> None:
        self.out.store(self.talk.say(text))

    def leave(self) -> None:
        if not self.log.is_over and self.room.members != (self.room.me,):
            self.seating.leave()
        self.ending.quit()

    def why_not_play(self) -> str | None:
        tip = self.log.tip
        mover = tip.game.to_move
        if mover is None:
            return "The game is over."
        if not isinstance(mover, int) or tip.roster.seats[mover].peer != self.room.me:
            return "It is not your turn."
        if not self.desk.may_sign:
            return "This saved game is not known to be up to date, so it cannot move yet."
        if not self.desk.may_extend:
            return "Play has stopped until the table has finished its vote."
        if tip.seq - self.log.final >= WINDOW:
            return "The others must confirm the last moves first."
        return None

    def play(self, moves: Sequence[str]) -> None:
        if reason := self.why_not_play():
            raise Declined(reason)
        if not 0 < len(moves) <= MAX_MOVES or any(len(move) > MAX_MOVE for move in moves):
            raise Declined(f"A turn has 1 to {MAX_MOVES} moves of up to {MAX_MOVE} characters.")
        self.write(tuple(moves))

    def write(self, moves: tuple[str, ...]) -> None:
        tip = self.log.tip
        try:
            after, _ = self.log.referee.turn(tip, self.room.me, moves)
        except Invalid as reason:
            raise Declined(str(reason)) from reason
        if len(pack(moves)) + _TURN_OVERHEAD > MAX_TURN:
            raise Declined("That turn is too long for one entry; send it in parts.")
        self.desk.author(
            self.room.sign(Turn(tip.epoch, after.seq, tip.id, moves, after.state_hash))
        )

    def propose(self, change: Change) -> None:
        if self.log.is_over:
            raise Declined("The game is over.")
        if self.room.me in change.removed:
            raise Declined("You cannot move your own removal; leave the table instead.")
        if not self.log.tip.roster.has_majority(change):
            raise Declined("Those who would stay are not a majority; wait, or go on alone.")
        self.motions.propose(change)

    def propose_removal(self, peers: Collection[bytes], level: str) -> None:
        if not peers or not all(key in self.room.members for key in peers):
            raise Declined("Name someone who is at the table.")
        self.propose(draw_up(self.desk, peers, level=level))

    def propose_take_back(self, seq: int | None) -> None:
        tip = self.log.tip
        if seq is None:
            recent = self.log.lines[tip.floor :]
            seq = max((ln.step.seq for ln in recent if ln.entry.signer == self.room.me), default=0)
        if not tip.can_take_back(seq - 1):
            raise Declined("Only moves since the last draw or vote can be taken back.")
        self.propose(draw_up(self.desk)._replace(take_back=seq - 1))
