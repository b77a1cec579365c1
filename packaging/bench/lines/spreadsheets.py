"""Importing creatures with their gear: read, checked, backed up and saved."""

import csv
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench.figures import Figure, took
from bench.harness import Bench
from tiltyard.services.spreadsheets import export_file, import_file

FEW, MANY = 2_500, 10_000
LINEAR = 1.25  # a row's share may grow by this much


def measure(bench: Bench) -> Iterator[Figure]:
    samples = [[seconds_for(bench, rows) for rows in (FEW, MANY)] for _ in range(3)]
    few, many = map(median, zip(*samples, strict=True))
    yield Figure(f"Import of {MANY:,} spreadsheet rows", took(many), "", many, 2, " s")
    yardstick = f"of {FEW:,}, {took(few / FEW)}"
    yield Figure("One row of those", took(many / MANY), yardstick, many / MANY / (few / FEW), LINEAR)
    wide = median(seconds_for_workbook(bench) for _ in range(3))
    yield Figure("The same as an exported xlsx, with every column", took(wide), "", wide, 2, " s")


def seconds_for(bench: Bench, rows: int) -> float:
    path = bench.folder / "creatures.csv"
    with bench.library() as library:
        weapons, armor = (list(library.entries.names(bench.system, kind).values()) for kind in ("weapons", "armor"))
        write(path, rows, weapons, armor)
        seconds = bench.time(lambda: import_file(library, path, bench.system))
        if len(library.entries.names(bench.system, "creatures")) < rows:
            raise RuntimeError("the import rejected rows, so its time means nothing")
    return seconds


def seconds_for_workbook(bench: Bench) -> float:
    path = bench.folder / "creatures.xlsx"
    if not path.exists():
        with bench.library() as library:
            import_file(library, bench.folder / "creatures.csv", bench.system)
            export_file(library, bench.system, "creatures", None, path)
    with bench.library() as library:
        return bench.time(lambda: import_file(library, path, bench.system))


def write(path: Path, rows: int, weapons: list[str], armor: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["Name", "HP", "Toughness", "Prowess", "Melee", "Weapon", "Armor", "Tags", "Notes"])
        for n in range(rows):
            gear = weapons[n % len(weapons)], armor[n % len(armor)]
            table.writerow(
                [f"Levy {n}", 5 + n % 13, 6 + n % 5, f"+{n % 3}", "Skilled", *gear, "town, levy", f"No. {n}"]
            )
