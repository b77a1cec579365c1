"""The options and subcommands. Each imports its services when it runs, so that the others stay quick."""

from collections.abc import Sequence
from pathlib import Path

import click

from tiltyard import __version__
from tiltyard.cli.balance import odds, simulate
from tiltyard.cli.listing import list_
from tiltyard.cli.playing import play
from tiltyard.cli.transfer import FileOpeningGroup, export, import_
from tiltyard.errors import TiltyardError

INTERRUPTED = 130  # as a shell reports Ctrl+C; click's own 1 would mean rejected rows


@click.group(
    cls=FileOpeningGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--library", "folder", type=click.Path(path_type=Path), metavar="FOLDER", help="The library to use.")
@click.version_option(__version__, prog_name="Tiltyard")
@click.pass_context
def tiltyard(context: click.Context, folder: Path | None) -> None:
    """Prepare and run tabletop fights. With no command, opens the window; with a FILE, offers to import it."""
    context.obj = folder
    if context.invoked_subcommand is None:
        from tiltyard.ui import app

        context.exit(app.run(folder))


tiltyard.add_command(list_)
tiltyard.add_command(import_)
tiltyard.add_command(export)
tiltyard.add_command(play)
tiltyard.add_command(simulate)
tiltyard.add_command(odds)


def run(arguments: Sequence[str] | None) -> int:
    """Gives the exit status. A wrong argument is refused in one line, as any other bad input is."""
    try:
        return int(tiltyard.main(arguments, prog_name="tiltyard", standalone_mode=False) or 0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tiltyard"
        raise TiltyardError(f"{error.format_message()} See `{command} --help`.") from None
    except click.Abort:
        return INTERRUPTED
