"""A kind's entries as plain data, for `tiltyard list`."""

from datetime import UTC, datetime
from typing import Any

from tiltyard.rules.core.errors import FieldError, unknown
from tiltyard.rules.core.schema.catalog import CREATURES
from tiltyard.rules.core.schema.fields import Values, map_references
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES
from tiltyard.rules.registry import System
from tiltyard.services.library.documents import adventure_of, plan_of
from tiltyard.services.library.entry import ADVENTURES, DOCUMENTS, ENCOUNTERS, FIGHTS, Entry
from tiltyard.services.library.library import Library
from tiltyard.services.library.table_calls import lines_of
from tiltyard.store.records import FightHeading


def report(library: Library, system: System, kind: str) -> list[Values]:
    """Return a kind's entries by name, with names for ids. Creatures include the Party. Fights come latest first."""
    kinds = [*(each.key for each in system.catalog.kinds), *DOCUMENTS, FIGHTS]
    if kind not in kinds:
        raise FieldError(unknown("kind", kind, kinds))
    if kind == FIGHTS:
        return [_fight(library, each) for each in library.store.fights.headings() if each.system == system.key]
    details = {CREATURES: _creature, ENCOUNTERS: _encounter, ADVENTURES: _adventure, RANDOM_TABLES: _table}.get(
        kind, _item
    )
    return [_common(entry) | details(library, entry) for entry in library.entries.all(system, kind)]


def _common(entry: Entry) -> Values:
    return {"name": entry.name, "id": entry.id, "tags": list(entry.tags), "notes": entry.notes, "origin": entry.origin}


def _item(library: Library, entry: Entry) -> Values:
    return _named(library, entry.game.catalog.kind(entry.kind).record, entry.values)


def _table(library: Library, entry: Entry) -> Values:
    return {"lines": library.entries.table_calls(entry.game).typed(lines_of(entry))}


def _creature(library: Library, entry: Entry) -> Values:
    loadouts = {each.name: _named(library, entry.game.catalog.loadout, each.values) for each in entry.loadouts}
    return _item(library, entry) | {
        "base": _name(library, entry.base),
        "party": entry.party,
        "loadout": loadouts[entry.loadout().name],
        "loadouts": loadouts,
        "now": entry.now if entry.carries_state else {},
    }


def _encounter(library: Library, entry: Entry) -> Values:
    plan = plan_of(entry)
    details: Values = {"sides": [side.name for side in plan.sides], "combatants": len(plan.rows)}
    if plan.board and (bounds := plan.board.bounds):
        walls, doors = len(plan.board.walls), len(plan.board.doors)
        details["map"] = {"width": bounds.width, "height": bounds.height, "walls": walls, "doors": doors}
    return details


def _adventure(library: Library, entry: Entry) -> Values:
    return {"encounters": [name for id in adventure_of(entry).encounters if (name := _name(library, id))]}


def _fight(library: Library, fight: FightHeading) -> Values:
    return {
        "name": fight.name,
        "id": fight.id,
        "encounter": _name(library, fight.encounter),
        "finished": fight.finished,
        "standing": fight.standing,
        "played": datetime.fromtimestamp(fight.played, UTC).astimezone().isoformat(timespec="seconds"),
    }


def _named(library: Library, record: type[Any], values: Values) -> Values:
    return map_references(record, values, lambda field, id: _name(library, id))


def _name(library: Library, id: str | None) -> str | None:
    row = library.journal.rows.entry(id) if id else None
    return row.name if row and row.deleted is None else None
