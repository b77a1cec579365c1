"""Starter content: what a new library holds, read from `data/SYSTEM/*.toml`.

A system's files are read together, so split and name them as reads best. Each entry is a `[[KIND]]` table, where KIND
is one of the system's kinds, `encounters` or `adventures`. Entries refer to each other by name, in any order.

    origin = "game"                 # at the top of a file or in an entry: "game" (from the game) or "ours" (default)

    [[weapons]]
    name = "Spear"                  # gives the id, which is the same in every library; add slug = "Old name" to rename
    tags = ["polearm"]              # optional, as is notes = "…"
    reach = 3                       # every other key is a declared field of the kind
    traits = ["Set to Receive"]     # a reference is a name
    on_hit = "Push 1; Prone"        # results are phrases, as Tiltyard shows them, or a list of tables

    [[creatures]]
    name = "Guard"
    base = "Peasant"                # optional: a variant, which lists only what differs
    party = false                   # true: in the Party
    keeps_wounds = false
    melee = 1                       # "" clears a reference, as in shield = "", or leaves a number blank
    loadout = { armor = "Mail", weapons = ["Spear", { weapon = "Sling", ammo = 12 }] }   # "Spear": {weapon = "Spear"}
    loadouts."Off duty" = { weapons = ["Club"] }   # further loadouts start empty, or as the base's of that name

    [[encounters]]
    name = "The Gate"
    featured = true                 # the one that a first start offers
    read_aloud = "…"                # notes = "…" is private
    map = { width = 20, height = 14, left = 0, top = 0 }     # the default; map = false plays without one
    terrain = { difficult = [[3, 4], [0, 0, 2, 5]] }         # squares [x, y], or rectangles [x1, y1, x2, y2]
    scene = { visibility = "poor" }
    house_rules = "Grim"            # optional, as is options = { knockdown = true }
    sides = [
      { name = "Party" },
      { name = "Watch", leader = "Guard 1", stances = { Party = "neutral" }, morale = "organized" },  # and side fields
    ]
    rows = [
      { party = true, side = "Party", at = [[2, 5], [2, 6]], facing = "e" },      # places for the Party
      { creature = "Guard", side = "Watch", count = 2 },                          # placed automatically
      { creature = "Guard", side = "Watch", name = "Old Tam", at = [9, 5], facing = "w", loadout = "Off duty" },
    ]   # a row may also have stats = {…} and gear = {…} (overrides), now = {…}, reserve = true and arrives = 3
    zones = [      # the game's fields of a zone; squares as for terrain or, without a map, caught = ["Guard 1"]
      { name = "Pit", squares = [[6, 4, 7, 5]], hidden = true, results = [{ harm = "1d6" }] },
    ]

    [[adventures]]
    name = "Trouble in Town"
    read_aloud = "…"
    encounters = ["The Gate"]
"""

from tiltyard.resources import resource_folder
from tiltyard.rules.registry import SYSTEMS, System
from tiltyard.services.library import Entry, Library

_LOADED_SYSTEMS = "starter.systems"


def featured(library: Library, system: System) -> Entry | None:
    """Return the encounter to offer on a first start, unless the GM has deleted it."""
    return library.entries.find_active(library.settings.get(f"starter.featured.{system.key}"))


def add_starter_content(library: Library, wanted: bool = True) -> None:
    """Add each system's content once, so that a library gains a new game's but never regains what was deleted."""
    loaded = library.settings.get(_LOADED_SYSTEMS, [])
    for game in SYSTEMS:
        if game.key in loaded:
            continue
        files = sorted((resource_folder("data") / game.key).glob("*.toml")) if wanted else []
        if files or not wanted:
            from tiltyard.services.starter_files import load  # late: it takes 45 ms, and most starts load nothing

            loaded.append(game.key)
            with library.edit("Add starter content"):
                library.settings.set(f"starter.featured.{game.key}", load(library, game, files) if files else None)
                library.settings.set(_LOADED_SYSTEMS, loaded)
            library.journal.forget()
