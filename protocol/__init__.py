"""The table: lobby, signed log, joint chance, votes, sync and verification, with no I/O.

`Table` is one running client. The folders build on each other in this order: `wire` (bytes), `log`
(what is valid), `gossip` (how messages spread), `lobby`, `match` (a game in progress), `record`.
"""

from protocol.effects import Effects
from protocol.errors import BadRecord, BadStore, Declined
from protocol.events import (
    Applied,
    Caught,
    Chat,
    Event,
    Final,
    HandedOver,
    LobbyChanged,
    MayExit,
    MotionClosed,
    MotionOpened,
    Notice,
    Over,
    Overdue,
    PeersChanged,
    Refused,
    RolledBack,
    SeatWanted,
    Started,
)
from protocol.game import CHANCE, Entropy, Game, Rules
from protocol.limits import COLOURS, MAX_RECORD, PROTOCOL_VERSION, RECORD_VERSION
from protocol.match.saved import Summary, summarize
from protocol.record.export import export
from protocol.record.report import DrawReport, LinkReport, Report
from protocol.record.verify import verify
from protocol.table import Table
from protocol.text import clean
from protocol.views import (
    Finding,
    LobbyView,
    Motion,
    PeerView,
    Phase,
    Reason,
    Result,
    SeatRequest,
    SeatView,
    Step,
    Waiting,
)
from protocol.wire.fields import Options, Player

__all__ = [
    "CHANCE",
    "COLOURS",
    "MAX_RECORD",
    "PROTOCOL_VERSION",
    "RECORD_VERSION",
    "Applied",
    "BadRecord",
    "BadStore",
    "Caught",
    "Chat",
    "Declined",
    "DrawReport",
    "Effects",
    "Entropy",
    "Event",
    "Final",
    "Finding",
    "Game",
    "HandedOver",
    "LinkReport",
    "LobbyChanged",
    "LobbyView",
    "MayExit",
    "Motion",
    "MotionClosed",
    "MotionOpened",
    "Notice",
    "Options",
    "Over",
    "Overdue",
    "PeerView",
    "PeersChanged",
    "Phase",
    "Player",
    "Reason",
    "Refused",
    "Report",
    "Result",
    "RolledBack",
    "Rules",
    "SeatRequest",
    "SeatView",
    "SeatWanted",
    "Started",
    "Step",
    "Summary",
    "Table",
    "Waiting",
    "clean",
    "export",
    "summarize",
    "verify",
]
