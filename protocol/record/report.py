"""What checking a record finds."""

from dataclasses import dataclass
from typing import Generic

from protocol.events import HandedOver
from protocol.game import G
from protocol.views import Finding, Result, SeatView, Step
from protocol.wire.fields import Options


@dataclass(frozen=True, slots=True)
class LinkReport:
    """Hashing `link` with its owner's key `depth` times gives `commitment`."""

    name: str
    link: bytes
    commitment: bytes
    depth: int


@dataclass(frozen=True, slots=True)
class DrawReport:
    """The links give the seed, and the seed the moves."""

    seq: int
    round: int
    links: tuple[LinkReport, ...]
    seed: bytes
    moves: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Report(Generic[G]):
    """A valid record. Entries up to `final` are proven final."""

    game_id: bytes
    options: Options
    seats: tuple[SeatView, ...]
    last_seats: tuple[SeatView, ...]
    steps: tuple[Step, ...]
    final: int
    finished: bool
    state_hash: bytes
    position: G
    result: Result | None
    findings: tuple[Finding, ...]
    copy_of: bytes | None
    draws: tuple[DrawReport, ...]
    handovers: tuple[HandedOver, ...]
