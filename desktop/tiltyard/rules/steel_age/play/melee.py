"""The Melee phase, from its first step to its last."""

from tiltyard.rules.core.engine.fight import agenda
from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.steel_age.play.clash import clash
from tiltyard.rules.steel_age.play.momentum import break_off, review
from tiltyard.rules.steel_age.play.press import roll_attacks
from tiltyard.rules.steel_age.play.state import MELEE, Battle
from tiltyard.rules.steel_age.play.targets import declare_targets


def begin_melee(battle: Battle, table: Table) -> None:
    battle.phase = MELEE
    engaged = []
    for fighter, foes in battle.field.engagements.items():
        if foes and fighter.standing:
            engaged.append(fighter)
    if not engaged:
        return
    if table.listens:
        table.tell("phase", name="Melee")
    if battle.scene.visibility == "none":  # someone else may have carried off the light
        review(battle, table, engaged)
    for fighter in engaged:
        now = fighter.this_round
        now.began_melee_engaged, now.began_melee_prone = True, fighter.prone
        if fighter.nerve == "routed":
            break_off(battle, table, fighter)
    battle.tasks += _MELEE


def end_melee(battle: Battle, table: Table) -> None:
    field, combatants = battle.field, battle.combatants
    for fighter in battle.roster:
        now = fighter.this_round
        now.attack = None
        if not (now.began_melee_engaged and fighter.standing):
            continue
        if now.intent and fighter.target in combatants:
            field.face(fighter, combatants[fighter.target])
        if now.began_melee_prone and fighter.prone and not now.pressed_upon:
            fighter.prone = False
            table.tell("stands", fighter)
        if fighter.nerve == "panicked" and not now.disengaged:
            fighter.nerve = "routed"
            table.tell("breaks", fighter)


# Declaring anything but a strike calls for two more after the Clash: Disengagements, then Coordinated Control.
_MELEE = agenda(declare_targets, clash, roll_attacks, end_melee)
