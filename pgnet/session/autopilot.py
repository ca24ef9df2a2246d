"""What a session does without being asked: the bots' moves, and `--auto`'s consent."""

import asyncio
from contextlib import suppress

from engine import Move, Position
from pgnet import bots
from pgnet.session.events import Event, Settled
from pgnet.session.live import Session
from protocol import Declined, LobbyChanged, Motion, MotionOpened, Overdue, SeatWanted


class BotDriver:
    """A listener that moves for this peer's bots, and for its people while they are away."""

    def __init__(self, session: Session, pace: float) -> None:
        self._session = session
        self._pace = pace
        self._thinking: asyncio.Task[None] | None = None

    def __call__(self, event: Event) -> None:
        if isinstance(event, Settled) and self._thinking is None and (turn := self._turn()):
            self._thinking = asyncio.create_task(self._move(*turn))

    def _turn(self) -> tuple[Position, str] | None:
        """The position and the level, if a bot here is to move."""
        session = self._session
        position, seat = session.position, session.seat_to_play
        if position is None or seat is None:
            return None
        level = session.table.seats[seat].bot or session.away
        # A level that another peer named may be one that only a later release has.
        return (position, level if level in bots.LEVELS else "normal") if level else None

    async def _move(self, position: Position, level: str) -> None:
        try:
            pause = asyncio.sleep(self._pace)
            moves, _ = await asyncio.gather(asyncio.to_thread(whole_turn, position, level), pause)
            # Meanwhile the player may have come back, or the table may have changed hands.
            if (turn := self._turn()) and turn[0] is position:
                self._session.play(moves)
        except Exception as error:
            self._session.fail(error)
        self._thinking = None
        self._session.wake()


def whole_turn(position: Position, level: str) -> list[Move]:
    """The bot's moves up to a draw or the end of its turn."""
    position, moves = position.copy(), []
    turn = position.to_move, position.phase
    while True:
        for move in bots.decide(position, level):
            position.play(move)
            moves.append(move)
            if (position.to_move, position.phase) != turn:
                return moves


def agree_to_start(session: Session, event: Event) -> None:
    """A listener for a peer that nobody needs to ask whether it is ready."""
    if isinstance(event, LobbyChanged):
        with suppress(Declined), session.acting() as table:
            table.set_ready()


def vote_unattended(session: Session, event: Event) -> None:
    """A listener for `--auto`: goes along with whatever keeps the game going."""
    if not isinstance(event, MotionOpened | SeatWanted | Overdue):
        return
    with suppress(Declined), session.acting() as table:
        if isinstance(event, MotionOpened) and event.motion.open_to_me:
            table.answer(event.motion.id, _is_fair(session, event.motion))
        elif isinstance(event, SeatWanted) and event.request.returning:
            table.propose_seating(event.request.peer)
        elif isinstance(event, Overdue) and table.me not in event.waiting.peers:
            table.propose_removal(event.waiting.peers)


def _is_fair(session: Session, motion: Motion) -> bool:
    table = session.table
    absent = {peer.key for peer in table.peers if not peer.connected}
    cheats = {finding.peer for finding in table.evidence}
    return set(motion.removes) <= absent | cheats


class SeatSeeker:
    """A listener that asks for a seat as soon as this peer turns out to have none."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked = False

    def __call__(self, event: Event) -> None:
        table = self._session.table
        if (
            isinstance(event, Settled)
            and not self._asked
            and (table.silenced or not table.is_member)
        ):
            with suppress(Declined):
                table.ask_for_seat()
                self._asked = True
                self._session.wake()
