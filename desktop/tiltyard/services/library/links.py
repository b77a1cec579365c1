"""The ids by which one entry uses others."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from tiltyard.rules.core.schema.fields import Field, Many, Record, Reference, Values, fields_of, map_references
from tiltyard.rules.core.schema.random_tables import RANDOM_TABLES, Call, with_calls
from tiltyard.services.library.documents import adventure_of, as_values, plan_of
from tiltyard.services.library.entry import ADVENTURES, DOCUMENTS, ENCOUNTERS, Entry
from tiltyard.services.library.table_calls import lines_of

Swap = Callable[[str], str | None]


def targets(entry: Entry) -> set[str]:
    """Return the ids that a stored entry refers to, apart from its base's."""
    found: set[str] = set()

    def note(id: str) -> str:
        found.add(id)
        return id

    if entry.kind == ENCOUNTERS:  # a map refers to nothing, and a vast one is slow to rebuild
        relinked(replace(entry, values=entry.values | {"board": None}), note)
    elif entry.kind in DOCUMENTS or entry.kind == RANDOM_TABLES:
        relinked(entry, note)
    else:  # rebuilding each entry would be a third of the cost of saving an import
        game = entry.game
        _collect(game.catalog.kind(entry.kind).record, entry.values, found)
        for loadout in entry.loadouts:
            _collect(game.catalog.loadout, loadout.values, found)
    return found


def _collect(record: Any, values: Values, found: set[str]) -> None:
    for field in _nested_fields(record):
        if value := values.get(field.name):
            _collect_from(field, value, found)


def _collect_from(field: Field, value: Any, found: set[str]) -> None:
    if isinstance(field, Reference):
        found.add(value)
    elif isinstance(field, Record):
        _collect(field.record, value, found)
    elif isinstance(field, Many):
        for member in filter(None, value):
            _collect_from(field.item, member, found)


@cache
def _nested_fields(record: Any) -> tuple[Field, ...]:
    return tuple(field for field in fields_of(record) if isinstance(field, Record | Many))


def relinked(entry: Entry, swap: Swap) -> Entry:
    """Return the stored entry with each id, apart from its base's, swapped for another, or taken out by None."""
    if entry.kind == ENCOUNTERS:
        return replace(entry, values=_relinked_plan(entry, swap))
    if entry.kind == ADVENTURES:
        adventure = adventure_of(entry)
        adventure.encounters = [id for id in map(swap, adventure.encounters) if id]
        return replace(entry, values=as_values(adventure))
    if entry.kind == RANDOM_TABLES:
        return replace(entry, values={"lines": with_calls(lines_of(entry), lambda call: _relinked_call(call, swap))})
    game = entry.game
    loadouts = tuple(replace(each, values=_swapped(game.catalog.loadout, each.values, swap)) for each in entry.loadouts)
    return replace(entry, values=_swapped(game.catalog.kind(entry.kind).record, entry.values, swap), loadouts=loadouts)


def _relinked_call(call: Call, swap: Swap) -> Call | str:
    target = swap(call.id)
    return call._replace(id=target) if target else call.as_words


def _relinked_plan(entry: Entry, swap: Swap) -> Values:
    plan, game = plan_of(entry), entry.game
    plan.house_rules = plan.house_rules and swap(plan.house_rules)
    plan.scene = _swapped(game.catalog.scene, plan.scene, swap)
    plan.options = _swapped(game.catalog.house_rules, plan.options, swap)
    plan.treasure = _swapped(game.catalog.loadout, plan.treasure, swap)
    kept = []
    for row in plan.rows:
        if (creature := row.creature and swap(row.creature)) is not None:
            stats, gear = (
                _swapped(game.catalog.creature, row.stats, swap),
                _swapped(game.catalog.loadout, row.gear, swap),
            )
            kept.append(replace(row, creature=creature, stats=stats, gear=gear))
    plan.rows = kept
    plan.drop_stale_ids()
    return as_values(plan)


def _swapped(record: type[Any], values: Values, swap: Swap) -> Values:
    # Numbers and flags cannot hold a reference, and passing over them halves the cost of an import.
    nested = {name: value for name, value in values.items() if value and not isinstance(value, int)}
    return values | map_references(record, nested, lambda field, id: swap(id)) if nested else values
