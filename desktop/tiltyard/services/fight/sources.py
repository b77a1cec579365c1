"""Between a fight and the library: newcomers, sources that have changed, and notes."""

from collections.abc import Collection
from dataclasses import asdict

from tiltyard.errors import TiltyardError
from tiltyard.rules.core.edits.combatant_edits import Change
from tiltyard.rules.core.edits.fight_edits import Reinforce
from tiltyard.rules.core.engine.lineup import Entrant
from tiltyard.rules.core.schema.fields import Values
from tiltyard.rules.registry import System
from tiltyard.services.encounter import Lineups
from tiltyard.services.encounter.individuals import LOOK, NAME, IndividualMaker, remembered
from tiltyard.services.encounter.numbering import next_numbers, numbered
from tiltyard.services.fight.replay import Replay
from tiltyard.services.fight.session import Session
from tiltyard.services.library import Library
from tiltyard.services.library.checks import checked_name
from tiltyard.services.library.documents import Row, plan_of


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
    return [each.name for each in (*session.fight.combatants.values(), *session.fight.reserves)]


def reinforcement(entrants: list[Entrant]) -> Reinforce:
    return Reinforce(entrants=tuple(map(asdict, entrants)))


def updates(library: Library, session: Session) -> dict[str, Change]:
    """Return, for each combatant whose source has changed since it was copied, the edit that takes the change."""
    everyone, found = session.fight.combatants.values(), {}
    current = Lineups(library).current(each.source for each in everyone if each.source)
    for combatant in everyone:
        today = current.get(combatant.source) if combatant.source else None
        if today and today.source and combatant.source and today.source.mark != combatant.source.mark:
            values = {"stats": today.stats, "loadout": today.loadout}
            found[combatant.id] = Change(who=combatant.id, values=values, mark=today.source.mark)
    return found


def renamings(library: Library, session: Session, ids: Collection[str]) -> list[Change]:
    """Return the edits that give these combatants a new name and look. One made on the spot gets none."""
    rows = [
        Row(each.id, each.source.creature if each.source else "", each.side, each.name, now={LOOK: each.look})
        for each in (*session.fight.combatants.values(), *session.fight.reserves)
    ]
    chosen = [row for row in rows if row.id in ids and library.entries.find(row.creature)]
    IndividualMaker(library, session.system, remembered(library, session.system)).roll(chosen, rows, [NAME, LOOK])
    if not any(row.renamed or row.now[LOOK] for row in chosen):
        raise TiltyardError("no random table of names or looks suits them")
    return [Change(who=row.id, values={NAME: row.name, LOOK: row.now[LOOK]}) for row in chosen if row.rolled]


def read_aloud(library: Library, session: Session | Replay) -> str:
    encounter = library.entries.find(session.heading.encounter)
    return plan_of(encounter).read_aloud.strip() if encounter else ""


def creature_notes(library: Library, session: Session) -> list[tuple[str, str]]:
    """Return the name and notes of each of the fight's creatures that has any, as the library has them now."""
    everyone = (*session.fight.combatants.values(), *session.fight.reserves)
    ids = dict.fromkeys(each.source.creature for each in everyone if each.source)
    found = [(creature.name, creature.notes) for creature in map(library.entries.find, ids) if creature]
    return [(heading, text) for heading, text in found if text.strip()]
