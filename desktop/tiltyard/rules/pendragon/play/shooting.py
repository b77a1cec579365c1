"""Bows and javelins. A shot is unopposed, is loosed before the opposed rolls, and lands with the other blows."""

from tiltyard.rules.core.engine.table import Table
from tiltyard.rules.pendragon.catalog.gear import JAVELIN, MISSILES
from tiltyard.rules.pendragon.play import experience, weapons
from tiltyard.rules.pendragon.play.blows import Contender, make_blow
from tiltyard.rules.pendragon.play.d20 import FAILURE, FUMBLE, Result, roll_attempts
from tiltyard.rules.pendragon.play.pairing import shot_roll
from tiltyard.rules.pendragon.play.state import BROKEN, THROWN, Battle


def shoot(battle: Battle, table: Table) -> None:
    shots = [
        (shot_roll(battle, shooter, foe), foe, weapon)
        for shooter in battle.active()
        if shooter.turn.do == "shoot" and (weapon := shooter.weapon) and weapon.family in MISSILES
        if (foe := battle.combatants.get(shooter.target)) and foe.standing
    ]
    roll_attempts(table, "Shots", [made for made, _, _ in shots])
    for made, foe, weapon in shots:
        shooter, result = made.knight, made.result
        shooter.hidden = False
        table.tell("shot-hits" if result.succeeded else "shot-misses", shooter, foe, *made.sums, result=str(result))
        if result.succeeded:
            archer = Contender(shooter, "shoot", result, weapon, made.sums)
            experience.award_for_critical(battle, table, archer, foe)
            battle.blows.append(make_blow(battle, archer, Contender(foe, "wait", Result(FAILURE), None, ()), won=True))
        if weapon.family == JAVELIN or result.grade == FUMBLE:
            weapons.mark_for_loss(shooter, THROWN if weapon.family == JAVELIN else BROKEN)
