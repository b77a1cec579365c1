"""The `tiltyard` command. Its subcommands are listed in `commands`."""

import errno
import gc
import os
import sys
from collections.abc import Sequence

from tiltyard.cli.window import open_window
from tiltyard.errors import TiltyardError

BAD_INPUT = 2


def tune_garbage_collector() -> None:
    """Make the garbage collector run rarely. Its default of every 700 objects slows a start and makes fights hitch."""
    gc.set_threshold(25_000)


def main(arguments: Sequence[str] | None = None) -> None:
    tune_garbage_collector()
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a name's letters must not stop the command.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        _dispatch(arguments)
    except TiltyardError as error:
        _refuse(error)
    except OSError as error:  # files explain their own troubles, so this is the output's
        if error.errno != errno.ENOSPC:
            raise
        sys.stdout = None  # or it would be flushed again on the way out
        _refuse(f"the output cannot be written ({error.strerror})")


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
    gc.disable()  # a start makes little garbage; `startup.run` turns it on again
    sys.exit(open_window(folder))
