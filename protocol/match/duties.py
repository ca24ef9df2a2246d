"""What a peer does unasked in ordinary play: acknowledge, reveal, draw and sign the result."""

from typing import Generic

from protocol.errors import Offence
from protocol.game import CHANCE, G
from protocol.match.desk import Desk
from protocol.match.docket import Docket
from protocol.match.intake import Intake
from protocol.wire.codec import Message, encode
from protocol.wire.play import Ack, Draw, Outcome, Reveal


class Duties(Generic[G]):
    def __init__(self, desk: Desk[G], intake: Intake[G], docket: Docket[G]) -> None:
        self._desk, self._log = desk, desk.log
        self._intake, self._docket = intake, docket

    def perform(self) -> None:
        # Acknowledging comes late, so that one signature covers all that can be added first.
        duties = self._intake.take_early, self._settle, self._reveal, self._draw, self._acknowledge
        while any(duty() for duty in duties):
            pass
        self._sign_result()

    def _settle(self) -> bool:
        """A vote says how much its signer holds final, and that stays true until the hand-over."""
        return not self._desk.has_voted and self._desk.settle()

    def _acknowledge(self) -> bool:
        desk, tip = self._desk, self._log.tip
        mine = desk.room.mine(Ack)
        acknowledged = mine.body.seq if mine else self._log.final
        if tip.seq <= acknowledged or not desk.may_extend:
            return False
        desk.bind(Ack(tip.epoch, tip.seq, tip.id))
        return True

    def _is_draw_due(self) -> bool:
        """Until its cause is final, a draw that was seen could be dodged."""
        return self._log.tip.game.to_move == CHANCE and self._log.final == self._log.tip.seq

    def _reveal(self) -> bool:
        desk, tip = self._desk, self._log.tip
        if not (self._is_draw_due() and desk.may_sign and desk.me in tip.dice.owed):
            return False
        mine = desk.room.mine(Reveal)
        if mine and mine.body.seq >= tip.seq:
            return False
        chain = tip.dice.chains[desk.me]
        link = desk.chain(chain.born).link(tip.dice.round - chain.start)
        if link:  # else the chain is used up, and the table can only wait
            desk.bind(Reveal(tip.epoch, tip.seq, tip.id, link))
        return bool(link)

    def _draw(self) -> bool:
        tip = self._log.tip
        if tip.game.to_move != CHANCE:
            return False
        reveals = tuple(reveal for reveal in self.revealed() if self._is_true(reveal))
        if len(reveals) < len(tip.dice.owed):
            return False
        after, _ = self._log.referee.draw(tip, reveals)
        self._desk.append(encode(Draw(after.seq, tip.id, reveals, after.state_hash)))
        return True

    def revealed(self) -> list[Message[Reveal]]:
        """The reveals at hand for the pending draw."""
        tip, reveals = self._log.tip, self._desk.board.of(Reveal)
        found = (reveals[key] for key in tip.dice.owed if key in reveals)
        return [each for each in found if (each.body.seq, each.body.entry) == (tip.seq, tip.id)]

    def _is_true(self, reveal: Message[Reveal]) -> bool:
        try:
            self._log.referee.check_reveal(self._log.tip, reveal)
        except Offence:
            self._docket.accuse(reveal)
            self._desk.board.remove(reveal)
            return False
        return True

    def _sign_result(self) -> None:
        desk = self._desk
        if self._log.is_over and desk.may_sign and not desk.room.mine(Outcome):
            desk.bind(Outcome(self._log.tip.state_hash))
