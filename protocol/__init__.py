"""The table: lobby, signed log, joint chance, votes, sync and verification, with no I/O.

Start reading at `table.py`, which is one running client. The folders build on each other in this
order: `wire` (bytes), `log` (what is valid), `gossip` (how messages spread), `lobby`, `match` (a
game in progress), `record`.

Only what `pgnet.open_record` returns is exported. A program that wants a seat uses
`pgnet join --json`.
"""

from protocol.record.report import Report
from protocol.views import Step

__all__ = ["Report", "Step"]
