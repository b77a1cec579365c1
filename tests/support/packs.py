"""A small campaign to share, and ways to open a `.tiltyard` file and tamper with it."""

import json
import struct
import zlib
from random import Random
from types import SimpleNamespace
from zipfile import ZipFile

import msgspec

from tests.support.sessions import accept
from tiltyard.rules.registry import system_named
from tiltyard.services.encounter import Adventures, Encounters, Lineups
from tiltyard.services.fight.fights import Fights
from tiltyard.services.sharing import export_pack

GAME = system_named("steel-age")


def png(width=1, height=1):
    """Return a PNG of one red pixel, under a header that may claim more."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\xff\0\0")) + chunk(b"IEND", b"")


def campaign(library):
    """Add a small campaign and return its ids. The encounter gets its weapon by a base, and its rules by default."""
    entries, encounters = library.entries, Encounters(library)
    trait = entries.create(GAME, "traits", "Keen").id
    spell = entries.create(GAME, "spells", "Marsh Light").id
    weapon = entries.create(GAME, "weapons", "Eel Spear", {"reach": 3, "lethality": 2, "traits": [trait]}).id
    gear = {"weapons": [{"weapon": weapon}]}
    base = entries.create(GAME, "creatures", "Fenman", {"health": 8}, loadout=gear, notes="Secretly afraid").id
    entries.set_portrait(base, library.images.add(png()))
    variant = library.creatures.create_variant(base, "Fen Witch").id
    entries.update(variant, {"health": 6, "spells": [spell]})
    hero = entries.create(GAME, "creatures", "Ysolde", {"health": 10}).id
    rules = entries.create(GAME, "house-rules", "Grim", {"knockdown": True, "pace": 20}).id
    library.house_rules.set_default(GAME, rules)
    encounter = encounters.create(GAME, "Fen Ambush").id
    encounters.add(encounter, variant, 2, at=(6, 5))
    encounters.add(encounter, hero, side="party", at=(4, 5))
    encounters.paint(encounter, "difficult", [(1, 1), (1, 2)])
    encounters.set_read_aloud(encounter, "Mist rises.")
    entries.set_notes(encounter, "Secretly a trap")
    adventure = Adventures(library).create(GAME, "The Fens").id
    Adventures(library).add(adventure, encounter)
    return SimpleNamespace(
        trait=trait, spell=spell, weapon=weapon, base=base, variant=variant, hero=hero, rules=rules,
        encounter=encounter, adventure=adventure,
    )  # fmt: skip


def paused(library, encounter, sheets=8):
    """Start a fight, and leave it with something to undo and something to redo."""
    session = Fights(library, Random(1)).start_encounter(encounter).session
    for _ in range(sheets):
        accept(session)
    session.undo()
    return session


def exported(library, *ids, name="shared", **options):
    path = library.folder.parent / f"{name}.tiltyard"
    export_pack(library, GAME, ids, path, **options)
    return path


def lineup(library, encounter):
    """Return all that a fight begins with, apart from where it was copied from."""
    made = msgspec.json.decode(msgspec.json.encode(Lineups(library).lineup(encounter)))
    for entrant in made["entrants"]:
        del entrant["source"]
    return made


def contents(library):
    """Return every row of the SQL tables that an undo restores."""
    tables = ("entry", "link", "setting", "fight", "fight_entry", "fight_mark", "fight_answer")
    return {name: sorted(library.store.db.execute_sql(f"SELECT * FROM {name}"), key=repr) for name in tables}


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, held, **options):
    with ZipFile(path, "w", **options) as archive:
        for name, data in held.items():
            archive.writestr(name, data)
    return path


def document(path):
    return json.loads(members(path)["pack.json"])


def tampered(path, change):
    """Return a copy of the file, whose JSON `change` has altered in place."""
    data = document(path)
    change(data)
    return zipped(path.with_name("tampered.tiltyard"), members(path) | {"pack.json": json.dumps(data)})


def entry_named(data, name):
    return next(entry for entry in data["entries"] if entry["name"] == name)
