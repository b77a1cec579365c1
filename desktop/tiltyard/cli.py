"""The `tiltyard` command. Only the window imports Qt."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tiltyard import __version__
from tiltyard.errors import TiltyardError
from tiltyard.rules.core.log import HEADING, SUBHEADING

if TYPE_CHECKING:
    from tiltyard.rules.registry import AnySystem

BAD_INPUT = 2

system_option = click.option("--system", metavar="S", help="The game, if not the default one.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--library", "folder", type=click.Path(path_type=Path), metavar="FOLDER", help="The library to use.")
@click.version_option(__version__, prog_name="Tiltyard")
@click.pass_context
def tiltyard(context: click.Context, folder: Path | None) -> None:
    """Prepare and run tabletop fights. With no command, opens the window."""
    context.obj = folder
    if context.invoked_subcommand is None:
        from tiltyard.ui.app import run

        context.exit(run(folder))


@tiltyard.command("list")
@click.argument("kind")
@system_option
@as_json
@click.pass_obj
def list_(folder: Path | None, kind: str, system: str | None, as_json: bool) -> None:
    """List the library's creatures, encounters, or a kind of gear."""
    from tiltyard.services.library import Library
    from tiltyard.services.library.report import report

    game = named_system(system)
    with Library.open(folder, read_only=True) as library:
        entries = report(library, game, kind)
    if as_json:
        print_json(entries)
        return
    columns = [field for each in game.kinds if each.key == kind for field in each.fields if field.column]
    rows = [[entry["name"], *(field.show(entry[field.name]) for field in columns)] for entry in entries]
    print_table([["Name", *(field.label for field in columns)], *rows])


@tiltyard.command()
@click.argument("scenario", type=click.Path(path_type=Path))
@as_json
def play(scenario: Path, as_json: bool) -> None:
    """Play a scenario's rounds, and print the log."""
    from tiltyard.services.rules.scenarios import play_file

    played = play_file(scenario)
    if as_json:
        print_json(played.as_json())
        return
    for line in played.log:
        click.echo({HEADING: "", SUBHEADING: "  "}.get(line.tone, "    ") + line.text)
        for working in line.sums:
            click.echo(f"        {working}")
    for answer in played.unused:
        click.echo(f"Never asked for: {json.dumps(answer, ensure_ascii=False, default=str)}")


def named_system(key: str | None) -> "AnySystem":
    from tiltyard.rules.registry import DEFAULT_SYSTEM, system_named

    return DEFAULT_SYSTEM if key is None else system_named(key)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=1, default=str))


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a name's letters must not stop the command.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        tiltyard.main(arguments, prog_name="tiltyard")
    except TiltyardError as error:
        click.echo(f"tiltyard: {error}", err=True)
        sys.exit(BAD_INPUT)
