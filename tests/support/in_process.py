"""The `pgnet` command run inside the test's own process, which spares starting Python."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from unittest import mock

from pgnet import cli


def pgnet_here(*arguments, input=b""):
    """Like `peers.pgnet`: run a command to its end, with files for its three streams."""
    arguments = ["pgnet", *map(str, arguments)]
    with ExitStack() as stack:
        stack.enter_context(mock.patch.object(sys, "argv", arguments))
        files = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
        files[0].write(input)
        files[0].seek(0)
        with _as_stream(0, files[0]), _as_stream(1, files[1]), _as_stream(2, files[2]):
            try:
                cli.main()
            except SystemExit as stop:
                status = stop.code or 0
        return subprocess.CompletedProcess(arguments, status, *map(_text_of, files[1:]))


@contextmanager
def _as_stream(number, file):
    name, before = ("stdin", "stdout", "stderr")[number], os.dup(number)
    os.dup2(file.fileno(), number)
    try:
        with (
            open(number, "w" if number else "r", encoding="utf-8", closefd=False) as stream,
            mock.patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(before, number)
        os.close(before)


def _text_of(file):
    file.seek(0)
    return file.read().decode().replace("\r\n", "\n")
