"""The ids by which one entry uses others."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tiltyard.rules.core.fields import Values, map_references
from tiltyard.services.library.documents import adventure_of, as_values, plan_of
from tiltyard.services.library.entry import ADVENTURES, DOCUMENTS, ENCOUNTERS, Entry

Swap = Callable[[str], str | None]


def targets(entry: Entry) -> set[str]:
    """All that a stored entry refers to, apart from its base."""
    found: set[str] = set()

    def note(id: str) -> str:
        found.add(id)
        return id

    if entry.kind in DOCUMENTS:
        relinked(entry, note)
    else:  # rebuilding each entry would be a third of the cost of saving an import
        game = entry.game
        _swapped(game.kind(entry.kind).record, entry.values, note)
        for loadout in entry.loadouts:
            _swapped(game.loadout, loadout.values, note)
    return found


def relinked(entry: Entry, swap: Swap) -> Entry:
    """The stored entry with each id in it, apart from its base's, swapped for another, or taken out by None."""
    if entry.kind == ENCOUNTERS:
        return replace(entry, values=_relinked_plan(entry, swap))
    if entry.kind == ADVENTURES:
        adventure = adventure_of(entry)
        adventure.encounters = [id for id in map(swap, adventure.encounters) if id]
        return replace(entry, values=as_values(adventure))
    game = entry.game
    loadouts = tuple(replace(each, values=_swapped(game.loadout, each.values, swap)) for each in entry.loadouts)
    return replace(entry, values=_swapped(game.kind(entry.kind).record, entry.values, swap), loadouts=loadouts)


def _relinked_plan(entry: Entry, swap: Swap) -> Values:
    plan, game = plan_of(entry), entry.game
    plan.house_rules = plan.house_rules and swap(plan.house_rules)
    plan.scene = _swapped(game.scene, plan.scene, swap)
    plan.options = _swapped(game.house_rules, plan.options, swap)
    kept = []
    for row in plan.rows:
        if (creature := row.creature and swap(row.creature)) is not None:
            stats, gear = _swapped(game.creature, row.stats, swap), _swapped(game.loadout, row.gear, swap)
            kept.append(replace(row, creature=creature, stats=stats, gear=gear))
    plan.rows = kept
    for side in plan.sides:
        if all(row.id != side.leader for row in kept):
            side.leader = ""
    return as_values(plan)


def _swapped(record: type[Any], values: Values, swap: Swap) -> Values:
    # Numbers and flags cannot hold a reference, and passing over them halves the cost of an import.
    nested = {name: value for name, value in values.items() if value and not isinstance(value, int)}
    return values | map_references(record, nested, lambda field, id: swap(id)) if nested else values
