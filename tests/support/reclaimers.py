"""Reclaimers fights in a line or two: Ash attacks Bex, and each keyword is a scenario's key."""

from tiltyard.files.scenarios import scenario_from
from tiltyard.services.fight.scenarios import play, set_up

HIT = (4, 3)  # 11 for Ash, and no doubles


def ash(name="Ash", side="a", weapon=(), **keys):
    blade = {"damage": 3, "type": "piercing", "extra": -2, **dict(weapon)}
    return {"name": name, "side": side, "physique": 4, "weapon": blade, **keys}


def bex(name="Bex", side="b", **keys):
    return {"name": name, "side": side, **keys}


def says(who, ask, **keys):
    return {"who": who, "ask": ask, **keys}


def rolls(who, ask, *dice):
    return says(who, ask, dice=list(dice))


def attack(dice=HIT, who="Ash", target="Bex", **keys):
    return [says(who, "action", **{"do": "attack", "target": target, **keys}), rolls(who, "test", *dice)]


def scenario(combatants, *rounds, **top):
    listed = [each if isinstance(each, dict) else {"answers": each} for each in rounds]
    return scenario_from({"system": "reclaimers", "combatants": combatants, "rounds": listed, **top})


def begun(combatants, **top):
    return set_up(scenario(combatants, **top))


def played(combatants, *rounds, **top):
    """Every answer must have been asked for."""
    result = play(scenario(combatants, *rounds, **top))
    assert result.unused == []
    return result


def after(result, who="Bex"):
    return result.as_json()["combatants"][who]


def terms(result, label="Ash, Attack"):
    """Of the last such sum in the log."""
    return [each.terms for line in result.log for each in line.sums if each.label.startswith(label)][-1]
