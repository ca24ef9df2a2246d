"""The messages that keep people in touch, in the lobby and the game alike (kinds 30 to 39)."""

from typing import Annotated, NamedTuple

from protocol.limits import MAX_ADDRESSES, MAX_CHAT, MAX_NEIGHBOURS
from protocol.wire.codec import Size, kind
from protocol.wire.fields import Address, Key, Name


@kind(30, signed=True)
class Whereabouts(NamedTuple):
    """Where a peer can be reached and whom it is linked to. Each new one is also a heartbeat."""

    serial: int
    name: Name
    addresses: Annotated[tuple[Address, ...], Size(0, MAX_ADDRESSES)]
    neighbours: Annotated[tuple[Key, ...], Size(0, MAX_NEIGHBOURS)]


@kind(31, signed=True)
class Remark(NamedTuple):
    """A line of chat."""

    serial: int
    text: Annotated[str, Size(0, MAX_CHAT)]
