"""The options that say which game is played, shared by `play`, `host` and `simulate`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

import click

from pgnet.errors import BadInput

if TYPE_CHECKING:
    from engine import Setup

Command = TypeVar("Command", bound=Callable[..., Any])


class TableOptions(TypedDict):
    game: str | None
    map: str | None
    regions: str | None
    demolition: bool
    end_at: int | None


def table_options(command: Command) -> Command:
    """Add the options of `TableOptions` to a command."""
    options = (
        click.option(
            "--game",
            type=click.Choice(["classic", "deluxe", "cards"], case_sensitive=False),
            help="The edition.  [default: classic, or the one that the map belongs to]",
        ),
        click.option("--map", metavar="MAP", help="germany, usa, north-america, europe or a file."),
        click.option("--regions", metavar="A,B,C", help="The regions in play.  [default: by lot]"),
        click.option("--demolition", is_flag=True, help="Play with the Demolition expansion."),
        click.option(
            "--end-at",
            type=click.IntRange(min=1),
            metavar="N",
            help="A short game: end at N cities, or after round N of the card game.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def setup_from(options: TableOptions, players: int) -> "Setup":
    from engine import Setup, SetupError

    try:
        return Setup.of(
            options["game"],
            players,
            map=options["map"],
            demolition=options["demolition"],
            regions=[name for name in (options["regions"] or "").split(",") if name.strip()],
            end_at=options["end_at"] or 0,
        )
    except SetupError as error:
        raise BadInput(f"{error}.") from None
