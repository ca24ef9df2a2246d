"""The `pgnet` command: gathers the subcommands, and prints every error in one place."""

import sys

import click

from pgnet import __version__
from pgnet.commands.components import components
from pgnet.commands.engine import engine
from pgnet.commands.relay import relay
from pgnet.errors import Failure

COMMANDS = [
    components,
    engine,
    relay,
]


@click.group(commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pgnet")
def pgnet() -> None:
    """Power Grid in the terminal, peer to peer."""


def main() -> None:
    try:
        pgnet(prog_name="pgnet")
    except Failure as error:
        click.echo(f"pgnet: {error}", err=True)
        sys.exit(error.exit_status)
