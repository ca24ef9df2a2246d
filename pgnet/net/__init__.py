"""The transport: sealed, lossy links between the peers of a table, and the ways to find them.

It knows nothing of games or of the protocol's messages. `Mesh` is the place to start reading;
docs/transport.md has the formats.
"""

from pgnet.net.address import DEFAULT_PORT, RELAY_PORT, Address, Bind
from pgnet.net.frames import MAX_FRAME
from pgnet.net.identity import Identity
from pgnet.net.invite import Invite, parse_target
from pgnet.net.lan import browse
from pgnet.net.listing import Listing, Table
from pgnet.net.mesh import Mesh
from pgnet.net.probe import check
from pgnet.net.trouble import Probe, require_reachable, tried
from pgnet.net.visitor import knock

__all__ = [
    "DEFAULT_PORT",
    "MAX_FRAME",
    "RELAY_PORT",
    "Address",
    "Bind",
    "Identity",
    "Invite",
    "Listing",
    "Mesh",
    "Probe",
    "Table",
    "browse",
    "check",
    "knock",
    "parse_target",
    "require_reachable",
    "tried",
]
