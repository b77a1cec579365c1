"""The options and subcommands. Each imports its services when it runs, so that the others stay quick."""

from pathlib import Path

import click

from tiltyard import __version__
from tiltyard.cli.balance import odds, simulate
from tiltyard.cli.listing import list_
from tiltyard.cli.playing import play
from tiltyard.cli.transfer import FileOpeningGroup, export, import_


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
        from tiltyard.ui.app import run

        context.exit(run(folder))


tiltyard.add_command(list_)
tiltyard.add_command(import_)
tiltyard.add_command(export)
tiltyard.add_command(play)
tiltyard.add_command(simulate)
tiltyard.add_command(odds)
