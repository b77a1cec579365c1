"""The GM's edits to sides and to the fight as a whole, which every game has."""

from dataclasses import dataclass, replace
from typing import Any

from tiltyard.rules.core.edits.board_edits import BOARD_EDITS, FollowSight, LayFog, LiftFog
from tiltyard.rules.core.edits.changes import differences, in_words
from tiltyard.rules.core.edits.combatant_edits import Change, ClearModifiers, Modify, Remove, Reorder, UseTrait
from tiltyard.rules.core.edits.edit import ON_FIGHT, Edit, SideEdit, ValuesField
from tiltyard.rules.core.edits.fates import Capture, Yield
from tiltyard.rules.core.edits.gear_edits import GEAR_EDITS
from tiltyard.rules.core.engine.combatants import make_combatant
from tiltyard.rules.core.engine.fight import AnyFight
from tiltyard.rules.core.engine.joining import call_up, enlist, face_nearest_enemies, spread_out
from tiltyard.rules.core.engine.lineup import ALLIED, STANCES, Entrant, Faction, Source
from tiltyard.rules.core.engine.riding import group_of
from tiltyard.rules.core.engine.setup import add_side
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import Among, Many, Number, Pick, Place, Text, Values, clean, declare, values_of

MOST_SIDES = 16


@dataclass(frozen=True, kw_only=True)
class Stance(SideEdit):
    key, label = "stance", "Ally, ignore or turn on"
    other: str = declare(Among("Toward", "sides"))
    stance: str = declare(Pick("They are now", STANCES, default=ALLIED))

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        one, other = fight.find_side(self.side), fight.find_side(self.other)
        if one is other:
            raise IllegalError("choose two different sides")
        one.stances[other.id] = other.stances[one.id] = self.stance
        table.tell("gm-stance", one, other=other.name, stance=self.stance)


@dataclass(frozen=True, kw_only=True)
class ChangeSide(SideEdit):
    key, label, offered = "change-side", "Edit the side", ""
    values: Values = declare(ValuesField("Values"))

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        side = fight.find_side(self.side)
        before = values_of(side)
        for name, value in clean(combat.side, self.values).items():
            setattr(side, name, value)
        table.tell("gm-change", side, changes=in_words(fight, side, before))


@dataclass(frozen=True, kw_only=True)
class AddSide(Edit):
    key, label, offered = "add-side", "Add a side", ON_FIGHT
    help = "It starts hostile to everyone."
    name: str = declare(Text("Name", default="Newcomers"))

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        name = self.name.strip()
        if not name or any(name in (side.id, side.name) for side in fight.sides.values()):
            raise IllegalError("a side needs a name of its own")
        if len(fight.sides) >= MOST_SIDES:
            raise IllegalError(f"a fight has {MOST_SIDES} sides at most")
        add_side(combat, fight, Faction(name, name))
        table.tell("gm-side", fight.sides[name])


@dataclass(frozen=True, kw_only=True)
class ChangeSetting(Edit):
    """Changes the scene, such as visibility, and this fight's own house rules."""

    key, label = "setting", "Scene and rules"
    scene: Values = declare(ValuesField("Scene"))
    rules: Values = declare(ValuesField("Rules"))

    def apply(self, combat: AnyCombat, fight: Any, table: Table) -> None:
        changes = []
        for name, values in (("scene", self.scene), ("rules", self.rules)):
            old = getattr(fight, name)
            setattr(fight, name, new := replace(old, **clean(type(old), values)))
            changes += differences(fight, type(old), values_of(old), values_of(new))
        table.tell("gm-setting", changes=", ".join(changes) or "No change")


@dataclass(frozen=True, kw_only=True)
class CallUp(Edit):
    key, label, offered = "call-up", "Bring on reserves", ON_FIGHT
    who: str = declare(Among("Who", "reserves", blank="All of them"))

    def is_offered(self, fight: AnyFight) -> bool:
        return bool(fight.reserves)

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        called = [reserve for reserve in fight.reserves if self.who in ("", reserve.id)]
        if not called:
            raise IllegalError("no such reserve is waiting")
        _arrive(combat, fight, table, [each for reserve in called for each in call_up(fight, reserve)])


@dataclass(frozen=True, kw_only=True)
class Schedule(Edit):
    """Sets the round in which a reserve enters, with any mount or rider."""

    key, label, offered = "schedule", "Set when a reserve enters", ""
    who: str = declare(Among("Who", "reserves"))
    round: int | None = declare(Number("Round", 1, 999, default=None, blank="when you call"))

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        reserve = next((each for each in fight.reserves if each.id == self.who), None)
        if reserve is None:
            raise IllegalError("no such reserve is waiting")
        for each in group_of(fight, reserve):
            each.arrives = self.round
        when = f"in round {self.round}" if self.round else "when you call"
        table.tell("gm-note", note=f"{reserve.name} enters {when}.")


@dataclass(frozen=True, kw_only=True)
class Reinforce(Edit):
    key, label = "reinforce", "Add reinforcements"
    entrants: tuple[Values, ...] = declare(Many("Entrants", ValuesField("Entrant")))  # as from `dataclasses.asdict`

    def apply(self, combat: AnyCombat, fight: AnyFight, table: Table) -> None:
        newcomers = []
        for values in self.entrants:
            entrant = Entrant(**values)
            entrant.id, entrant.rides, entrant.auto_facing = f"joined-{fight.enlisted}", "", True
            entrant.source = Source(**values["source"]) if values.get("source") else None
            entrant.at = Place("Square").clean(entrant.at) if fight.board else None
            newcomers.append(make_combatant(combat, entrant))
            enlist(fight, newcomers[-1])
        _arrive(combat, fight, table, newcomers)


def _arrive(combat: AnyCombat, fight: AnyFight, table: Table, newcomers: list[Any]) -> None:
    spread_out(fight, newcomers)
    face_nearest_enemies(fight, newcomers)
    combat.on_join(fight, newcomers)
    for newcomer in newcomers:
        table.tell("arrives", newcomer)


MAPLESS_EDITS = (Stance, ChangeSide, AddSide, ChangeSetting, CallUp, Schedule, Reinforce, *GEAR_EDITS)
FIGHT_EDITS = (*MAPLESS_EDITS, LiftFog, LayFog, FollowSight, *BOARD_EDITS)


def edits_without_a_map(*own: type[Edit]) -> tuple[type[Edit], ...]:
    """Return all the edits of a game that is never played on a map, with its own in their place in the menus."""
    return (Change, *own, Modify, ClearModifiers, UseTrait, Reorder, Remove, Capture, Yield, *MAPLESS_EDITS)
