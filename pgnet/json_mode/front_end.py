"""The `--json` front end. Moves wait in line for their turn, so a whole script can be piped in."""

import asyncio
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from engine import MalformedMove, Move, MoveError, Position, read_moves
from engine.moves import VERBS
from pgnet.errors import Failure
from pgnet.json_mode.events import emit, report, report_invite, report_turn
from pgnet.json_mode.orders import ORDERS
from pgnet.lines import Lines
from pgnet.session.autopilot import agree_to_start
from pgnet.session.events import Event, Settled
from pgnet.session.live import Session
from protocol import Declined, Over

if TYPE_CHECKING:
    from pgnet.net import Listing

MAX_WAITING_MOVES = 10_000


class JsonFrontEnd:
    def __init__(self, unattended: bool) -> None:
        self._unattended = unattended
        self._lines = Lines()
        self._waiting: deque[str] = deque()
        self._announced: Position | None = None
        self._done = asyncio.Event()

    async def pick_table(self, tables: Sequence["Listing"]) -> int | None:
        fields = ("host", "game", "map", "free_seats")
        emit("tables", tables=[{name: getattr(table, name) for name in fields} for table in tables])
        if self._unattended and len(tables) == 1:
            return 0
        numbers = {str(number + 1): number for number in range(len(tables))}
        return numbers.get(await self._lines.next() or "")

    async def compare_words(self, words: str) -> bool:
        emit("words", words=words)
        return self._unattended or (await self._lines.next() or "").lower() in ("yes", "y")

    async def run(self, session: Session) -> None:
        for listener in (report, agree_to_start, self._follow):
            session.listen(partial(listener, session))
        lobby = session.table.lobby
        if session.networked and (lobby.hosting if lobby else session.table.is_member):
            report_invite(session)
        reading = asyncio.create_task(self._read(session))
        try:
            await self._done.wait()
        finally:
            reading.cancel()

    async def _read(self, session: Session) -> None:
        while (line := await self._lines.next()) is not None:
            try:
                self._obey(session, line)
            except (Declined, Failure, MoveError) as error:
                emit("error", error=str(error), line=line)
            except Exception as error:
                session.fail(error)

    def _obey(self, session: Session, line: str) -> None:
        word, *rest = line.split(maxsplit=1) or [""]
        word = word.lower()
        if word in ORDERS:
            ORDERS[word](session, "".join(rest))
        elif word in ("leave", "quit"):
            if word == "leave":
                session.leave()
            self._done.set()
        elif word in (*VERBS, "done"):
            if len(self._waiting) >= MAX_WAITING_MOVES:
                raise Declined(f"At most {MAX_WAITING_MOVES} moves can wait for their turn.")
            self._waiting.append(line)
            session.wake()
        elif word:
            raise MalformedMove(f"{word[:40]!r} is neither a move nor a command")

    def _follow(self, session: Session, event: Event) -> None:
        if isinstance(event, Over):
            self._done.set()
        if not isinstance(event, Settled) or session.my_turn is None:
            return
        if session.position is not self._announced:
            self._announced = session.position
            report_turn(session)
        while self._waiting:
            line = self._waiting.popleft()
            try:
                self._play(session, line)
                return
            except (MoveError, Declined) as error:
                emit("error", error=str(error), line=line)

    def _play(self, session: Session, line: str) -> None:
        """Send the line as one entry. Whatever of it comes after a draw waits for that draw."""
        assert session.position is not None
        draft, seat = session.position.copy(), session.my_turn
        moves = deque(read_moves(draft, line))
        played: list[Move] = []
        while moves and draft.to_move == seat:
            played.append(moves.popleft())
            draft.play(played[-1])
        session.play(played)
        self._waiting.extendleft(map(str, reversed(moves)))
