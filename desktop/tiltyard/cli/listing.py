"""`tiltyard list`."""

from pathlib import Path

import click

from tiltyard.cli.common import as_json, named_system, print_json, print_table, system_option
from tiltyard.services.library import FIGHTS
from tiltyard.services.library.report import report
from tiltyard.services.opening import open_library

_FINISHED = {False: "Paused", True: "Finished"}


@click.command("list")
@click.argument("kind")
@system_option
@as_json
@click.pass_obj
def list_(folder: Path | None, kind: str, system: str | None, as_json: bool) -> None:
    """List the library's creatures, encounters, adventures, fights, or a kind of gear."""
    game = named_system(system)
    with open_library(folder, read_only=True) as library:
        entries = report(library, game, kind)
    if as_json:
        print_json(entries)
    elif kind == FIGHTS:
        rows = [[each["name"], _FINISHED[each["finished"]], each["standing"], each["played"]] for each in entries]
        print_table([["Name", "State", "Where it stands", "Last played"], *rows])
    else:
        columns = [field for each in game.catalog.kinds if each.key == kind for field in each.fields if field.column]
        rows = [[entry["name"], *(field.show(entry[field.name]) for field in columns)] for entry in entries]
        print_table([["Name", *(field.label for field in columns)], *rows])
