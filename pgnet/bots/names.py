"""What bots are called at a table."""

from collections.abc import Collection

_NAMES = ("Ampere", "Volta", "Tesla", "Ohm", "Watt", "Faraday")


def free_names(taken: Collection[str] = ()) -> list[str]:
    return [name for name in _NAMES if name not in taken]
