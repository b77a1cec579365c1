"""When a fight could end. It never ends by itself."""

from tiltyard.rules.core.log import listed
from tiltyard.rules.steel_age.state import Battle

QUIET_ROUNDS = 10


def willing_sides(battle: Battle) -> list[str]:
    willing = {each.side for each in battle.combatants.values() if each.standing and each.nerve != "routed"}
    return [side for side in battle.sides if side in willing]


def ending(battle: Battle) -> str:
    present = [*battle.combatants.values(), *(each for each in battle.reserves if each.arrives is not None)]
    standing = {fighter.side for fighter in present if fighter.standing}
    at_peace = not any(battle.field.hostile[side] & standing for side in standing)
    if at_peace and not any(fighter.bleeding for fighter in battle.combatants.values()):
        names = [side.name for side in battle.sides.values() if side.id in standing]
        return f"Left standing: {listed(names)}." if names else "Nobody is left standing."
    if battle.round - battle.last_blood > QUIET_ROUNDS:
        return f"Nobody has lost Health for {battle.round - battle.last_blood - 1} rounds."
    return ""
