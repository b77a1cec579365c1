"""Tiny Clash styles fights, written as a scenario would be. Hero and Foe have base 2 unless told otherwise."""

from tiltyard.files.scenarios import scenario_from
from tiltyard.services.fight.scenarios import play


def fighter(name, side, **keys):
    return {"name": name, "side": side, "base": 2, **keys}


def duellists(hero=None, foe=None):
    return [fighter("Hero", "a", **hero or {}), fighter("Foe", "b", **foe or {})]


def draw(who, power, trigger=False, **keys):
    return {"who": who, "ask": "draw", "power": power, "trigger": trigger, **keys}


def does(who, ask, do):
    return {"who": who, "ask": ask, "do": do}


def scenario(combatants, *rounds, **top):
    """A round is a list of answers, or a table of answers and edits."""
    tables = [each if isinstance(each, dict) else {"answers": each} for each in rounds]
    return scenario_from({"system": "clash-styles", "combatants": combatants, "rounds": tables, **top})


def played(combatants, *rounds, **top):
    """Each fighter's result by name, and the log's lines under "log". Every answer must have been asked for."""
    result = play(scenario(combatants, *rounds, **top)).as_json()
    assert result["unused"] == []
    return result["combatants"] | {"log": result["log"]}


def exchange(ours, theirs, *answers, hero=None, foe=None, **top):
    """One Exchange. A card is a Power, or a Power and its trigger."""
    cards = [each if isinstance(each, tuple) else (each,) for each in (ours, theirs)]
    return played(duellists(hero, foe), [draw("Hero", *cards[0]), draw("Foe", *cards[1]), *answers], **top)


def state_of(result):
    return result["position"], result["fatigue"], result["health"], result["armor"]
