"""The `tiltyard` command. Its subcommands are listed in `commands`."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from tiltyard.cli.window import open_window
from tiltyard.errors import TiltyardError

BAD_INPUT = 2


def tune_garbage_collector() -> None:
    """Make the garbage collector run rarely. Its default of every 700 objects slows a command."""
    gc.set_threshold(25_000, 1, 40)


def main(arguments: Sequence[str] | None = None) -> None:
    tune_garbage_collector()
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
    try:
        _dispatch(arguments)
    except TiltyardError as error:
        _refuse(error)
    except OSError as error:  # files explain their own troubles, so this is the output's
        if error.errno not in (errno.ENOSPC, errno.EINVAL):
            raise
        sys.stdout = None  # or it would be flushed again on the way out
        if error.errno == errno.EINVAL:  # a closed pipe on Windows; elsewhere click ends just as quietly
            sys.exit(1)
        _refuse(f"the output cannot be written ({error.strerror})")


def _prepared(stream: TextIO | None) -> TextIO:
    """Return an output stream that takes any text. A pipe or a file gets UTF-8, whatever the system's code page."""
    if stream is None:  # as in the windowed program on Windows
        return io.StringIO()
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    return stream


def _refuse(cause: object) -> None:
    print(f"tiltyard: {cause}", file=sys.stderr)
    sys.exit(BAD_INPUT)


def _dispatch(arguments: Sequence[str] | None) -> None:
    """Run a command, or open the window. The window is the usual case, so it does not wait for click's import."""
    match sys.argv[1:] if arguments is None else arguments:
        case [] if "_TILTYARD_COMPLETE" not in os.environ:  # which is how a shell asks click for completions
            _start(None)
        case ["--library", folder] if os.access(folder, os.R_OK):
            _start(folder)
        case _:
            from tiltyard.cli import commands

            sys.exit(commands.run(arguments))


def _start(folder: str | None) -> None:
    gc.disable()  # a start makes little garbage; `ui/collector.py` takes over after it
    sys.exit(open_window(folder))
