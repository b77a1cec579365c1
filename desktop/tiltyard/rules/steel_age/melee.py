"""The Melee phase, from its first step to its last."""

from tiltyard.rules.core.table import Table
from tiltyard.rules.steel_age.clash import clash
from tiltyard.rules.steel_age.disengage import settle_disengagements
from tiltyard.rules.steel_age.momentum import let_go, lose_momentum, review
from tiltyard.rules.steel_age.press import roll_attacks
from tiltyard.rules.steel_age.restraint import coordinated_control
from tiltyard.rules.steel_age.state import MELEE, Battle
from tiltyard.rules.steel_age.targets import declare_targets


def begin_melee(battle: Battle, table: Table) -> None:
    battle.phase = MELEE
    engaged = [fighter for fighter in battle.in_order() if fighter.standing and battle.field.is_engaged(fighter)]
    if not engaged:
        return
    table.tell("phase", name="Melee")
    review(battle, table, engaged)
    for fighter in engaged:
        fighter.this_round.began_melee_engaged = True
        fighter.this_round.began_melee_prone = fighter.prone
        if fighter.nerve == "routed":
            lose_momentum(battle, table, fighter)
            let_go(battle, table, fighter)
    battle.plan(declare_targets, clash, settle_disengagements, coordinated_control, roll_attacks, end_melee)


def end_melee(battle: Battle, table: Table) -> None:
    for fighter in battle.in_order():
        now = fighter.this_round
        now.attack = None
        if not (now.began_melee_engaged and fighter.standing):
            continue
        if now.intent and fighter.target in battle.combatants:
            battle.field.face(fighter, battle.combatants[fighter.target])
        if now.began_melee_prone and fighter.prone and not now.pressed_upon:
            fighter.prone = False
            table.tell("stands", fighter)
        if fighter.nerve == "panicked" and not now.disengaged:
            fighter.nerve = "routed"
            table.tell("breaks", fighter)
