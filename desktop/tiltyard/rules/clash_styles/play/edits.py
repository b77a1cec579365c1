"""The GM's edits that are this game's own."""

from dataclasses import dataclass

from tiltyard.rules.clash_styles.catalog.house_rules import LONGEST_TRACK
from tiltyard.rules.clash_styles.catalog.results import Check, Result, Zone
from tiltyard.rules.clash_styles.display.narration import position_in_words
from tiltyard.rules.clash_styles.play.declaring import concede
from tiltyard.rules.clash_styles.play.pairing import pair_up, set_position
from tiltyard.rules.clash_styles.play.state import FAVOR_HELP, REDRAW_HELP, Battle, Fighter
from tiltyard.rules.core.edits.edit import ON_GROUP, CombatantEdit, SideEdit
from tiltyard.rules.core.edits.guard_edits import Protect
from tiltyard.rules.core.edits.improvising import improvising_edits
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.core.errors import IllegalError
from tiltyard.rules.core.game import AnyCombat
from tiltyard.rules.core.schema.fields import Among, Number, declare


def pair_enemies(battle: Battle, one: Fighter, other: Fighter) -> None:
    if not battle.can_clash(one, other):
        raise IllegalError(f"{one.name} cannot face {other.name}: a pair is two enemies who are both in the fight")
    if battle.opponent_of(one) is not other:
        pair_up(battle, one, other)


def move_on_track(battle: Battle, fighter: Fighter, position: int) -> Fighter:
    """Set a fighter's Position and return their opponent, or raise IllegalError."""
    if (foe := battle.opponent_of(fighter)) is None:
        raise IllegalError(f"{fighter.name} has no opponent, and so no Position")
    check_position(battle, fighter, position)
    set_position(battle, fighter, foe, position)
    return foe


def check_position(battle: Battle, fighter: Fighter, position: int) -> None:
    if abs(position) > (end := battle.rules.track_end):
        raise IllegalError(f"{fighter.name}'s position must be on the track, from −{end} to +{end}")


@dataclass(frozen=True, kw_only=True)
class PairUp(CombatantEdit):
    key, label = "pair", "Pair with"
    help = "The two start a new track at 0. Those whom they leave are paired again in the next Exchange."
    target: str = declare(Among("Opponent", "combatants"))

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        one, other = fight.find(self.who), fight.find(self.target)
        pair_enemies(fight, one, other)
        table.tell("gm-pair", one, other)


@dataclass(frozen=True, kw_only=True)
class SetPosition(CombatantEdit):
    key, label = "position", "Set Position"
    help = "Their opponent's mirrors it."
    position: int = declare(Number("Position", -LONGEST_TRACK, LONGEST_TRACK, sign=True))

    def is_offered(self, fight: Battle) -> bool:
        return fight.opponent_of(fight.find(self.who)) is not None

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fighter = fight.find(self.who)
        foe = move_on_track(fight, fighter, self.position)
        table.tell("gm-position", fighter, foe, position=position_in_words(self.position))


@dataclass(frozen=True, kw_only=True)
class GrantFavor(CombatantEdit):
    key, label, offered, help = "favor", "Grant Favor", ON_GROUP, FAVOR_HELP

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fight.find(self.who).favor = True
        table.tell("gm-grant", fight.find(self.who), what="Favor")


@dataclass(frozen=True, kw_only=True)
class GrantRedraw(CombatantEdit):
    key, label, offered, help = "redraw", "Grant a redraw", ON_GROUP, REDRAW_HELP

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fight.find(self.who).redraw = True
        table.tell("gm-grant", fight.find(self.who), what="a redraw")


@dataclass(frozen=True, kw_only=True)
class Concede(CombatantEdit):
    key, label, offered = "concede", "Concede", ON_GROUP
    help = "Before any draw, they leave the fight as they stand."

    def is_offered(self, fight: Battle) -> bool:
        fighter = fight.find(self.who)
        return fighter.standing and fighter.hand is None

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fighter = fight.find(self.who)
        if not self.is_offered(fight):
            raise IllegalError(f"{fighter.name} can concede only while in the fight, and before the draw")
        concede(table, fighter)


@dataclass(frozen=True, kw_only=True)
class Reshuffle(SideEdit):
    key, label = "reshuffle", "Reshuffle the deck"

    def apply(self, combat: AnyCombat, fight: Battle, table: Table) -> None:
        fight.find_side(self.side).discards.clear()
        table.tell("gm-reshuffle", fight.sides[self.side])


EDITS = (
    *improvising_edits(Result, Check, Zone),
    PairUp,
    SetPosition,
    GrantFavor,
    GrantRedraw,
    Concede,
    Protect,
    Reshuffle,
)
