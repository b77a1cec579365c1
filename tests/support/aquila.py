"""Small Aquila fights with written dice, and the starter gear as plain values."""

import tomllib
from functools import cache

from tiltyard.files.scenarios import scenario_from
from tiltyard.resources import resource_folder
from tiltyard.rules.aquila.play.turns import Turn
from tiltyard.rules.core.engine.rounds import willing_sides
from tiltyard.rules.core.engine.running import play_round
from tiltyard.rules.core.engine.table import AutoTable, RecordingTable
from tiltyard.rules.core.schema.fields import map_references
from tiltyard.rules.registry import system_named
from tiltyard.services.fight.scenarios import play, set_up

AQUILA = system_named("aquila")
APP = {"defaults": "app"}  # the house rules of a new library


class Watched(RecordingTable, AutoTable):
    def __init__(self, seed):
        RecordingTable.__init__(self)
        AutoTable.__init__(self, seed)


@cache
def _starter(kind):
    files = (tomllib.loads(path.read_text("utf-8")) for path in (resource_folder("data") / "aquila").glob("*.toml"))
    return {entry["name"]: entry for file in files for entry in file.get(kind, ())}


def stock(kind, name):
    """A starter entry, with each reference replaced by a copy."""
    values = {key: value for key, value in _starter(kind)[name].items() if key not in ("notes", "tags")}
    return map_references(AQUILA.catalog.kind(kind).record, values, lambda field, other: stock(field.kind, other))


def man(name, at, facing, *weapons, armor=(), side=None, **more):
    """On the side named by the first letter of their name."""
    gear = {"weapons": [stock("weapons", each) for each in weapons], "armor": [stock("armor", each) for each in armor]}
    return {"name": name, "side": side or name[0], "at": list(at), "facing": facing, **gear, **more}


def pair(ours="Sword", theirs="Sword", apart=1, facing="w", a=None, b=None):
    """A faces east at B."""
    return [man("A", (4, 4), "e", ours, **a or {}), man("B", (4 + apart, 4), facing, theirs, **b or {})]


def turn(who, do, target="", **more):
    return {"who": who, "ask": "turn", "do": do, "target": target, **more}


def choice(who, ask, do):
    return {"who": who, "ask": ask, "do": do}


def roll(who, ask, dice):
    return {"who": who, "ask": ask, "dice": dice}


def _scenario(combatants, rounds, edits=(), **more):
    """The edits are made before the first round."""
    field = {"map": {"width": 20, "height": 10}}
    rounds = [{"answers": list(answers), "edits": [] if place else list(edits)} for place, answers in enumerate(rounds)]
    return scenario_from({"system": "aquila", "combatants": combatants, "rounds": rounds, **field, **more})


def ready(combatants, **more):
    return set_up(_scenario(combatants, (), **more))


def fought(combatants, *rounds, **more):
    """Every answer must be asked for."""
    played = play(_scenario(combatants, rounds, **more))
    assert played.unused == []
    return played


def terms(played, label, number=0):
    """Of the log's sums whose label begins so."""
    return [each for line in played.log for each in line.sums if each.label.startswith(label)][number].terms


def kinds(played):
    return [line.kind for line in played.log]


def try_blow(weapon="Sword", armor=None, under=None, **more):
    named = {"weapon": ("weapons", weapon), "armor": ("armor", armor), "under": ("armor", under)}
    values = {key: stock(kind, each) if isinstance(each, str) else each for key, (kind, each) in named.items()}
    return AQUILA.combat.test_blow(values | more, {})


def joules(proof, label):
    return sum(share.joules for share in proof.shares if share.label.startswith(label))


def befalls(who, *results, **more):
    """The GM's edit that makes results happen to someone."""
    return {"edit": "apply-results", "who": who, "name": "Fate", "results": list(results), **more}


def texts(played):
    return [line.text for line in played.log]


def carrying(*names, count=1):
    """The `items` of someone who has these starter items."""
    return {"items": [{"item": stock("items", name), "count": count} for name in names]}


def turn_of(fighters, **more):
    """A's turn, before anything has happened."""
    fight = ready(fighters, **more)
    return Turn(fight, fight.find("A"))


def played_out(fight, table, rounds=100):
    """Let tactics play until it is decided, and return the table."""
    while fight.round <= rounds and len(willing_sides(fight)) > 1:
        play_round(AQUILA.combat, fight, table)
    return table
