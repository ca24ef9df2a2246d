"""The half of a table that only answers questions."""

from collections.abc import Iterator
from typing import Generic

from protocol.game import G
from protocol.lobby.onlooker import Onlooker
from protocol.log.roster import seat_views
from protocol.match.match import Match
from protocol.views import (
    Finding,
    LobbyView,
    Motion,
    PeerView,
    Phase,
    Result,
    SeatRequest,
    SeatView,
    Step,
    Waiting,
)
from protocol.wire.fields import Options
from protocol.wire.play import Outcome


class Readout(Generic[G]):
    _stage: Onlooker[G] | Match[G]

    @property
    def _match(self) -> Match[G] | None:
        return self._stage if isinstance(self._stage, Match) else None

    @property
    def phase(self) -> Phase:
        return self._stage.phase

    @property
    def me(self) -> bytes:
        """This peer's key. Like everyone's, it changes when the game starts."""
        return self._stage.room.me

    @property
    def table_id(self) -> bytes | None:
        return self._match.log.charter.table if self._match else self._stage.scope or None

    @property
    def game_id(self) -> bytes | None:
        return self._match.log.game_id if self._match else None

    @property
    def copy_of(self) -> bytes | None:
        """The id of the game that this one was copied from, to go on alone."""
        origin = self._match.log.charter.origin if self._match else None
        return origin.game if origin else None

    @property
    def options(self) -> Options | None:
        return self._stage.options

    @property
    def lobby(self) -> LobbyView | None:
        return self._stage.view() if isinstance(self._stage, Onlooker) else None

    @property
    def seats(self) -> tuple[SeatView, ...]:
        """In the lobby, only those that are taken."""
        return seat_views(self._stage.seats, self.me)

    @property
    def peers(self) -> tuple[PeerView, ...]:
        """The members, then the spectators who are connected."""
        return self._stage.peers()

    @property
    def is_member(self) -> bool:
        return self.me in self._stage.room.members

    @property
    def has_played(self) -> bool:
        """Whether this peer is or has been a member of the game, and no mere spectator."""
        return self._match is not None and self.me in self._match.log.tip.roster.names

    @property
    def silenced(self) -> bool:
        """Whether this peer has stopped signing, having met a signature that its store lacks."""
        return self._match is not None and self._match.desk.is_silenced

    @property
    def splits_table(self) -> bool:
        """Whether this peer's going would cut some members off from the others."""
        return self._stage.presence.holds_together()

    @property
    def position(self) -> G | None:
        """The position at the head. Copy it before playing on it."""
        return self._match.log.tip.game if self._match else None

    @property
    def head(self) -> int:
        return self._stage.height

    @property
    def final(self) -> int:
        return self._match.log.final if self._match else 0

    @property
    def state_hash(self) -> bytes:
        return self._match.log.tip.state_hash if self._match else b""

    @property
    def can_play(self) -> bool:
        return self._match is not None and self._match.why_not_play() is None

    def history(self) -> Iterator[Step]:
        return iter(self._match.log.steps() if self._match else ())

    @property
    def waiting(self) -> Waiting | None:
        return self._match.clock.waiting() if self._match else None

    @property
    def motions(self) -> tuple[Motion, ...]:
        return self._match.motions.views() if self._match else ()

    @property
    def requests(self) -> tuple[SeatRequest, ...]:
        return self._match.seating.views() if self._match else ()

    @property
    def evidence(self) -> tuple[Finding, ...]:
        return tuple(self._match.docket.findings) if self._match else ()

    @property
    def result(self) -> Result | None:
        return self._match.log.result(self._match.room.board.of(Outcome)) if self._match else None
