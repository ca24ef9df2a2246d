"""The table: lobby, signed log, joint chance, votes, sync and verification, with no I/O.

Start reading at `table.py`, which is one running client. The folders build on each other in this
order: `wire` (bytes), `log` (what is valid), `gossip` (how messages spread), `lobby`, `match` (a
game in progress), `record`.

Only the checking of records is exported. A program that wants a seat uses `pgnet join --json`.
"""

from protocol.errors import BadRecord
from protocol.game import Game, Rules
from protocol.record.report import Report
from protocol.record.verify import verify
from protocol.views import Step

__all__ = ["BadRecord", "Game", "Report", "Rules", "Step", "verify"]
