"""`tiltyard list`."""

from pathlib import Path

import click

from tiltyard.cli.common import as_json, named_system, print_json, print_table, system_option
from tiltyard.rules.core.schema.fields import Values
from tiltyard.rules.registry import System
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
    with open_library(folder, read_only=True) as library:  # which puts a failure down to damage, if it finds any
        entries = report(library, game, kind)
        table = _table(game, kind, entries)
    if as_json:
        print_json(entries)
    else:
        print_table(table)


def _table(game: System, kind: str, entries: list[Values]) -> list[list[str]]:
    if kind == FIGHTS:
        rows = [[each["name"], _FINISHED[each["finished"]], each["standing"], each["played"]] for each in entries]
        return [["Name", "State", "Where it stands", "Last played"], *rows]
    columns = [field for each in game.catalog.kinds if each.key == kind for field in each.fields if field.column]
    rows = [[entry["name"], *(field.show(entry[field.name]) for field in columns)] for entry in entries]
    return [["Name", *(field.label for field in columns)], *rows]
