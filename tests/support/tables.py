"""Small spreadsheets for tests."""

from pathlib import Path

import xlsxwriter

from tiltyard.rules.registry import DEFAULT_SYSTEM as GAME
from tiltyard.rules.registry import system_named
from tiltyard.services.library.report import report
from tiltyard.services.spreadsheets import import_file

SAMPLES = Path(__file__).parents[1] / "samples" / "tables"
MISREAD = SAMPLES.parent / "misread"
WEAPONS = {"Boar Spear": (2, 3), "Épée de guerre": (1, 3), "Miller's Flail": (1, 2), "Knife, Skinning": (0, 1)}


def bring(library, text, name="table.csv", kind=None, game=GAME.key, **options):
    """Import this text as a file."""
    path = library.folder.parent / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return import_file(library, path, system_named(game), kind, **options)


def workbook(path, merges=(), **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells in merges:
                sheet.merge_range(cells, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def listed(library, kind, system=GAME):
    """Return the entries by name, without their ids."""
    return {each["name"]: each | {"id": ""} for each in report(library, system, kind)}


def weapons(library):
    return {name: (each["reach"], each["lethality"]) for name, each in listed(library, "weapons").items()}


def counts(done):
    return done.added, done.updated, done.unchanged, [each.row for each in done.rejected]
