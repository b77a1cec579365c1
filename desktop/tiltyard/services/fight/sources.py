"""Between a fight and the library: newcomers, sources that have changed, and notes."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from functools import cache

import msgspec

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.rules.core.edits.fight_edits import Reinforce
from tiltyard.rules.core.engine.combatants import apply_house_rules
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.schema.fields import Values, build, values_of
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Lineups
from tiltyard.services.encounter.individuals import LOOK, NAME, IndividualMaker, remembered
from tiltyard.services.encounter.numbering import next_numbers, numbered
from tiltyard.services.fight.diffs import Data, decoded, patched
from tiltyard.services.fight.replay import Replay
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Library
from tiltyard.services.library.checks import checked_name
from tiltyard.services.library.documents import Row

_COPIED_PARTS = re.compile(rb'"(stats|loadout|source)"')  # few revisions name one, and the rest need not be decoded


def one_off(
    library: Library, system: System, name: str, count: int, side: str, stats: Values, loadout: Values,
    taken: Collection[str] = (),
) -> list[Entrant]:  # fmt: skip
    """Return entrants for NPCs made on the spot, who are in no bestiary. Their values refer to gear by id."""
    copies, name = library.entries.copies, checked_name(name)
    names = [numbered(name, number) for number in next_numbers(name, count, taken)]
    return [
        Entrant("", each, side, copies(system.catalog.creature, stats), copies(system.catalog.loadout, loadout))
        for each in names
    ]


def names_in(session: Session) -> list[str]:
    return [each.name for each in session.fight.everyone]


def reinforcement(entrants: list[Entrant]) -> Reinforce:
    return Reinforce(entrants=tuple(map(asdict, entrants)))


def updates(library: Library, session: Session) -> dict[str, Change]:
    """Return, for each combatant whose source has changed since it was copied, the edit that takes the change."""
    everyone, found = session.fight.combatants.values(), {}
    current = Lineups(library).current(each.source for each in everyone if each.source)
    for combatant in everyone:
        today = current.get(combatant.source) if combatant.source else None
        if today and today.source and combatant.source and today.source.mark != combatant.source.mark:
            found[combatant.id] = today, today.source.mark
    copied, rules = _as_copied(session, found), values_of(session.fight.rules)
    return {
        who: Change(who=who, values={"stats": today.stats, "loadout": today.loadout}, mark=mark)
        for who, (today, mark) in found.items()
        if not _is_copy(session, copied[who], apply_house_rules(session.combat, today, rules))
    }


def _as_copied(session: Session, ids: Collection[str]) -> dict[str, Data]:
    """Return these combatants with the stats and gear that they had when they were last copied from the library."""
    copies, sought = {who: session.data["combatants"][who] for who in ids}, set(ids)
    for revision in reversed(session.revisions) if ids else ():
        if not _COPIED_PARTS.search(revision.changes):
            continue
        changes = [each for each in decoded(revision.changes) if each.path[0] == "combatants" and each.path[1:]]
        sought -= {each.path[1] for each in changes if each.path[2:3] in ([], ["source"])}
        back = (each for each in changes if each.path[1] in sought and each.path[2] in ("stats", "loadout"))
        with suppress(KeyError):  # an earlier release stored a record without a field that this revision changes
            copies = patched({"combatants": copies}, [each.reversed() for each in back])["combatants"]
    return copies


def _is_copy(session: Session, data: Data, entrant: Entrant) -> bool:
    """Return whether stats and gear are the same. Their marks may still differ, once a release has added a field."""
    catalog, combatant = session.system.catalog, msgspec.convert(data, session.combat.combatant)
    pairs = ((catalog.creature, combatant.stats, entrant.stats), (catalog.loadout, combatant.loadout, entrant.loadout))
    return all(values_of(copy) == values_of(build(record, values)) for record, copy, values in pairs)


def renamings(library: Library, session: Session, ids: Collection[str]) -> list[Change]:
    """Return the edits that give these combatants a new name and look. One made on the spot gets none."""
    rows = [
        Row(each.id, each.source.creature if each.source else "", each.side, each.name, now={LOOK: each.look})
        for each in session.fight.everyone
    ]
    find, wanted = cache(library.entries.find), set(ids)
    chosen = [row for row in rows if row.id in wanted and find(row.creature)]
    maker = IndividualMaker(library, session.system, remembered(library, session.system))
    maker.roll(chosen, rows, [NAME, LOOK], session.report)
    if not any(row.renamed or row.now[LOOK] for row in chosen):
        raise TiltyardError("no random table of names or looks suits them")
    return [Change(who=row.id, values={NAME: row.name, LOOK: row.now[LOOK]}) for row in chosen if row.rolled]


def read_aloud(library: Library, session: Session | Replay) -> str:
    encounter = library.entries.find(session.heading.encounter)
    return encounter.values.get("read_aloud", "").strip() if encounter else ""


def creature_notes(library: Library, session: Session) -> list[tuple[str, str]]:
    """Return the name and notes of each of the fight's creatures that has any, as the library has them now."""
    everyone = session.fight.everyone
    ids = dict.fromkeys(each.source.creature for each in everyone if each.source)
    found = [(creature.name, creature.notes) for creature in map(library.entries.find, ids) if creature]
    return [(heading, text) for heading, text in found if text.strip()]
