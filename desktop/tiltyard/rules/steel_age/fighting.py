"""All that the system needs only once there is a fighter. It is slow to import, and the library opens without it."""

from tiltyard.rules.core import rounds
from tiltyard.rules.core.cards import Link
from tiltyard.rules.core.combatant_edits import COMBATANT_EDITS, Engage
from tiltyard.rules.core.edits import Edit
from tiltyard.rules.core.fight_edits import FIGHT_EDITS
from tiltyard.rules.core.log import listed
from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age import edits
from tiltyard.rules.steel_age.aftermath import fatigue_at_the_end, will_bleed_to_death
from tiltyard.rules.steel_age.answers import CHOICES
from tiltyard.rules.steel_age.cards import card
from tiltyard.rules.steel_age.dialect import SteelAgeDialect
from tiltyard.rules.steel_age.edits import Orders
from tiltyard.rules.steel_age.figures import figures
from tiltyard.rules.steel_age.momentum import let_go
from tiltyard.rules.steel_age.morale import replace_leader
from tiltyard.rules.steel_age.narration import ASKS, PHRASES
from tiltyard.rules.steel_age.opening import roll_opening_order
from tiltyard.rules.steel_age.ranged import range_in_words
from tiltyard.rules.steel_age.rounds import begin_round
from tiltyard.rules.steel_age.sight import gloom
from tiltyard.rules.steel_age.state import OPENING, PHASES, Band, Battle, Fighter
from tiltyard.rules.steel_age.steps import STEPS
from tiltyard.rules.steel_age.tactics import suited
from tiltyard.rules.steel_age.tidying import amend, refresh, tidy
from tiltyard.rules.steel_age.turns import first_with_a_turn

__all__ = [
    "ASKS", "CHOICES", "PHASES", "PHRASES", "STEPS", "Band", "Battle", "Fighter", "Orders", "SteelAgeDialect", "amend",
    "card", "fatigue_at_the_end", "figures", "first_with_a_turn", "gloom", "let_go", "range_in_words", "refresh",
    "suited", "tidy",
]  # fmt: skip

EDITS = (*COMBATANT_EDITS, *FIGHT_EDITS, *edits.EDITS)


def begin(battle: Battle) -> None:
    unheard = Table()
    battle.phase = OPENING
    tidy(battle, unheard)
    for side in battle.sides.values():
        # A leader who is down before the fight begins shakes nobody.
        replace_leader(battle, unheard, side)
        side.leader_fell = False
    battle.then(begin_round)


def welcome(battle: Battle) -> None:
    if any(fighter.placed for fighter in battle.combatants.values()):
        battle.then(roll_opening_order)


def warnings(battle: Battle) -> list[str]:
    dying = [fighter.name for fighter in battle.in_order() if will_bleed_to_death(battle, fighter)]
    return [f"{listed(dying)} will bleed to death in this Aftermath unless Stabilized."] if dying else []


def ending(battle: Battle) -> str:
    return rounds.ending(battle, any(fighter.bleeding for fighter in battle.combatants.values()))


def links(battle: Battle) -> list[Link]:
    rear = battle.bearings.rear
    return [
        Link(one, other, tags=("rear" * ((other, one) in rear), "rear" * ((one, other) in rear)))
        for one, other in battle.bearings.engaged
        if battle.combatants[one].standing and battle.combatants[other].standing
    ]


def relink(battle: Battle, one: str, other: str, shift: bool) -> Edit:
    engaged = battle.combatants[other] in battle.field.beside(battle.combatants[one])
    return Engage(who=one, target=other, how="rear" if shift else "apart" if engaged else "front")
